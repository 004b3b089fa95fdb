"""Where the bundled boards and the grammar are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds both folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "grammar").is_dir() else _PACKAGE.parent

BOARDS = _ROOT / "boards"
GRAMMAR = _ROOT / "grammar" / "effects.lark"
SCHEMA = _ROOT / "grammar" / "board.schema.json"


def bundled_boards() -> dict[str, Path]:
    return {path.stem: path for path in sorted(BOARDS.glob("*.yaml"))}
