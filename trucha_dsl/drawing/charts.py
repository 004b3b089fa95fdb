"""Charts of analyses, as inline SVG. Compared variants share their axes."""

from collections import Counter
from collections.abc import Sequence

from trucha_dsl.analysis.result import Analysis
from trucha_dsl.drawing.lettering import wrap
from trucha_dsl.drawing.markup import Markup, line_through, tag
from trucha_dsl.model.looks import SEAT_COLORS
from trucha_dsl.wording.catalogue import Catalogue
from trucha_dsl.wording.figures import bin_size, bins, unwon

_WIDTH = 900
_NO_WINNER = {"blocked": "#6b7680", "endless": "#3b444b", "cut-off": "#55506b", "faulty": "#000000"}
_DASHES = (None, "9 5", "2 5", "12 4 2 4")
Named = Sequence[tuple[str, Analysis]]


def _chart(height: float, title: str, *parts: str) -> Markup:
    return tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {height:.0f}", role="img", aria_label=title, class_="chart")


def _key(entries: Sequence[tuple[str, Markup]]) -> Markup:
    items = (tag("li", tag("svg", mark, viewBox="0 0 30 14", aria_hidden="true"), name) for name, mark in entries)
    return tag("ul", *items, class_="key")


def chances(named: Named, words: Catalogue) -> list[Markup]:
    """One bar for each study, shared out among the seats."""
    parts, colors, y = [], {}, 0
    for name, figures in named:
        for line in wrap(name, 15, _WIDTH) if len(named) > 1 else ():
            parts.append(tag("text", line, y=(y := y + 20) - 5, font_size=15))
        shares = [(words("figures.seat", seat=at + 1), SEAT_COLORS[at], each) for at, each in enumerate(figures.win)]
        shares += [(words(f"figures.{key}"), _NO_WINNER[key], share) for key, share in unwon(figures).items()]
        x = 0.0
        for label, color, share in (each for each in shares if each[2] > 1e-9):
            colors[label], wide, percent = color, share * _WIDTH, words.percent(share)
            hint = tag("title", f"{label}: {percent}")
            parts.append(tag("rect", hint, x=x, y=y, width=wide, height=34, fill=color, stroke="#fff"))
            if shown := f"{label}: {percent}" if wide > 150 else percent if wide > 52 else "":
                parts.append(tag("text", shown, x=x + wide / 2, y=y + 22, text_anchor="middle", class_="on-bar"))
            x += wide
        y += 44
    in_order = sorted(colors.items(), key=lambda each: each[1] in _NO_WINNER.values())
    key = _key([(label, tag("rect", width=30, height=14, fill=color)) for label, color in in_order])
    return [_chart(y, words("figures.who-wins"), *parts), key]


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
    left, right, top, bottom = 60, _WIDTH - 25, 12, 300

    def spot(turns: float, share: float) -> complex:
        return complex(
            left + (right - left) * turns / (longest + size), bottom - (bottom - top) * 1000 * share / (ticks * tick)
        )

    parts, key = [], []
    for level in (step * tick / 1000 for step in range(ticks + 1)):
        y = spot(0, level).imag
        parts.append(tag("path", d=f"M{left} {y:.1f}H{right}", stroke="#d5dade"))
        parts.append(tag("text", words.percent(level, int(tick < 10)), x=left - 8, y=y + 5, text_anchor="end"))
    for turns in range(0, longest + size, bin_size(longest, 10)):
        parts.append(tag("text", words.number(turns), x=spot(turns, 0).real, y=bottom + 20, text_anchor="middle"))
    parts.append(tag("text", words("report.axis", n=size), x=(left + right) / 2, y=bottom + 44, text_anchor="middle"))
    # A colour for each variant, and a kind of line for each number of players.
    counts = sorted({figures.players for _, figures in ended})
    seen: Counter[int] = Counter()
    for (name, figures), curve in zip(ended, curves, strict=True):
        if len(named) == 1:
            for first, last, share in curve:
                outline = [
                    spot(turns, each) for turns, each in ((first - 1, 0), (first - 1, share), (last, share), (last, 0))
                ]
                hint = tag("title", f"{first}–{last}: {words.percent(share)}")
                parts.append(tag("path", hint, d=line_through(outline, True), fill=SEAT_COLORS[1], stroke="#fff"))
            continue
        color = SEAT_COLORS[seen[figures.players] % len(SEAT_COLORS)]
        dashes = _DASHES[counts.index(figures.players) % len(_DASHES)]
        seen[figures.players] += 1
        style = {"fill": "none", "stroke": color, "stroke_width": "2.5", "stroke_dasharray": dashes}
        points = (spot((first + last) / 2, share) for first, last, share in curve)
        parts.append(tag("path", tag("title", name), d=line_through(points), stroke_linejoin="round", **style))
        key.append((name, tag("path", d="M0 7H30", **style)))
    return [_chart(bottom + 52, words("figures.length"), *parts), _key(key)]
