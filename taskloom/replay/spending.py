"""The limit on what one replay may spend on models."""

from taskloom.replay.options import Options
from taskloom_contract.values import dollars
from taskloom_service.telemetry.events import TaskEvent

OVER_LIMIT = "replay_cost_limit"


class Spending:
    """An observer of the service's events."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self.cost_usd = 0.0
        self.has_unpriced = False

    def __call__(self, event: TaskEvent) -> None:
        if isinstance(usage := event.details.get("usage"), dict):
            cost = usage.get("cost_usd")
            self.cost_usd += cost if isinstance(cost, float | int) else 0
            self.has_unpriced |= bool(usage.get("unpriced_calls"))

    @property
    def why_stopped(self) -> str | None:
        if self.has_unpriced and self._options.needs_prices:
            return "a model's price is unknown, so --max-cost cannot hold. Give it `prices`"
        if self.cost_usd >= self._options.max_cost_usd:
            return f"it has spent {dollars(self.cost_usd)}. Raise --max-cost"
        return None
