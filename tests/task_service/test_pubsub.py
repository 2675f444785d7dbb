import asyncio

from taskloom.embedded.broker import Broker
from taskloom.in_process.database import own_settings
from taskloom_service.pubsub import bus
from taskloom_service.pubsub.bus import Bus, chunks_of


async def test_unsent_text_is_bounded_and_crowds_out_no_cancel(monkeypatch):
    monkeypatch.setattr(bus, "MAX_UNSENT_BYTES", 10_000)
    chunks, changed = [], asyncio.Event()
    with Broker() as broker:
        pubsub = Bus(own_settings("sqlite:///unused.db", redis_url=broker.url))
        async with (
            pubsub.listening(chunks_of("task"), chunks.append),
            pubsub.listening(bus.CHANGED, lambda _: changed.set()),
        ):
            while not changed.is_set():  # Until the subscription stands.
                pubsub.send(bus.CHANGED, ["warm-up", False])
                await asyncio.sleep(0.01)
            cancelled = asyncio.Event()
            async with pubsub.listening(bus.CHANGED, lambda item: item[1] and cancelled.set()):
                for _ in range(100):
                    pubsub.send(chunks_of("task"), ("model:0", "answer", "x" * 1000), at_once=False)
                pubsub.send(bus.CHANGED, ["task", True])
                await cancelled.wait()
        await pubsub.close()
    assert len(chunks) == 5
