"""A Celery request's `eta` and `expires`. The job's row keeps both, and no worker holds either."""

from datetime import UTC, datetime, timedelta

from celery.app.task import Context

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.requests import Submission


def delayed(job: Submission, request: Context) -> Submission:
    """Celery sends a `countdown` as an `eta`. If the job has a `run_at` too, the later counts."""
    eta = _moment("eta", request.eta)
    if eta is None or (job.run_at and job.run_at >= eta):
        return job
    return job.model_copy(update={"run_at": eta})


def expiry_of(request: Context) -> float | None:
    expires = _moment("expires", request.expires)
    return None if expires is None else expires.timestamp()


def expiry_header(expires: float | datetime | str) -> str:
    """The option `expires`, as Celery writes it into a message."""
    if isinstance(expires, str):
        return expires
    if isinstance(expires, datetime):
        return expires.isoformat()
    return (datetime.now(UTC) + timedelta(seconds=expires)).isoformat()


def _moment(name: str, text: object) -> datetime | None:
    if text is None:
        return None
    try:
        moment = datetime.fromisoformat(str(text))
    except ValueError:
        raise InvalidRequest(
            f"The Celery option `{name}` is {text!r:.80}, which is no time. Give it a `datetime`."
        ) from None
    if not 2000 <= moment.year <= 2999:
        raise InvalidRequest(
            f"The Celery option `{name}` is in the year {moment.year}. Use one from 2000 to 2999."
        )
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)  # As a Celery worker reads it.
