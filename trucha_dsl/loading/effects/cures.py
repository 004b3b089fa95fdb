"""From a sentence that does not parse to the words that its writer needs."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain

from trucha_dsl.diagnostics import Text, one_of
from trucha_dsl.loading.document.traps import QUOTED
from trucha_dsl.loading.effects.parsing import ParseFailure, Start, is_usable_name, parse, reserved, spellings
from trucha_dsl.model.names import closest, fold

_LONGEST = 400  # a longer sentence would not be readable as a help line
_NUMBERS = {"un": 1, "una": 1, "one": 1, "dos": 2, "two": 2, "tres": 3, "three": 3, "cuatro": 4, "four": 4}
_NUMBERS |= {"cinco": 5, "five": 5, "seis": 6, "six": 6}
_PLACES = {"salida": "start", "inicio": "start", "principio": "start", "meta": "goal", "final": "goal"}

# Applied in order to the parts outside quotes. A cure is offered only if the result parses.
_REWRITES = [
    (r"[.!]+\s*$|¡", ""),
    (r"\.\s+", "; "),
    (r"#(?=\d)", ""),
    (r"^\+ ?(?=\d)|\bganas? (?=\d+ casillas?)", "advance "),
    (r"^- ?(?=\d)|\b(vuelve|pierde)[sn]? (?=\d+ casillas?)", "back "),
    (r"\b(avanza|retrocede|pierde|gana|vuelve|espera)n\b", r"\1"),
    (r"\bsaltas?(?= \d+ turno)", "pierde"),
    (r"^ask ?\(\w+\)$", r"if \g<0> then advance 2"),
    (r"\bsi (aciertas?|respondes bien)\b", "if ask(preguntas)"),
    (r"\btodos\b", "everyone"),
    (r"\b(vuelves? a (tirar|lanzar)|volver a tirar|repite( la)? tirada)\b", "roll again"),
    (r"\b(tira[rs]?|lanza) (otra vez|de nuevo)\b", "roll again"),
    (r"\b((throw|play|go) again|re-?roll|roll_again|(take an? )?(extra|another) turn)\b", "roll again"),
    (r"\b(skip|miss|lose|wait|pierdes?|perder)( a| the| your| el)?( next)? turno?\b", "skip 1 turn"),
    (r"\b(wait|miss|pierdes?|perder|esperar?) (\d+) turno?s?\b(?! or)( sin (jugar|tirar))?", r"skip \2 turns"),
    (r"\b(\d+) turnos? sin (jugar|tirar)", r"skip \1 turns"),
    (r"\bwait (\d+)$", r"skip \1 turns"),
    (r"\b1 turns\b", "1 turn"),
    (r"\bwait$|\besperar? (a|hasta) que (caiga otro|otro caiga)( jugador)?", "wait until another lands"),
    (r"\besperar? (a|hasta) que (pase otro|otro pase)( jugador)?", "wait until another passes"),
    (r"\buntil (another player|someone( else)?|somebody)\b", "until another"),
    (r"\b(you )?(wins?|ganas?|ganar)( the game| la partida)?(?=\s*($|[;}]|else\b))", "goto goal"),
    (r"\b(go |move )?back to( the)?\b|\b(return|jump|move|climb|slide) to( the)?\b|\bgo_to\b", "goto"),
    (r"\b(ve|ir|vete|vas?|saltar?|vuelves?|volver|retroceder?|sube|baja) (a|al|hasta)( la| el)?\b", "goto"),
    (r"\bavanza[rs]? (a|al|hasta)( la| el)?\b", "advance to"),
    (r"\b(goto|to) (the )?(square|casilla)\b", r"\1"),
    (r"\bgoto (salida|inicio|principio|beginning)\b|\b(restart|start (again|over))\b", "goto start"),
    (r"\b(avanza[rs]?|adelanta|(move |go )?(forward|ahead))\b|\bmove(?= \d)", "advance"),
    (r"\b(retroced(e[rs]?)|move back(wards?)?)\b", "back"),
    (r"\b(casillas?|spaces?|steps?)\b", "squares"),
    (r"\b(ganas?|recibe|get|add|collect)\b(?= \d)", "gain"),
    (r"\b(pierdes?|paga|pay)\b(?= \d)", "lose"),
    (r"\b(roba|saca)( 1 carta de)?\b", "draw"),
    (r"\b(di|dice|decir)\s*$", "say "),
    (r"\b(si no|sino|otherwise)\b", "else"),
    (r"\bsi\b", "if"),
    (r"\bentonces\b", "then"),
    (r"\btirada\b", "roll"),
    (r"\bdobles\b", "doubles"),
    (r"\b(siguiente|pr[oó]xim[oa])\b", "next"),
    (r"\blos dem[aá]s\b", "others"),
    (r"\by\b|&&?", "and"),
    (r"\bo\b|\|\|", "or"),
    (r"=>|≥", ">="),
    (r"=<|≤", "<="),
    (r"<>|≠|\bis not\b", "!="),
    (r"\b(set \w+) ?= ?", r"\1 to "),
    (r"(?<![=!<>])=(?!=)|===|\b(is|es)\b", "=="),
    (r"\bat ?\( ?(\d+) ?\)", r"here == \1"),
    (r"[;,:]\s*(?=(else|then|and|or)\b)", " "),
    (r"\band then\b", "and"),
    (r"^(if (?:(?!\bthen\b).)*?)[,:](?![^(]*\))(?!.*\bthen\b)", r"\1 then"),
    (r"^(if .*\bthen\b.*?),(?![^(\[]*[)\]])", r"\1 and"),
    (r",(?![^(\[]*[)\]])", ";"),
]  # fmt: skip


def cure(sentence: str, start: Start) -> str | None:
    """What to write instead, if a likely rewriting parses."""
    if len(sentence) > _LONGEST:
        return None
    text = " ".join(unicodedata.normalize("NFC", sentence).replace("\n", "; ").split())
    if QUOTED.fullmatch(text):
        text = text[1:-1]
    if start == "value":
        text = re.sub(r"(?i)^(\d+)( dados?| dice| die)?$", r"\1d6", text)
    rewritten = _rewritten(text)
    for candidate in chain((text, rewritten), _small_edits(text, start), _small_edits(rewritten, start)):
        if candidate != sentence and parse(candidate, start) and _first_failure(candidate, start) is None:
            return candidate
    return None


def _rewritten(text: str) -> str:
    parts = QUOTED.split(text)
    for index in range(0, len(parts), 2):
        part = re.sub(r"\w+", lambda word: str(_NUMBERS.get(word[0].lower(), word[0])), parts[index])
        for pattern, replacement in _REWRITES:
            part = re.sub(pattern, replacement, part, flags=re.IGNORECASE)
        parts[index] = part
    return "".join(parts).strip()


def _first_failure(text: str, start: Start) -> ParseFailure | None:
    return next((each.result for each in parse(text, start) if isinstance(each.result, ParseFailure)), None)


def _small_edits(text: str, start: Start) -> Iterator[str]:
    """A misspelt word mended, or a forgotten one put in."""
    failure = _first_failure(text, start)
    if failure is None or failure.token is None:
        return
    before, after = text[: failure.token.start_pos], text[failure.token.end_pos :]
    words = [word for word, kind in reserved().items() if kind in failure.accepts]
    if failure.token.type == "NAME" and (word := closest(failure.token, words)):
        yield before + word + after
    if "TEXT" in failure.accepts and "NAME" not in failure.accepts and '"' not in failure.token + after:
        yield f'{before}"{failure.token}{after}"'
    if failure.token.type in reserved().values():
        yield from (f"{before}{word} {failure.token}{after}" for word in ("then", "and") if word in words)


def for_name(name: str) -> str | None:
    """For an unknown name that is a number or a place in plain words."""
    meant = _NUMBERS.get(fold(name)) or _PLACES.get(fold(name))
    return str(meant) if meant else None


def decimal_at(text: str, offset: int) -> re.Match[str] | None:
    """The number with decimals, such as 70,5, that this place of the text is in."""
    numbers = re.finditer(r"(?<![0-9])([0-9]+)[.,'][0-9]+", text)
    return next((each for each in numbers if each.start() < offset < each.end()), None)


def joined_name(sentence: str, declared: Iterable[str]) -> tuple[int, int, str] | None:
    """Where a declared name is written with spaces or hyphens, and the name to use instead."""
    if len(sentence) > _LONGEST:
        return None
    names = {re.sub(r"[\s-]+", "_", name): name for name in declared}
    words = list(re.finditer(r"[\w\u0300-\u036f]+", sentence))
    for first, word in enumerate(words):
        for last in reversed(words[first + 1 : first + 6]):
            joined = re.sub(r"[\s-]+", "_", sentence[word.start() : last.end()])
            if fold(joined) in names and is_usable_name(joined):
                return word.start(), last.end(), joined
    return None


def expected(accepts: frozenset[str]) -> Text:
    """What could have come next, in a writer's terms."""
    kinds = {"GOTO": "action", "NOT": "condition", "NUMBER": "number", "NAME": "name", "TEXT": "text"}
    kind = next((kinds[name] for name in kinds if name in accepts), None)
    if kind:
        return Text(f"expected.{kind}")
    signs = ("PLUS", "STAR", "SLASH", "MOD", "SQUARE", "TURN")
    words = sorted(word for name, word in spellings().items() if name in accepts and name not in signs)
    ending = [Text("expected.end")] if accepts & {"$END", "_END"} else []
    return one_of([*(Text("quote", text=word) for word in words), *ending])
