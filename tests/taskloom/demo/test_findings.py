import pytest

from taskloom.demo.findings import EXCERPT_CHARS, examine, excerpt

CREDENTIAL = "pass" + "word = 'hunter2hunter2'"


@pytest.mark.parametrize(
    ("name", "text", "line", "said"),
    [
        ("a.py", "x = 1\ndef f(:\n", 2, "cannot parse"),
        ("a.py", "try:\n    f()\nexcept:\n    pass\n", 3, "bare `except`"),
        ("a.py", "def f(a=[]):\n    return a\n", 1, "mutable default"),
        ("a.py", "import os\nimport sys\nsys.exit()\n", 1, "`os` is imported"),
        ("a.py", "run(\n    x, shell=True)\n", 2, "shell=True"),
        ("a.py", "db.execute(f'select {x}')\n", 1, "f-string"),
        ("a.py", "def f():\n" + "    g()\n" * 70, 1, "71 lines long"),
        ("a.py", f"\n{CREDENTIAL}\n", 2, "credential"),
        ("a.js", "f()\n  debugger;\n", 2, "`debugger`"),
        ("a.go", "x := 1 // TO" + "DO: name it\n", 1, "name it"),
        ("a.txt", "a\n" + "<" * 7 + " HEAD\n", 2, "merge conflict"),
        ("a.json", '{\n"a": 1\n"b": 2}', 3, "not valid JSON"),
        ("a.toml", "a = 1\nb =\n", 2, "not valid TOML"),
        ("a.md", "See\n[the guide](guide.md#start).\n", 2, "guide.md leads nowhere"),
    ],
)
def test_a_fault_is_found_at_its_line(tmp_path, name, text, line, said):
    [finding] = examine(tmp_path, name, text)
    assert finding.line == line and said in finding.message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "import os  # noqa\nfrom __future__ import annotations\n"),
        ("__init__.py", "from a import b\n"),
        ("a.py", "try:\n    f()\nexcept:\n    undo()\n    raise\ntoken = read('file1.txt')\n"),
        ("a.md", "[a](there.md) [b](https://example.com) [c](#top) `x[1](y)` [d](../out.md)\n"),
    ],
)
def test_sound_files_have_no_findings(tmp_path, name, text):
    (tmp_path / "there.md").touch()
    assert examine(tmp_path, name, text) == []


def test_the_model_gets_neither_a_credential_nor_endless_text():
    shown = excerpt(f"{CREDENTIAL}\n" + "x = 1\n" * 50_000)
    assert shown.startswith("1: [withheld]\n2: x = 1") and shown.endswith("not shown.]")
    assert len(shown) < 1.2 * EXCERPT_CHARS
