"""Routes for sessions and their patches."""

from taskloom_contract.requests import PatchEdit
from taskloom_contract.resources import Page, Patch, PatchStatus, Session, SessionInfo
from taskloom_contract.values import Key
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Acting, Paging, Reading

router = v1_router("sessions")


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
async def apply_patch(acting: Acting, patch_id: Key, edit: PatchEdit | None = None) -> Patch:
    """Merge a held result. An edited `digest` replaces the answer and drops its `facts`."""
    return await acting.decide_patch(patch_id, apply=True, digest=edit.digest if edit else None)


@router.post("/patches/{patch_id}/reject")
async def reject_patch(acting: Acting, patch_id: Key) -> Patch:
    return await acting.decide_patch(patch_id, apply=False)
