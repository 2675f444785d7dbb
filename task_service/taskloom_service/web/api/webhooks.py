"""Routes for webhooks."""

from taskloom_contract.resources import Delivery, DeliveryStatus, Page
from taskloom_contract.values import Key
from taskloom_service.web.api.routing import v1_router
from taskloom_service.web.parameters import Commanding, Paging, Reading
from taskloom_service.web.permissions import needs

router = v1_router("webhooks", strict=False)


@router.get("/webhooks")
async def list_webhooks(
    reads: Reading, paging: Paging, task_id: Key | None = None, status: DeliveryStatus | None = None
) -> Page[Delivery]:
    """Newest first."""
    return await reads.webhooks(paging, task_id=task_id, status=status)


@router.post("/webhooks/{webhook_id}/redeliver")
@needs("control")
async def redeliver_webhook(commands: Commanding, webhook_id: Key) -> Delivery:
    """Send it again now, with the same id and body, and with all of its tries."""
    return await commands.redeliver(webhook_id)
