import pytest

from taskloom_contract.errors import ConfigError
from taskloom_service.settings import load_settings


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TASKLOOM_SECRETS_DIR", str(tmp_path))
    monkeypatch.delenv("TASKLOOM_DATABASE_URL", raising=False)
    return tmp_path


def test_a_file_gives_a_setting_unless_its_variable_is_set(folder, monkeypatch):
    (folder / "TASKLOOM_DATABASE_URL").write_text("sqlite:///from-file.db\n")
    assert load_settings().database_url == "sqlite:///from-file.db"
    monkeypatch.setenv("TASKLOOM_DATABASE_URL", "sqlite:///from-variable.db")
    assert load_settings().database_url == "sqlite:///from-variable.db"


def test_a_file_that_is_no_text_is_told(folder):
    (folder / "TASKLOOM_DATABASE_URL").write_bytes(b"\xff\xfe")
    with pytest.raises(ConfigError, match="TASKLOOM_SECRETS_DIR cannot be read"):
        load_settings()


def test_a_missing_folder_is_told(folder):
    folder.rmdir()
    with pytest.raises(ConfigError, match="no folder"):
        load_settings()
