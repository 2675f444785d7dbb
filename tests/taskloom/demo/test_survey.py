import os

import pytest

from taskloom.demo import survey as surveying
from taskloom.demo.survey import MAX_BYTES, read_text, survey
from taskloom_contract.errors import InvalidRequest

TEXT = "name = 'Zoë'\nprint(name)\n"


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    fill(tmp_path, {"a.py": TEXT.replace("\n", newline).encode(encoding)})
    assert read_text(tmp_path / "a.py") == TEXT


def test_whatever_is_left_out_is_counted_with_its_reason(tmp_path):
    root = tmp_path / "project"
    fill(tmp_path, {"outside/private.txt": "private"})
    fill(root, {
        "src/tokens.py": TEXT, "docs/keep.log": "kept", "docs/.gitignore": "!keep.log",
        ".gitignore": "\ufeff*.log\r\nout/\r\n", "a.log": "x", "out/b.py": TEXT,
        ".env": "A=1", "prod.env": "A=1", "id_rsa": "x", "secrets.yaml": "a: 1",
        "innocent.txt": "-----BEGIN OPENSSH PRIVATE KEY-----\n",
        "logo.png": b"\x89PNG\r\n\x1a\n\0\0\0\r", "zeros": bytes(100), "empty.py": "\n",
        "huge.txt": "x" * (MAX_BYTES + 1), "node_modules/a/b.js": "x", "env/pyvenv.cfg": "x",
        "line\nbreak.py": TEXT,
    })  # fmt: skip
    (root / "file-link.txt").symlink_to(tmp_path / "outside/private.txt")
    (root / "folder-link").symlink_to(tmp_path / "outside")
    (root / "loop").symlink_to(root)
    os.mkfifo(root / "pipe")

    found = survey(root, 20)

    assert found.files == ["docs/keep.log", "src/tokens.py"]
    assert found.left_out == {
        "likely to hold secrets": 5, "linked": 3, "in .gitignore": 2, "hidden": 2, "binary": 2,
        "generated or installed": 2, "empty": 1, "over 500 kB": 1, "oddly named": 1,
        "not a regular file": 1,
    }  # fmt: skip


def test_past_the_limit_the_largest_source_files_are_chosen(tmp_path):
    fill(tmp_path, {f"m{n}.py": "x = 1\n" * n for n in range(1, 6)} | {"long.md": "word " * 99})
    found = survey(tmp_path, 2)
    assert found.files == ["m4.py", "m5.py"]
    assert found.omissions == "4 past the limit of 2 (--max-files)"


def test_the_search_of_an_endless_folder_stops_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(surveying, "MAX_ENTRIES", 10)
    fill(tmp_path, {f"m{n}.py": TEXT for n in range(30)})
    found = survey(tmp_path, 100)
    assert len(found.files) == 10 and "not searched to the end" in found.omissions


@pytest.mark.parametrize(("name", "said"), [("nowhere", "No such file"), ("a.py", "Not a dir")])
def test_what_is_no_folder_is_refused(tmp_path, name, said):
    fill(tmp_path, {"a.py": TEXT})
    with pytest.raises(InvalidRequest, match=said):
        survey(tmp_path / name, 20)
