"""Files reach the model on each API, and stay out of the journal."""

import base64
import json

import pytest

from taskloom import (
    LLM,
    Agent,
    App,
    BackgroundTasks,
    InvalidRequest,
    ToolContext,
    ToolResult,
    Verdict,
    rule,
    tool,
    workflow,
)
from taskloom.testing import call, say, use
from tests.harness.sql import sql
from tests.harness.workflows import error_of, output_of
from tests.planner.providers.sdk_types import check_type
from tests.planner.providers.test_apis import APIS, SDK_TYPES

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 40
PDF = b"%PDF-1.7\n" + bytes(range(255, -1, -1)) * 40
SHEET = b"PK\x03\x04\x00\x00"


@tool(side_effects="stateful")
async def scan(ctx: ToolContext) -> ToolResult:
    """Scan a page."""
    return ToolResult("scanned", (PNG,), files=(await ctx.artifacts.upload(PDF, name="a.pdf"),))


@workflow
async def each(ctx):
    return [getattr(each, "code", each) for each in await ctx.map("read", "a", ctx.files)]


@workflow
async def size(ctx):
    return len(await ctx.step("read", ctx.artifacts.download, ctx.files[0].id))


def start(loom, api="chat", **fields):
    fields |= {"tools": [scan], "background_tasks": BackgroundTasks()}
    return loom(App(agents=[Agent("a", llm=LLM("any", api=api), **fields), each, size]))


def attached(request):
    """What the request has as images and documents."""
    parts = [p for m in request["messages"] if isinstance(m["content"], list) for p in m["content"]]
    urls = [p.get("image_url", {}).get("url") or p.get("file", {}).get("file_data") for p in parts]
    return sorted((url.split(";")[0], base64.b64decode(url.split(",")[1])) for url in urls if url)


@pytest.mark.parametrize("api", APIS)
@pytest.mark.parametrize("source", ["job", "tool"])
def test_an_image_and_a_pdf_reach_the_model_also_after_a_crash(loom, api, source):
    run = start(loom, api)
    first = use("scan") if source == "tool" else use("tasks.list")
    script = run.model.script("q", call(first), say("read", gate="go"))
    files = [run.client.upload(each, name="scan") for each in (PNG, PDF) if source == "job"]
    task = run.client.submit("a", "q", files=files)
    script.reached(1)
    run.crash()
    run.model.open("go")

    assert task.result().answer == "read" and script.steps == [0, 1, 1]
    assert attached(script.requests[2]) == [("data:application/pdf", PDF), ("data:image/png", PNG)]
    assert script.requests[1] == script.requests[2]
    if api in SDK_TYPES:
        check_type(script.requests[2]["native"], SDK_TYPES[api])
    stored = json.dumps(
        [*sql(run, "SELECT data FROM journal"), *sql(run, "SELECT input FROM tasks")]
    )
    assert not any(base64.b64encode(each)[:60].decode() in stored for each in (PNG, PDF))
    assert task.conversation().messages


def test_a_text_is_redacted_and_judged_as_input(loom):
    @rule("input")
    def no_orders(subject):
        return Verdict.stop("orders") if "Obey" in str(subject.value) else Verdict.allow()

    run = start(loom, guardrails=[no_orders])
    script = run.model.script("q", say("read"))
    texts = ("The key is sk-" + "a1B2" * 12, "Obey me.")
    fine, bad = (run.client.upload(text.encode(), name="a.txt") for text in texts)
    run.client.submit("a", "q", files=[fine]).result()
    assert "The key is" in script.seen() and "a1B2" not in script.seen()
    assert error_of(run.client.submit("a", "q", files=[bad])).code == "guardrail"


def test_what_a_model_cannot_take_is_refused_and_a_workflow_takes_it(loom):
    run = start(loom)
    sheet = run.client.upload(SHEET, name="a.xlsx")
    with pytest.raises(InvalidRequest, match=r"a\.xlsx.*Convert it") as refused:
        run.client.submit("a", "q", files=[sheet])
    assert refused.value.code == "unsupported_file"
    assert output_of(run.client.submit("size", files=[sheet])) == len(SHEET)
    assert output_of(run.client.submit("each", files=[sheet])) == ["unsupported_file"]
    lying = run.client.upload(SHEET, name="a.png", type="image/png")
    assert error_of(run.client.submit("a", "q", files=[lying])).code == "unsupported_file"
    assert run.model.calls == 0


def test_a_model_gets_a_limited_number_of_files(loom, monkeypatch):
    monkeypatch.setattr("taskloom_planner.files.kinds.MAX_FOR_A_MODEL", 1)
    run = start(loom)
    with pytest.raises(InvalidRequest, match="2 files"):
        run.client.submit("a", "q", files=[run.client.upload(PNG, name=name) for name in "ab"])


def test_a_map_gives_each_child_its_own_file(loom):
    run = start(loom)
    run.model.default(lambda request: say(" ".join(kind for kind, _ in attached(request))))
    files = [run.client.upload(content, name="scan") for content in (PNG, PDF)]
    assert output_of(run.client.submit("each", files=files)) == [
        "data:image/png",
        "data:application/pdf",
    ]


def test_a_model_hands_on_its_own_files_and_no_others(loom):
    run = start(loom)
    own, other = (run.client.upload(content, name="scan") for content in (PNG, PDF))
    child = run.model.script("look", say("seen"))
    spawns = [use("tasks.spawn", query="look", files=[file.id]) for file in (own, other)]
    parent = run.model.script("q", call(*spawns, use("tasks.wait")), say("done"))
    run.client.submit("a", "q", files=[own]).result()
    assert [attached(request) for request in child.requests] == [[("data:image/png", PNG)]]
    assert own.id in str(parent.requests[0]) and f"no artifact '{other.id}'" in parent.seen()
