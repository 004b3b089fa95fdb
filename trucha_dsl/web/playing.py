"""Answering one move of a game. The server keeps nothing that it cannot make again from the request."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from trucha_dsl.diagnostics import InvalidBoard, Misuse
from trucha_dsl.engine import events
from trucha_dsl.engine.chance import Pick
from trucha_dsl.engine.playthrough import Need, Playthrough
from trucha_dsl.engine.script import typed_dice
from trucha_dsl.model.board import Board
from trucha_dsl.model.effects import Ask, Dice
from trucha_dsl.web.asking import MOST_WORDS, BadRequest, Move
from trucha_dsl.wording.catalogue import Catalogue
from trucha_dsl.wording.findings import as_text, diagnostic, misuse_text
from trucha_dsl.wording.narration import Narrator, player_names
from trucha_dsl.wording.phrases import Phrases

_MOST_GAMES = 200
_MOST_EVENTS = 400


class ReplayError(Exception):
    """The game cannot be played on this board past `script`."""

    def __init__(self, message: str, script: Sequence[str]) -> None:
        super().__init__(message)
        self.script = " ".join(script)


class _Pause(Exception):
    """The table must be asked. Holds the game as it stands in the middle of the throw."""

    def __init__(self, need: Need, game: Playthrough) -> None:
        self.need, self.standing, self.events = need, game.standing(), game.events.copy()


class Games:
    """Games lately played, kept only so that a throw need not replay its script."""

    def __init__(self) -> None:
        self._games: dict[object, Playthrough] = {}
        self._lock = Lock()

    def take(self, board: Board, move: Move) -> Playthrough | None:
        with self._lock:
            return self._games.pop((board, len(move.names), move.seed, move.script), None)

    def keep(self, game: Playthrough) -> None:
        with self._lock:
            self._games[game.board, game.players, game.seed, " ".join(game.words)] = game
            if len(self._games) > _MOST_GAMES:
                del self._games[next(iter(self._games))]


def answer(games: Games, game: Playthrough | None, board: Board, move: Move, words: Catalogue) -> dict[str, Any]:
    """`game` is the game after `move.script`, if that is at hand."""
    names = player_names(
        [name.strip() or words("tell.player", seat=at) for at, name in enumerate(move.names, 1)], words
    )
    narrator, pause = Narrator(board, names, words), None
    game = game or Playthrough(board, len(names), seed=move.seed, max_throws=MOST_WORDS // 2)
    try:
        try:
            _play(game, move)
        except _Pause as paused:
            pause = paused
        if move.action == "undo" and pause:
            pause = None  # pausing has already taken back the unfinished throw
        elif move.action == "undo":
            _undo(game, move.computer)
    except Misuse as misuse:
        raise ReplayError(misuse_text(misuse, words), game.words) from None
    except InvalidBoard as invalid:
        raise ReplayError(as_text(diagnostic(invalid.findings[0], words), words), game.words) from None
    game.miss_turns()
    happened = pause.events if pause else game.events
    reply = (pause.standing if pause else game.standing()) | _news(happened, move.since, narrator)
    reply["players"] = names
    reply["need"] = pause and _question(pause.need, narrator)
    reply["ending"] = None if game.can_throw else narrator.ending(game)
    games.keep(game)
    return reply


def _play(game: Playthrough, move: Move) -> None:
    typed = [move.word] if move.word and move.action == "throw" else []
    script = move.script.split()

    def supply(need: Need) -> str | None:
        is_dice = isinstance(need.chance, Dice)
        if typed and need.accepts(word := typed_dice(typed.pop())):
            return word
        if is_dice and move.word and len(game.words) == len(script):
            raise BadRequest(422, "word", word=move.word[:40], could=need.could)
        is_for_table = isinstance(need.chance, Ask | Pick) or (is_dice and move.real_dice)
        if is_for_table and need.seats[0] not in move.computer:
            raise _Pause(need, game)
        return None

    game.replay(" ".join(script[len(game.words) :]), then=supply)
    # A script that ended in the middle of a throw has had its throw now.
    if move.action == "throw" and len(game.words) == len(script):
        if not game.can_throw:
            raise BadRequest(409, "over")
        game.throw(supply)


def _undo(game: Playthrough, computer: list[int]) -> None:
    """Back to before a person's last throw: the computer would only make its own again."""
    throwers = [each.seat for each in game.events if isinstance(each, events.Threw) and not each.side]
    by_people = [throw for throw, seat in enumerate(throwers) if seat not in computer]
    game.undo(len(throwers) - by_people[-1] if by_people else 1)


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
