"""A program that uses the whole Python API, with every argument. Run it in `boards/`."""

from pathlib import Path

from format1.games import promised

from trucha_dsl import Analysis, Board, BoardError, Diagnostic, Game, UsageError, analyze, load, validate


def raised(kind, call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except kind as error:
        return error
    raise AssertionError(f"{call.__name__} did not raise {kind.__name__}")


def findings(diagnostics):
    assert isinstance(diagnostics, list) and all(isinstance(each, Diagnostic) for each in diagnostics)
    names = ("file", "line", "column", "end_line", "end_column", "severity", "code", "message", "help")
    names += ("options", "players", "script", "command")
    return [{name: getattr(each, name) for name in names} for each in diagnostics]


def figures(analysis):
    assert isinstance(analysis, Analysis) and all(isinstance(square, int) for square in analysis.landings)
    names = ("board", "options", "players", "method", "win", "blocked", "endless", "faulty", "error", "turns")
    names += ("lengths", "landings", "states", "games", "seed", "max_throws")
    return {name: getattr(analysis, name) for name in names}


def boards():
    loaded = [load("oca"), load(Path("child.yaml"), ("exact",)), load(board="terms.yaml", options=[])]
    loaded += [load("small.yaml", "dry"), load("cp1252.yaml"), load("utf16.yaml"), load("bom.yaml")]
    assert all(isinstance(each, Board) for each in loaded)
    raised(AttributeError, setattr, loaded[0], "goal", 5)
    return [[each.name, each.description, each.language, each.start, each.goal] for each in loaded]


def games():
    board = load("actions.yaml")
    game = Game(board=board, players=3, seed=7, positions=[14, 3, 0], max_throws=5)
    seen = [game.undo(), game.throw(words="1 seat3"), game.throw("1"), game.undo(), game.throw(), game.over]
    before = game.summary()
    raised(UsageError, game.throw, "9")
    raised(UsageError, game.throw, "1 1 1 1")
    assert game.summary() == before
    while not game.over:
        game.throw()
    raised(UsageError, game.throw)
    replayed = Game(board, 3, seed=7, positions=(14, 3, 0))
    seen += [replayed.replay(script=game.summary()["script"]), replayed.over, promised(game.summary())]
    assert replayed.summary() == game.summary()
    assert isinstance(Game(board).summary()["seed"], int)
    return [*seen, Game(board, seed=0).summary(), Game(board, seed=0, positions=[1, 2, 3]).summary()]


def errors():
    assert issubclass(UsageError, ValueError)
    raised(UsageError, load, "nowhere.yaml")
    raised(UsageError, load, "oca", ["nothing"])
    raised(UsageError, Game, load("oca"), 13)
    raised(UsageError, validate, "nowhere.yaml")
    faulty = Game(load("broken/fault.yaml"), 1)
    met = [raised(BoardError, load, "broken/keys.yaml"), raised(BoardError, faulty.replay, "2 6")]
    return [faulty.summary()["positions"], *(findings(each.diagnostics) for each in met)]


def checks():
    return [
        findings(validate(Path("broken"))),
        findings(validate("small.yaml", ["dry"])),
        findings(validate(path="broken/example.yaml", options=["zero"], players=3, language="es")),
    ]


def analyses():
    board = load("small.yaml", ["quick"])
    return [
        figures(analyze(board)),
        figures(analyze(board, 1, method="exact", max_states=10_000)),
        figures(analyze(board=board, players=3, method="simulate", games=200, seed=5, max_states=None)),
        figures(analyze(board, method="auto", games=200, max_states=5)),
    ]


PARTS = {part.__name__: part for part in (boards, games, errors, checks, analyses)}
