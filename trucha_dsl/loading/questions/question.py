"""A question as any kind of file gives it, and the checks that hold for them all."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from trucha_dsl.diagnostics import Findings, InvalidBoard, Span
from trucha_dsl.model import limits
from trucha_dsl.model.names import fold

# An option that speaks of those above it makes sense only where it was written.
_LOOKS_BACK = re.compile(r"\b(anteriores|above)\b|^(todas|ninguna|ambas|all|none|both)( son \w+| of \w+)?\.?$")
_TOO_MANY_TO_BE_CHANCE = 3


@dataclass(frozen=True)
class Question:
    span: Span
    text: str
    answers: tuple[str, ...]  # each is right; with choices, each is one of them
    choices: tuple[str, ...] = ()
    explanation: str = ""
    topics: tuple[str, ...] = ()
    image: tuple[str, Span] | None = None  # a path from the file's folder, and where it is written
    keeps_order: bool = False  # true and false are never shuffled


def gathered(questions: Iterable[Question | None], findings: Findings) -> list[Question]:
    """The sound ones, ready to ask. None stands for one whose mistake has been reported."""
    sound = []
    for count, question in enumerate(questions, 1):
        if question and count > limits.QUESTIONS:
            raise InvalidBoard.at(question.span, "limit.questions", limit=limits.QUESTIONS)
        if findings.are_many and question is None:
            findings.error(findings[-1].span._replace(end=findings[-1].span.start), "question-file.given-up")
            break
        if question and has_sound_choices(question, findings):
            sound.append(question)
    first_is_right = [each.choices[0] in each.answers for each in sound if each.choices and not each.keeps_order]
    if len(first_is_right) >= _TOO_MANY_TO_BE_CHANCE and all(first_is_right):
        return [shuffled(each) for each in sound]
    return sound


def has_sound_choices(question: Question, findings: Findings) -> bool:
    choices = question.choices
    if len(choices) == 1 or len(choices) > limits.CHOICES:
        findings.error(question.span, "choices.count", n=len(choices), most=limits.CHOICES)
    elif len(set(choices)) < len(choices):
        findings.error(question.span, "choices.repeated", choice=max(choices, key=choices.count))
    else:
        return True
    return False


def shuffled(question: Question) -> Question:
    """The order depends only on the question's own words, so it is the same on every machine and after every edit."""

    def rank(choice: str) -> tuple[bool, bytes]:
        return bool(_LOOKS_BACK.search(fold(choice))), hashlib.sha256(ascii((question.text, choice)).encode()).digest()

    return question if question.keeps_order else replace(question, choices=tuple(sorted(question.choices, key=rank)))
