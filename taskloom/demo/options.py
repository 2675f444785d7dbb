"""The options that `taskloom demo` passes to the demo's app, which runs in other processes."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

VARIABLE = "REVIEW_OPTIONS"


@dataclass(frozen=True)
class DemoOptions:
    folder: Path
    max_files: int
    model: str
    base_url: str | None = None

    def dumps(self) -> str:
        return json.dumps(asdict(self), default=str)

    @classmethod
    def loads(cls, text: str) -> Self:
        fields = json.loads(text)
        return cls(Path(fields.pop("folder")), **fields)
