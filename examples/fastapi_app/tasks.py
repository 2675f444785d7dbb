"""The service's Celery app and tasks."""

import os

from celery import Celery

REDIS_URL = os.environ.get("REDIS_URL", "redis://localhost:6379/0")
ORDERS = {1001: "shipped on Monday", 1002: "waiting for payment"}

# `include` has the workers import the agents, so that a chain's next step may be a job.
celery = Celery("desk", broker=REDIS_URL, backend=REDIS_URL, include=["agents"])


@celery.task
def order_status(order_id: int) -> str:
    """Where an order stands."""
    return ORDERS.get(order_id, "there is no such order")


@celery.task
def sign(draft: str) -> str:
    return f"{draft}\n\nYour support team"
