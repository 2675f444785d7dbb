from itertools import count

import pytest

from taskloom import ToolContext, tool
from taskloom.testing import until
from tests.planner.tool_calls.calls import app


@pytest.fixture
def price(loom):
    """Runs a cached tool that numbers its runs."""

    def price(ttl_s=60):
        runs = count(1)

        @tool(side_effects="read", cache_ttl_s=ttl_s)
        async def quote(item: str, ctx: ToolContext) -> int:
            run = next(runs)
            if item == "file":
                await ctx.artifacts.upload("x", name="x")
            if item == "flaky" and run == 1:
                raise ConnectionError
            return run

        client = loom(app(quote)).client
        return lambda item, **job: client.submit(
            "a", tool="quote", args={"item": item}, **job
        ).wait()

    return price


def test_a_hit_runs_nothing_and_shows_in_usage(price):
    ask = price()
    first, second = ask("tea"), ask("tea")
    assert first.result.output == second.result.output == 1
    assert [(t.usage.tool_calls, t.usage.cache_hits) for t in (first, second)] == [(1, 0), (0, 1)]


def test_whatever_a_tool_can_answer_by_is_in_the_key(price):
    ask = price()
    jobs = [{}, {"user_id": "u"}, {"llm_context": {"a": 1}}, {"tool_context": {"b": 1}}]
    assert [ask("tea", **job).result.output for job in jobs] == [1, 2, 3, 4]
    assert ask("milk").result.output == 5


def test_errors_and_results_with_files_are_not_cached(price):
    ask = price()
    assert ask("flaky").status == "failed"
    assert [ask(item).result.output for item in ("flaky", "file", "file")] == [2, 3, 4]


def test_a_result_expires(price):
    ask = price(ttl_s=0.05)
    assert until(lambda: ask("tea").result.output > 1, "the tool runs again")


def test_what_a_tool_read_from_one_sessions_files_serves_no_other(loom):
    @tool(side_effects="stateful")
    async def save(ctx: ToolContext) -> None:
        await ctx.artifacts.upload("text", name="private.txt")

    @tool(side_effects="read", cache_ttl_s=60)
    async def files(ctx: ToolContext) -> list[str]:
        return [file.name for file in await ctx.artifacts.list()]

    client = loom(app(save, files)).client
    client.submit("a", tool="save", session_id="one").wait()
    assert client.submit("a", tool="files", session_id="one").result().output == ["private.txt"]
    assert client.submit("a", tool="files", session_id="two").result().output == []
