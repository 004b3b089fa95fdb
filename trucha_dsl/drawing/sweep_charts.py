"""The charts of a sweep: a figure against the values of one path, with a line for each setting of all the rest."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from trucha_dsl.analysis.result import Analysis
from trucha_dsl.drawing.charts import key_of
from trucha_dsl.drawing.markup import Markup, tag
from trucha_dsl.model.looks import SEAT_COLORS
from trucha_dsl.wording.catalogue import Catalogue, clipped
from trucha_dsl.wording.figures import Invalid, Row, Study, names
from trucha_dsl.wording.figures.studies import studies_in, unwon
from trucha_dsl.wording.figures.text import bin_size

_HEIGHT = 150
_MOST_LABELS = 12
_DASHES = (None, "9 6", "2 6")
_FIGURES: dict[str, Callable[[Analysis], float | None]] = {
    "blocked": lambda figures: 100 * (figures.blocked + figures.endless),
    "edge": lambda figures: 100 * (max(figures.win) - min(figures.win)),
    "minutes": lambda figures: figures.minutes.get("mean"),
}
Line = dict[int | str, Row]  # by the value on the axis


def sweep_charts(rows: Sequence[Row], words: Catalogue) -> list[Markup]:
    """Along the path that has the most values."""
    axis = max(range(len(rows[0].vary)), key=lambda at: len({row.vary[at] for row in rows}))
    rest = [row._replace(vary=row.vary[:axis] + row.vary[axis + 1 :]) for row in rows]
    lines: dict[str, Line] = {}
    for name, row in zip(names(rest, words), rows, strict=True):
        lines.setdefault(name, {})[row.vary[axis][1]] = row
    places = _places(list(dict.fromkeys(row.vary[axis][1] for row in rows)))
    parts = [tag("h2", words("sweep.title"))]
    if len(lines) > 1:
        parts.append(key_of([(name, _style(at)) for at, name in enumerate(lines)]))
    titles = {figure: words(f"sweep.{figure}") for figure in _FIGURES}
    if any(unwon(study.figures)["cut-off"] for study in studies_in(rows)):
        titles["blocked"] = words("sweep.blocked-or-cut-off")
    for figure, title in titles.items():
        parts += [tag("h3", title), _chart(figure, title, lines, places, words)]
    parts.append(tag("p", rows[0].vary[axis][0], class_="axis"))
    has_gaps = any(isinstance(row, Invalid) for row in rows)
    return [*parts, tag("p", words("sweep.gaps"), class_="note")] if has_gaps else parts


def _places(values: list[int | str]) -> dict[int | str, float]:
    """From 0 to 1, in order. Numbers stand at their true distances."""
    numbers = sorted(each for each in values if isinstance(each, int))
    if len(numbers) < len(values):
        return {value: (at + 0.5) / len(values) for at, value in enumerate(values)}
    return {each: 0.03 + 0.94 * (each - numbers[0]) / (numbers[-1] - numbers[0]) for each in numbers}


def _style(number: int) -> dict[str, str | None]:
    dashes, color = divmod(number, len(SEAT_COLORS))
    return {"stroke": SEAT_COLORS[color], "stroke_width": "2.5", "stroke_dasharray": _DASHES[dashes % len(_DASHES)]}


def _chart(figure: str, title: str, lines: dict[str, Line], places: dict[int | str, float], words: Catalogue) -> Markup:
    heights = [
        {value: _FIGURES[figure](row.figures) if isinstance(row, Study) else None for value, row in line.items()}
        for line in lines.values()
    ]
    peak = math.ceil(10 * max(each or 0 for line in heights for each in line.values()) - 1e-6) or 1  # in tenths
    tick = bin_size(peak, 4)
    ticks = math.ceil(peak / tick)

    def y(height: float) -> float:
        return _HEIGHT * (1 - 10 * height / (ticks * tick))

    def shown(height: float, decimals: int) -> str:
        return words.number(height, decimals) if figure == "minutes" else words.percent(height / 100, decimals)

    parts = []
    for level in (step * tick / 10 for step in range(ticks + 1)):
        parts.append(tag("line", x2="100%", y1=y(level), y2=y(level), stroke="#d5dade"))
        parts.append(tag("text", shown(level, int(tick < 10)), x=-6, y=y(level) + 5, text_anchor="end"))
    x = {value: f"{place:.2%}" for value, place in places.items()}
    labelled = -1.0  # the place of the last label
    for value, place in places.items():
        if place - labelled >= 0.9 / _MOST_LABELS:
            label, labelled = clipped(str(value), max(8, 110 // len(places))), place
            parts.append(tag("text", label, x=x[value], y=_HEIGHT + 20, text_anchor="middle"))
    for at, (name, line) in enumerate(zip(lines, heights, strict=True)):
        style = _style(at)
        for left, right in pairwise(places):
            if (first := line[left]) is not None and (second := line[right]) is not None:
                parts.append(tag("line", x1=x[left], y1=y(first), x2=x[right], y2=y(second), **style))
        for value, height in line.items():
            if height is not None:
                hint = tag("title", f"{name}, {value}: {shown(height, 1)}")
                parts.append(tag("circle", hint, cx=x[value], cy=y(height), r=4, fill=style["stroke"]))
            elif isinstance(row := lines[name][value], Invalid):
                parts.append(tag("text", tag("title", row.why), "×", x=x[value], y=_HEIGHT - 4, text_anchor="middle"))
    chart = tag("svg", *parts, height=_HEIGHT, role="img", aria_label=title)
    return tag("div", chart, class_="chart sweep")
