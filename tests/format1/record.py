"""Writes `recorded/` from the release. See README.md."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from format1 import address, games, program

import trucha_dsl

COMMIT = "c45898f"
RELEASE = Path(trucha_dsl.__file__).parents[1]
COMBINED = [
    ("trucha_2dados", ["sin_bloqueo", "trucha_opcional", "dados_tirada"]),
    ("actions.yaml", ["quick", "rich"]),
]
COMMANDS = [
    "play trucha_1dado --script 2 --seed 7",
    "play trucha_2dados --script '3+6 4+5 2+3 1+2' --seed 0",
    "play trucha_2dados --with sin_bloqueo,dados_cifras --players Ana,Luis,Eva --positions 50,31,60 --seed 3 --auto"
    " --max-throws 8",
    "play oca --positions 60,31 --script 3 --seed 18446744073709551615 --lang en",
    "play rio_limpio --players 1 --seed 2 --auto",
    "play actions.yaml --players 3 --positions 5,14,19 --script '2 card2 card1 1 1 seat1 1 no yes' --seed 1",
    "play actions.yaml --with exact --with rich --positions 39,24,9 --script '6 1' --seed 1",
    "play actions.yaml --positions 39,10 --script '3 1 3 2 1' --seed 1",
    "play terms.yaml --positions 29 --script '5+-1 1 6+6 2' --seed 1",
    "play later_words.yaml --script '2 6 yes 1 1' --seed 1",
    "play cp1252.yaml --script 3 --seed 1",
    "play oca --script 7",
    "play oca --with nothing",
    "play broken/keys.yaml",
    "play broken/fault.yaml --players 1 --script '2 6'",
    "validate cp1252.yaml utf16.yaml --strict",
    "validate small.yaml",
    "validate small.yaml --with dry --players 1 --lang es",
    "validate broken",
    "validate broken/trap.yaml --strict --players 2",
    "analyze trucha_2dados",
    "analyze chutes_and_ladders trucha_1dado --players 1 --method exact --max-states 10000",
    "analyze small.yaml --players 2-3 --each-option",
    "analyze small.yaml --with dry --players 2,4 --method simulate --games 200 --seed 4 --jobs 1 --max-throws 500",
    "analyze broken/fault.yaml broken/trap.yaml --players 1",
]
ADDRESS = (
    "player=Ana&player=Jos%C3%A9+Luis&player=&computer=3&lang=en&with=sin_bloqueo%2Ctrucha_opcional&seed=7"
    "&script=2.3_no_4.6_1.2"
)


def promised(value):
    """Output with only the types of what a later release may change."""
    if isinstance(value, list):
        return [promised(each) for each in value]
    if not isinstance(value, dict):
        return value
    if "events" in value:
        return games.promised(value)
    if "severity" in value:
        return games.loosened(value, "message", "help", "script", "command")
    if value.get("method") == "simulate":
        sampled = games.loosened(value, "blocked", "endless", "faulty", "error", "lengths", "landings", "max_throws")
        return sampled | {
            "win": ["<float>"] * value["players"],
            "turns": games.loosened(value["turns"], *value["turns"]),
        }
    if value.get("method") == "exact":
        return games.loosened(value, "states", "error")
    return {key: promised(each) for key, each in value.items()}


def run(command):
    ran = subprocess.run([sys.executable, "-m", "trucha_dsl", *shlex.split(command)], capture_output=True, text=True)
    return {
        "command": command,
        "status": ran.returncode,
        "lines": promised([*map(json.loads, ran.stdout.splitlines())]),
    }


def options_of(path):
    """Its own and its parents'."""
    text = path.read_text(encoding="latin-1")
    own = re.findall(r"(?m)^  (\w+):", text.partition("\noptions:")[2].partition("\nexamples:")[0])
    parent = re.search(r"(?m)^extends: (\w+)", text)
    return [*dict.fromkeys([*(options_of(path.with_stem(parent[1])) if parent else []), *own])]


def seeded_games():
    paths = {path.stem: path for path in sorted(RELEASE.glob("boards/*.yaml"))}
    paths |= {path.name: path for path in sorted(games.BOARDS.glob("*.yaml"))}
    variants = [(name, [], (1, 2, 3, 4, 6, 12) if name.endswith(".yaml") else (1, 2, 4, 12)) for name in paths]
    variants += [(name, [option], (2, 3, 5)) for name, path in paths.items() for option in options_of(path)]
    variants += [(name, options, (2, 4)) for name, options in COMBINED]
    cases, fields = [], {}
    for name, options, counts in variants:
        board = games.load({"board": name, "with": options})
        for players in counts:
            seed = len(cases) if len(cases) % 5 else 2**64 - 1 - len(cases)
            case = {"board": name, "with": options, "players": players, "seed": seed, "max_throws": 200}
            summary = games.play(board, case)
            fields |= {each["type"]: list(each) for each in summary["events"]}
            cases.append(case | {"summary": summary | {"events": games.digest(summary["events"], fields)}})
    return {"event_fields": fields, "games": cases}


def browser_address():
    script = address.fields(f"#{ADDRESS}")["script"][0].replace("_", " ").replace(".", "+")
    game = trucha_dsl.Game(trucha_dsl.load("trucha_2dados", ["sin_bloqueo", "trucha_opcional"]), 3)
    game.replay(script)
    positions = game.summary()["positions"]
    with address.opened("trucha_2dados", ADDRESS) as page:
        address.wait_for_pieces(page, positions)
        return {"board": "trucha_2dados", "fragment": page.url.partition("#")[2], "positions": positions}


def save(name, content):
    """One line for each item of a list, so that a diff can be read."""

    def written(value):
        if isinstance(value, list):
            return "[\n" + ",\n".join(map(compact, value)) + "\n]"
        return compact(value)

    def compact(value):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    entries = (f'"{key}":{written(value)}' for key, value in ({"recorded_from": COMMIT} | content).items())
    (games.HERE / "recorded" / f"{name}.json").write_text("{\n" + ",\n".join(entries) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    if not subprocess.check_output(["git", "-C", RELEASE, "rev-parse", "HEAD"], text=True).startswith(COMMIT):
        sys.exit(f"{RELEASE} is not a checkout of {COMMIT}")
    os.chdir(games.BOARDS)
    save("games", seeded_games())
    save("commands", {"commands": [run(f"{command} --format json") for command in COMMANDS]})
    save("program", {name: promised(json.loads(json.dumps(part()))) for name, part in program.PARTS.items()})
    save("address", browser_address())
