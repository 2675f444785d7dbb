"""`taskloom demo`."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

from taskloom.cli.development import claude_hint
from taskloom.cli.exits import Exit
from taskloom.cli.terminal import remark
from taskloom.demo.options import VARIABLE, DemoOptions
from taskloom.demo.survey import survey
from taskloom.embedded.stack import embedded
from taskloom.embedded.state import State
from taskloom_contract.errors import InvalidRequest
from taskloom_planner.providers.llm import DEFAULT_MODEL


def run_demo(
    folder: Path, *, model: str | None, max_files: int, offline: bool, as_json: bool
) -> Exit:
    found = survey(folder, max_files)
    if not found.files:
        reasons = f" Left out: {found.omissions}." if found.left_out else ""
        raise InvalidRequest(
            f"{found.root} has no text file to review.{reasons} Name a folder with source code "
            "or documents: `taskloom demo FOLDER`."
        )
    configured = os.environ.get("OPENAI_API_KEY") or os.environ.get("OPENAI_BASE_URL")
    if not (offline or model or configured):
        offline = True
        if hint := claude_hint("pass --model "):
            remark(hint)
    name = "offline" if offline else model or DEFAULT_MODEL
    # The demo must not use the settings of a real deployment.
    for variable in [variable for variable in os.environ if variable.startswith("TASKLOOM_")]:
        del os.environ[variable]

    who = "the rule-based offline model" if offline else f"{name}, which is sent the files' text"
    remark(f"Reviewing {found.root} with {who}.\nStarting SQLite, a broker, the API and a worker.")
    with tempfile.TemporaryDirectory(prefix="taskloom-demo-") as scratch, ExitStack() as around:
        state = State(Path(scratch))
        with embedded(state, folder=state.folder, disposable=True) as stack:
            from taskloom.cli.options import connect
            from taskloom.cli.watching import follow, print_outcome
            from taskloom.demo.offline import offline_model

            url = around.enter_context(offline_model()).url if offline else None
            options = DemoOptions(folder=found.root, max_files=max_files, model=name, base_url=url)
            stack.start("taskloom.demo.app:app", {VARIABLE: options.dumps()})
            with connect(stack.url()) as client:
                task = client.submit("lead", "Review the folder.")
                ended = follow(client, task.id, quiet=as_json, on_refresh=stack.check)
            exit_code = print_outcome(ended, as_json=as_json)
    if exit_code is Exit.OK and not as_json:
        remark("\nNext: `taskloom init my-agents` writes a project of your own.")
    elif not offline and exit_code is not Exit.OK:
        remark("To use another model, pass --model NAME. To use none, pass --offline.")
    return exit_code
