"""Routes through which people answer tasks."""

from taskloom_contract.requests import Decision, Resumption
from taskloom_contract.resources import Approval, ApprovalStatus, Page, Task
from taskloom_contract.values import Key
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Deciding, Paging, Reading
from taskloom_service.web.permissions import needs

router = v1_router("approvals", strict=False)


@router.get("/approvals")
async def list_approvals(
    reads: Reading, paging: Paging, task_id: Key | None = None, status: ApprovalStatus | None = None
) -> Page[Approval]:
    """A root's `task_id` finds the approvals of its whole tree."""
    return await reads.approvals(paging, task_id=task_id, status=status)


@router.get("/approvals/{approval_id}")
async def get_approval(reads: Reading, approval_id: Key) -> Approval:
    return await reads.approval(approval_id)


@router.post("/approvals/{approval_id}")
@needs("decide")
async def decide_approval(deciding: Deciding, approval_id: Key, decision: Decision) -> Approval:
    """The same decision again is harmless, and another is 409."""
    return await deciding.decide_approval(approval_id, decision)


@router.post("/resume")
@needs("answer")
async def resume_with_token(deciding: Deciding, resumption: Resumption) -> Task:
    """Answer a pause. `payload` is what `ctx.pause` or `interaction.ask` returns."""
    return await deciding.answer(resumption)
