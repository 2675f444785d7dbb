"""Showing a reply to whoever watches, while it is written."""

import asyncio

from taskloom_planner.guardrails.redaction import RedactedStream, Redactor
from taskloom_planner.journal.host import Host
from taskloom_planner.journal.keys import StepKey
from taskloom_planner.providers.exchange import Channel


class ReplyStream:
    """One step's text, over all its tries. `text_to` is where the reply's own text goes."""

    def __init__(
        self, host: Host, step: StepKey, redactor: Redactor, text_to: Channel | None
    ) -> None:
        self._host = host
        self._step = step
        self._redactor = redactor
        self._text_to = text_to
        self._streams: dict[Channel, RedactedStream] = {}
        self._arrived: list[str] = []
        """The tokens of one read from the network, which are redacted and shown together."""
        self._channel: Channel = "answer"
        self._shown = False

    def feed(self, channel: Channel, text: str) -> None:
        if channel == "reset":
            self.withdraw()
        elif channel == "reasoning" or self._text_to:
            if channel != self._channel:
                self._pass_on()
                self._channel = channel
            if not self._arrived:
                asyncio.get_running_loop().call_soon(self._pass_on)
            self._arrived.append(text)

    def flush(self) -> None:
        self._pass_on()
        for channel, stream in self._streams.items():
            self._show(channel, stream.flush())
        self._streams.clear()

    def withdraw(self) -> None:
        """Take back what a try has shown, since it will not be the step's outcome."""
        self._streams.clear()
        self._arrived.clear()
        if self._shown:
            self._shown = False
            self._host.stream(self._step, "reset", "")

    def _pass_on(self) -> None:
        if self._arrived:
            channel, text, self._arrived = self._channel, "".join(self._arrived), []
            if channel not in self._streams:
                self._streams[channel] = self._redactor.stream()
            self._show(channel, self._streams[channel].feed(text))

    def _show(self, channel: Channel, text: str) -> None:
        if text and (to := self._text_to if channel == "answer" else channel):
            self._shown = True
            self._host.stream(self._step, to, text)
