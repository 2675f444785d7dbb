"""Routes for sessions and their patches."""

from taskloom_contract.requests import PatchEdit
from taskloom_contract.resources import Page, Patch, PatchStatus, Session, SessionInfo
from taskloom_contract.values import Key
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Deciding, Paging, Reading
from taskloom_service.web.permissions import needs

router = v1_router("sessions", strict=False)


@router.get("/sessions")
async def list_sessions(reads: Reading, paging: Paging) -> Page[SessionInfo]:
    """Each with its latest job, newest first."""
    return await reads.sessions(paging)


@router.get("/sessions/{session_id:path}")
async def get_session(reads: Reading, session_id: Key) -> Session:
    """Its turns and its applied patches, oldest first."""
    return await reads.session(session_id)


@router.get("/patches")
async def list_patches(
    reads: Reading,
    paging: Paging,
    session_id: Key | None = None,
    task_id: Key | None = None,
    status: PatchStatus | None = None,
) -> Page[Patch]:
    return await reads.patches(paging, session_id=session_id, task_id=task_id, status=status)


@router.get("/patches/{patch_id}")
async def get_patch(reads: Reading, patch_id: Key) -> Patch:
    return await reads.patch(patch_id)


@router.post("/patches/{patch_id}/apply")
@needs("decide")
async def apply_patch(deciding: Deciding, patch_id: Key, edit: PatchEdit | None = None) -> Patch:
    """Merge a held result. An edited `digest` replaces the answer and drops its `facts`."""
    return await deciding.decide_patch(patch_id, apply=True, digest=edit.digest if edit else None)


@router.post("/patches/{patch_id}/reject")
@needs("decide")
async def reject_patch(deciding: Deciding, patch_id: Key) -> Patch:
    return await deciding.decide_patch(patch_id, apply=False)
