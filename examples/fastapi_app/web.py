"""The routes. They are sync, because Celery's client blocks."""

from agents import app
from fastapi import FastAPI
from pydantic import BaseModel, Field
from tasks import sign

api = FastAPI()


class Ticket(BaseModel):
    text: str = Field(min_length=1, max_length=10_000)


@api.post("/tickets", status_code=202)
def open_ticket(ticket: Ticket) -> dict[str, str]:
    job = {"agent": "support", "query": ticket.text}
    draft = app.celery.signature("taskloom.submit", kwargs=job)
    return {"id": (draft | sign.s()).delay().id}


@api.get("/tickets/{ticket_id}")
def read_ticket(ticket_id: str) -> dict[str, str | None]:
    result = app.celery.AsyncResult(ticket_id)
    state = result.state
    return {"state": state, "reply": str(result.result) if state == "SUCCESS" else None}
