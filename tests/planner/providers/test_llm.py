import asyncio
import subprocess
import sys

import pytest
from pydantic import ValidationError

from taskloom_planner.providers.llm import LLM


def test_a_string_stands_for_a_model():
    assert LLM.model_validate("a") == LLM("a") == LLM(model="a")
    assert LLM("a", fallbacks=["b", LLM("c")]).fallbacks == (LLM("b"), LLM("c"))


@pytest.mark.parametrize(
    ("fields", "remedy"),
    [
        ({"base_url": "localhost:8080"}, "give a URL"),
        ({"base_url": "http://localhost:port"}, "give a URL"),
        ({"client": "openai"}, "AsyncOpenAI"),
        ({"client": object, "api_key": "hunter2-secret"}, "remove base_url and api_key"),
        ({"params": {"messages": []}}, "sets 'messages' itself"),
        ({"client": asyncio.sleep}, "plain `def`"),
        ({"max_tokens": 5}, "write 'max_output_tokens'"),
        ({"fallbacks": "b"}, "give a list"),
        ({"provider_tools": "web_search"}, "give a list"),
        ({"provider_tools": ["websearch"]}, "only 'web_search' has a short name"),
        ({"provider_tools": [{"type": "bash_20250124"}]}, "does not run a 'bash_20250124'"),
        ({"provider_tools": [{"type": "computer_use_preview"}]}, "`@tool`"),
        ({"tier": "batch", "completion_window": "8h"}, "deadline_s"),
        ({"apikey": "hunter2-secret"}, "apikey"),
    ],
)
def test_a_wrong_setting_is_named_without_showing_the_key(fields, remedy):
    with pytest.raises(ValidationError, match=remedy) as caught:
        LLM("a", **fields)
    assert "hunter2" not in str(caught.value)


def test_the_key_is_in_no_dump():
    llm = LLM("a", api_key="hunter2-secret")
    assert "hunter2" not in repr(llm) + llm.model_dump_json()


@pytest.mark.slow
def test_importing_the_client_loads_no_heavy_library():
    heavy = "{'openai', 'aiohttp', 'genai_prices', 'json_repair'}"
    code = f"import sys, taskloom_planner.providers.diagnosis; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
