"""Serve the scripted model from a process of its own, and print its base URL."""

import argparse
import contextlib
import pkgutil
import threading

from taskloom.testing.model import ScriptedModel
from taskloom_contract.errors import TaskloomError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m taskloom.testing", description=__doc__)
    parser.add_argument("scripts", help="module:function, which is given the model to script it")
    parser.add_argument("--port", type=int, default=0, help="by default, any free one")
    parser.add_argument("--context-chars", type=int, help="refuse larger requests")
    options = parser.parse_args()
    try:
        write_scripts = pkgutil.resolve_name(options.scripts)
    except (ImportError, AttributeError, ValueError) as error:
        parser.error(f"cannot load {options.scripts}: {error}. Name it as module:function.")
    if not callable(write_scripts):
        parser.error(f"{options.scripts} is no function. Name one as module:function.")
    try:
        model = ScriptedModel(
            port=options.port, context_chars=options.context_chars, keep_requests=False
        )
        write_scripts(model)
    except TaskloomError as error:
        parser.error(error.message)
    print(model.url, flush=True)
    with model, contextlib.suppress(KeyboardInterrupt):
        threading.Event().wait()


if __name__ == "__main__":
    main()
