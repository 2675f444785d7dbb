"""The app of the dumps with adopted agents. It must not change."""

from taskloom import App, adopt
from taskloom.testing import ScriptedModel, call, say, use


def build(model: ScriptedModel):
    from tests.harness.frameworks import FRAMEWORKS

    runs = []

    def lookup(key: str) -> dict:
        """Look a key up."""
        runs.append(key)
        return {"value": key.upper()}

    def refund(cents: int) -> str:
        """Pay money back."""
        runs.append(cents)
        return "refunded"

    def agent_of(name):
        theirs = FRAMEWORKS[name](model.url)
        ask = theirs.caller(theirs.agent(lookup, refund, approve=["refund"], name="expert"))
        return adopt(theirs.agent(lookup, ask), name=name, side_effects={"[al]*": "read"})

    def repeat(request):
        return say(" ".join(m["content"] for m in request["messages"] if m["role"] == "tool"))

    model.script("q", call(use("lookup", key="a"), use("ask", question="x")), repeat)
    model.script("x", call(use("lookup", key="b")), call(use("refund", cents=5)), repeat)
    return App(agents=[*map(agent_of, FRAMEWORKS)]), runs
