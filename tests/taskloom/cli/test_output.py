import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taskloom import Usage
from taskloom.cli.terminal import emit_fields, emit_table, escape_controls
from taskloom.cli.tree import draw, savings, spending
from tests.taskloom.samples import task

HOSTILE = "[bold red]x[/] [/nope] :smile: \x1b]0;title\x07 \x1b[2J \x9b \u202e"


@settings(derandomize=True, max_examples=200)
@given(st.text(st.characters(max_codepoint=0x2100)))
def test_no_control_character_gets_through(text):
    assert all(c in "\n\t" or not (c < " " or "\x7f" <= c <= "\x9f") for c in escape_controls(text))


@pytest.mark.parametrize(
    "show",
    [
        lambda: emit_table(["id", "query"], [["1", HOSTILE]], empty=""),
        lambda: emit_fields({"answer": HOSTILE}),
        lambda: print(*draw([task("a", query=HOSTILE)], height=5, width=200)),
    ],
)
def test_markup_and_escapes_stay_text(show, capsys):
    show()
    assert (
        r"[bold red]x[/] [/nope] :smile: \x1b]0;title\x07 \x1b[2J \x9b" in capsys.readouterr().out
    )


def test_a_value_cannot_pose_as_another_field(capsys):
    emit_fields({"answer": "a\nstatus  complete"})
    assert not any(line.startswith("status") for line in capsys.readouterr().out.splitlines())


def test_a_tree_shows_who_started_whom():
    tree = [
        task("top", "waiting"),
        task("a", "waiting", parent_id="top"),
        task("a1", "failed", parent_id="a", error={"code": "x", "message": "No luck."}),
        task("b", "complete", parent_id="top"),
    ]
    assert [line.plain for line in draw(tree, height=10, width=80)] == [
        "◐ lead query of top  waiting",
        "├─ ◐ lead query of a  waiting",
        "│  └─ ✗ lead query of a1  failed  No luck.",
        "└─ ✓ lead query of b  complete",
    ]


def test_a_tree_too_large_for_the_screen_keeps_what_needs_attention():
    done = [task(f"c{n}", "complete", parent_id="top", query="界" * 99) for n in range(500)]
    tree = [task("top", "waiting"), *done, task("stuck", "paused", parent_id="c499")]
    lines = draw(tree, height=8, width=50)
    assert len(lines) == 8 and all(line.cell_len <= 50 for line in lines)
    assert "stuck" in lines[-2].plain and "495 complete" in lines[-1].plain


def test_spending_tells_what_was_cached_and_saved_and_which_cost_is_unknown():
    usage = Usage(input_tokens=3000, cache_read_tokens=2000, cache_write_tokens=5, cost_usd=0.5)
    assert spending(usage).endswith("3,000 tokens (cache: 2,000 read, 5 written), $0.5000")
    assert spending(usage + Usage(unpriced_calls=1)).endswith("at least $0.5000")
    assert spending(Usage(unpriced_calls=1)).endswith("cost unknown")
    saved = Usage(cache_saved_usd=-0.01, tier_saved_usd=2)
    assert savings(saved) == "-$0.0100 by caching, $2.00 by tiers"
    assert spending(Usage(cost_usd=0.00001)).endswith(", <$0.0001")
