import json

import pytest

from taskloom import App
from taskloom.demo.agents import review_app
from taskloom.demo.offline import reply
from taskloom.demo.options import DemoOptions
from taskloom.testing import ScriptedModel, call, say, use
from tests.taskloom.terminal import refusal, taskloom


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "project"
    folder.mkdir()
    (folder / "workers.py").write_text("def hire(names=[]):\n    run(names, shell=True)\n")
    (folder / "read me: 1.md").write_text("# Fine\n", encoding="utf-16")
    (folder / ".env").write_text("KEY=private-value\n")
    return folder


def test_the_demo_reviews_the_current_folder_with_no_key_and_leaves_it_untouched(folder):
    before = set(folder.iterdir())
    done = taskloom("demo", cwd=folder, TASKLOOM_DATABASE_URL="nonsense", TASKLOOM_API_KEY="x")
    assert done.returncode == 0, done.stderr
    assert "Reviewed 2 files (3 lines): 2 findings." in done.stdout
    assert done.stdout.index("workers.py:2  `shell=True`") < done.stdout.index("workers.py:1 ")
    assert "Nothing found in: read me: 1.md." in done.stdout and "offline model" in done.stdout
    assert "complete   reviewer: Review workers.py" in done.stderr
    assert set(folder.iterdir()) == before


def test_a_configured_model_is_used_by_its_name(folder):
    with ScriptedModel() as model:
        script = model.default(call(use("list_files")), say("The model's own words."))
        done = taskloom(
            "demo", folder, "--model", "mine", "--max-files", 1, "--json", cwd=folder.parent,
            OPENAI_BASE_URL=model.url,
        )  # fmt: skip
    assert json.loads(done.stdout)["result"]["answer"] == "The model's own words."
    assert script.requests[0]["model"] == "mine" and "1 past the limit of 1" in script.seen()


def test_offline_sends_nothing_to_a_configured_model(folder):
    with ScriptedModel() as model:
        done = taskloom("demo", "--offline", cwd=folder, OPENAI_BASE_URL=model.url)
    assert "offline model" in done.stdout and (model.calls, model.refusals) == (0, [])


def test_a_key_for_claude_is_offered_and_not_used_unasked(folder):
    with ScriptedModel() as proxy:
        origin = proxy.url.removesuffix("/v1")
        done = taskloom("demo", cwd=folder, ANTHROPIC_API_KEY="none", HTTPS_PROXY=origin)
    assert "offline model" in done.stdout and "--model anthropic/claude" in done.stderr


def test_a_folder_with_nothing_to_review_says_why(tmp_path):
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\0\0\0")
    assert "Left out: 1 binary" in refusal("demo", cwd=tmp_path)


@pytest.mark.parametrize("path", [".env", "../outside.txt"])
def test_a_model_reads_only_what_the_survey_chose(loom, folder, path):
    (folder.parent / "outside.txt").write_text("private-value")
    run = loom(review_app(DemoOptions(folder, 20, "any")))
    script = run.model.script("Peek", call(use("inspect_file", path=path)), say("No."))
    run.client.submit("reviewer", "Peek").result()
    assert "not under review" in script.seen() and "private-value" not in script.seen()


def test_a_failed_reviewer_is_reported_and_the_others_are_merged(loom, folder):
    run = loom(review_app(DemoOptions(folder, 20, "any")))
    run.model.default(reply)
    run.model.script("Review workers.py", say("-", fail=[400]))
    answer = run.client.submit("lead", "Review the folder.").result().answer
    assert (
        "Reviewed 1 file " in answer and "Could not be reviewed\n  A child ended failed" in answer
    )


@pytest.mark.parametrize("api", ["responses", "messages"])
def test_the_offline_model_serves_the_other_apis(loom, folder, api):
    agents = review_app(DemoOptions(folder, 20, "any")).catalog.agents.values()
    moved = [a.model_copy(update={"llm": a.llm.model_copy(update={"api": api})}) for a in agents]
    run = loom(App(agents=moved))
    script = run.model.default(reply)
    answer = run.client.submit("lead", "Review the folder.").result().answer
    assert "Reviewed 2 files (3 lines): 2 findings." in answer and "native" in script.requests[0]
