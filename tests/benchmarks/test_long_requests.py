import json

import pytest

from benchmarks.jobs import Job
from benchmarks.long_requests import RequestReader
from benchmarks.texts import prompt

QUERY = Job(large=True).query


def request(*results):
    messages = [{"role": "system", "content": prompt()}, {"role": "user", "content": QUERY}]
    for result in results:
        messages += [{"content": "", "role": "assistant"}, {"role": "tool", "content": result}]
    return {"model": "scripted", "messages": messages, "stream": True}


@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": ")])
def test_a_request_reads_as_it_was_sent_whatever_came_before(separators):
    reader = RequestReader()
    tricky = '{"role": "user"}]'
    for results in [(), ("a",), ("a", tricky), ("a", tricky), ("b", tricky, "c"), ("b",)]:
        sent = request(*results)
        assert reader.read(json.dumps(sent, separators=separators).encode()) == sent
