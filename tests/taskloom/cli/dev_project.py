"""A project under `taskloom dev`, which a test edits as a developer would."""

import os
import re
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import psutil

from taskloom import Client
from taskloom.testing import ScriptedModel, until
from tests.harness.processes import Process, free_port
from tests.harness.stack import PATIENCE_S, TASKLOOM, own_environment

APP = """
import asyncio, os, time
from pathlib import Path

from taskloom import Agent, App, Confirmation, ToolPolicy, tool
import words

PROMPT = Path(__file__).with_name("prompt.md").read_text()
NOTES = Path(__file__).with_name("notes.json").read_text()


def note(text):
    with open("ledger", "a") as ledger:
        print(text, file=ledger)


@tool(side_effects="read")
def word() -> str:
    return words.WORD


@tool(side_effects="read")
def late_word() -> str:
    from late import WORD

    return WORD


@tool(side_effects="read")
def variable(name: str) -> str:
    return os.environ.get(name, "unset")


@tool(side_effects="write")
def send(gate: str = ".") -> str:
    note(f"began {words.WORD}")
    while not Path(gate).exists():
        time.sleep(0.02)
    note(f"sent {words.WORD}")
    return "sent"


@tool(side_effects="write")
def publish() -> str:
    return words.WORD


@tool(side_effects="write")
def scribble() -> str:
    Path("notes.json").write_text("[1]")
    Path("generated.py").write_text("x = 1")
    import generated

    Path("generated.py").write_text("x = 22")
    return "done"


@tool(side_effects="read")
def buggy() -> str:
    return {}["id"]


@tool(side_effects="read", timeout_s=1)
def stop(name: str) -> str:
    breakpoint()
    name += "!"
    return name


@tool(side_effects="read", timeout_s=1)
async def stop_async(name: str) -> str:
    note(name)
    breakpoint()
    await asyncio.sleep(0.01)
    name += "!"
    return name


tools = [word, late_word, variable, send, publish, scribble, buggy, stop, stop_async]
policy = ToolPolicy(allowed_tools={"*", "send", "publish", "scribble"})
asks = Confirmation(always=["publish"])
agents = [
    Agent("a", llm="m", instructions=PROMPT, tools=tools, tool_policy=policy, confirmation=asks)
]
app = App(agents=agents)
"""

# `Popen` can start a session, but not give it a controlling terminal.
_IN_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"


class Project(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.model = self.enter_context(ScriptedModel())
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.client = self.enter_context(Client(self.url))
        self.env = own_environment() | {"OPENAI_BASE_URL": self.model.url}
        self._screen = bytearray()
        self._read_up_to = 0
        self._keyboard = None
        files = {"app.py": APP, "prompt.md": "Be brief.", "notes.json": "[]", "ledger": ""}
        for name, text in files.items():
            self.save(name, text)
        self.say_word("one")
        self.say_word("one", "late.py")

    def start(self, *options, terminal=False, **env):
        command = [str(TASKLOOM), "dev", "--port", str(self.port), "--no-flower", *options]
        place = {"cwd": self.folder, "env": self.env | env}
        if terminal:
            self._keyboard, theirs = os.openpty()
            self.callback(os.close, self._keyboard)
            program = [sys.executable, "-c", _IN_TERMINAL, *command]
            self.process = subprocess.Popen(program, stdin=theirs, **place)
            os.close(theirs)
            screen = os.fdopen(os.dup(self._keyboard), "rb", buffering=0)
            threading.Thread(target=self._watch, args=[screen], daemon=True).start()
        else:
            self.process = Process(command, self.folder / "dev.log", **place)
        self.callback(self.process.wait)
        self.callback(self.process.kill)
        self.expect("Taskloom is running")
        return self

    def output(self):
        return self._screen.decode(errors="replace") if self._keyboard else self.process.output()

    def expect(self, pattern):
        """Wait for this, after what was last expected."""
        __tracebackhide__ = True
        wanted = re.compile(pattern, re.DOTALL)
        try:
            found = until(lambda: wanted.search(self.output(), self._read_up_to), "", PATIENCE_S)
        except AssertionError:
            raise AssertionError(f"dev did not say {pattern!r}:\n{self.output()}") from None
        self._read_up_to = found.end()
        return found

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def save(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def say_word(self, word, module="words.py"):
        self.save(module, f"WORD = {word!r}\n")

    def reloaded(self):
        """The names of the files that caused it."""
        __tracebackhide__ = True
        return self.expect(r"Reloaded in [\d.]+ s: ([^\r\n]*)\.\r?\n")[1]

    def job(self, tool, agent="a", **args):
        return self.client.submit(agent, tool=tool, args=args)

    def ask(self, tool, agent="a", **args):
        return self.job(tool, agent, **args).result(PATIENCE_S).output

    def ledger(self):
        return (self.folder / "ledger").read_text().splitlines()

    def child(self, role):
        """The oldest, since a younger one is the spare."""
        children = psutil.Process(self.process.pid).children()
        running = (child for child in children if role in _arguments(child))
        return min(running, key=psutil.Process.create_time, default=None)

    def _watch(self, screen):
        with screen, suppress(OSError):
            while data := screen.read(4096):
                self._screen += data


def was_lost(task):
    return "task.recovered" in [event.type for event in task.journal(limit=500).items]


def _arguments(process):
    with suppress(psutil.Error):
        return process.cmdline()
    return []
