"""The patterns of a dialect's effects, spelled out as the phrases that they stand for.

`(a|b)` is either, and `[a]` may be left out. `{a|b}` agrees with a name's gender, and `<verb>` with the subject.
A word in capitals is a slot. docs/programmers/languages.md has examples.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from lark import Token

from trucha_dsl.loading.dialects.dialect import Dialect
from trucha_dsl.loading.effects.parsing import lex
from trucha_dsl.loading.effects.symbols import Symbol
from trucha_dsl.model.names import fold

NUMBER_SLOTS = ("N", "M")
NAME_SLOTS = {"G": "group", "C": "counter", "D": "deck", "Q": "deck"}  # D holds cards, and Q questions
_GROUP = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_VERB = re.compile(r"<(\w+)>")


class Word(Token):
    """An English token that was written in a dialect. Its own place is that of the whole phrase."""

    written: tuple[int, int]  # where it stands within the phrase
    persons: frozenset[str] = frozenset()  # those that its verb may be in
    refuses: tuple[str, ...] = ()
    is_name: bool = False  # the board's own, and not a word of the language


@dataclass
class Phrase:
    words: tuple[str, ...]  # folded, or slots
    english: list[Token]
    is_firm: bool = False
    persons: set[str] = field(default_factory=set)
    refuses: tuple[str, ...] = ()


class AnyName(Symbol):
    """A name in a text that belongs to no board, and so may be of any kind."""


def fits(slot: str, symbol: Symbol) -> bool:
    if isinstance(symbol, AnyName):
        return True
    return NAME_SLOTS[slot] == symbol.kind and (symbol.kind != "deck" or symbol.questions is not (slot == "D"))


@cache
def phrases(dialect: Dialect, guesses: bool = False) -> dict[str, list[Phrase]]:
    """By first word; those that begin with a slot are under the empty word."""
    exceptions = dialect.data.get("exceptions", {})
    found: dict[tuple[tuple[str, ...], str], Phrase] = {}
    for english, patterns in (dialect.data.get("guesses", {}) if guesses else dialect.data).get("effects", {}).items():
        tokens, is_firm = lex(english), not guesses and english in exceptions.get("firm", ())
        for text in (each for pattern in patterns for each in _expanded(pattern)):
            verb = _VERB.search(text)
            refuses = tuple(exceptions.get("refuses", {}).get(verb[1], ())) if verb else ()
            for person, conjugated in _conjugations(text, dialect):
                for words in _contracted(conjugated, dialect):
                    phrase = found.setdefault((words, english), Phrase(words, tokens, is_firm, refuses=refuses))
                    phrase.persons.update([person] if person else [])
    index: dict[str, list[Phrase]] = {}
    for phrase in found.values():
        index.setdefault("" if phrase.words[0].isupper() else phrase.words[0], []).append(phrase)
    return index


@cache
def skipped(dialect: Dialect) -> list[tuple[str, ...]]:
    """What may stand before a name and means nothing, longest first."""
    patterns = dialect.data.get("grammar", {}).get("skipped", ())
    found = {words for pattern in patterns for text in _expanded(pattern) for words in _contracted(text, dialect)}
    return sorted(found - {()}, key=lambda words: (-len(words), words))


def written(pattern: str, dialect: Dialect, person: str, gender: int = 0) -> list[str]:
    """The words of a pattern's first phrase."""

    def first(group: re.Match[str]) -> str:
        return "" if group[0][0] == "[" else group[1].split("|")[gender if group[0][0] == "{" else 0]

    text = _VERB.sub(lambda verb: _forms(verb[1], dialect)[person], pattern)
    while _GROUP.search(text):
        text = _GROUP.sub(first, text)
    return text.split()


def _expanded(pattern: str) -> list[str]:
    if (group := _GROUP.search(pattern)) is None:
        return [" ".join(pattern.split())]
    choices = ["", *group[1].split("|")] if group[0][0] == "[" else group[1].split("|")
    texts = (pattern[: group.start()] + choice + pattern[group.end() :] for choice in choices)
    return list(dict.fromkeys(each for text in texts for each in _expanded(text)))


def _forms(verb: str, dialect: Dialect) -> Mapping[str, str]:
    return dict(zip(dialect.data["grammar"]["persons"], dialect.data["verbs"][verb].split(", "), strict=True))


def _conjugations(text: str, dialect: Dialect) -> Iterator[tuple[str | None, str]]:
    if (verb := _VERB.search(text)) is None:
        yield None, text
        return
    for person, forms in _forms(verb[1], dialect).items():
        yield from ((person, text.replace(verb[0], form)) for form in _expanded(forms))


@cache
def _folded(word: str) -> str:
    return word if word.isupper() else fold(word)


def _contracted(text: str, dialect: Dialect) -> list[tuple[str, ...]]:
    """Its words, also with `al` for `a el`; and for an `a` at its end or before a name, where `el` is skipped."""
    texts = [f" {text} "]
    for short, long in dialect.data.get("grammar", {}).get("contractions", {}).items():
        if f" {long.split()[0]} " in texts[0]:
            for pattern in (f" {long} ", rf" {long.split()[0]} (?=$|[{''.join(NAME_SLOTS)}] )"):
                texts += [re.sub(pattern, f" {short} ", each) for each in texts]
    return [tuple(map(_folded, each.split())) for each in dict.fromkeys(texts)]
