"""Stands in for your own services. The three agents beside it share it."""

import asyncio
from dataclasses import dataclass, field

ORDERS = {"7": "delivered, damaged, 4900 cents", "8": "on its way, 1200 cents"}
refunds: list[tuple[str, str]] = []


async def network() -> None:
    await asyncio.sleep(0.01)


@dataclass
class Shop:
    customer: str
    seen: list[str] = field(default_factory=list)
    """The orders that this conversation has looked up."""

    async def check_account(self) -> None:
        await network()
        if self.customer == "blocked":
            raise PermissionError("The account is blocked.")

    async def find(self, order: str) -> str:
        await network()
        self.seen.append(order)
        return ORDERS.get(order, "There is no such order.")

    async def refund(self, order: str) -> str:
        if order not in self.seen:
            return "Look the order up first."
        await network()
        refunds.append((self.customer, order))
        return "refunded"
