"""How long the everyday commands take, as whole processes."""

import tempfile
from pathlib import Path

from measure import BOARDS, IMPORTS, both, report, side_by_side, trucha

with tempfile.TemporaryDirectory() as folder:
    board = BOARDS / "trucha_2dados.yaml"
    no_options = ("oca", "jeu_de_l_oie", "gioco_dell_oca", "royal_goose", "ganzenbord")
    imports, play, svg, *checks = side_by_side(
        IMPORTS,
        trucha("play", board, "--auto", "--seed", 1),
        trucha("render", board, "-o", Path(folder, "board.svg")),
        *(trucha("validate", BOARDS / f"{name}.yaml") for name in no_options),
        times=9,
    )
report("play --auto / imports", play.seconds / imports.seconds, at_most=4, detail=both(play, imports))
report("SVG / play --auto", svg.seconds / play.seconds, at_most=2, detail=both(svg, play))
for name, check in zip(no_options, checks, strict=True):
    report(f"validate {name} / imports", check.seconds / imports.seconds, at_most=8, detail=both(check, imports))
