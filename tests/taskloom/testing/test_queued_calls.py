import json

import anthropic
import openai
import pytest
from openai.types.chat import ChatCompletion
from openai.types.responses import Response

from taskloom.testing import say, until

QUERIES = ("quick", "held", "broken")


@pytest.fixture(autouse=True)
def quick(model):
    model.script("held", say("late", gate="go"))
    model.script("broken", say("mended", fail=[500]))
    return model.script("quick", say("soon"))


def start(gpt, query, **options):
    return gpt.responses.create(model="m", input=query, background=True, **options)


def test_a_background_response_is_under_way_while_it_is_held(model, gpt):
    window = {"completion_window": "2h"}
    queued = start(gpt, "held", background_options=window)
    assert (queued.status, queued.background, queued.background_options) == ("queued", True, window)
    assert gpt.responses.retrieve(queued.id).status == "in_progress"
    model.open("go")
    until(lambda: gpt.responses.retrieve(queued.id).output_text == "late")
    with pytest.raises(openai.BadRequestError, match="Cannot cancel a completed"):
        gpt.responses.cancel(queued.id)
    assert model.stored == [queued.id]
    gpt.responses.delete(queued.id)
    assert model.stored == []
    with pytest.raises(openai.NotFoundError):
        gpt.responses.retrieve(queued.id)


def test_a_background_response_fails_or_is_cancelled(model, gpt):
    failed = gpt.responses.retrieve(start(gpt, "broken").id)
    assert (failed.status, failed.error.code) == ("failed", "server_error")
    held = start(gpt, "held")
    assert [gpt.responses.cancel(held.id).status for _ in range(2)] == ["cancelled"] * 2
    assert (model.cancelled, model.in_flight) == (1, 0)


def openai_batch(gpt, *queries, url="/v1/responses", **options):
    field = "input" if url == "/v1/responses" else "messages"
    bodies = [{"model": "m", field: [{"role": "user", "content": query}]} for query in queries]
    lines = [
        json.dumps({"custom_id": query, "method": "POST", "url": url, "body": body})
        for query, body in zip(queries, bodies, strict=True)
    ]
    file = gpt.files.create(file=("calls.jsonl", "\n".join(lines).encode()), purpose="batch")
    return gpt.batches.create(
        input_file_id=file.id, endpoint=url, completion_window="24h", **options
    )


def rows(gpt, file_id):
    lines = gpt.files.content(file_id).text.splitlines()
    return {row["custom_id"]: row for row in map(json.loads, lines)}


@pytest.mark.parametrize(
    ("url", "kind"), [("/v1/responses", Response), ("/v1/chat/completions", ChatCompletion)]
)
def test_an_openai_batch_ends_when_no_line_is_held(model, gpt, quick, url, kind):
    key = openai_batch(gpt, *QUERIES, url=url, metadata={"from": "us"}).id
    assert gpt.batches.retrieve(key).status == "in_progress"
    model.open("go")
    until(lambda: gpt.batches.retrieve(key).status == "completed")
    batch = gpt.batches.retrieve(key)
    assert batch.request_counts.to_dict() == {"total": 3, "completed": 2, "failed": 1}
    assert (batch.metadata, model.batches, quick.requests[0]["via"]) == (
        {"from": "us"},
        [3],
        "batch",
    )
    body = rows(gpt, batch.output_file_id)["held"]["response"]["body"]
    assert "late" in kind.model_validate(body).to_json()
    assert rows(gpt, batch.error_file_id)["broken"]["response"]["status_code"] == 500
    assert [file.filename for file in gpt.files.list(purpose="batch")] == ["calls.jsonl"]
    assert len(model.stored) == 3
    for file_id in model.stored:
        gpt.files.delete(file_id)
    assert model.stored == []
    with pytest.raises(openai.NotFoundError):
        gpt.files.content(batch.output_file_id)
    with pytest.raises(openai.ConflictError):
        gpt.batches.cancel(key)


@pytest.mark.parametrize("ending", ["cancelled", "expired"])
def test_an_openai_batch_that_ends_early_keeps_its_finished_lines(model, gpt, ending):
    key = openai_batch(gpt, "quick", "held").id
    if ending == "expired":
        model.expire()
    else:
        assert gpt.batches.cancel(key).status == "cancelling"
    batch = gpt.batches.retrieve(key)
    assert (batch.status, model.cancelled) == (ending, int(ending == "cancelled"))
    assert list(rows(gpt, batch.output_file_id)) == ["quick"]
    assert rows(gpt, batch.error_file_id)["held"]["error"]["code"] == f"batch_{ending}"


def test_an_openai_batch_with_a_bad_file_fails_after_it_is_accepted(model, gpt):
    batch = gpt.batches.retrieve(openai_batch(gpt, "quick", "quick").id)
    assert (batch.status, model.calls) == ("failed", 0)
    assert "not unique" in batch.errors.data[0].message


def anthropic_batch(claude, *queries):
    params = {"model": "m", "max_tokens": 9}
    requests = [
        {"custom_id": q, "params": {**params, "messages": [{"role": "user", "content": q}]}}
        for q in queries
    ]
    return claude.messages.batches.create(requests=requests)


@pytest.mark.parametrize("outcome", ["succeeded", "canceled", "expired"])
def test_an_anthropic_batch_reports_each_line(model, claude, outcome):
    batches, key = claude.messages.batches, anthropic_batch(claude, *QUERIES).id
    assert batches.retrieve(key).request_counts.processing == 3
    with pytest.raises(anthropic.BadRequestError, match="until it has ended"):
        batches.delete(key)
    endings = {
        "succeeded": lambda: model.open("go"),
        "canceled": lambda: batches.cancel(key),
        "expired": model.expire,
    }
    endings[outcome]()
    until(lambda: batches.retrieve(key).processing_status == "ended")
    results = {line.custom_id: line.result for line in batches.results(key)}
    assert [results[query].type for query in QUERIES] == ["succeeded", outcome, "errored"]
    assert results["quick"].message.usage.service_tier == "batch"
    assert (model.stored, model.batches) == ([key], [3])
    batches.delete(key)
    assert model.stored == []
    with pytest.raises(anthropic.NotFoundError):
        batches.retrieve(key)


@pytest.mark.parametrize("queries", [("a", "a"), ("a:b",), ()])
def test_anthropic_refuses_a_batch_with_bad_ids(model, claude, queries):
    with pytest.raises(anthropic.BadRequestError):
        anthropic_batch(claude, *queries)
    assert model.batches == []


def test_batches_are_listed_newest_first_in_pages(gpt, claude):
    for batches, create, client in (
        (gpt.batches, openai_batch, gpt),
        (claude.messages.batches, anthropic_batch, claude),
    ):
        ids = [create(client, "quick").id for _ in range(3)]
        first = batches.list(limit=2)
        assert (len(first.data), first.has_more) == (2, True)
        assert [batch.id for batch in first] == ids[::-1]
