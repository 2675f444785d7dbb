"""The chart. It has its own background, so it reads on a page of any colour."""

from benchmarks.entrants import TASKLOOM, Entrant
from benchmarks.results import Results

_PANELS = [
    ("throughput", "jobs_per_s", "Jobs per second", "more is better"),
    ("real_sizes", "seconds", "Seconds for jobs of real sizes", "less is better"),
    ("latency", "median_ms", "Milliseconds for one job", "less is better"),
    ("distant", "median_ms", "Milliseconds with a distant database", "less is better"),
]
_STYLE = """
text { font: 12px system-ui, sans-serif; fill: #1f2328 }
.strong { font-weight: 600 } .page { fill: #fff }
.taskloom { fill: #0969da } .durable { fill: #6e7781 } .volatile { fill: none; stroke: #6e7781 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .page { fill: #0d1117 }
  .taskloom { fill: #58a6ff } .durable { fill: #8b949e } .volatile { stroke: #8b949e }
}"""
_WIDTH, _LABEL, _BAR, _ROW = 450, 185, 205, 19


def number(value: float) -> str:
    if isinstance(value, int) or value >= 100:
        return f"{value:,.0f}"
    return f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def chart(results: Results) -> str:
    height = 50 + _ROW * max(len(results.of(work)) for work, *_ in _PANELS)
    shapes = []
    for place, (work, figure, title, better) in enumerate(_PANELS):
        values = {case.entrant: case.median(figure) for case in results.of(work) if not case.error}
        shapes += [
            f'<g transform="translate({place % 2 * _WIDTH} {place // 2 * height})">',
            f'<text x="16" y="28"><tspan class="strong">{title}</tspan> ({better})</text>',
            *_bars(values, best_is_largest=figure == "jobs_per_s"),
            "</g>",
        ]
    legend = "Filled bars: every step is durable. Hollow bars: a crash repeats or loses the job."
    size = f"{2 * _WIDTH} {2 * height + 36}"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}">',
            "<title>Taskloom and its alternatives on four kinds of work</title>",
            f"<style>{_STYLE}</style>",
            '<rect class="page" width="100%" height="100%" rx="8"/>',
            *shapes,
            f'<text x="16" y="{2 * height + 20}">{legend}</text>',
            "</svg>\n",
        ]
    )


def _bars(values: dict[Entrant, float], *, best_is_largest: bool) -> list[str]:
    shapes = []
    for row, entrant in enumerate(sorted(values, key=values.__getitem__, reverse=best_is_largest)):
        top, length = 42 + row * _ROW, max(1, _BAR * values[entrant] / max(values.values()))
        kind = "durable" if entrant.system.durable else "volatile"
        kind, weight = ("taskloom", "strong") if entrant == TASKLOOM else (kind, "plain")
        text = f'<text class="{weight}" y="{top + 11}"'
        shapes += [
            f'{text} x="{_LABEL - 8}" text-anchor="end">{entrant.title}</text>',
            f'<rect class="{kind}" x="{_LABEL}" y="{top}" width="{length:.1f}" height="13"/>',
            f'{text} x="{_LABEL + length + 6:.1f}">{number(values[entrant])}</text>',
        ]
    return shapes
