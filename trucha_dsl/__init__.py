"""Define, check, play and print goose-style race games. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

__all__ = ["Analysis", "Board", "BoardError", "Diagnostic", "Game", "UsageError", "analyze", "load", "validate"]

if TYPE_CHECKING:
    from trucha_dsl.api import Analysis, Board, BoardError, Diagnostic, Game, UsageError, analyze, load, validate
else:
    # Imported on first use, so that the command starts fast and hears an early Ctrl-C.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from trucha_dsl import api

        return getattr(api, name)

    def __dir__():
        return __all__
