"""What holds for every board, tried on generated ones."""

import math
from collections import Counter
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from generated import random_board
from support import cli, load, write

import trucha_dsl
from trucha_dsl import BoardError, Game, UsageError
from trucha_dsl.analysis import games, methods
from trucha_dsl.diagnostics import InvalidBoard, Misuse
from trucha_dsl.drawing.poster import board_svg
from trucha_dsl.engine import events, turns
from trucha_dsl.engine.expressions import Fault
from trucha_dsl.engine.play_state import PlayState
from trucha_dsl.engine.playthrough import Playthrough
from trucha_dsl.engine.seeds import Stream
from trucha_dsl.model import effects
from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.tree import Tree
from trucha_dsl.wording import sheet
from trucha_dsl.wording.catalogue import catalogue, languages
from trucha_dsl.wording.narration import Narrator


def played(board, players, seed):
    game = Game(board, players, seed=seed, max_throws=40)
    with suppress(BoardError):
        while not game.over:
            game.throw()
    return game


def test_the_generator_uses_the_whole_language():
    used = [node for seed in range(40) for node in load(random_board(seed)).nodes]
    assert set(map(type, used)) == set(effects.Node.__subclasses__())
    assert {node.name for node in used if isinstance(node, effects.Term)} == set(effects.TermName.__args__)
    assert {node.who for node in used if isinstance(node, effects.Clause)} == set(effects.Who.__args__)


@pytest.mark.parametrize("seed", range(120))
def test_a_script_replays_to_the_same_summary(seed):
    board, players = load(random_board(seed)), 1 + seed % 5
    summary = played(board, players, seed).summary()
    again = Game(board, players, seed=seed)
    again.replay(summary["script"])
    assert again.summary() == summary
    assert all(board.start <= square <= board.goal for square in summary["positions"])


@pytest.mark.parametrize("seed", range(20))
def test_undo_and_the_seed_give_the_same_throw_again(seed):
    game = played(load(random_board(seed)), 3, seed)
    summary = game.summary()
    if game.undo():
        assert game.summary() != summary
        game.throw()
    assert game.summary() == summary


@pytest.mark.parametrize("seed", range(40))
def test_every_board_can_be_told_in_words_and_drawn(seed):
    board = load(random_board(seed))
    match = Playthrough(board, 3, seed=seed, max_throws=40)
    with suppress(InvalidBoard):
        match.play_out()
    for words in map(catalogue, languages()):
        narrator = Narrator(board, ["A", "B", "C"], words)
        told = [line.text for line in narrator.lines(match.events)]
        assert len(told) == sum(isinstance(each, events.Began) for each in match.events)
        assert not set("{}|#") & set(
            "".join([*told, narrator.ending(match), sheet.as_text(sheet.rule_sheet(board, words))])
        )
    assert ElementTree.fromstring(board_svg(board, catalogue())).tag.endswith("svg")


@pytest.mark.parametrize("seed", range(15))
def test_what_show_prints_plays_the_same_games(seed):
    shown = write(cli(["show", write(random_board(seed))]).out, "shown.yaml")
    games = (played(trucha_dsl.load(path), 3, seed).summary() for path in ("board.yaml", shown))
    assert next(games) == next(games)


def by_the_interpreter(tree, streams, max_throws):
    """The games that the tables play, played directly with the same random numbers."""
    endings, lengths, landings = Counter(), Counter(), Counter()
    for stream in map(Stream, streams.tolist()):
        table = PlayState(
            tree.board, tree.players, lambda chance, stream=stream: tree.distributions.draw(chance, stream)
        )
        ending, begun, throws = tree.players + nodes.ENDLESS, 1, 0
        try:
            while throws < max_throws:
                step = turns.step(table)
                if step.winner is not None or step.blocked:
                    ending = tree.players + nodes.BLOCKED if step.blocked else table.seats[step.winner] - 1
                    lengths[begun] += 1
                    break
                begun, throws = begun + bool(step.passes), throws + step.threw
                table.pass_on(step.passes)
        except Fault:
            ending = tree.players + nodes.FAULT
        endings[ending] += 1
        landings.update(each.square for each in table.events if isinstance(each, events.Landed))
    return endings, lengths, landings


@pytest.mark.parametrize("seed", range(40))
def test_the_tables_agree_with_direct_play(seed):
    # Every third tree is too small, so that games fall back to the interpreter.
    tree = Tree(load(random_board(seed)), 1 + seed % 4, 30 if seed % 3 == 0 else 10_000)
    streams = games.streams_for(seed, range(60))
    tally = games.play(tree, streams, 25)
    assert (tally.endings, tally.lengths, tally.landings) == by_the_interpreter(tree, streams, 25)


@pytest.mark.parametrize("seed", range(25))
def test_exact_agrees_with_sampled(seed):
    board, count = load(random_board(seed)), 1500
    try:
        exact = methods.analyze(board, 2, "exact", max_states=15_000)
    except Misuse:
        exact = methods.analyze(board, 1, "exact")
    sampled = methods.analyze(board, exact.players, "simulate", games=count, seed=seed, max_throws=600)
    chances = [(*each.win, each.blocked, each.endless, each.faulty) for each in (exact, sampled)]
    assert sum(chances[0]) == pytest.approx(1) and exact.error < 1e-9
    for true, seen in zip(*chances, strict=True):
        assert abs(true - seen) <= 4.5 * math.sqrt(abs(true * (1 - true)) / count) + 2 / count
    if sum(exact.win) + exact.blocked > 0.5:
        assert sampled.turns["mean"] == pytest.approx(exact.turns["mean"], rel=0.15)


@pytest.mark.parametrize("seed", range(40, 52))
def test_the_script_of_a_finding_shows_it(seed):
    path = write(random_board(seed))
    findings = trucha_dsl.validate(path, players=1)
    for each in (each for each in findings if each.script is not None):
        game = Game(trucha_dsl.load(path), each.players)
        if each.code in ("can-block", "never-ends"):
            game.replay(each.script)
            assert game.summary()["status"] == ("blocked" if each.code == "can-block" else "unfinished")
        else:
            with pytest.raises((BoardError, UsageError)) as raised:
                game.replay(each.script)
            assert raised.value.diagnostics[0].line == each.line
    if not any(each.severity == "error" or each.code in ("search-incomplete", "long-chain") for each in findings):
        assert trucha_dsl.analyze(trucha_dsl.load(path), 1).faulty == 0
