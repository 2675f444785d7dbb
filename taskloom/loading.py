"""Finding the user's app, and saying what is wrong when it does not load."""

import importlib
import os
import sys
import sysconfig
import traceback
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from taskloom_contract.errors import ConfigError, TaskloomError, explain

if TYPE_CHECKING:
    from taskloom.app import App

_PACKAGES = (
    "taskloom",
    "taskloom_workers",
    "taskloom_service",
    "taskloom_planner",
    "taskloom_contract",
)


def load_app(target: str | None) -> "App":
    """Import `module:name`, with the current folder on the path."""
    if not target:
        raise ConfigError(
            "No app is named. Set TASKLOOM_APP or pass --app, as `module:name`. "
            "`taskloom init` writes one to start from."
        )
    module_name, _, name = target.strip().partition(":")
    module_name, name = module_name.removesuffix(".py").replace(os.sep, "."), name or "app"
    if not all(part.isidentifier() for part in (*module_name.split("."), name)):
        raise ConfigError(
            f"{target!r} does not name an app. Write `module:name`, such as `agents:app` for the "
            "`app` in agents.py, and run the command in that file's folder."
        )
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = importlib.import_module(module_name)
    except (Exception, SystemExit) as error:
        raise _load_error(module_name, error) from None

    from taskloom.app import App

    app = getattr(module, name, None)
    if isinstance(app, App):
        return app
    apps = [key for key, value in vars(module).items() if isinstance(value, App)]
    found = "is not an App" if hasattr(module, name) else "does not exist"
    remedy = f"Use `{module_name}:{apps[0]}`" if apps else f"Define `{name} = App(agents=[...])`"
    raise ConfigError(f"`{name}` in {module.__file__ or module_name} {found}. {remedy}.")


def library_folders() -> list[str]:
    """Where the code is that is not the user's own. Each ends with a separator."""
    libraries = [sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib")]
    for spec in filter(None, map(find_spec, _PACKAGES)):
        libraries += spec.submodule_search_locations or ()
    return [folder + os.sep for folder in libraries]


def _load_error(module_name: str, error: BaseException) -> ConfigError:
    if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
        return ConfigError(
            f"There is no module `{module_name}` in {Path.cwd()} or on the Python path. Run the "
            "command in your app's folder, or correct TASKLOOM_APP or --app."
        )
    match error:
        case SyntaxError() | ValueError() if "null bytes" in str(error):
            cause = "a source file is not plain text, and may be UTF-16. Save it as UTF-8."
        case SyntaxError():
            cause = f"{type(error).__name__}: {error.msg}"
        case ValidationError():
            cause = f"{error.title} is not valid: {explain(error)}{_fields_of(error)}"
        case TaskloomError():
            cause = error.message
        case _:
            cause = f"{type(error).__name__}: {error}"
    return ConfigError(f"The app does not load. {_source_location(error) or module_name}: {cause}")


def _fields_of(error: ValidationError) -> str:
    """For a misspelt field of a Taskloom class, a sentence that lists the valid fields."""
    ours = getattr(importlib.import_module("taskloom"), error.title, None)
    misspelt = any(fault["type"] == "extra_forbidden" for fault in error.errors())
    fields = getattr(ours, "model_fields", None) if misspelt else None
    return f". Its fields: {', '.join(fields)}." if fields else ""


def _source_location(error: BaseException) -> str | None:
    """The file and line of the innermost frame in the user's own code."""
    if isinstance(error, SyntaxError) and error.filename and Path(error.filename).is_file():
        return f"{error.filename}, line {error.lineno}"
    foreign = ("<", *library_folders())
    frames = traceback.extract_tb(error.__traceback__)
    frame = ([frame for frame in frames if not frame.filename.startswith(foreign)] or frames)[-1]
    return None if frame.filename.startswith("<") else f"{frame.filename}, line {frame.lineno}"
