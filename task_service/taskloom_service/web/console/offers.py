"""Which controls a task's page has: those that the caller may use, and that would do something."""

from taskloom_contract.resources import Task
from taskloom_service.auth.callers import Caller
from taskloom_service.reads.queries import TaskState


def offers(caller: Caller, task: Task, current: TaskState) -> set[str]:
    spec = current.spec
    if caller.refusal_to_control(spec.submitters):
        return set()
    may_direct = caller.has(spec.scopes) and not spec.refused
    has_model = may_direct and not (task.tool or spec.is_workflow)
    goes_on = not task.ended and current.control != "stop"
    works = {
        "steer": has_model and goes_on,
        "pause": goes_on and current.control is None and task.status != "paused",
        "resume": goes_on and current.control == "pause",
        "stop": goes_on,
        "cancel": not task.ended,
        "fork": has_model,
        "retry": may_direct and task.status == "failed",
    }
    return {name for name, is_offered in works.items() if is_offered}
