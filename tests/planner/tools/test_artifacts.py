import json
from typing import Annotated

import pytest
from pydantic import BaseModel

from taskloom import AsArtifact, ToolContext, ToolLimits, tool
from taskloom.testing import call, say, use
from tests.planner.tool_calls.calls import app, codes, finish, offered, results

DONE = say("done")
SECRET = "tok-9f3b1c7e5a2d4086"
ROWS = "".join(f'"row" {n}\n' for n in range(3000))


class Sheet(BaseModel):
    csv: Annotated[str, AsArtifact("sheet.csv", type="text/csv")]
    chart: Annotated[bytes | None, AsArtifact()] = None
    cells: Annotated[list[int], AsArtifact("cells.json")] | None = None


class Book(BaseModel):
    sheets: list[Sheet]


@tool(side_effects="read")
def dump(size: int = len(ROWS)) -> str:
    return ROWS[:size]


@tool(side_effects="read")
def export() -> Book:
    return Book(sheets=[Sheet(csv="UNSEEN", cells=[4711])])


def test_marked_fields_become_files_that_the_model_cannot_read(loom):
    def peek(request):
        sheet = json.loads(request["messages"][-1]["content"])["sheets"][0]
        return call(use("artifacts.read", artifact_id=sheet["csv"]["artifact"]["id"]))

    run = loom(app(export))
    task, script = finish(run, call(use("export")), peek, DONE)
    files = {a.name: (a.type, run.client.download(a.id)) for a in task.result.artifacts}
    assert files == {
        "sheet.csv": ("text/csv", b"UNSEEN"),
        "cells.json": ("application/json", b"[4711]"),
    }
    assert codes(script) == [None, "not_found"] and "UNSEEN" not in script.seen()
    assert results(script)[0]["sheets"][0]["chart"] is None


def test_the_mark_leaves_a_models_own_dump_and_schema_alone():
    assert Sheet(csv="a", cells=[1]).model_dump() == {"csv": "a", "chart": None, "cells": [1]}
    assert Sheet.model_json_schema()["properties"]["csv"]["type"] == "string"


def test_a_whole_result_can_be_a_file(loom):
    @tool(side_effects="read")
    def scan() -> Annotated[bytes, AsArtifact()]:
        return b"\xff\x00"

    run = loom(app(scan))
    _, script = finish(run, call(use("scan")), DONE)
    assert run.client.download(results(script)[0]["artifact"]["id"]) == b"\xff\x00"


def test_uploads_are_redacted_and_stay_in_their_session(loom):
    @tool(side_effects="read")
    def save(ctx: ToolContext):
        for data in (f"key {SECRET}", f"key {SECRET}".encode()):
            ctx.run(ctx.artifacts.upload(data, name="note"))

    @tool(side_effects="read")
    async def read(ctx: ToolContext):
        return [await ctx.artifacts.download(file.id) for file in await ctx.artifacts.list()]

    run = loom(app(save, read))
    run.client.submit("a", tool="save", session_id="s", tool_context={"token": SECRET}).result()
    found = [run.client.submit("a", tool="read", session_id=s).result().output for s in "st"]
    assert found == [["key [REDACTED]"] * 2, []]


def test_a_long_result_is_previewed_and_can_be_paged_to_its_end(loom):
    def turn_page(request):
        told = [json.loads(m["content"]) for m in request["messages"] if m["role"] == "tool"]
        if (offset := told[-1]["next_offset"]) is None:
            return DONE
        return call(use("artifacts.read", artifact_id=told[0]["artifact_id"], offset=offset))

    run = loom(app(dump))
    task, script = finish(run, call(use("dump")), turn_page)
    preview, *pages = results(script)
    assert preview["preview"] + "".join(page["text"] for page in pages) == ROWS
    [artifact] = task.result.artifacts
    assert run.client.download(artifact.id).decode() == ROWS
    assert (offered(script), offered(script, 1)) == ({"dump"}, {"dump", "artifacts_read"})


@pytest.mark.parametrize(
    ("limits", "key", "longest"),
    [
        (ToolLimits(artifact_over_chars=1000), "preview", 1000),
        (ToolLimits(clamp_chars=800), "preview", 800),
        (ToolLimits(artifact_over_chars=None, clamp_chars=3000), "truncated", 3000),
    ],
)
def test_no_result_or_error_passes_its_limits(loom, limits, key, longest):
    @tool(side_effects="read")
    def rant():
        raise ValueError("\x01" * 100_000)

    uses = use("dump", size=100), use("dump", size=5000), use("rant")
    _, script = finish(loom(app(dump, rant, tool_limits=limits)), call(*uses), DONE)
    short, long, _ = results(script)
    assert short == ROWS[:100] and long[key].startswith('"row" 0')
    assert all(len(m["content"] or "") <= longest for m in script.requests[-1]["messages"])
