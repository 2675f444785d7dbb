import json

import pytest

from benchmarks.jobs import Invalid, Job, verify
from benchmarks.script import reply
from benchmarks.texts import prompt, value_of


@pytest.mark.parametrize(
    ("answers", "calls", "complaint"),
    [
        ([], 5, "gave 0 answers"),
        ([Job(lookups=3, name="a").answer], 5, "was answered"),
        ([Job(lookups=4, name="b").answer], 5, "was answered"),
        ([Job(lookups=4, name="a").answer], 4, "called 4 times, not 5"),
        ([Job(lookups=4, name="a").answer], 6, "called 6 times, not 5"),
    ],
)
def test_other_work_than_was_asked_for_does_not_count(answers, calls, complaint):
    with pytest.raises(Invalid, match=complaint):
        verify([Job(lookups=4, name="a")], answers, calls)


def last_request(job):
    messages = [{"role": "system", "content": prompt()}, {"role": "user", "content": job.query}]
    request = {"messages": messages, "stream": True}
    while (said := reply(request)).uses:
        result = json.dumps(value_of(said.uses[0].arguments["key"]))
        messages += [
            {"role": "assistant", "content": said.text},
            {"role": "tool", "content": result},
        ]
    return request


@pytest.mark.parametrize("shortened", [0, 2, 3, 5])
def test_a_large_job_is_answered_only_if_its_whole_history_is_sent(shortened):
    job = Job(lookups=2, large=True)
    request = last_request(job)
    assert reply(request).text == job.answer

    message = request["messages"][shortened]
    message["content"] = message["content"][:-1]
    assert reply(request).text != job.answer


def test_a_large_job_is_answered_only_in_a_stream():
    job = Job(lookups=1, large=True)
    assert reply(last_request(job) | {"stream": False}).text != job.answer
