"""Resources as the API sends them, for tests that need no service."""

from taskloom_contract.resources import Task


def task(id, status="pending", **fields):
    known = {
        "id": id, "status": status, "agent": "lead", "query": f"query of {id}", "session_id": "s",
        "root_id": id, "background": False, "queue": "default", "priority": 0, "attempt": 1,
        "budget": {}, "llm_context": {}, "usage": {}, "tree_usage": {},
        "files": [], "waits": [], "maps": [], "labels": {},
        "created_at": "2030-01-01T00:00:00Z",
    }  # fmt: skip
    return Task.model_validate(dict.fromkeys(Task.model_fields) | known | fields)
