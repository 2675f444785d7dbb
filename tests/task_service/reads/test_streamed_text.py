"""A listener gets all of the text, once, whenever it comes."""

from contextlib import closing
from itertools import pairwise

from taskloom import LLM, Agent, App
from taskloom.testing import stall
from taskloom_service.pubsub.bus import Chunk
from taskloom_service.reads.news import News

SO_FAR = "Grüße, these words came before anybody listened. " * 3


def text_until(events, enough):
    chunks = []
    while not "".join(chunk["text"] for chunk in chunks).startswith(enough):
        chunks += [event.data] if (event := next(events)).type == "chunk" else []
    return chunks


def test_a_listener_who_comes_late_or_comes_back_gets_the_text_so_far(loom):
    run = loom(App(agents=[Agent("a", llm=LLM("any", stream=True))]))
    run.model.script("job", stall(SO_FAR, "And the rest of them. " * 9, gate="go"))
    task = run.client.submit("a", "job")
    with closing(task.events()) as early:
        text_until(early, SO_FAR[:60])
    with closing(task.events(after=task.journal().items[-1].id)) as back:
        assert text_until(back, SO_FAR[:60])[0]["channel"] == "reset"
    with closing(task.events()) as late:
        chunks = text_until(late, SO_FAR[:60])
        run.model.open("go")
        chunks += [event.data for event in late if event.type == "chunk"]
    assert chunks[0]["offset"] == 0
    assert all(a["offset"] + len(a["text"]) == b["offset"] for a, b in pairwise(chunks))


def test_a_gap_is_asked_for_and_a_repeat_is_dropped():
    asked = []
    news = News("t", lambda: asked.append(True))
    for text, offset, is_all in (
        ("ab", 0, False),
        ("ef", 4, False),
        ("abcdef", 0, True),
        ("efg", 4, False),
    ):
        news.on_chunk(Chunk("model:0", "answer", text, offset, 1, 0, is_all))
    assert asked and [news.take().data["text"] for _ in range(len(news))] == ["ab", "cdef", "g"]
