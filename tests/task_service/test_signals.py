import asyncio

from taskloom.embedded.broker import Broker
from taskloom.in_process.database import own_settings
from taskloom_service.signals import bus
from taskloom_service.signals.bus import Signals, chunks_of


async def test_unsent_text_is_bounded_and_crowds_out_no_cancel(monkeypatch):
    monkeypatch.setattr(bus, "MAX_UNSENT_BYTES", 10_000)
    chunks, changed = [], asyncio.Event()
    with Broker() as broker:
        signals = Signals(own_settings("sqlite:///unused.db", redis_url=broker.url))
        async with (
            signals.listening(chunks_of("task"), chunks.append),
            signals.listening(bus.CHANGED, lambda _: changed.set()),
        ):
            while not changed.is_set():  # Until the subscription stands.
                signals.send(bus.CHANGED, ["warm-up", False])
                await asyncio.sleep(0.01)
            cancelled = asyncio.Event()
            async with signals.listening(bus.CHANGED, lambda item: item[1] and cancelled.set()):
                for _ in range(100):
                    signals.send(
                        chunks_of("task"), ("model:0", "answer", "x" * 1000), at_once=False
                    )
                signals.send(bus.CHANGED, ["task", True])
                await cancelled.wait()
        await signals.close()
    assert len(chunks) == 5
