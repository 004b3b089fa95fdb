"""Moodle's two text formats: GIFT and Aiken."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from trucha_dsl.diagnostics import Findings, InvalidBoard, Source, Span, Text
from trucha_dsl.loading.questions.answers import readings
from trucha_dsl.loading.questions.conventions import Conventions
from trucha_dsl.loading.questions.question import Question
from trucha_dsl.loading.questions.sheet import tidy

GIFT_SIGN = re.compile(r"\{\s*+([=~]|#\d|(T|F|TRUE|FALSE)\s*+[#}])|^(\$CATEGORY:|::)", re.MULTILINE)
AIKEN_ANSWER = re.compile(r"^ *+(?:ANSWER|RESPUESTA)(?: CORRECTA)? *: *(\S.*)$", re.MULTILINE | re.IGNORECASE)
AIKEN_OPTION = re.compile(r"^[ \t]*+([A-Za-z])[.)][ \t]+(\S.*)$", re.MULTILINE)

_PARAGRAPH = re.compile(r"\S.*(?:\n[ \t]*+\S.*)*+")
_COMMENT = re.compile(r"^[ \t]*+//.*", re.MULTILINE)
# An escaped sign is set aside as one private character, so that it is not taken for a mark.
_SIGNS = "\\~=#{}:n"
_ESCAPE = re.compile(rf"\\([{re.escape(_SIGNS)}])")
_RESTORED = {0x10FF00 + place: sign.replace("n", "\n") for place, sign in enumerate(_SIGNS)}
_PARTS = re.compile(r"(?:::.*?::)?+\s*+([^{}]*+)\{([^{}]*+)\}([^{}]*+)", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_ANSWER = re.compile(r"([=~])\s*+(?:%(-?\d{1,3}(?:\.\d*)?)%)?([^=~#]*)#?([^=~]*)")
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_BREAK = re.compile(r"<br ?/?>|</(p|div|li)>")
_MEDIA = re.compile(r"<(img|audio|video)\b")
_NO_CHARACTER = re.compile("&#[0-9]{100,};?")  # `html.unescape` raises on thousands of digits
_RAISED = re.compile(r"<(sup|sub)>([^<>]*)</\1>")
_SMALL = {
    "sup": str.maketrans("0123456789+-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"),
    "sub": str.maketrans("0123456789+-n", "₀₁₂₃₄₅₆₇₈₉₊₋ₙ"),
}


class _Answer(NamedTuple):
    text: str
    weight: float
    feedback: str


def gift_questions(source: Source, words: Conventions, findings: Findings) -> Iterator[Question | None]:
    topics: tuple[str, ...] = ()
    for paragraph in _PARAGRAPH.finditer(source.text):
        start = paragraph.start()
        text = _COMMENT.sub(lambda comment: " " * len(comment[0]), paragraph[0])
        if text.lstrip().startswith("$CATEGORY:"):
            line, _, rest = text.lstrip().partition("\n")
            folders = (tidy(folder) for folder in line.removeprefix("$CATEGORY:").split("/"))
            topics = tuple(folder for folder in folders if folder not in ("", "top") and folder[0] != "$")
            text = rest.rjust(len(text))
        if not text.strip():
            continue
        span = Span(source, start + len(text) - len(text.lstrip()), paragraph.end())
        try:
            yield replace(_gift_question(text.strip(), span, words), topics=topics)
        except InvalidBoard as invalid:
            findings += invalid.findings
            yield None
        if _MEDIA.search(text):
            findings.warning(span, "left-out.media")


def _gift_question(written: str, span: Span, words: Conventions) -> Question:
    written = _ESCAPE.sub(lambda escape: chr(0x10FF00 + _SIGNS.index(escape[1])), written)
    if not (parts := _PARTS.fullmatch(written)):
        raise InvalidBoard.at(span, "question.braces" if re.search("[{}]", written) else "question-kind.description")
    before, inside, after = parts.groups()
    is_html = before.startswith("[html]")
    inside, _, general = inside.strip().partition("####")
    text = _plain(f"{before}_____{after}" if after else before, is_html)
    if not text:
        raise InvalidBoard.at(span, "question.no-text")
    question = Question(span, text, (), explanation=_plain(general, is_html))

    verdict, *feedback = (each.strip() for each in inside.split("#"))
    if verdict.upper() in ("T", "TRUE", "F", "FALSE"):
        right = words.true if verdict[0] in "Tt" else words.false
        # The first comment is for whoever is wrong, and so is the one that explains.
        explanation = question.explanation or _plain(next(filter(None, feedback), ""), is_html)
        choices = (words.true, words.false)
        return replace(question, answers=(right,), choices=choices, explanation=explanation, keeps_order=True)
    if not verdict:
        raise InvalidBoard.at(span, "question-kind.numerical" if feedback else "question-kind.essay")
    if "~" not in inside and "=" in inside and "->" in inside:
        raise InvalidBoard.at(span, "question-kind.matching")
    if inside[0] not in "=~" and "~" in inside:
        raise InvalidBoard.at(span, "question.mark")

    answers = [
        _Answer(_plain(body, is_html), float(weight or (100 if sign == "=" else 0)), _plain(comment, is_html))
        for sign, weight, body, comment in _ANSWER.findall(inside if inside[0] in "=~" else f"={inside}")
    ]
    # Part marks are right only where no answer earns them all, as in "choose two".
    best = [each for each in answers if each.weight >= 100] or [each for each in answers if each.weight > 0]
    if not all(each.text for each in answers):
        raise InvalidBoard.at(span, "question.mark")
    if not best:
        raise InvalidBoard.at(span, "question.no-answer", Text("help.gift-answer"))
    return replace(
        question,
        answers=tuple(each.text for each in best),
        choices=tuple(each.text for each in answers) if "~" in inside else (),
        explanation=question.explanation or best[0].feedback,
    )


def _plain(text: str, is_html: bool) -> str:
    if named := _FORMAT.match(text):
        text, is_html = text[named.end() :], named[1] == "html"
    text = " ".join(text.split()).translate(_RESTORED)
    # Unless it is marked as HTML, `<b>` alone may be what the question is about.
    if is_html or (re.search(r"</\w+>|<br ?/?>|<img ", text) and not (named and named[1] == "plain")):
        text = _RAISED.sub(lambda raised: raised[2].translate(_SMALL[raised[1]]), text)
        text = html.unescape(_NO_CHARACTER.sub("\ufffd", _TAG.sub("", _BREAK.sub("\n", text))))
    return tidy(text)


def aiken_questions(source: Source, findings: Findings) -> Iterator[Question | None]:
    asked: list[re.Match[str]] = []
    options: list[str] = []

    def span(line: re.Match[str]) -> Span:
        return Span(source, *line.span())

    for line in re.finditer(r"\S.*", source.text):
        option, answer = AIKEN_OPTION.match(line[0]), AIKEN_ANSWER.match(line[0])
        if answer:
            places = readings(answer[1], options) if options else {}
            right = places.get("letter") or places.get("text")
            if right:
                text = tidy("\n".join(each[0] for each in asked))
                yield Question(span(asked[0]), text, tuple(options[place] for place in right), tuple(options))
            else:
                findings.error(span(line), "question.aiken-answer", answer=answer[1].strip())
                yield None
            asked, options = [], []
        elif option and asked and ord(option[1].upper()) - ord("A") == len(options):
            options.append(tidy(option[2]))
        elif option and options:
            findings.error(span(line), "question.aiken-letter", letter=chr(ord("A") + len(options)))
            options.append(tidy(option[2]))
            yield None
        elif options:
            findings.error(span(asked[0]), "question.no-answer", Text("help.aiken-answer"))
            yield None
            asked, options = [line], []
        elif asked and source.text.count("\n", asked[-1].end(), line.start()) > 1:
            findings.warning(span(asked[0]), "left-out.heading", text=asked[0][0])
            asked = [line]
            if findings.are_many:
                yield None
        else:
            asked.append(line)
    if asked:
        findings.error(span(asked[0]), "question.no-answer", Text("help.aiken-answer"))
