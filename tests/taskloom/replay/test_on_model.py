"""Recorded jobs on a model that is asked anew."""

import pytest

from taskloom import (
    LLM,
    Agent,
    App,
    BackgroundTasks,
    Confirmation,
    Decision,
    InvalidRequest,
    Message,
    PlannerResult,
    VectorMemory,
    Verdict,
    rule,
    tool,
)
from taskloom.replay import page
from taskloom.testing import call, raw, say, use
from tests.harness.agents import planner_of
from tests.task_service.team import WAIT, pending_approval, spawn
from tests.taskloom.replay.shop import FIND, REFUND, pausing, replayed, shop, sources


@pytest.fixture
def recorded(loom):
    def recorded(*steps, fields=None, **job):
        run = loom(shop([], **(fields or {})))
        run.model.script("job", *steps)
        run.model.script("part", FIND, say("found"))
        (task := run.client.submit("a", "job", **job)).wait()
        return task

    return recorded


def test_the_same_calls_get_their_results_and_nothing_runs(recorded, model):
    task, runs, events = recorded(FIND, REFUND, FIND, say("done")), [], []
    reworded = call(use("find", limit=10, order="A")), call(use("refund", cents=500.0, order="A"))
    script = model.script("job", *reworded, FIND, say("done"))
    app = shop(runs, model.url, instructions="New.", app={"on_event": events.append})
    [report] = replayed(app, task, model="other").reports
    assert not report.changed and runs == events == []
    assert [c.result for c in report.after.tool_calls] == [
        "order A, look 1", "refunded 500", "order A, look 3",
    ]  # fmt: skip
    assert script.requests[0]["model"] == "other" and "New." in script.seen()


@pytest.mark.parametrize(
    ("options", "ran"),
    [({}, []), ({"run_reads": True}, ["find B"]), ({"rerun": {"find"}}, ["find A", "find B"])],
)
def test_a_new_call_is_reported_and_runs_only_if_it_reads_and_is_asked_to(
    recorded, model, options, ran
):
    task, runs = recorded(FIND, REFUND, say("done")), []
    model.script("job", FIND, call(use("find", order="B")), REFUND, REFUND, say("done"))
    [report] = replayed(shop(runs, model.url), task, **options).reports
    assert runs == ran and report.changes == ["tool_calls"]
    assert [c.args["order"] for c in report.added_calls] == ["B", "A"]
    assert [source for _, source in sources(report)[1:]] == [
        "ran" if ran else "not_run", "recorded", "not_run",
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["refund", "fnid"])
def test_only_a_known_tool_without_effects_can_run_again(recorded, model, name):
    with pytest.raises(InvalidRequest, match=name):
        replayed(shop([], model.url), recorded(say("done")), rerun={name})


def test_the_order_of_turns_counts_and_that_within_one_does_not(recorded, model):
    both = [*FIND.uses, *REFUND.uses]
    task = recorded(call(*both), say("done"))
    for steps, changes in (([call(*both[::-1])], []), ([REFUND, FIND], ["tool_calls"])):
        model.script("job", *steps, say("done"))
        assert replayed(shop([], model.url), task).reports[0].changes == changes


def test_a_tree_runs_whole_and_needs_no_person(recorded, model):
    task, runs = recorded(call(spawn("part")), WAIT, say("done")), []
    gated = spawn("other part", merge_strategy="human_gated")
    model.script("job", call(gated, spawn("aside", retain_turn=False)), WAIT, say("new"))
    child = model.script("other part", FIND, say("found"))
    model.script("aside", say("noted"))
    done = replayed(shop(runs, model.url), task)
    [report] = done.reports
    assert "order A, look 1" in child.seen() and not runs and len(report.after.children) == 2
    assert report.changes == ["answer", "tool_calls"] and model.calls == 6
    assert report.after.cost_usd == pytest.approx(done.cost_usd) and done.cost_usd > 0


@pytest.mark.parametrize(
    ("decision", "told"),
    [
        (Decision(approve=False, feedback="Too much."), "Too much."),
        (Decision(approve=True, args={"order": "A", "cents": 100}), "refunded 100"),
    ],
)
def test_a_persons_decision_stands_and_nobody_is_asked_again(recorded, model, decision, told):
    rules = Confirmation(always=["refund"], callback=lambda _: decision)
    task, asked = recorded(REFUND, say("done"), fields={"confirmation": rules}), []
    script = model.script("job", REFUND, say("done"))
    app = shop([], model.url, confirmation=Confirmation(always=["refund"], callback=asked.append))
    assert not replayed(app, task).reports[0].changed and told in script.seen() and not asked


def test_the_model_is_told_the_sessions_past_and_the_steering_when_it_first_was(loom, model):
    run = loom(shop([], confirmation=Confirmation(always=["refund"])))
    run.model.script("first", say("Your name is Ada."))
    run.client.submit("a", "first", session_id="s").result()
    first = run.model.script("job", FIND, REFUND, say("done"))
    task = run.client.submit("a", "job", session_id="s", llm_context={"plan": "gold"})
    approval = pending_approval(run)
    task.steer("Be brief.")
    run.client.approve(approval.id)
    task.result()
    again = model.script("job", FIND, REFUND, say("done"))
    replayed(shop([], model.url), task)
    assert [r["messages"] for r in again.requests] == [r["messages"] for r in first.requests]
    assert all(told in again.seen() for told in ("Ada", "gold", "Be brief."))


def test_a_planners_steps_and_questions_come_from_the_recording(loom, model):
    effects = []

    def planner(*names):
        async def solve(interaction, model, **_):
            done = [await interaction.step(n, lambda n=n: effects.append(n) or n) for n in names]
            answer = await interaction.ask("Which?")
            return PlannerResult(
                answer=(await model.complete([Message("user", f"{done} {answer}")])).text
            )

        return planner_of(solve)

    run = loom(shop([], planner=planner("book", "mail")))
    for each in (run.model, model):
        each.default(lambda request: say(request["messages"][-1]["content"]))
    task = run.client.submit("a", "job")
    run.client.resume(run.reaches(task, "paused").pause.resume_token, "red")
    task.result()
    [same] = replayed(shop([], model.url, planner=planner("book", "mail")), task).reports
    [new] = replayed(shop([], model.url, planner=planner("pay", "mail")), task).reports
    assert same.after.answer == "['book', 'mail'] red" and effects == ["book", "mail"]
    assert new.after.error.code == "not_recorded" and "'pay'" in new.after.error.message


def test_vector_memory_and_the_providers_mcp_tools_are_left_alone(recorded, model, tmp_path):
    task = recorded(say("done"))
    script = model.script("job", say("done"))
    remote = {"type": "mcp", "server_label": "shop", "server_url": "http://127.0.0.1:1"}
    tools, params = [remote, "web_search"], {"mcp_servers": [remote]}
    llm = LLM("any", base_url=model.url, api="responses", provider_tools=tools, params=params)
    memory = VectorMemory(path=tmp_path / "store", recall=3, remember=["session"])
    assert not replayed(shop([], llm=llm, vector_memory=memory), task).reports[0].changed
    offered = {tool["type"] for tool in script.requests[0]["native"]["tools"]}
    assert offered == {"function", "web_search"} and not (tmp_path / "store").exists()


def test_jobs_run_side_by_side_up_to_the_concurrency(recorded, model):
    tasks = [recorded(say("done")) for _ in range(4)]
    model.script("job", say("done", delay=0.2))
    done = replayed(shop([], model.url), *tasks, concurrency=2)
    assert [r.task_id for r in done.reports] == [t.id for t in tasks] and model.peak_in_flight == 2


def test_the_cost_limit_stops_it_and_a_job_that_was_cut_off_is_not_called_changed(recorded, model):
    tasks = [recorded(FIND, say("done")) for _ in range(3)]
    model.script("job", FIND, say("done"))
    app = shop([], model.url)
    whole = replayed(app, tasks[0]).cost_usd
    done = replayed(app, *tasks, concurrency=1, max_cost_usd=whole * 1.1)
    assert [r.changed for r in done.reports] == [False] and "--max-cost" in done.why_stopped
    assert model.calls == 2 + 3


def test_an_unknown_price_stops_only_a_limit_that_was_asked_for(recorded, model):
    task, app = recorded(FIND, say("done")), shop([], model.url, prices=None)
    model.script("job", FIND, say("done"))
    assert "unknown" in replayed(app, task).warnings[0]
    assert "`prices`" in replayed(app, task, needs_prices=True).why_stopped


def test_both_runs_are_scored_and_a_broken_function_loses_no_report(recorded, model):
    async def overlap(run, recorded):
        return run.answer == recorded.answer

    task, app = recorded(say("done")), shop([], model.url)
    model.script("job", say("other"))
    [report] = replayed(app, task, score=overlap).reports
    assert (report.before.score, report.after.score) == (1, 0)
    for broken, cause in ((lambda *_: 1 / 0, "ZeroDivisionError"), (lambda *_: "9", "a number")):
        done = replayed(app, task, score=broken)
        assert done.reports[0].changed and cause in done.errors[0]


def test_the_page_marks_what_differs_and_keeps_text_as_text(recorded, model):
    task = recorded(FIND, say("It ships today"))
    model.script("job", call(use("find", order="<img>")), say("It ships <script>"))
    shown = page.render(replayed(shop([], model.url), task).reports, model="<m>", notes=["<n>"])
    assert "<del>today</del>" in shown and "<ins>&lt;script&gt;</ins>" in shown
    assert not any(tag in shown for tag in ("<script", "<img", "<m>", "<n>"))


@pytest.mark.parametrize("stage", ["input", "tool_call", "tool_result", "output"])
def test_what_a_person_let_past_a_rule_gets_past_it_again(loom, model, stage):
    run = loom(shop([], guardrails=pausing(stage)))
    for each in (run.model, model):
        each.script("job", FIND, say("done"))
    task = run.client.submit("a", "job")
    run.client.approve(pending_approval(run).id)
    task.result()
    assert not replayed(shop([], model.url, guardrails=pausing(stage)), task).reports[0].changed


def test_a_result_that_a_rule_stopped_at_is_recorded(recorded, model):
    rules = [rule("tool_result", name="no")(lambda subject: Verdict.stop("No."))]
    task = recorded(FIND, fields={"guardrails": rules})
    script = model.script("job", FIND, say("done"))
    assert not replayed(shop([], model.url, guardrails=rules), task).reports[0].changed
    assert replayed(shop([], model.url), task).reports[0].changed and "order A" in script.seen()


def test_a_call_is_known_by_its_arguments_after_their_repair(loom, model):
    run = loom(shop([]))
    for each, cents in ((run.model, 5), (model, 99999)):
        each.script("job", call(use("refund", order="A")), say("done"))
        each.default(say(f'{{"cents": {cents}}}'))
    (task := run.client.submit("a", "job")).result()
    assert sources(replayed(shop([], model.url), task).reports[0]) == [("refund", "not_run")]


def test_a_call_gets_no_result_of_another_tool_of_its_name(loom, model):
    def app_with(**options):
        llm, rules = LLM("any", base_url=model.url), BackgroundTasks(agents=["b"])
        web, files = (
            tool(side_effects="read", name="search", **options)(lambda: "x") for _ in "ab"
        )
        return App(
            [
                Agent("a", llm=llm, tools=[web], background_tasks=rules),
                Agent("b", llm=llm, tools=[files]),
            ]
        )

    search = call(use("search"))
    model.script("job", search, say("done"))
    run = loom(app_with())
    run.model.script("job", call(spawn("part", agent="b")), WAIT, say("done"))
    run.model.script("part", search, say("found"))
    (task := run.client.submit("a", "job")).result()
    assert sources(replayed(app_with(), task).reports[0]) == [("search", "not_run")]

    run = loom(app_with(background=True))
    run.model.script("job", search, WAIT, say("done"))
    (task := run.client.submit("a", "job")).result()
    assert replayed(app_with(), task).reports[0].after.tool_calls[0].result == "x"


def test_no_fallback_answers_for_the_model_that_is_tried(recorded, model):
    missing = raw('{"error": {"message": "No such model."}}', 404)
    model.script("job", lambda request: missing if request["model"] == "typo" else say("done"))
    llm = LLM("any", base_url=model.url, fallbacks=[LLM("old", base_url=model.url)])
    [report] = replayed(shop([], llm=llm), recorded(say("done")), model="typo").reports
    assert report.after.error.code == "unknown_model"


def test_a_look_at_an_earlier_turns_child_is_recorded_and_a_fork_is_left_out(loom, model):
    run = loom(shop([]))
    run.model.script("first", call(spawn("part")), WAIT, say("started"))
    run.model.script("part", say("found"))
    (first := run.client.submit("a", "first", session_id="s")).result()
    [child] = run.client.tasks(parent_id=first.id).items
    for each in (run.model, model):
        each.script("job", call(use("tasks.get", task_id=child.id)), say("done"))
    (task := run.client.submit("a", "job", session_id="s")).result()
    (fork := task.fork(1)).result()
    done = replayed(shop([], model.url), task, fork)
    assert [report.changed for report in done.reports] == [False] and fork.id in done.warnings[0]
