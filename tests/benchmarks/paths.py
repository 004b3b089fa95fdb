"""Which path each bundled board and option takes, for two players."""

import trucha_dsl
from trucha_dsl import resources
from trucha_dsl.tracing.pieces import Entangled
from trucha_dsl.tracing.pieces.table import PieceTable

for name in resources.bundled_boards():
    for options in ([], *([option.name] for option in trucha_dsl.load(name).options)):
        try:
            path = f"piece table, {len(PieceTable(trucha_dsl.load(name, options), 2, 100_000).pieces)} pieces"
        except Entangled as reason:
            path = f"tree: {reason}"
        print(name, *options, "→", path)
