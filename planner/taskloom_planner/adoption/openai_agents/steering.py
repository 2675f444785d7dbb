"""What reaches a run from outside. The SDK builds each request anew, without earlier additions."""

from typing import Any

from agents.run import CallModelData, ModelInputData

from taskloom_planner.adoption.openai_agents import messages
from taskloom_planner.adoption.runs import Run
from taskloom_planner.messages import Message


class Steering:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._latest: list[Message] | None = None
        self._added: list[tuple[int, object, list[Any]]] = []
        """How many items came before them, the last of those, and the items."""

    async def filter(self, data: CallModelData[Any]) -> ModelInputData:
        items, news = data.model_data.input, await self._run.news()
        if news and news is not self._latest:
            self._latest = news
            self._added.append((len(items), items[-1:], [*map(messages.theirs, news)]))
        told = "\n\n".join(filter(None, (data.model_data.instructions, self._run.context)))
        return ModelInputData(self.put_in(items), told or None)

    def put_in(self, items: list[Any]) -> list[Any]:
        """Each at its place, or at the start if a handoff's filter has taken that away."""
        merged = [*items]
        places = [(_place(items, count, last), added) for count, last, added in self._added]
        places.sort(key=lambda each: each[0])
        for place, added in reversed(places):
            merged[place:place] = added
        return merged


def _place(items: list[Any], count: int, last: object) -> int:
    places = (count, *range(len(items), 0, -1))
    return next((at for at in places if items[at - 1 : at] == last), min(1, len(items)))
