import os
import py_compile
from contextlib import closing
from pathlib import Path

import pytest

from taskloom.embedded.messages import FileRead, FileWritten, FolderListed, stamp_of
from taskloom.embedded.sources import Sources
from taskloom.testing import until


@pytest.fixture
def sources(tmp_path):
    with closing(Sources(tmp_path / ".env")) as watched:
        yield watched


def read(sources, path, text="x = 1"):
    path.write_text(text)
    sources.note(FileRead(path, stamp_of(path), while_loading=True))


def test_bytecode_does_not_outlive_a_second_save_in_the_same_second(sources, tmp_path):
    read(sources, module := tmp_path / "app.py")
    compiled, first = Path(py_compile.compile(module)), module.stat().st_mtime_ns
    module.write_text("x = 2")
    os.utime(module, ns=(first, first + 1000))
    until(sources.wait)
    assert sources.take_changes() == [module] and not compiled.exists()
    assert sources.take_changes() == []


def test_a_save_between_two_processes_imports_counts(sources, tmp_path):
    read(sources, tmp_path / "app.py")
    read(sources, tmp_path / "app.py", "x = 22")
    assert sources.take_changes() == [tmp_path / "app.py"]


@pytest.mark.parametrize("by_import", [False, True])
def test_a_new_module_counts_where_the_app_looks_for_plugins(sources, tmp_path, by_import):
    sources.note(FolderListed(tmp_path, by_import))
    sources.note(FileWritten(tmp_path / "generated.py"))
    for name in ("plugin.py", ".#plugin.py", "generated.py", "data.csv"):
        (tmp_path / name).touch()
    assert sources.take_changes() == ([] if by_import else [tmp_path / "plugin.py"])


def test_a_save_is_noticed_through_a_link_which_gives_no_event(sources, tmp_path, tmp_path_factory):
    real = tmp_path_factory.mktemp("elsewhere") / "real.py"
    (tmp_path / "app.py").symlink_to(real)
    read(sources, tmp_path / "app.py")
    assert not sources.wait()
    real.write_text("x = 22")
    until(sources.wait)
