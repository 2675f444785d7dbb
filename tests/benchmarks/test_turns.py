from benchmarks.entrants import TASKLOOM
from benchmarks.jobs import Invalid
from benchmarks.turns import Case, take_turns


def order(sizes, run=lambda case: {}):
    cases = [Case(TASKLOOM, size) for size in sizes]
    return "".join(case.size for case in take_turns(cases, 3, run)), cases


def test_each_round_runs_every_case_and_begins_with_another():
    assert order("abcdef")[0] == "abcdef" + "cdefab" + "efabcd"
    assert order("ab")[0] == "ab" + "ba" + "ab"


def test_a_case_that_fails_leaves_the_others_their_turns():
    def run(case):
        if case.size == "b":
            raise Invalid("a wrong answer")
        return {}

    _, cases = order("abc", run)
    assert [(len(case.runs), case.error) for case in cases] == [
        (3, None),
        (0, "a wrong answer"),
        (3, None),
    ]
