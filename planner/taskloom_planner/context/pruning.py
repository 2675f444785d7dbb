"""Choosing what to leave out of a conversation that has outgrown its limits."""

import math
from bisect import bisect_left
from dataclasses import replace
from itertools import groupby

from taskloom_contract.values import clip
from taskloom_planner.context.conversation import Conversation
from taskloom_planner.context.groups import Group, group
from taskloom_planner.context.limits import Pruning
from taskloom_planner.journal.records import Cut
from taskloom_planner.messages import Message

# Pruning to well below the limit keeps the prompt's prefix unchanged for many model turns, so the
# provider's prompt cache hits.
_FILL: dict[Pruning, float] = {"conservative": 0.8, "balanced": 0.6, "aggressive": 0.35}
_RECENCY = 0.3
"""The importance that the newest group gains over the oldest."""
_SHORTEST_CLIP = 120
_LONGEST_CLIP = 2_000_000


def choose(
    conversation: Conversation, mode: Pruning, *, tokens: float, messages: float
) -> Cut | None:
    """Choose what to prune to get well under `tokens` and `messages`, or as near as possible."""
    groups = conversation.groups
    # The latest reply and all after it are kept, because the model has not yet responded to them.
    replies = (i for i in reversed(range(len(groups))) if _is_reply(groups[i]))
    unseen = next(replies, len(groups) - 1)
    candidates = [i for i, g in enumerate(groups) if g.importance < 1 and i < unseen]
    candidates.sort(key=lambda i: groups[i].importance + _RECENCY * i / len(groups))

    size = sum(g.tokens for g in groups)
    length = sum(len(g.messages) for g in groups)
    dropped: set[int] = set()
    for index in candidates:
        if size <= tokens * _FILL[mode] and length <= messages * _FILL[mode]:
            break
        dropped.add(index)
        size -= groups[index].tokens
        length -= len(groups[index].messages)

    runs = [list(run) for gone, run in groupby(range(len(groups)), dropped.__contains__) if gone]
    kept = [g for i, g in enumerate(groups) if i not in dropped]
    cut = Cut()
    if runs:
        cut = cut.changed(dropped=tuple((groups[r[0]].start, groups[r[-1]].start) for r in runs))
    if size > tokens and (chars := _clip_to_fit(kept, tokens)):
        cut = cut.changed(clip_chars=chars)
    return cut if cut.dropped or cut.clip_chars else None


def apply(conversation: Conversation, cut: Cut) -> Conversation:
    kept, gone = [], []
    for each in conversation.groups:
        if not each.is_query and any(a <= each.start <= b for a, b in cut.dropped):
            gone.append(each)
        else:
            kept.append(_clipped(each, cut.clip_chars) if cut.clip_chars else each)
    after = replace(conversation, groups=tuple(kept), pruned=conversation.pruned or bool(gone))
    if cut.summary is None:
        return replace(after, unsummarized=(*conversation.unsummarized, *gone))
    return replace(after, summary=cut.summary, unsummarized=(), turns_since_summary=0)


def _is_reply(each: Group) -> bool:
    return each.messages[0].role == "assistant"


def _clip_to_fit(groups: list[Group], tokens: float) -> int | None:
    """The greatest message length at which the groups fit, or None if truncating cannot help."""
    sizes = [len(m.content) for g in groups if not g.is_query for m in g.messages]
    if max(sizes, default=0) <= _SHORTEST_CLIP or math.isinf(tokens):
        return None
    lengths = range(_SHORTEST_CLIP, min(max(sizes), _LONGEST_CLIP))
    too_long = bisect_left(
        lengths, True, key=lambda chars: sum(_clipped(g, chars).tokens for g in groups) > tokens
    )
    return lengths[max(too_long - 1, 0)]


def _clipped(each: Group, chars: int) -> Group:
    if each.is_query or all(len(message.content) <= chars for message in each.messages):
        return each
    messages: list[Message] = [replace(m, content=clip(m.content, chars)) for m in each.messages]
    return group(each.start, messages)._replace(importance=each.importance)
