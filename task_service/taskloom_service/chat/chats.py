"""One end user's chat with one agent. It is a session, whose turns are the user's messages."""

import base64
import re
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from taskloom_contract.errors import Conflict, Forbidden, InvalidRequest, NotFound, Overloaded
from taskloom_contract.requests import Fork, Retry
from taskloom_contract.resources import Task
from taskloom_planner.agent_settings import TaskSettings
from taskloom_planner.workflows.definition import Workflow
from taskloom_service.chat.messages import ASKING, ChatRequest, Message, Part, by_question
from taskloom_service.chat.tokens import EndUser
from taskloom_service.commands import intake, uploads
from taskloom_service.commands.tasks import Commands
from taskloom_service.db import journal
from taskloom_service.files.store import as_chunks
from taskloom_service.ids import derived_id
from taskloom_service.reads import forking
from taskloom_service.service import Service

MAX_OPEN_TURNS = 5
"""Of one user, in all their chats."""
MAX_FILES = 10

_DATA_URL = re.compile(r"^data:([^,]{0,200});base64,(.*)", re.DOTALL)
_OWED_S = 86_400
"""For this long, a page that reconnects is sent an answer that no stream has carried to its end."""
_IS_SENT = "SELECT 1 FROM cache WHERE tenant_id = $1 AND key = $2"
_NOTE_SENT = f"""
    INSERT INTO cache (tenant_id, session_id, user_id, key, value, expires_at)
    VALUES ($1, $2, $3, $4, '{{}}', now_s() + {_OWED_S}) ON CONFLICT DO NOTHING"""
_OPEN_TURNS = """
    SELECT count(*) AS turns FROM (
        SELECT ended_at FROM tasks WHERE user_id = $1 AND tenant_id = $2 AND is_turn
        ORDER BY created_at DESC LIMIT 100) latest
    WHERE ended_at IS NULL"""


@dataclass(frozen=True)
class Chat:
    commands: Commands
    user: EndUser
    agent: TaskSettings
    session_id: str

    @classmethod
    def open(cls, service: Service, user: EndUser, agent: str, chat_id: str) -> "Chat":
        if agent not in user.terms.agents or agent not in service.catalog.agents:
            raise Forbidden("The token is not for this agent. Get one that names it in `agents`.")
        # No chat id leads to another user's session, nor to one that a service has made.
        owner = user.caller.tenant_id, user.terms.user_id, agent, chat_id
        session_id = "chat-" + derived_id("chat", *map(repr, owner))
        return cls(Commands(service, user.caller), user, service.catalog.agent(agent), session_id)

    async def turns(self) -> list[Task]:
        """Those that the user may see."""
        try:
            turns = (await self.commands.reads.session(self.session_id)).turns
        except NotFound:
            return []
        hidden: set[str | None] = set()
        for turn in turns:
            # Somebody else's fork, such as an operator's, is hidden with all that comes of it.
            is_anothers = turn.forked_from and turn.submitted_by != self.commands.caller.actor
            origin = turn.forked_from or turn.follows_up
            if is_anothers or origin in hidden or turn.user_id != self.user.terms.user_id:
                hidden.add(turn.id)
        return [turn for turn in turns if turn.id not in hidden]

    async def turn_to_resume(self) -> Task | None:
        """The one under way, or else a last answer whose stream nobody has read to its end."""
        turns = await self.turns()
        if open_turn := next((turn for turn in turns if not turn.ended), None):
            return open_turn
        if not turns or (last := turns[-1]).status != "complete" or not last.ended_at:
            return None
        if time.time() - last.ended_at.timestamp() > _OWED_S:
            return None
        reads = self.commands.reads
        return None if await reads.db.fetch(_IS_SENT, reads.tenant_id, f"sent:{last.id}") else last

    async def note_sent(self, task_id: str) -> None:
        owner = self.commands.caller.tenant_id, self.session_id, self.user.terms.user_id
        async with self.commands.service.store.db.transaction(durable=False) as tx:
            await tx.execute(_NOTE_SENT, *owner, f"sent:{task_id}")

    async def cancel(self) -> None:
        for turn in reversed(await self.turns()):
            if not turn.ended:
                await self.commands.cancel(turn.id)

    async def turn_for(self, request: ChatRequest) -> str:
        """The id of the task that answers. A message that is sent again starts no second one."""
        message, query = request.messages[-1], _text_of(request.messages[-1])
        task_id = derived_id("message", self.session_id, message.id)
        lines = by_question(await self.turns())
        for line in lines:
            if line[0].id == task_id or ASKING + line[0].id == message.id:
                self._check_unedited(line[0], query)
                if request.trigger == "submit-message" or not line[-1].ended:
                    return line[-1].id
                return await self._again(line[-1], is_last=line is lines[-1])
        await self._check_room()
        files = [part for part in message.parts if part.type == "file"]
        if len(files) > MAX_FILES:
            raise InvalidRequest(f"A message has at most {MAX_FILES} files. Send fewer.")
        job = {
            **self.user.terms.model_dump(exclude={"agents", "ttl_s"}),
            "agent": self.agent.name,
            "query": query,
            "session_id": self.session_id,
        }
        intake.parse_job(job)  # Before a file is stored for it.
        job["files"] = [await self._upload(part) for part in files]
        service, caller = self.commands.service, self.commands.caller
        await intake.submit(service, caller, intake.parse_job(job), task_id=task_id)
        return task_id

    def _check_unedited(self, turn: Task, query: str) -> None:
        redactor = self.agent.guardrails.redactor(self.user.terms.tool_context)
        if turn.query not in (None, query, redactor.text(query)):
            raise Conflict(
                "A message that has been sent cannot be edited. Send a new one.",
                code="message_edited",
            )

    async def _again(self, turn: Task, *, is_last: bool) -> str:
        """Only the last model turn is taken again, and only if that repeats no effect."""
        refusal = Conflict(
            "This answer cannot be written again. Send a new message.", code="cannot_regenerate"
        )
        if not is_last:
            raise refusal
        await self._check_room()
        context = self.user.terms.tool_context
        if turn.status == "failed":
            with suppress(Conflict):  # A second click has come first.
                await self.commands.retry(turn.id, Retry(tool_context=context))
            return turn.id
        keep = forking.safe_to_keep(turn, await journal.entries(self.commands.reads.db, turn.id))
        if keep is None or isinstance(self.agent, Workflow):
            raise refusal
        once = replace(self.commands.caller, idempotency_key="regenerate")
        fork = Fork(keep_iters=keep, tool_context=context)
        try:
            return (await Commands(self.commands.service, once).fork(turn.id, fork)).id
        except Conflict:
            raise refusal from None

    async def _check_room(self) -> None:
        reads = self.commands.reads
        [found] = await reads.db.fetch(_OPEN_TURNS, self.user.terms.user_id, reads.tenant_id)
        if found["turns"] >= MAX_OPEN_TURNS:
            raise Overloaded(
                f"{MAX_OPEN_TURNS} of your messages still wait for their answers. Wait for one.",
                code="too_many_messages",
            )

    async def _upload(self, part: Part) -> str:
        try:
            [(kind, encoded)] = _DATA_URL.findall(part.url)
            content = base64.b64decode(encoded, validate=True)
        except ValueError:
            raise InvalidRequest(
                "Send a file as a `data:` URL in base64. None is fetched."
            ) from None
        service, caller = self.commands.service, self.commands.caller
        name = part.filename or "file"
        return (await uploads.upload(service, caller, name, kind, as_chunks(content))).id


def _text_of(message: Message) -> str:
    text = "\n\n".join(part.text for part in message.parts if part.type == "text")
    if message.role != "user" or not text.strip():
        raise InvalidRequest("The last message must be the user's, and have some text.")
    return text
