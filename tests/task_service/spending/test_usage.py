import csv
import io
from datetime import UTC, datetime, timedelta

import pytest

from taskloom import App, BackgroundTasks
from taskloom.testing import call, say, use
from taskloom_service.spending.sums import sum_entries
from tests.harness.sql import sql
from tests.task_service.team import WAIT, client_for, priced, request, spawn


@pytest.fixture
def run(start):
    lead = priced(background_tasks=BackgroundTasks(agents=["helper"]))
    run = start(App(agents=[lead, priced("helper")]))
    run.model.default(say("done"))
    return run


def costs(run, by, **filters):
    return {item.key: item.cost_usd for item in run.client.usage(by, **filters).items}


def test_every_grouping_adds_up_to_the_tasks_before_and_after_summing(run):
    run.model.script("job", call(spawn("child", agent="helper")), WAIT, say("done"))
    run.crash_at("commit_step.after_commit", 2)
    tree = run.client.submit("lead", "job", user_id="u1", labels={"plan": "pro"}).wait()
    alone = run.client.submit("lead", "other").wait()
    both = tree.tree_usage.cost_usd, alone.usage.cost_usd
    today = str(datetime.now(UTC).date())
    for _ in range(2):
        assert costs(run, "user_id") == pytest.approx({"u1": both[0], None: both[1]})
        assert costs(run, "label:plan") == pytest.approx({"pro": both[0], None: both[1]})
        assert costs(run, "model") == pytest.approx({"any": sum(both), None: 0})
        assert costs(run, "day") == pytest.approx({today: sum(both)})
        of_plan = {"lead": tree.usage.cost_usd, "helper": both[0] - tree.usage.cost_usd}
        assert costs(run, "agent", label={"plan": "pro"}) == pytest.approx(of_plan)
        assert run.client.usage().total.tool_calls == tree.tree_usage.tool_calls
        run.call(sum_entries(run.service.store.db))
    assert not costs(run, "day", end=datetime.now(UTC).date() - timedelta(days=1))
    assert not client_for(run, "x", tenant="other").usage().items


def test_usage_is_booked_when_it_is_spent_and_a_fork_pays_nothing_twice(run):
    script = run.model.script("job", call(use("lookup", key="k")), say("done", gate="go"))
    task = run.client.submit("lead", "job")
    script.reached(1)
    sql(run, "UPDATE tasks SET created_at = created_at - 9000000")
    assert run.client.caps().spent_today_usd == pytest.approx(task.get().usage.cost_usd)
    run.model.open("go")
    task.wait(), task.fork(1).wait()
    assert run.client.usage().total.model_calls == 3


def test_a_users_text_stays_text_in_csv_and_pages_hold_every_row(run):
    users = ['=HYPERLINK("x")', "+1", "-2", "@a", " =1", 'a,"b"', "Müller"]
    for user in users:
        run.client.submit("lead", "job", user_id=user).wait()
    reply = request(run, "GET", "/v1/usage?by=user_id&format=csv")
    keys = {row["user_id"] for row in csv.DictReader(io.StringIO(reply.text))}
    assert keys == {f"'{user}" for user in users[:5]} | set(users[5:])
    first = run.client.usage("user_id", limit=4)
    rest = run.client.usage("user_id", cursor=first.next_cursor)
    assert [item.key for item in first.items + rest.items] == sorted(users)


def test_a_page_may_end_with_the_row_that_has_no_key(run):
    for user in (None, "u1"):
        run.client.submit("lead", "job", user_id=user).wait()
    first = run.client.usage("user_id", limit=1)
    rest = run.client.usage("user_id", cursor=first.next_cursor)
    assert [item.key for item in first.items + rest.items] == [None, "u1"]


@pytest.mark.parametrize(
    "query",
    [
        "by=tenant",
        "form=2027-01-01",
        "from=2027-02-01&to=2027-01-01",
        "by=day&by=agent",
        "cursor=x",
    ],
)
def test_a_bad_report_is_refused(loom, query):
    assert request(loom(App(agents=[priced()])), "GET", f"/v1/usage?{query}").status_code == 422
