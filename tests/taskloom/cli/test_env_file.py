import os

import pytest

from taskloom.cli.development import adopt_local_stack
from taskloom.cli.env_file import MAX_BYTES, read_env_file
from taskloom_contract.errors import ConfigError


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"REAL": "outside", "EMPTY": ""})
    return tmp_path / ".env"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_it_is_read_as_editors_save_it_and_the_real_environment_wins(file, encoding, newline):
    text = 'export A = Zürich # note\nREAL=in\nEMPTY=in\nB="1\n2"\nC=${REAL}/${A}\nD=\n'
    file.write_text(text, encoding=encoding, newline=newline)
    found = read_env_file()
    assert found.variables == {"A": "Zürich", "B": "1\n2", "C": "outside/Zürich", "D": ""}
    assert found.notes == []


@pytest.mark.parametrize(
    "line",
    ["KEY: hunter2", "hunter2", 'KEY="hunter2', "$env:KEY=hunter2", "KEY=\u201chunter2\u201d",
     "KEY=hunter2\0", "set KEY=hunter2"],
)  # fmt: skip
def test_a_bad_line_is_named_by_its_number_alone_and_skipped(file, line):
    file.write_text(f"A=1\n\n\n{line}\nB=2\n", encoding="utf-8")
    found = read_env_file()
    [note] = found.notes
    assert note.startswith(".env, line 4 is skipped") and "hunter2" not in note
    assert found.variables == {"A": "1", "B": "2"}


@pytest.mark.parametrize(
    "name", ["TASKLOOM_DATABASE_URL", "taskloom_redis_url", "CELERY_BROKER_URL", "TASKLOOM_URL"]
)
def test_a_deployments_address_is_left_out(file, name):
    file.write_text(f"{name}=hunter2")
    found = read_env_file()
    assert found.variables == {} and name in found.notes[0] and "hunter2" not in found.notes[0]


@pytest.mark.parametrize(
    ("data", "said"), [(b"A=Z\xfcrich", "UTF-8"), (b"A=" + b"x" * MAX_BYTES, "100,000 bytes")],
    ids=["latin-1", "large"],
)  # fmt: skip
def test_a_file_that_cannot_be_read_is_refused(file, data, said):
    file.write_bytes(data)
    with pytest.raises(ConfigError, match=said):
        read_env_file()


def test_a_virtualenv_of_that_name_is_no_env_file(file):
    file.mkdir()
    assert read_env_file().variables == {}


@pytest.mark.parametrize(
    ("real", "seen"),
    [("OTHER", "1"), ("TASKLOOM_DATABASE_URL", None), ("TASKLOOM_SECRETS_DIR", None)],
)
def test_commands_for_a_deployment_do_not_read_it(file, real, seen):
    file.write_text("A=1")
    os.environ[real] = "set"
    adopt_local_stack()
    assert os.environ.get("A") == seen
