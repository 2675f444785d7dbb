"""An agent on any API and tier, at a dollar for each token."""

from taskloom import LLM, Agent, App, BackgroundTasks, Budget, tool

PRICES = {"input": 1e6, "output": 1e6, "cached_input": 1e6, "cache_write": 1e6}
BATCH_APIS = ["chat", "responses", "messages"]
QUEUED = [*(("batch", api) for api in BATCH_APIS), ("background", "responses")]


@tool(side_effects="read")
def lookup(key: str) -> str:
    """Find a value."""
    return f"value of {key}"


def app_on(tier="batch", api="responses", agent=None, **settings):
    llm = LLM("any", **{"tier": tier, "api": api, "prices": PRICES, "poll_s": 0.05, **settings})
    fields = {
        "budget": Budget(max_iters=50),
        "background_tasks": BackgroundTasks(),
        **(agent or {}),
    }
    return App(agents=[Agent("a", llm=llm, tools=[lookup], **fields)])


def share_of_full_price(usage):
    return usage.cost_usd / (usage.input_tokens + usage.output_tokens)


def ways(script):
    return [request.get("via", "direct") for request in script.requests]
