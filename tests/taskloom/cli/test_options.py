import io
import sys

import pytest

from taskloom.cli.options import MAX_INPUT_BYTES, read_budget, read_object, read_query
from taskloom_contract.errors import InvalidRequest


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_json_file_is_read_in_any_unicode_encoding(tmp_path, encoding):
    file = tmp_path / "args.json"
    file.write_bytes('{\r\n"to": "Zoë"}\r\n'.encode(encoding))
    assert read_object(f"@{file}", "--args") == {"to": "Zoë"}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"{'a': 1}", "not JSON.*line 1"),
        (b"[1]", "must be a JSON object"),
        (b'{"a": NaN}', "NaN"),
        (b'{"a": "Zo\xeb"}', "Save it as UTF-8"),
        (b"[" * 100_000, "not JSON"),
        (b" " * (MAX_INPUT_BYTES + 1), "over 2,000,000 bytes"),
    ],
    ids=["quotes", "list", "nan", "latin-1", "deep", "large"],
)
def test_a_wrong_file_gets_its_cause(tmp_path, content, said):
    (tmp_path / "args").write_bytes(content)
    with pytest.raises(InvalidRequest, match=said):
        read_object(f"@{tmp_path / 'args'}", "--args")


def test_a_second_argument_from_stdin_is_refused_with_the_remedy(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a query")))
    assert read_query("-") == "a query"
    with pytest.raises(InvalidRequest, match=r"--tool-context.*@FILE"):
        read_object("@-", "--tool-context")


def test_a_budget_sets_only_what_is_named():
    budget = read_budget(["cost-usd=0.5", "deadline_s=none"])
    assert budget.model_dump(exclude_unset=True) == {"cost_usd": 0.5, "deadline_s": None}


@pytest.mark.parametrize("limit", ["tokens=5", "max_iters=many", "max_iters", "cost_usd=-1"])
def test_a_wrong_budget_lists_the_names(limit):
    with pytest.raises(InvalidRequest, match="max_iters, hop_budget"):
        read_budget([limit])
