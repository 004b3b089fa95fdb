"""Answering one move of a game. The server keeps nothing that it cannot make again from the request."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from trucha_dsl.diagnostics import Misuse, Refusal
from trucha_dsl.engine import events
from trucha_dsl.engine.chance import Pick
from trucha_dsl.engine.match import Match, Need
from trucha_dsl.engine.script import typed_dice
from trucha_dsl.model.board import Board
from trucha_dsl.model.effects import Ask, Dice
from trucha_dsl.web.asking import MOST_WORDS, Move, Refused
from trucha_dsl.wording.catalogue import Catalogue
from trucha_dsl.wording.findings import as_text, diagnostic, misuse_text
from trucha_dsl.wording.narration import Narrator, player_names
from trucha_dsl.wording.phrases import Phrases

_MOST_GAMES = 200
_MOST_EVENTS = 400


class Misfit(Exception):
    """The game cannot be played on this board past `script`."""

    def __init__(self, message: str, script: Sequence[str]) -> None:
        super().__init__(message)
        self.script = " ".join(script)


class _Pause(Exception):
    """The table must be asked. Holds the game as it stands in the middle of the throw."""

    def __init__(self, need: Need, match: Match) -> None:
        self.need, self.standing, self.events = need, match.standing(), match.events.copy()


class Games:
    """Games lately played, kept only so that a throw need not replay its script."""

    def __init__(self) -> None:
        self._matches: dict[object, Match] = {}
        self._lock = Lock()

    def take(self, board: Board, move: Move) -> Match | None:
        with self._lock:
            return self._matches.pop((board, len(move.names), move.seed, move.script), None)

    def keep(self, match: Match) -> None:
        with self._lock:
            self._matches[match.board, match.players, match.seed, " ".join(match.words)] = match
            if len(self._matches) > _MOST_GAMES:
                del self._matches[next(iter(self._matches))]


def answer(games: Games, match: Match | None, board: Board, move: Move, words: Catalogue) -> dict[str, Any]:
    """`match` is the game after `move.script`, if that is at hand."""
    names = player_names(
        [name.strip() or words("tell.player", seat=at) for at, name in enumerate(move.names, 1)], words
    )
    narrator, pause = Narrator(board, names, words), None
    match = match or Match(board, len(names), seed=move.seed, max_throws=MOST_WORDS // 2)
    try:
        try:
            _play(match, move)
        except _Pause as paused:
            pause = paused
        if move.action == "undo" and pause:
            pause = None  # pausing has already taken back the unfinished throw
        elif move.action == "undo":
            _undo(match, move.computer)
    except Misuse as misuse:
        raise Misfit(misuse_text(misuse, words), match.words) from None
    except Refusal as refusal:
        raise Misfit(as_text(diagnostic(refusal.findings[0], words), words), match.words) from None
    match.miss_turns()
    happened = pause.events if pause else match.events
    reply = (pause.standing if pause else match.standing()) | _news(happened, move.since, narrator)
    reply["players"] = names
    reply["need"] = pause and _question(pause.need, narrator)
    reply["ending"] = None if match.can_throw else narrator.ending(match)
    games.keep(match)
    return reply


def _play(match: Match, move: Move) -> None:
    typed = [move.word] if move.word and move.action == "throw" else []
    script = move.script.split()

    def supply(need: Need) -> str | None:
        is_dice = isinstance(need.chance, Dice)
        if typed and need.accepts(word := typed_dice(typed.pop())):
            return word
        if is_dice and move.word and len(match.words) == len(script):
            raise Refused(422, "word", word=move.word[:40], could=need.could)
        is_for_table = isinstance(need.chance, Ask | Pick) or (is_dice and move.real_dice)
        if is_for_table and need.seats[0] not in move.computer:
            raise _Pause(need, match)
        return None

    match.replay(" ".join(script[len(match.words) :]), then=supply)
    # A script that ended in the middle of a throw has had its throw now.
    if move.action == "throw" and len(match.words) == len(script):
        if not match.can_throw:
            raise Refused(409, "over")
        match.throw(supply)


def _undo(match: Match, computer: list[int]) -> None:
    """Back to before a person's last throw: the computer would only make its own again."""
    throwers = [each.seat for each in match.events if isinstance(each, events.Threw) and not each.side]
    by_people = [throw for throw, seat in enumerate(throwers) if seat not in computer]
    match.undo(len(throwers) - by_people[-1] if by_people else 1)


def _news(happened: list[events.Event], since: int, narrator: Narrator) -> dict[str, Any]:
    """The events that the page lacks, and a line for each step that they touch."""
    since = max(since, len(happened) - _MOST_EVENTS)
    return {
        "event_count": len(happened),
        "events": [each.record() for each in happened[since:]],
        "lines": [line._asdict() for line in narrator.lines(happened, since)],
    }


def _question(need: Need, narrator: Narrator) -> dict[str, Any]:
    words, chance, name = narrator.words, need.chance, narrator.names[need.seats[0] - 1]
    if isinstance(chance, Dice):
        dice = Phrases(narrator.board, words).dice(chance)
        return {"heading": name, "text": words("page.throw-real", dice=dice), "choices": []}
    if isinstance(chance, Pick):
        seats = sorted(need.seats[each] for each in chance.seats)
        choices = [{"word": f"seat{seat}", "label": narrator.names[seat - 1], "seat": seat} for seat in seats]
        return {"heading": name, "text": words("page.pick"), "choices": choices}
    assert isinstance(chance, Ask)
    labels = ("page.right", "page.wrong") if need.question else ("page.yes", "page.no")
    return {
        "heading": words("page.question-for", name=name) if need.question else name,
        "text": need.question.text if need.question else chance.text,
        "answer": need.question and need.question.answer,
        "choices": [{"word": word, "label": words(label)} for word, label in zip(("yes", "no"), labels, strict=True)],
    }
