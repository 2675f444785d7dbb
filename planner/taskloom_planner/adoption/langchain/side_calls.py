"""Models that middleware or a tool calls itself, as for a summary.

LangChain asks its global cache before each such call, and tells it the reply. That makes a step.
"""

import re
from contextvars import ContextVar
from typing import Any

from langchain_core.caches import RETURN_VAL_TYPE, BaseCache
from langchain_core.globals import get_llm_cache, set_llm_cache
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, messages_from_dict
from langchain_core.outputs import ChatGeneration
from pydantic_core import from_json

from taskloom_planner.adoption.langchain import messages
from taskloom_planner.adoption.runs import Run, current_run
from taskloom_planner.journal.records import ModelReplied
from taskloom_planner.messages import Message
from taskloom_planner.providers.exchange import ModelRequest

_ADDRESS = re.compile(r"0x[0-9a-f]+")

_path: ContextVar[str] = ContextVar("side_call")


class _Journal(BaseCache):
    """Outside a task, it only passes calls on to the app's own cache."""

    def __init__(self, own: BaseCache | None) -> None:
        self.own = own

    def lookup(self, prompt: str, llm_string: str) -> RETURN_VAL_TYPE | None:
        if run := current_run():
            return _noted(run.attempt.guests.wait_for(_before(run, prompt, llm_string)))
        return self.own.lookup(prompt, llm_string) if self.own else None

    def update(self, prompt: str, llm_string: str, return_val: RETURN_VAL_TYPE) -> None:
        if run := current_run():
            run.attempt.guests.wait_for(self.aupdate(prompt, llm_string, return_val))
        elif self.own:
            self.own.update(prompt, llm_string, return_val)

    async def alookup(self, prompt: str, llm_string: str) -> RETURN_VAL_TYPE | None:
        if run := current_run():
            return _noted(await _before(run, prompt, llm_string))
        return await self.own.alookup(prompt, llm_string) if self.own else None

    async def aupdate(self, prompt: str, llm_string: str, return_val: RETURN_VAL_TYPE) -> None:
        run, message = current_run(), getattr(return_val[0], "message", None)
        if run and isinstance(message, AIMessage):
            await run.after_side_call(
                _path.get(), Message("user", prompt).tokens, messages.answer_of(message)
            )
        elif self.own:
            await self.own.aupdate(prompt, llm_string, return_val)

    def clear(self, **options: Any) -> None:
        if self.own:
            self.own.clear(**options)


async def _before(run: Run, prompt: str, model: str) -> str | ModelReplied:
    def describe() -> ModelRequest:
        listed = [
            {"type": each["kwargs"]["type"], "data": each["kwargs"]} for each in from_json(prompt)
        ]
        return ModelRequest([*map(messages.ours, messages_from_dict(listed))])

    return await run.before_side_call(prompt + _ADDRESS.sub("", model), describe)


def _noted(found: str | ModelReplied) -> RETURN_VAL_TYPE | None:
    if isinstance(found, ModelReplied):
        return [ChatGeneration(message=messages.reply_of(found))]
    _path.set(found)
    return None


def install() -> None:
    if not isinstance(cache := get_llm_cache(), _Journal):
        set_llm_cache(_Journal(cache))


def has_a_cache(model: BaseChatModel) -> bool:
    """Of the app's own."""
    return bool(getattr(model, "cache", None) or getattr(get_llm_cache(), "own", None))
