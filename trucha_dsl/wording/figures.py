"""Analyses as tables, a histogram and plain sentences."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from trucha_dsl.analysis.result import Analysis
from trucha_dsl.model.board import Board
from trucha_dsl.wording.catalogue import Catalogue, capital, inert, width
from trucha_dsl.wording.narration import place
from trucha_dsl.wording.strategy import skill

_BAR = 40
_NOTICEABLE = 0.02  # a smaller edge is not felt in a family's games


class Study(NamedTuple):
    board: Board
    figures: Analysis


def names(studies: Sequence[Study], words: Catalogue) -> list[str]:
    """What tells each study from the others."""
    boards = {each.board.span.source.name: each.board.name for each in studies}
    by_file = len(set(boards.values())) < len(boards)
    labels = []
    for board, figures in studies:
        parts = []
        if len(boards) > 1 or len(studies) == 1:
            parts.append(board.span.source.name if by_file else board.name)
        if len({each.figures.options for each in studies}) > 1 or len(studies) == 1:
            parts = [*parts, *figures.options] or [words("figures.as-is")]
        if len({each.figures.players for each in studies}) > 1 or not parts:
            parts.append(words("figures.players", n=figures.players))
        labels.append(inert(", ".join(parts)))
    return labels


def record(study: Study) -> dict[str, object]:
    """One line of `analyze --format json`."""
    fields = {"with" if key == "options" else key: value for key, value in vars(study.figures).items()}
    return {key: value for key, value in fields.items() if value is not None}


def method(figures: Analysis, words: Catalogue) -> str:
    if figures.method == "exact":
        return words("figures.exact", n=figures.states)
    return words("figures.sampled", n=figures.games, seed=str(figures.seed), error=words.number(100 * figures.error, 2))


def unwon(figures: Analysis) -> dict[str, float]:
    """The chance of each way to have no winner. A sampled game that was cut off is not known to be endless."""
    endless, cut_off = (figures.endless, 0.0) if figures.method == "exact" else (0.0, figures.endless)
    return {"blocked": figures.blocked, "endless": endless, "cut-off": cut_off, "faulty": figures.faulty}


def table(studies: Sequence[Study], words: Catalogue) -> list[list[str]]:
    """A heading row, then a row for each study."""
    seats = max(each.figures.players for each in studies)
    shares = [unwon(each.figures) for each in studies]
    others = [name for name in shares[0] if name == "blocked" or any(each[name] for each in shares)]
    lengths = ["mean", "median", "p90", "p99"]
    heading = [words("figures.seat", seat=seat + 1) for seat in range(seats)]
    rows = [["", *heading, *(words(f"figures.{name}") for name in (*others, *lengths, "method"))]]
    for name, (_, figures) in zip(names(studies, words), studies, strict=True):
        wins = [words.percent(chance) for chance in figures.win] + [""] * (seats - figures.players)
        turns = ["–" if (n := figures.turns[key]) is None else words.number(n, int(key == "mean")) for key in lengths]
        how = words("figures.is-exact") if figures.method == "exact" else f"±{words.percent(figures.error)}"
        rows.append([name, *wins, *(words.percent(unwon(figures)[each]) for each in others), *turns, how])
    return rows


def bins(lengths: Sequence[float], size: int) -> list[tuple[int, int, float]]:
    """The first and last number of turns in each bin, and its share."""
    return [(first, first + size - 1, sum(lengths[first : first + size])) for first in range(1, len(lengths), size)]


def bin_size(longest: int, most_bins: int) -> int:
    sizes = (step * int(10**power) for power in range(9) for step in (1, 2, 5))
    return next(size for size in sizes if math.ceil(longest / size) <= most_bins)


def as_text(studies: Sequence[Study], words: Catalogue, block: str) -> str:
    lines = _one(studies[0], words, block) if len(studies) == 1 else _several(studies, words)
    return "\n".join([*lines, "", *verdict(studies, words)])


def _several(studies: Sequence[Study], words: Catalogue) -> list[str]:
    lines = aligned(table(studies, words))
    if len({each.board.name for each in studies}) == 1:
        lines = [f"== {inert(studies[0].board.name)} ==", "", *lines]
    sampled = [each.figures for each in studies if each.figures.method == "simulate"]
    return [
        *lines,
        "",
        words("figures.key"),
        *(words("figures.key-sampled", seed=str(each.seed)) for each in sampled[:1]),
    ]


def aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    padded = (
        [cell + " " * (size - width(cell)) if index == 0 else " " * (size - width(cell)) + cell
         for index, (cell, size) in enumerate(zip(row, widths, strict=True))]
        for row in rows
    )  # fmt: skip
    return [("  " + "  ".join(row)).rstrip() for row in padded]


def _bars(items: list[tuple[str, str, float]], block: str) -> list[str]:
    largest = max(size for _, _, size in items) or 1
    lines = aligned([[label, value] for label, value, _ in items])
    return [
        f"{line}  {block * round(_BAR * size / largest)}".rstrip()
        for line, (_, _, size) in zip(lines, items, strict=True)
    ]


def _one(study: Study, words: Catalogue, block: str) -> list[str]:
    board, figures = study
    chances = [(words("figures.seat", seat=seat), chance) for seat, chance in enumerate(figures.win, 1)]
    chances += [(words(f"figures.{name}"), share) for name, share in unwon(figures).items() if share]
    lines = [f"== {names([study], words)[0]}, {words('figures.players', n=figures.players)} ==", method(figures, words)]
    lines += [
        "",
        words("figures.who-wins"),
        *_bars([(name, words.percent(each, 2), each) for name, each in chances], block),
    ]
    if figures.turns["mean"] is not None:
        shares = bins(figures.lengths, bin_size(len(figures.lengths) - 1, 14))
        while not shares[0][2]:
            del shares[0]
        rows = [
            (f"{first}-{last}" if last > first else str(first), words.percent(share), share)
            for first, last, share in shares
        ]
        turns = figures.turns | {"mean": words.number(figures.turns["mean"], 1)}
        lines += ["", words("figures.length"), "  " + words("figures.length-is", **turns), *_bars(rows, block)]
    if busiest := sorted(figures.landings.items(), key=lambda each: -each[1])[:5]:
        rows = [(capital(place(board, square, words)), words.number(times, 2), times) for square, times in busiest]
        lines += ["", words("figures.busiest"), *_bars(rows, block)]
    return lines


def verdict(studies: Sequence[Study], words: Catalogue) -> list[str]:
    """For someone who will not read the table. Each sentence is true of all its rows."""
    if len(studies) == 1:
        return summary(studies[0].figures, words) + skill(*studies[0], words)
    named = list(zip(names(studies, words), (each.figures for each in studies), strict=True))
    sentences = _compare_lengths(named, words)
    name, figures = max(named, key=lambda each: max(each[1].win) - min(each[1].win))
    if (edge := _edge(figures)) is not None:
        sentences.append(words("verdict.least-fair", name=name, seat=edge[0], points=words.number(100 * edge[1], 1)))
    name, figures = max(named, key=lambda each: _known_to_have_no_winner(each[1]))
    if share := _known_to_have_no_winner(figures):
        sentences.append(words("verdict.most-blocked", name=name, chance=words.percent(share)))
    for name, figures in named:
        if share := unwon(figures)["cut-off"]:
            sentences.append(words("verdict.cut-off-in", name=name, chance=words.percent(share), n=figures.max_throws))
    for (name, _), study in zip(named, studies, strict=True):
        sentences += [f"{name}: {each}" for each in skill(study.board, study.figures, words)]
    return sentences + _cut_off_advice([figures for _, figures in named], words)


def _compare_lengths(named: list[tuple[str, Analysis]], words: Catalogue) -> list[str]:
    timed = sorted((figures.turns["mean"], name) for name, figures in named if figures.turns["mean"])
    if not timed:
        return []
    (least, shortest), (most, longest) = timed[0], timed[-1]
    if round(most) > round(least):
        found = words("verdict.lengths", shortest=shortest, least=round(least), longest=longest, most=round(most))
    elif len(timed) == 1:
        found = words("verdict.only-length", name=shortest, least=round(least))
    elif len(timed) < len(named):
        found = words("verdict.some-same-length", least=round(least))
    else:
        found = words("verdict.same-length", least=round(least))
    if len(timed) > 1 and any(figures.endless > _NOTICEABLE for _, figures in named):
        return [found, words("verdict.only-ended")]
    return [found]


def _known_to_have_no_winner(figures: Analysis) -> float:
    return figures.blocked + unwon(figures)["endless"]


def _cut_off_advice(analyses: list[Analysis], words: Catalogue) -> list[str]:
    return [words("verdict.raise-cap")] if any(unwon(each)["cut-off"] for each in analyses) else []


def _edge(figures: Analysis) -> tuple[int, float] | None:
    """The best seat and its lead over the worst, if a player would notice it and it is not sampling noise."""
    lead = max(figures.win) - min(figures.win)
    return (figures.win.index(max(figures.win)) + 1, lead) if lead > max(_NOTICEABLE, 2 * figures.error) else None


def summary(figures: Analysis, words: Catalogue) -> list[str]:
    shares, advice = unwon(figures), _cut_off_advice([figures], words)
    if (median := figures.turns["median"]) is None:
        key = "verdict.no-end" if figures.method == "exact" else "verdict.none-ended"
        return [words(key, n=figures.max_throws), *advice]
    sentences = []
    if edge := _edge(figures):
        best, worst = round(100 * max(figures.win)), round(100 * min(figures.win))
        sentences.append(
            words("verdict.edge", seat=edge[0], best=best, other=figures.win.index(min(figures.win)) + 1, worst=worst)
        )
    elif figures.players > 1 and any(figures.win) and shares["cut-off"] < _NOTICEABLE:
        sentences.append(words("verdict.fair" if figures.error < _NOTICEABLE else "verdict.unsure"))
    sentences.append(
        words("verdict.length", n=median, each=math.ceil(median / figures.players), long=figures.turns["p90"])
    )
    if figures.endless > _NOTICEABLE:
        sentences.append(words("verdict.only-ended"))
    for name in ("blocked", "endless", "cut-off"):
        if (chance := shares[name]) > 1e-6:
            often = (
                words("verdict.one-in", n=round(1 / chance))
                if chance < 0.3
                else words("verdict.in-100", n=round(100 * chance))
            )
            sentences.append(words(f"verdict.{name}", often=often, n=figures.max_throws))
    return sentences + advice
