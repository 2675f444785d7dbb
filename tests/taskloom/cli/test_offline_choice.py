import pytest

from taskloom import LLM, Agent, App, tool
from taskloom.cli.development import suits_offline_model
from taskloom.embedded.survey import survey_of


@tool(side_effects="read")
def read_note(name: str) -> str:
    return name


@pytest.mark.parametrize(
    ("llms", "key", "offline"),
    [
        (["gpt-6-luna", LLM("gpt-6-luna", api="chat")], "set", True),
        (["claude-haiku-5-5"], "", True),
        (["gpt-6-luna", "claude-haiku-5-5"], "set", False),
        (["anthropic/claude-haiku-5-5"], "", False),
    ],
)
def test_the_offline_model_replaces_no_model_that_works(monkeypatch, llms, key, offline):
    monkeypatch.setenv("ANTHROPIC_API_KEY", key)
    for variable in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(variable, raising=False)
    agents = [Agent(f"a{n}", llm=llm, tools=[read_note]) for n, llm in enumerate(llms)]
    assert suits_offline_model(survey_of(App(agents=agents), {})) == offline
