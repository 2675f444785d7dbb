"""Opt-in: set TASKLOOM_TEST_MODEL_URL to an OpenAI-compatible server."""

import os

import pytest

URL = os.environ.get("TASKLOOM_TEST_MODEL_URL")


@pytest.mark.skipif(not URL, reason="set TASKLOOM_TEST_MODEL_URL to run a job on a real model")
def test_a_real_model_answers_from_what_its_tool_found(new_stack):
    with new_stack(
        "tests.planner.real_model_app:app",
        OPENAI_BASE_URL=URL,
        OPENAI_API_KEY=os.environ.get("TASKLOOM_TEST_MODEL_KEY", ""),
        MODEL=os.environ.get("TASKLOOM_TEST_MODEL", "local"),
    ) as stack:
        stack.worker()
        answer = stack.answer(stack.client.submit("forecaster", "What is the weather in Paris?"))
        assert stack.ledger() == ["Paris"]
        assert "23" in answer or "sunny" in answer.lower()
