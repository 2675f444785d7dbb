"""Routes that erase a user or a session."""

from taskloom_contract.access import Erasure
from taskloom_contract.values import Key
from taskloom_service.erasure import erasing
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Commanding, Reading

router = v1_router("erasure")


@router.delete("/users/{user_id:path}", status_code=202)
async def erase_user(commands: Commanding, user_id: Key) -> Erasure:
    """Cancel and erase all that is theirs. Usage and audit entries stay, without the user."""
    return await erasing.erase(commands, "user_id", user_id)


@router.delete("/sessions/{session_id:path}", status_code=202)
async def erase_session(commands: Commanding, session_id: Key) -> Erasure:
    """Cancel and erase its tasks, with all that they have stored."""
    return await erasing.erase(commands, "session_id", session_id)


@router.get("/erasures/{erasure_id}")
async def get_erasure(reads: Reading, erasure_id: Key) -> Erasure:
    return await erasing.get(reads, erasure_id)
