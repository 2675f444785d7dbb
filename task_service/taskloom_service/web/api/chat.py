"""Routes for an end user's chat. They take a token from `POST /v1/tokens`, and no key."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

from fastapi import Request, Response
from pydantic_core import to_json
from sse_starlette import ServerSentEvent

from taskloom_contract.errors import NotFound, Overloaded, Unavailable
from taskloom_contract.values import JsonObject, Key, Name
from taskloom_service.chat.chats import Chat
from taskloom_service.chat.messages import ChatRequest, History, shown
from taskloom_service.chat.stream import LOST, MessageStream
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.event_streams import event_stream
from taskloom_service.web.permissions import needs

_STREAM: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}

router = v1_router("chat", "/chat/{agent}")


@router.post("", response_class=Response, responses=_STREAM)
@needs("submit")
async def send_message(request: Request, agent: Name, sent: ChatRequest) -> Response:
    """The answer, as the AI SDK's UI message stream. Leaving the stream does not cancel it."""
    chat = _chat(request, agent, sent.id)
    user = chat.commands.caller.tenant_id, chat.user.terms.user_id
    try:
        # One at a time, or messages that come together would all find room.
        async with request.app.state.chat_locks.setdefault(user, asyncio.Lock()):
            return _answer(chat, await chat.turn_for(sent))
    except Overloaded as error:
        if error.code == "too_many_messages":
            raise
        raise Overloaded("No message can be taken now. Try later.", code=error.code) from None


@router.get("/{chat_id}/stream", response_class=Response, responses={**_STREAM, 204: {}})
async def resume_stream(request: Request, agent: Name, chat_id: Key) -> Response:
    """The answer that is under way or was missed, from its start. With none, 204."""
    chat = _chat(request, agent, chat_id)
    turn = await chat.turn_to_resume()
    return _answer(chat, turn.id) if turn else Response(status_code=204)


@router.get("/{chat_id}")
async def read_history(request: Request, agent: Name, chat_id: Key) -> History:
    """The user's messages and the finished answers, for `useChat`'s `messages`."""
    chat = _chat(request, agent, chat_id)
    return History(session_id=chat.session_id, messages=shown(await chat.turns()))


@router.post("/{chat_id}/cancel", status_code=204)
@needs("control")
async def cancel_answers(request: Request, agent: Name, chat_id: Key) -> None:
    await _chat(request, agent, chat_id).cancel()


def _chat(request: Request, agent: str, chat_id: str) -> Chat:
    return Chat.open(request.app.state.service, request.scope["end_user"], agent, chat_id)


def _answer(chat: Chat, task_id: str) -> Response:
    reads, stream = chat.commands.reads, MessageStream(chat.agent.chat_shows)

    async def frames() -> AsyncGenerator[ServerSentEvent, None]:
        yield _frame({"type": "start", "messageId": task_id})
        try:
            async with aclosing(chat.commands.service.watchers.follow(reads, task_id)) as events:
                async for event in events:
                    for part in stream.parts_for(event):
                        yield _frame(part)
            task = await reads.task(task_id)
            *parts, last = stream.ending(task)
            for part in parts:
                yield _frame(part)
            if task.status == "complete":
                await chat.note_sent(task_id)
            yield _frame(last)
        except (Unavailable, NotFound):
            yield _frame(LOST)
        yield ServerSentEvent("[DONE]", sep="\n")

    response = event_stream(frames(), sep="\n")
    response.headers["x-vercel-ai-ui-message-stream"] = "v1"
    return response


def _frame(part: JsonObject) -> ServerSentEvent:
    return ServerSentEvent(to_json(part).decode(), sep="\n")
