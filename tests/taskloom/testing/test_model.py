import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx2
import openai
import pytest

from taskloom.testing import call, raw, say, stall, until, use
from taskloom_contract.errors import ConfigError


@pytest.fixture
def ask(model):
    with openai.OpenAI(base_url=model.url, api_key="any", max_retries=0) as client:

        def ask(query, *later, **options):
            messages = [{"role": "user", "content": query}, *later]
            return client.chat.completions.create(model="any", messages=messages, **options)

        yield ask


def said(completion):
    return completion.choices[0].message.content


def exchange(completion, result="{}"):
    message = completion.choices[0].message
    answers = [
        {"role": "tool", "tool_call_id": c.id, "content": result} for c in message.tool_calls
    ]
    return [message.model_dump(exclude_none=True), *answers]


def test_the_step_that_is_due_follows_from_the_conversation(model, ask):
    script = model.script("q", call(use("lookup", key="a")), say("done"))
    first = ask("q")
    function = ask("q").choices[0].message.tool_calls[0].function
    assert (function.name, json.loads(function.arguments)) == ("lookup", {"key": "a"})
    assert said(ask("q", *exchange(first, "found it"))) == "done"
    assert script.steps == [0, 0, 1]
    assert script.seen().endswith("found it")


def test_the_place_in_a_script_outlives_pruning(model, ask):
    script = model.script("q", call(use("lookup"), times=3), say("done"))
    reply = ask("q")
    for _ in range(3):
        reply = ask("q", *exchange(reply))
    assert (said(reply), script.steps) == ("done", [0, 1, 2, 3])


def test_a_reference_becomes_the_latest_value_of_its_field(model, ask):
    model.script("q", call(use("tasks.spawn")), call(use("tasks.wait", task_ids=["$task_id"])))
    reply = ask("q", *exchange(ask("q"), '[{"task_id":"t1"},{"task_id":"t2"}]'))
    function = reply.choices[0].message.tool_calls[0].function
    assert (function.name, json.loads(function.arguments)) == ("tasks_wait", {"task_ids": ["t2"]})


def test_a_conversation_without_a_script_is_refused_unless_there_is_a_default(model, ask):
    with pytest.raises(openai.BadRequestError, match="no script for 'surprise'"):
        ask("surprise")
    model.default(say("fine"))
    assert said(ask("surprise")) == "fine"
    assert len(model.refusals) == 1


def test_it_refuses_what_a_provider_refuses(model, ask):
    model.script("q", call(use("lookup")))
    calling, answer = exchange(ask("q"))
    with pytest.raises(openai.BadRequestError, match="have no tool message"):
        ask("q", calling)
    with pytest.raises(openai.BadRequestError, match="answers no preceding"):
        ask("q", answer)
    with pytest.raises(openai.BadRequestError, match="tool name"):
        ask("q", tools=[{"type": "function", "function": {"name": "a.b"}}])
    model.context_chars = 200
    with pytest.raises(openai.BadRequestError, match="maximum context length"):
        ask("q", {"role": "user", "content": "x" * 200})


def test_failures_come_first_with_their_headers(model, ask):
    model.script("q", say("done", fail=[429, 0], headers={"Retry-After": "7"}))
    with pytest.raises(openai.RateLimitError) as limited:
        ask("q")
    assert limited.value.response.headers["Retry-After"] == "7"
    with pytest.raises(openai.APIConnectionError):
        ask("q")
    assert said(ask("q")) == "done"


def test_a_gate_holds_the_reply_until_it_is_opened(model, ask):
    model.script("q", say("done", gate="go"))
    with ThreadPoolExecutor() as threads:
        reply = threads.submit(ask, "q")
        until(lambda: model.in_flight == 1)
        model.open("go")
        assert said(reply.result()) == "done"


def test_a_stream_stalls_after_its_text_and_a_hang_up_is_noticed(model, ask):
    model.script("q", stall("Hello", ", world", gate="go"))
    with ask("q", stream=True) as stream:
        assert [next(stream).choices[0].delta.content for _ in range(2)] == [None, "Hello"]
        until(lambda: model.in_flight == 1)
    until(lambda: model.in_flight == 0)
    model.open("go")
    chunks = list(ask("q", stream=True, stream_options={"include_usage": True}))
    assert "".join(c.choices[0].delta.content or "" for c in chunks[:-1]) == "Hello, world"
    assert chunks[-1].usage.total_tokens > 0


def test_a_step_can_be_raw_or_a_function_of_the_request(model, ask):
    model.script("raw", raw('{"error": {"message": "no credit"}}', 402))
    model.script("echo", lambda request: say(request["model"]))
    model.script("broken", lambda request: 1 / 0)
    with pytest.raises(openai.APIStatusError, match="no credit"):
        ask("raw")
    assert said(ask("echo")) == "any"
    with pytest.raises(openai.BadRequestError, match="ZeroDivisionError"):
        ask("broken")


@pytest.mark.parametrize("steps", [(), ("done",), (use("lookup"),)])
def test_a_script_of_anything_but_steps_is_refused(model, steps):
    with pytest.raises(ConfigError, match="needs steps"):
        model.script("q", *steps)


def test_a_wait_that_is_in_vain_says_what_it_waited_for(model):
    with pytest.raises(AssertionError, match="step 0 of 'q'"):
        model.script("q", say("done")).reached(0, timeout_s=0.01)


def test_it_runs_as_a_process_of_its_own(tmp_path):
    source = "from taskloom.testing import say\ndef write(model): model.default(say('hi'))"
    (tmp_path / "scripts.py").write_text(source)
    command = [sys.executable, "-m", "taskloom.testing", "scripts:write"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            with httpx2.Client(base_url=process.stdout.readline().strip(), trust_env=False) as http:
                body = {"model": "any", "messages": [{"role": "user", "content": "q"}]}
                reply = http.post("/chat/completions", json=body).json()
                assert reply["choices"][0]["message"]["content"] == "hi"
                assert http.get("/stats").json()["calls"] == 1
        finally:
            process.terminate()
