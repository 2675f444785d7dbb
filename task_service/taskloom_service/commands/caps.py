"""An operator's change of a tenant's spending caps."""

from taskloom_contract.spending import Caps, Spending
from taskloom_service.commands.acting import Acting


async def set_caps(acting: Acting, caps: Caps | None) -> Spending:
    """`None` goes back to the app's."""
    acting.caller.require_operator()
    await acting.service.caps.set(acting.action("caps.set" if caps else "caps.reset", caps), caps)
    return await acting.service.caps.spending(acting.caller.tenant_id)
