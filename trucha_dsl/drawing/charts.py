"""Charts of analyses. Only their marks stretch to the screen: text keeps its size. Variants share their axes."""

from collections import Counter
from collections.abc import Mapping, Sequence

from trucha_dsl.analysis.result import Analysis
from trucha_dsl.drawing.markup import Markup, line_through, tag
from trucha_dsl.model.looks import SEAT_COLORS
from trucha_dsl.wording.catalogue import Catalogue
from trucha_dsl.wording.figures.studies import unwon
from trucha_dsl.wording.figures.text import bin_size, bins

_WIDTH, _HEIGHT = 1000, 260  # of the plot; only the height is in pixels
_NO_WINNER = {"blocked": "#6b7680", "endless": "#3b444b", "cut-off": "#55506b", "faulty": "#000000"}
_DASHES = (None, "9 5", "2 5", "12 4 2 4")
Named = Sequence[tuple[str, Analysis]]


def key_of(lines: Sequence[tuple[str, Mapping[str, str | None]]]) -> Markup:
    """Each name, with a short line in its style."""
    marks = ((name, tag("path", d="M0 7H30", **style)) for name, style in lines)
    items = (tag("li", tag("svg", mark, viewBox="0 0 30 14", aria_hidden="true"), name) for name, mark in marks)
    return tag("ul", *items, class_="key")


def chances(named: Named, words: Catalogue) -> Markup:
    """For each study, a bar for each seat and for each way to have no winner."""
    studies = []
    for name, figures in named:
        shares = [(words("figures.seat", seat=at + 1), SEAT_COLORS[at], each) for at, each in enumerate(figures.win)]
        others = unwon(figures).items()
        shares += [(words(f"figures.{key}"), _NO_WINNER[key], share) for key, share in others if share > 1e-9]
        studies.append((name, shares))
    most = max(share for _, shares in studies for _, _, share in shares) or 1
    tables = []
    for name, shares in studies:
        rows = []
        for label, color, share in shares:
            bar = tag("svg", tag("rect", width=f"{share / most:.1%}", height=18, rx=3, fill=color), aria_hidden="true")
            rows.append(tag("tr", tag("th", label, scope="row"), tag("td", bar), tag("td", words.percent(share))))
        tables.append(tag("table", tag("caption", name) if len(named) > 1 else "", *rows))
    return tag("div", *tables, class_="chances")


def lengths(named: Named, words: Catalogue) -> list[Markup]:
    """The share of games by their length: bars for one study, a line for each of several."""
    ended = [(name, figures) for name, figures in named if figures.lengths]
    if not ended:
        return [tag("p", words("verdict.no-end"))]
    longest = max(len(figures.lengths) for _, figures in ended)
    size = bin_size(longest, 45)
    curves = [bins(figures.lengths, size) for _, figures in ended]
    peak = int(1000 * max(share for curve in curves for _, _, share in curve))  # in thousandths
    tick = bin_size(peak + 1, 5)
    ticks = peak // tick + 1

    def spot(turns: float, share: float) -> complex:
        return complex(_WIDTH * turns / (longest + size), _HEIGHT * (1 - 1000 * share / (ticks * tick)))

    parts, labels, key = [], [], []
    for level in (step * tick / 1000 for step in range(ticks + 1)):
        y = spot(0, level).imag
        parts.append(tag("path", d=f"M0 {y:.1f}H{_WIDTH}", stroke="#d5dade"))
        labels.append(tag("text", words.percent(level, int(tick < 10)), x=-6, y=y + 5, text_anchor="end"))
    for turns in range(0, longest + size, bin_size(longest, 6)):
        across = f"{turns / (longest + size):.2%}"
        labels.append(tag("text", words.number(turns), x=across, y=_HEIGHT + 20, text_anchor="middle"))
    # A colour for each variant, and a kind of line for each number of players.
    counts = sorted({figures.players for _, figures in ended})
    seen: Counter[int] = Counter()
    for (name, figures), curve in zip(ended, curves, strict=True):
        if len(named) == 1:
            for first, last, share in curve:
                bar = [spot(first - 1, 0), spot(first - 1, share), spot(last, share), spot(last, 0)]
                hint = tag("title", f"{first}–{last}: {words.percent(share)}")
                parts.append(tag("path", hint, d=line_through(bar, closed=True), fill=SEAT_COLORS[1], stroke="#fff"))
            continue
        color = SEAT_COLORS[seen[figures.players] % len(SEAT_COLORS)]
        dashes = _DASHES[counts.index(figures.players) % len(_DASHES)]
        seen[figures.players] += 1
        style = {"fill": "none", "stroke": color, "stroke_width": "2.5", "stroke_dasharray": dashes}
        points = (spot((first + last) / 2, share) for first, last, share in curve)
        parts.append(tag("path", tag("title", name), d=line_through(points), stroke_linejoin="round", **style))
        key.append((name, style))
    plot = tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", preserveAspectRatio="none")
    chart = tag("svg", plot, *labels, height=_HEIGHT, role="img", aria_label=words("figures.length"))
    return [tag("div", chart, class_="chart"), tag("p", words("report.axis", n=size), class_="axis"), key_of(key)]
