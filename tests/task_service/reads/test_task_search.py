import pytest

from taskloom import Budget, InvalidRequest
from taskloom.testing import call, say, use
from taskloom_service.reads import task_search
from tests.task_service.team import WAIT, request, spawn, team


def found(run, **filters):
    queries, cursor = [], None
    while True:
        page = run.client.tasks(cursor=cursor, limit=2, **filters)
        queries += [task.query for task in page.items]
        if not (cursor := page.next_cursor):
            return queries


@pytest.mark.parametrize("window", [1, 1000])
def test_each_filter_finds_all_its_tasks_whatever_the_window(start, monkeypatch, window):
    monkeypatch.setattr(task_search, "WINDOW", window)
    monkeypatch.setattr(task_search, "TEXT_WINDOW", window)
    run = start(team())
    run.model.default(say("done"))
    run.model.script("parent", call(spawn("child")), WAIT, say("done"))
    run.model.script("spent", call(use("lookup", key="k")))
    submit = run.client.submit
    first = submit("lead", "parent", user_id="u", labels={"a": "1", "b": "x:y"}).wait()
    named = submit("lead", "Refund for Frau Müller, Straße 100% İzmir", labels={"a": "1"}).wait()
    submit("lead", "spent", user_id="u", budget=Budget(max_iters=1)).wait()
    assert found(run, label={"a": "1", "b": "x:y"}) == ["child", "parent"]
    assert found(run, label="a:1", roots=True) == [named.query, "parent"]
    assert found(run, user_id="u", status="complete") == ["child", "parent"]
    assert found(run, error_code="budget_exhausted") == found(run, q="MAX_ITERS") == ["spent"]
    assert found(run, created_after=named.created_at) == ["spent"]
    assert found(run, created_before=named.created_at, root_id=first.id) == ["child", "parent"]
    for words in ("MÜLLER", "müller refund", "STRASSE", "100%", "İzmir"):
        assert found(run, q=words) == [named.query]
    assert not found(run, q="M.ller") and not found(run, q="refund parent")


def test_an_unknown_or_repeated_parameter_is_refused(loom):
    run = loom(team())
    assert "Did you mean `status`?" in request(run, "GET", "/v1/tasks?stauts=failed").text
    for query in ("status=failed&status=paused", "label=a", "created_after=soon"):
        assert request(run, "GET", f"/v1/tasks?{query}").status_code == 422


@pytest.mark.parametrize(
    "labels", [{"a:b": "c"}, {"a": ""}, {"a": "x" * 201}, dict.fromkeys("abcdefghijk", "v")]
)
def test_bad_labels_are_refused(loom, labels):
    with pytest.raises(InvalidRequest, match="labels"):
        loom(team()).client.submit("lead", "job", labels=labels)
