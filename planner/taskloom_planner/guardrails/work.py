"""What rules are shown of a result or a reply, and where their masks apply."""

from taskloom_contract.resources import Failure
from taskloom_contract.values import Json
from taskloom_planner.guardrails.redaction import Redactor
from taskloom_planner.journal.records import Judged, ModelReplied, ToolFinished


def subject_of(work: Judged) -> Json:
    if isinstance(work, ToolFinished):
        return work.error.model_dump() if work.error else work.result
    return work.text if work.output is None else work.output


def masked(work: Judged, mask: Redactor | None) -> Judged:
    if mask is None:
        return work
    if isinstance(work, ToolFinished):
        if work.kept and (own := work.kept.get("own")):
            work = work.changed(kept={**work.kept, "own": mask.value(own)})
        if error := work.error:
            hidden = Failure(code=mask.text(error.code), message=mask.text(error.message))
            return work.changed(error=hidden)
        return work.changed(result=mask.value(work.result))
    extras = ("reasoning", "extra") if isinstance(work, ModelReplied) else ()
    given = filter(work.has, ("output", "text", *extras))
    return work.changed(**{name: mask.value(getattr(work, name)) for name in given})
