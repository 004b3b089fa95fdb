"""What was seen in the games of one number of players."""

from dataclasses import dataclass, field

from trucha_dsl.diagnostics import Span, Text


@dataclass
class Evidence:
    players: int
    complete: bool = False  # every state was seen
    won: bool = False
    furthest: int = 0
    landed: set[int] = field(default_factory=set)
    applied: set[str] = field(default_factory=set)  # rules
    faults: dict[tuple[Span, str], tuple[Text, str]] = field(default_factory=dict)  # each with its script
    blocked: tuple[float | None, str] | None = None  # the chance if it is known, and a script
    stuck: tuple[list[int], str] | None = None  # the pieces' squares in a state that cannot end, and a script

    def note_fault(self, span: Span, message: Text, script: str) -> None:
        known = self.faults.get((span, message.key))
        if known is None or len(script.split()) < len(known[1].split()):
            self.faults[span, message.key] = (message, script)
