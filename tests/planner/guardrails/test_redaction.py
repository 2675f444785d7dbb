import base64
import json
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, SecretStr

from taskloom_planner.guardrails.redaction import MASK, Redactor
from taskloom_planner.guardrails.rules import Guardrails

# Put together here, so that no scanner takes this file for a leak.
BODY = "a1B2c3D4e5" * 4
KEYS = [
    *(prefix + BODY for prefix in ("sk-", "sk-ant-api03-", "sk_live_", "ghp_", "github_pat_")),
    *(prefix + BODY for prefix in ("xoxb-", "glpat-", "hf_", "AIza", "whsec_", "ya29.")),
    "sk-" + "x" * 30,
    f"tl_{'0a' * 6}_{'1b' * 24}",
    "AKIA" + "A1B2" * 4,
    f"SG.{BODY[:22]}.{BODY}abc",
    f"eyJ{BODY}.eyJ{BODY}.{BODY}",
    f"-----BEGIN RSA PRIVATE {'KEY'}-----\n{BODY}\n{BODY}==\n-----END RSA PRIVATE KEY-----",
]
SECRET = 'p@ss "wörd"/+ 42?'


def streamed(redactor, chunks):
    stream = redactor.stream()
    return [*map(stream.feed, chunks), stream.flush()]


@pytest.mark.parametrize("key", KEYS, ids=lambda key: key[:8])
def test_known_key_is_redacted_wherever_the_stream_splits_it(key):
    text, safe = f"use {key}, then stop", f"use {MASK}, then stop"
    assert Redactor().text(text) == safe
    assert "".join(streamed(Redactor(), text)) == safe
    for at in range(len(text)):
        assert "".join(streamed(Redactor(), [text[:at], text[at:]])) == safe


@pytest.mark.parametrize(
    ("text", "safe"),
    [
        ("postgresql://app:hunter2@db/x", f"postgresql://app:{MASK}@db/x"),
        (f"Authorization: Bearer {BODY}", f"Authorization: Bearer {MASK}"),
        (json.dumps(f"a\n{KEYS[0]}"), json.dumps(f"a\n{MASK}")),
        (f"?next=key%3D{KEYS[0]}", f"?next=key%3D{MASK}"),
    ],
)
def test_only_the_secret_part_goes(text, safe):
    assert Redactor().text(text) == "".join(streamed(Redactor(), text)) == safe


@pytest.mark.parametrize(
    "text",
    [
        "a risk-adjusted-return-on-capital-2024 and sk-learn-compatible-estimators-only",
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8 of 123e4567-e89b-12d3-a456-426614174000",
        "https://example.com:8080/a@b and redis://default:${PASSWORD}@cache",
        "The Bearer of bad news, in ASIA, called hf_hub_download_with_a_very_long_name_indeed",
        f"-----BEGIN PUBLIC KEY-----\n{BODY}\n-----END PUBLIC KEY-----",
    ],
)
def test_ordinary_text_stays_as_it_is(text):
    assert Redactor().text(text) == "".join(streamed(Redactor(), text)) == text


def test_ordinary_text_streams_token_by_token():
    tokens = ["The", " offers", " differ", " in", " price", ",", " mostly", ".\n"]
    assert streamed(Redactor(), tokens) == [*tokens, ""]
    assert all(streamed(Redactor.of({"token": "zq-123456789"}), tokens)[:-1])


def test_stream_holds_back_only_what_may_begin_a_secret():
    redactor = Redactor.of({"token": "zq-123456789"})
    assert streamed(redactor, ["see zq-12", "x ok"]) == ["see ", "zq-12x ok", ""]


@pytest.mark.parametrize(
    "spell",
    [
        str,
        quote,
        quote_plus,
        lambda secret: quote(secret, safe=""),
        lambda secret: json.dumps(secret)[1:-1],
        lambda secret: json.dumps(secret, ensure_ascii=False)[1:-1],
        lambda secret: base64.b64encode(secret.encode()).decode(),
    ],
)
def test_tool_context_value_is_redacted_in_each_spelling(spell):
    assert Redactor.of({"db": [{"x": SECRET}]}).text(f"<{spell(SECRET)}>") == f"<{MASK}>"


@pytest.mark.parametrize("user", ["a", "ab", "abc"])
@pytest.mark.parametrize("encode", [base64.b64encode, base64.urlsafe_b64encode])
def test_secret_inside_longer_base64_is_redacted(user, encode):
    header = encode(f"{user}:{SECRET}!".encode()).decode()
    left = Redactor.of({"x": SECRET}).text(header).replace(MASK, "")
    assert len(left) <= 12 < len(header)


def test_short_value_counts_only_under_a_secret_sounding_key():
    redactor = Redactor.of({"pin": "4711", "region": "west", "shipping": "fast"})
    assert redactor.text("4711 west fast") == f"{MASK} west fast"


def test_credential_inside_a_header_or_url_is_redacted_by_itself():
    redactor = Redactor.of({"h": "Bearer tokentoken", "dsn": "mysql://u:swordfish@h/db"})
    assert redactor.text("tokentoken swordfish") == f"{MASK} {MASK}"


def test_models_and_cycles_in_a_provided_context_are_searched():
    class Login(BaseModel):
        value: SecretStr

    context = {"login": Login(value="hush"), "client": object()}
    context["self"] = context
    assert Redactor.of(context).text("hush now") == f"{MASK} now"


def test_switching_shapes_off_still_redacts_the_tool_context():
    redactor = Guardrails(redact_secrets=False).redactor({"x": SECRET})
    assert redactor.text(f"{KEYS[0]} {SECRET}") == f"{KEYS[0]} {MASK}"


def test_overlapping_secrets_leave_no_piece():
    assert Redactor(["abcdefgh", "efghijkl"]).text("-abcdefghijkl-") == f"-{MASK}-"


def test_keys_and_nested_values_are_redacted():
    assert Redactor([SECRET]).value({SECRET: [1, None, {"a": SECRET}]}) == {
        MASK: [1, None, {"a": MASK}]
    }


def test_trace_is_redacted_with_its_causes():
    error = RuntimeError("outer")
    error.__cause__ = ValueError(SECRET)
    assert f"ValueError: {MASK}" in Redactor([SECRET]).traceback(error)


def test_huge_tool_context_is_redacted_in_one_pass():
    redactor = Redactor.of({"users": [f"customer-{n:06}" for n in range(10_000)]})
    text = "customer-009999 customer-999999 " * 10_000
    assert redactor.text(text) == f"{MASK} customer-999999 " * 10_000


@pytest.mark.parametrize(
    "unit", ["sk-", "eyJ", "eyJaaaa.", "://", "://a:", "-----BEGIN ", "Bearer a", "\\nsk-"]
)
def test_hostile_text_with_no_secret_comes_through(unit):
    # A search that is quadratic in this much would never end.
    text = unit * (500_000 // len(unit))
    assert Redactor().text(text) == "".join(streamed(Redactor(), [text])) == text


def test_stream_lets_go_of_a_run_that_never_ends():
    stream = Redactor().stream()
    assert MASK in "".join(map(stream.feed, ["sk-", *["A1" * 50] * 30]))


PIECES = [*KEYS, SECRET, SECRET[:9], "x://u:pass@h", f"Bearer {BODY}", "sk-", " ", "\\n", "a", "-"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6), st.integers(1, 40))
def test_stream_shows_nothing_that_the_whole_text_would_hide(pieces, size):
    redactor, text = Redactor.of({"x": SECRET}), "".join(pieces)
    shown = "".join(streamed(redactor, [text[at : at + size] for at in range(0, len(text), size)]))
    allowed = iter(redactor.text(text).replace(MASK, ""))
    assert all(character in allowed for character in shown.replace(MASK, ""))
