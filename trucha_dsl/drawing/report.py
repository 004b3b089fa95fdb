"""`analyze --report`: one page that needs no other file and no network."""

from collections.abc import Sequence

from trucha_dsl.drawing import charts
from trucha_dsl.drawing.board_picture import BoardPicture, Heat
from trucha_dsl.drawing.markup import Markup, tag
from trucha_dsl.drawing.style import Styles, mixed
from trucha_dsl.wording import figures
from trucha_dsl.wording.catalogue import Catalogue
from trucha_dsl.wording.figures import Study

_RAMP = ("#fffdf5", "#fee391", "#fb9a3c", "#c7361b", "#6d0f22")
_LEAST_SCALE = 0.45  # pixels for each unit of a heat map, which scrolls rather than get too small to read
_HEAD = Markup("""<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
body { font: 17px/1.5 system-ui, sans-serif; color: #25313a; max-width: 60rem; margin: 2rem auto; padding: 0 1rem;
  overflow-wrap: anywhere }
h1 { line-height: 1.15 } h2 { margin: 2.2rem 0 .6rem }
.verdict { background: #eef7fb; border-left: 5px solid #4fb3d9; padding: .4rem 1.2rem; border-radius: 6px }
.note, figcaption small { color: #55616b; font-size: .9rem }
.scroll { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .35rem .6rem; text-align: right; border-bottom: 1px solid #d5dade; white-space: nowrap }
th[scope=row] { text-align: left; white-space: normal; min-width: 9rem }
.chances { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); gap: 1rem 2rem;
  align-items: start }
.chances caption { text-align: left; font-weight: 600 } .chances svg { display: block; width: 100%; height: 18px }
.chances tr > :is([scope], td) { border: 0; padding: .1rem .5rem .1rem 0; font-weight: 400; min-width: 0;
  white-space: nowrap }
.chances th + td { width: 100% }
.chart { font-size: 14px; fill: #25313a; padding: 10px 20px 26px 52px } .chart svg { overflow: visible }
.chart > svg { display: block; width: 100% } .chart path { vector-effect: non-scaling-stroke }
.axis { text-align: center; font-size: .9rem; margin: 0 }
.key { list-style: none; padding: 0; display: flex; flex-wrap: wrap; gap: .2rem 1.2rem; font-size: .9rem }
.key svg { width: 30px; height: 14px; margin-right: .4rem }
.maps { display: grid; grid-template-columns: 100%; gap: 1.2rem }
@media print { .maps svg { min-width: 0 !important } }
figure { margin: 0; break-inside: avoid } figcaption { font-weight: 600 }
</style>""")


def report_page(studies: Sequence[Study], words: Catalogue) -> str:
    names = figures.names(studies, words)
    named = [(name, study.figures) for name, study in zip(names, studies, strict=True)]
    title = " · ".join(dict.fromkeys(study.board.name for study in studies))
    heading, *rows = figures.table(studies, words)
    table = tag(
        "table",
        tag("tr", *(tag("th", cell, scope="col") for cell in heading)),
        *(tag("tr", tag("th", name, scope="row"), *(tag("td", cell) for cell in cells)) for name, *cells in rows),
    )
    most = max((times for study in studies for times in study.figures.landings.values()), default=1)
    maps = (
        _heat_map(study, name, most, f"map{at}-", words)
        for at, (study, name) in enumerate(zip(studies, names, strict=True))
    )
    body = [
        tag("h1", title),
        tag("div", *(tag("p", sentence) for sentence in figures.verdict(studies, words)), class_="verdict"),
        tag("h2", words("figures.who-wins")),
        charts.chances(named, words),
        tag("h2", words("figures.length")),
        *charts.lengths(named, words),
        tag("h2", words("report.figures")),
        tag("div", table, class_="scroll"),
        tag("p", words("figures.key"), class_="note"),
        tag("h2", words("report.landings")),
        tag("p", words("report.landings-key"), class_="note"),
        tag("div", *maps, class_="maps"),
    ]
    page = tag("html", tag("head", _HEAD, tag("title", title)), tag("body", *body), lang=words.language)
    return f"<!doctype html>\n{page}\n"


def _heat_map(study: Study, name: str, most: float, prefix: str, words: Catalogue) -> Markup:
    board, heat = study.board, {}
    for square in range(board.start, board.goal + 1):
        times = study.figures.landings.get(square, 0)
        step, share = divmod(min(times / most, 0.999) * (len(_RAMP) - 1), 1)
        color = mixed(_RAMP[int(step)], _RAMP[int(step) + 1], share)
        heat[square] = Heat(color, words.number(times, 2 if times < 10 else 0) if times else "–")
    field = BoardPicture(board, words, Styles(board, prefix))
    players = words("figures.players", n=study.figures.players)
    about = f"{players}. " * (players not in name) + figures.method(study.figures, words)
    caption = tag("figcaption", f"{name} ", tag("small", about))
    drawn = field.draw(heat).svg(field.styles, name, style=f"min-width: {field.size.real * _LEAST_SCALE:.0f}px")
    return tag("figure", caption, tag("div", drawn, class_="scroll", tabindex=0))
