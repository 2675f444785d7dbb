"""Running one agent, and reading what its model was told of its calls."""

import json

from taskloom import Agent, App, Budget
from taskloom.testing import until


def app(*tools, **fields):
    fields.setdefault("budget", Budget(max_iters=30))
    return App(agents=[Agent("a", llm="any", tools=tools, **fields)])


def start(run, *steps, query="go", **job):
    script = run.model.script(query, *steps)
    return run.client.submit("a", query, **job), script


def finish(run, *steps, **job):
    handle, script = start(run, *steps, **job)
    return handle.wait(30), script


def results(script):
    messages = script.requests[-1]["messages"]
    return [json.loads(message["content"]) for message in messages if message["role"] == "tool"]


def codes(script):
    """The error code of each call, or `None` where it went well."""
    found = results(script)
    return [r["error"]["code"] if isinstance(r, dict) and "error" in r else None for r in found]


def offered(script, request=0):
    return {tool["function"]["name"] for tool in script.requests[request].get("tools", [])}


def approvals(run, count=1):
    def pending():
        found = run.client.approvals(status="pending").items
        return found if len(found) == count else None

    return until(pending, f"{count} approvals are pending")


def paused(handle):
    return until(lambda: handle.get().pause, "the task is paused")


def deploy(run, *tools, **fields):
    """Replace the agent, for each task from when it next resumes."""
    run.service.catalog.agents.update(app(*tools, **fields).catalog.agents)
