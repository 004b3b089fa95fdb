"""The starting files that `new` writes, with comments that teach."""

from pathlib import Path

from trucha_dsl.loading.document.traps import quoted
from trucha_dsl.model.board import Board
from trucha_dsl.wording.catalogue import Catalogue, capital, inert
from trucha_dsl.wording.shell import quoted_path

SCHEMA_FILE = "trucha-dsl.schema.json"
FEWEST_SQUARES, USUAL_SQUARES, MOST_SQUARES = 10, 40, 200


def _opening(path: Path, words: Catalogue) -> str:
    header = words("template.header", file=quoted_path(path.name)).replace("\n", "\n# ")
    name = capital(inert(path.stem).replace("_", " ").strip()) or "?"
    return f"# yaml-language-server: $schema={SCHEMA_FILE}\n# {header}\n\nname: {quoted(name)}\n"


def fresh_board(path: Path, words: Catalogue) -> str:
    def say(key: str) -> str:
        return words(f"template.{key}")

    star = say("star")
    return f"""{_opening(path, words)}language: {words.language}

goal: 30           # {say("goal")}
dice: 1d6          # {say("dice")}
overshoot: bounce  # {say("overshoot")}

squares:
  # {say("squares")}
  3: goto 11
  17: skip 1 turn
  26: back 5

  # {say("group")}
  {star}:
    at: [5, 10, 15, 20]
    effect: advance to next {star} or stay; roll again
    label: {say("star-label")}
    icon: star
    color: gold

  # {say("more")}
  # 8: wait 2 turns or until another lands
  # 13: swap with leader
  # 22: if roll == 6 then advance 3 else back 1

# {say("rules")}
# rules:
#   {say("six")}:
#     when: after_move
#     if: roll == 6
#     effect: roll again

# {say("examples")}
examples:
  - name: {say("example")}
    positions: [1, 0]
    script: "2"
    expect: {{positions: [11, 0]}}
"""


def question_board(path: Path, questions: str, squares: int, words: Catalogue) -> str:
    """A finished board that asks before every throw. `questions` is their file, as a path from the board's folder."""

    def say(key: str) -> str:
        return words(f"quiz.{key}")

    # About one square in seven is special. They are evenly spread, and each jump ends on a plain square.
    count, jump = max(3, min(12, squares // 7)), 2 if squares < 20 else 3
    special = [place * squares // (count + 1) for place in range(1, count + 1)]
    kinds = [
        ("forward", f"advance {jump}", "star", "gold"),
        ("again", "roll again", "dice", "green"),
        ("backward", f"back {jump - 1}", "chute", "red"),
    ]
    groups = "".join(
        f"""  {say(kind)}:
    at: {special[first :: len(kinds)]}
    effect: {effect}
    label: {say(f"{kind}-label")}
    icon: {icon}
    color: {color}
"""
        for first, (kind, effect, icon, color) in enumerate(kinds)
    )
    return f"""{_opening(path, words)}description: {say("description")}
language: {words.language}

goal: {squares}
dice: 1d6
overshoot: finish  # {say("finish")}
first: roll_off    # {say("roll-off")}

# {say("file")}
decks:
  {say("deck")}: {quoted(questions)}

# {say("chance")}
rules:
  {say("rule")}:
    when: before_throw
    effect: if not ask({say("deck")}, 70%) then end turn

squares:
{groups}"""


def variant_board(path: Path, extends: str, parent: Board, words: Catalogue) -> str:
    def scalar(text: str) -> str:
        return text if text.isidentifier() or text.isdigit() else quoted(text)

    lines = [_opening(path, words), f"# {words('template.extends')}", f"extends: {scalar(extends)}"]
    lines.append(f"# {words('template.see', file=quoted_path(path.name))}")
    if parent.switched_on:
        lines += ["", f"with: [{', '.join(map(scalar, parent.switched_on))}]"]
    elif parent.options:
        lines += ["", f"# {words('template.with')}", f"# with: [{scalar(parent.options[0].name)}]", "#"]
        lines += [inert(f"#   {option.name}: {option.description}") for option in parent.options]
    lines += ["", f"# {words('template.changes')}", "# squares:"]
    acting = [group for group in parent.groups if group.effect]
    taken = {square for group in acting for square in group.squares}
    if free := next((square for square in range(parent.goal // 3 + 1, parent.goal) if square not in taken), None):
        lines.append(f"#   {free}: advance 3  # {words('template.add')}")
    if acting:
        lines.append(f"#   {scalar(acting[len(acting) // 2].name)}: skip 2 turns  # {words('template.change')}")
    if len(acting) > 2:
        lines.append(f"#   {scalar(acting[-1].name)}: null  # {words('template.remove')}")
    return "\n".join(lines) + "\n"
