"""A static site of several games, which share one runtime."""

import hashlib
import re
from collections.abc import Sequence
from itertools import chain, count
from pathlib import PurePath
from typing import NamedTuple

from trucha_dsl.analysis.result import Analysis
from trucha_dsl.drawing.markup import Markup, tag
from trucha_dsl.exporting.document import STATIC, carried_apart, document
from trucha_dsl.exporting.game import GamePage, description_of, rules_of
from trucha_dsl.exporting.parts import Parts
from trucha_dsl.model.names import fold
from trucha_dsl.service.studies import worded_figures
from trucha_dsl.wording.catalogue import Catalogue

INDEX = "index.html"
MARK = '<main id="gallery">'  # tells our index from someone's own page


class Exhibit(NamedTuple):
    path: PurePath
    page: GamePage
    figures: Sequence[Analysis]
    pdf: bytes


def gallery_files(parts: Parts, exhibits: Sequence[Exhibit], words: Catalogue) -> dict[str, str | bytes]:
    """By their paths in the site."""
    runtime = carried_apart({name: part for each in exhibits for name, part in each.page.needs(parts).items()})
    version = hashlib.sha256(runtime.encode()).hexdigest()[:12]  # so that no browser pairs it with an older page
    files: dict[str, str | bytes] = {"games/runtime.js": runtime}
    cards: list[Markup] = []
    for exhibit in exhibits:
        plain = "games/" + re.sub("[^a-z0-9_]+", "-", fold(exhibit.path.stem))
        stems = chain([plain], (f"{plain}-{number}" for number in count(len(cards) + 1)))
        stem = next(each for each in stems if f"{each}.html" not in files)
        files[f"{stem}.html"] = exhibit.page.html(parts, exhibit.figures, f"runtime.js?{version}")
        files[f"{stem}.svg"] = exhibit.page.view["svg"]
        files[f"{stem}.pdf"] = exhibit.pdf
        cards.append(_card(exhibit, stem, words))
    title, style = words("page.gallery"), (STATIC / "gallery.css").read_text(encoding="utf-8")
    body = tag("header", tag("h1", title), tag("p", words("page.gallery-help"))) + tag("main", *cards, id="gallery")
    return files | {INDEX: document(title, words.language, style, body, allow={"img-src": "'self' file:"})}


def _card(exhibit: Exhibit, stem: str, words: Catalogue) -> Markup:
    view, author, language = exhibit.page.view, exhibit.page.board.author, exhibit.page.words.language
    figures = [_figures(each, words) for each in exhibit.figures]
    picture = Markup(tag("img", src=f"{stem}.svg", alt=view["name"], loading="lazy").removesuffix("</img>"))
    return tag(
        "article",
        tag("a", picture, href=f"{stem}.html", class_="picture", tabindex="-1"),
        tag("h2", view["name"], lang=language),
        tag("p", words("page.by", author=author), class_="author") if author else "",
        tag("div", description_of(view), lang=language, class_="about"),
        tag(
            "p",
            tag("a", words("page.play"), href=f"{stem}.html", class_="play"),
            tag("a", words("page.print"), href=f"{stem}.pdf"),
            class_="buttons",
        ),
        tag("details", tag("summary", words("page.rules")), tag("div", rules_of(view), lang=language)),
        tag("details", tag("summary", words("page.figures")), *figures) if figures else "",
    )


def _figures(figures: Analysis, words: Catalogue) -> Markup:
    worded = worded_figures(figures, words.language)
    return tag(
        "div",
        tag("h3", words("page.with-players", players=figures.players)),
        tag("p", " ".join(worded["sentences"])),
        tag("small", worded["method"]),
    )
