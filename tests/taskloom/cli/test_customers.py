import pytest

from taskloom import App
from taskloom.testing import say
from tests.task_service.team import priced


@pytest.fixture
def run(loom):
    run = loom(App(agents=[priced()]))
    run.model.default(say("done"))
    return run


def test_a_labelled_job_is_found_billed_audited_and_erased(cli, run):
    task = cli("run", "lead", "job", "--label", "plan:a:b", "--user", "=u", "--json").json()
    cli("run", "lead", "other")
    for flags in (
        ("--label", "plan:a:b"),
        ("--user", "=u"),
        ("--before", "2100-01-01", "--search", "JOB"),
    ):
        assert [found["id"] for found in cli("tasks", "list", *flags, "--json").json()] == [
            task["id"]
        ]
    assert not cli("tasks", "list", "--error", "provider", "--after", "2020-01-01").out
    assert "plan:a:b" in cli("tasks", "get", task["id"]).out
    assert "a:b" in cli("usage", "--by", "label:plan").out
    [_, row] = cli("usage", "--by", "user_id", "--user", "=u", "--csv").out.splitlines()
    assert row.startswith(f'"\'=u",1,1,0,{task["usage"]["input_tokens"]},')
    assert not cli("usage", "--to", "2020-01-01").out
    assert "task.submit" in cli("audit", "--task", task["id"]).out
    assert "--yes" in cli("erase", "user", "=u", code=1).err and len(run.client.tasks().items) == 2
    assert "Tasks: 1." in cli("erase", "user", "=u", "--yes").out
    assert "NAME:VALUE" in cli("run", "lead", "job", "--label", "plan=a", code=1).err


def test_one_cap_is_changed_and_the_other_stays(cli):
    cli("caps", "set", "--monthly", "100")
    assert "of $5.00" in cli("caps", "set", "--daily", "5").out
    assert cli("caps", "get", "--json").json()["monthly_usd"] == 100
    assert "no amount" in cli("caps", "set", "--daily", "five", code=1).err
    assert cli("caps", "reset").out.count("no cap") == 2


def test_a_bulk_action_is_counted_confirmed_and_followed(cli, run):
    run.model.default(say("late", gate="never"))
    for _ in range(3):
        run.client.submit("lead", "job", labels={"run": "a"})
    order = "bulk", "start", "cancel", "--label", "run:a"
    assert cli(*order, "--dry-run").out == "The filter matches 3 tasks.\n"
    assert "Cancel 3 tasks?" in cli(*order, code=1).err
    assert "done: 3 of 3 changed" in cli(*order, "--yes").out
    assert "3 of 3 changed" in cli("bulk", "list").out
    assert "empty" in cli("bulk", "start", "cancel", "--yes", code=1).err
