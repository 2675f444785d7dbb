"""Deciding what tasks wait for."""

from fastapi import Response

from taskloom_contract.errors import InvalidRequest
from taskloom_contract.requests import Decision, PatchEdit, Resumption
from taskloom_contract.values import Key
from taskloom_service.commands.decisions import Decisions
from taskloom_service.reads import pending
from taskloom_service.web.console.forms import Form, Posted, as_typed, build
from taskloom_service.web.console.links import link, own
from taskloom_service.web.console.page_context import CurrentPage, PageContext, go
from taskloom_service.web.console.rendering import pretty
from taskloom_service.web.console.routing import pages
from taskloom_service.web.permissions import needs

router = pages()


@router.get("/inbox")
async def show_inbox(page: CurrentPage) -> Response:
    return await page.render(
        "inbox", pending=await pending.oldest(page.reads), most=pending.MAX_SHOWN
    )


@router.post("/approvals/{approval_id}")
@needs("decide")
async def decide_approval(page: CurrentPage, approval_id: Key, form: Posted) -> Response:
    approve = form.choice("verdict", "approve", "reject") == "approve"
    args = None
    if approve and "args" in form.fields:
        args = form.json("args")
        if not isinstance(args, dict):
            raise InvalidRequest("The arguments must be a JSON object. Correct them, or reject.")
        # Compared as text, because to Python `1` and `true` are equal.
        if pretty(args) == pretty((await page.reads.approval(approval_id)).args):
            args = None
    decision = build(Decision, approve=approve, feedback=form.text("feedback"), args=args)
    decided = await Decisions(page.service, page.caller).decide_approval(approval_id, decision)
    return _back(page, form, _said(page, decided.decided_by, "approved" if approve else "rejected"))


@router.post("/patches/{patch_id}")
@needs("decide")
async def decide_patch(page: CurrentPage, patch_id: Key, form: Posted) -> Response:
    apply = form.choice("verdict", "approve", "reject") == "approve"
    digest = None
    if apply and "digest" in form.fields:
        # An edit drops the patch's facts, so a browser's line ends must not pass for one.
        held = as_typed((await page.reads.patch(patch_id)).digest).strip()
        if (typed := form.text("digest") or "") != held:
            if not typed:
                raise InvalidRequest("The result is empty. Write one, or reject the patch.")
            digest = build(PatchEdit, digest=typed).digest
    decided = await Decisions(page.service, page.caller).decide_patch(
        patch_id, apply=apply, digest=digest
    )
    return _back(page, form, _said(page, decided.decided_by, "applied" if apply else "rejected"))


@router.post("/answers")
@needs("answer")
async def answer(page: CurrentPage, form: Posted) -> Response:
    payload = form.json("answer") if form.text("as_json") else form.text("answer")
    if not (form.text("answer") or form.text("go_on")):
        raise InvalidRequest("The answer is empty, and cannot be given twice. Write one.")
    await Decisions(page.service, page.caller).answer(
        build(Resumption, token=form.text("token"), payload=payload)
    )
    return _back(page, form, "Answered.")


def _said(page: PageContext, decided_by: str | None, verb: str) -> str:
    if decided_by == page.caller.actor:
        return f"{verb.capitalize()}."
    return f"{decided_by or 'Another'} had already {verb} this."


def _back(page: PageContext, form: Form, said: str) -> Response:
    return go(page.request, own(form.text("back"), link("inbox")), said)
