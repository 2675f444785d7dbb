"""The models that a new user meets are current, and have a price."""

import inspect
import re
from pathlib import Path
from typing import get_args

import pytest
from anthropic.resources.messages import messages
from anthropic.types import Model
from genai_prices import Usage, calc_price
from openai.types.shared import chat_model

from taskloom import DEFAULT_MODEL
from tests.taskloom.terminal import taskloom

ROOT = Path(__file__).parents[1]
PLACES = ("README.md", "compose.yaml", "docs/**/*", "examples/**/*", "deploy/**/*", "taskloom/**/*")
NAME = re.compile(r"\b(?:gpt-\d|claude-[a-z\d]|o\d-)(?:[\w.-]*\w)?")


def names_shown():
    files = (file for place in PLACES for file in ROOT.glob(place))
    texts = (f.read_text() for f in files if f.is_file() and f.suffix not in (".png", ".pyc"))
    return sorted({DEFAULT_MODEL, *(name for text in texts for name in NAME.findall(text))})


def current_models():
    _, _, notes = inspect.getsource(chat_model).partition("Deprecated values")
    retiring = {*re.findall(r'"([\w.-]+)"', notes), *getattr(messages, "DEPRECATED_MODELS", ())}
    assert "gpt-4o-mini" in retiring
    return {*get_args(chat_model.ChatModel), *get_args(get_args(Model)[0])} - retiring


@pytest.mark.parametrize("name", names_shown())
def test_a_model_is_in_its_sdk_with_no_shutdown_announced_and_has_a_price(name):
    assert name in current_models()
    assert calc_price(Usage(input_tokens=1000), name).total_price > 0


def test_a_new_project_is_given_the_default_model_by_name(tmp_path):
    taskloom("init", cwd=tmp_path)
    assert f'"OPENAI_MODEL", "{DEFAULT_MODEL}"' in (tmp_path / "app.py").read_text()
