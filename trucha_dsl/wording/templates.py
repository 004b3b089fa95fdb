"""The starting files that `new` writes, with comments that teach."""

from pathlib import Path

from trucha_dsl.loading.document.traps import quoted
from trucha_dsl.model.board import Board
from trucha_dsl.wording.catalogue import Catalogue, capital, inert
from trucha_dsl.wording.shell import quoted_path

SCHEMA_FILE = "trucha-dsl.schema.json"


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
