"""Random planners with branches, whose delays differ in every attempt."""

import asyncio
import itertools
import random
import time
from collections import defaultdict
from dataclasses import dataclass, field

from taskloom import Agent, App, Budget, Message, Planner, PlannerResult, tool
from taskloom.testing import say

CALLS = ("model", "model", "tool", "step", "step", "progress", "inbox", "ask")
JOINS = ("gather", "group", "tasks", "nested", "beside")
RACES = ("pool", "as_completed", "named_pool", "completion_order")
"""Here timing decides which branch makes a call, or what the call says."""


@dataclass
class Node:
    kind: str
    id: str
    children: list["Node"] = field(default_factory=list)


def generate(rng, joins, depth=2, id="n"):
    """A sequence of calls and forks."""
    nodes = []
    for n in range(rng.randint(1, 3)):
        if depth and rng.random() < 0.3 * depth + 0.15:
            width = rng.randint(2, 3)
            below = [generate(rng, joins, depth - 1, f"{id}.{n}-{k}") for k in range(width)]
            nodes.append(Node(rng.choice(joins), f"{id}.{n}", below))
        else:
            nodes.append(Node(rng.choice(CALLS), f"{id}.{n}"))
    return Node("sequence", id, nodes)


class World:
    """Every result says which call it was made for, and no two are the same."""

    def __init__(self):
        self._serial = itertools.count()
        self.got = defaultdict(set)
        """By call, what it has returned in any attempt."""
        self.steering = defaultdict(set)
        self.attempts = 0

    def result_for(self, call):
        return f"{call}#{next(self._serial)}"

    def reply(self, request):
        return say(self.result_for(request["messages"][-1]["content"]))


class Programs(Planner):
    """Runs `program`, with the delays that `seed` gives for the attempt."""

    def __init__(self):
        self.load(0, JOINS)

    def load(self, seed, joins, *, delays=True):
        self.seed, self.delays, self.world = seed, delays, World()
        self.program = generate(random.Random(seed), joins)

    def app(self):
        @tool(side_effects="read")
        async def echo(call: str) -> str:
            """A result for the call."""
            return self.world.result_for(call)

        agent = Agent("a", llm="any", planner=self, tools=[echo], budget=Budget(max_iters=500))
        return App(agents=[agent])

    async def solve(self, **given):
        self.world.attempts += 1
        rng = random.Random(f"{self.seed} {self.world.attempts}") if self.delays else None
        await _Attempt(self.world, rng, **given).run(self.program)
        await given["interaction"].ask("last")  # So that the whole program is replayed.
        return PlannerResult(answer="done")


class _Attempt:
    def __init__(self, world, rng, *, model, toolkit, inbox, interaction, **_):
        self.world, self.rng = world, rng
        self.model, self.toolkit, self.inbox, self.interaction = model, toolkit, inbox, interaction

    async def run(self, node):
        await self.delay()
        await getattr(self, f"do_{node.kind}")(node)
        await self.delay()

    async def delay(self):
        match self.rng and self.rng.randrange(8):
            case 1:
                await asyncio.sleep(self.rng.uniform(0, 0.01))
            case 2:
                await asyncio.to_thread(time.sleep, self.rng.uniform(0, 0.002))
            case 3:
                for _ in range(self.rng.randrange(30)):
                    await asyncio.sleep(0)

    async def do_model(self, node):
        reply = await self.model.complete([Message("user", node.id)], output=None)
        self.world.got[node.id].add(reply.text)

    async def do_tool(self, node):
        result = await self.toolkit.execute_tool("echo", {"call": node.id})
        self.world.got[node.id].add(result.data)

    async def do_step(self, node):
        # Nothing but its branch tells this step from the others.
        result = await self.interaction.step("same", lambda: self.world.result_for(node.id))
        self.world.got[node.id].add(result)

    async def do_ask(self, node):
        answer = await self.interaction.ask(node.id)
        self.world.got[node.id].add(answer)

    async def do_progress(self, node):
        await self.interaction.progress(node.id)

    async def do_inbox(self, node):
        for message in await self.inbox.take():
            self.world.steering[message.content].add(node.id)

    async def do_sequence(self, node):
        for child in node.children:
            await self.run(child)

    async def do_gather(self, node):
        await asyncio.gather(*map(self.run, node.children))

    async def do_group(self, node):
        async with asyncio.TaskGroup() as group:
            for child in node.children:
                group.create_task(self.run(child))
                await self.delay()

    async def do_tasks(self, node):
        tasks = [asyncio.create_task(self.run(child)) for child in node.children]
        for task in asyncio.as_completed(tasks):
            await task

    async def do_nested(self, node):
        async def deep(work, depth):
            await (asyncio.gather(deep(work, depth - 1)) if depth else work())

        children = enumerate(node.children)
        await asyncio.gather(*(deep(lambda c=child: self.run(c), 6 * n) for n, child in children))

    async def do_beside(self, node):
        """The parent goes on making calls while its branches run."""
        own, *others = node.children
        tasks = [asyncio.create_task(self.run(child)) for child in others]
        await self.run(own)
        await asyncio.wait(tasks)

    async def do_pool(self, node, named=False):
        items = [Node(kind, f"{node.id}/{n}") for n, kind in enumerate(["model", "tool"] * 3)]
        items += [Node("step", f"{node.id}/s{n}") for n in range(3 * named)]

        async def worker():
            while items:
                item = items.pop()
                if named:
                    with self.interaction.named(item.id):
                        await self.run(item)
                else:
                    await self.run(item)

        await asyncio.gather(worker(), worker())

    async def do_named_pool(self, node):
        await self.do_pool(node, named=True)

    async def do_as_completed(self, node):
        for done in asyncio.as_completed([self.run(child) for child in node.children]):
            await done

    async def do_completion_order(self, node):
        ended = []

        async def branch(child):
            await self.run(child)
            ended.append(child.id)

        await asyncio.gather(*map(branch, node.children))
        await self.do_model(Node("model", f"after {ended}"))
