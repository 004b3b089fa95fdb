"""The text of an effect to Lark trees, one sentence at a time, so that each mistake is found."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lark import PostLex

from trucha_dsl import resources
from trucha_dsl.model import limits
from trucha_dsl.model.names import fold

Start = Literal["sentence", "value"]
# Words added since format 1. A board may have them as names, so each is a keyword only where a name cannot stand.
LATER_WORDS = ("end", "choose", "pay", "take", "from", "wants")
_JOINS = ("THEN", "ELSE", "AND", "OR")
_BRACKETS = {"LBRACE": 1, "LPAR": 1, "RBRACE": -1, "RPAR": -1}
_NESTS = ("conditional", "either", "not", "minus")
_DICE = re.compile(r"d[0-9]+")


class ParseFailure(NamedTuple):
    """Where a sentence stops making sense. `token` is None at its end."""

    token: Token | None
    accepts: frozenset[str]
    too_deep: bool = False


class Parsed(NamedTuple):
    start: int
    end: int
    result: Tree[Token] | ParseFailure


class _KeepStrays(PostLex):
    always_accept = ("STRAY",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        return stream


def build_parser(strict: bool = False) -> Lark:
    return Lark(
        resources.GRAMMAR.read_text(encoding="utf-8"),
        start=["sentence", "value"],
        parser="lalr",
        lexer="basic",
        postlex=_KeepStrays(),
        propagate_positions=True,
        strict=strict,
    )


_parser = cache(build_parser)


@cache
def spellings() -> dict[str, str]:
    """How each fixed word and sign is written, by its token type."""
    return {each.name: each.pattern.value for each in _parser().terminals if each.pattern.type == "str"}


@cache
def reserved() -> dict[str, str]:
    """The token type of each reserved word."""
    return {word: name for name, word in spellings().items() if word.isidentifier() and word not in LATER_WORDS}


def is_usable_name(name: str) -> bool:
    return name.isidentifier() and fold(name) not in reserved() and not _DICE.fullmatch(fold(name))


@lru_cache(maxsize=4096)
def parse(text: str, start: Start) -> list[Parsed]:
    tokens = _tokens(text, start)
    pieces = _sentences(tokens) if start == "sentence" else [tokens] if tokens else []
    return [Parsed(piece[0].start_pos or 0, piece[-1].end_pos or 0, _parse(piece, start)) for piece in pieces]


def _tokens(text: str, start: Start) -> list[Token]:
    tokens: list[Token] = []
    parentheses = 0
    for token in _parser().parse_interactive(text, start).lexer_thread.lex(None):
        if token.type == "NAME" or token in LATER_WORDS:
            token.type = reserved().get(fold(token), "NAME" if token.isidentifier() else "STRAY")
        parentheses += {"LPAR": 1, "DICE_OPEN": 1, "RPAR": -1, "RSQB": -1}.get(token.type, 0)
        if token == "\n" and (start == "value" or parentheses > 0 or (tokens and tokens[-1].type in _JOINS)):
            continue
        while token.type in _JOINS and tokens and tokens[-1] == "\n":
            tokens.pop()
        tokens.append(token)
    return tokens


def _sentences(tokens: list[Token]) -> list[list[Token]]:
    pieces: list[list[Token]] = [[]]
    braces = 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        braces += {"LBRACE": 1, "RBRACE": -1}.get(token.type, 0)
        # `…; else …` is one mistake, so it stays in one piece.
        if token.type == "_END" and braces <= 0 and not (following and following.type in _JOINS):
            pieces.append([])
            braces = 0
        else:
            pieces[-1].append(token)
    return [piece for piece in pieces if piece]


def _parse(tokens: list[Token], start: Start) -> Tree[Token] | ParseFailure:
    parser = _parser().parse_interactive("", start)
    depth = 0
    token: Token | None
    try:
        for token, following in zip(tokens, [*tokens[1:], None], strict=True):
            depth += _BRACKETS.get(token.type, 0)
            if depth > limits.EFFECT_DEPTH:
                return ParseFailure(token, frozenset(), too_deep=True)
            if token.type == "NAME" and fold(token) in LATER_WORDS:
                keyword, choices = fold(token).upper(), parser.choices()
                if keyword in choices and ("NAME" not in choices or following == "("):
                    token.type = keyword
            parser.feed_token(token)
        token = None
        tree: Tree[Token] = parser.feed_eof(tokens[-1])
    except UnexpectedToken:
        return ParseFailure(
            token, _accepted(tokens[: next((i for i, t in enumerate(tokens) if t is token), None)], start)
        )
    return ParseFailure(tokens[0], frozenset(), too_deep=True) if _nesting(tree) > limits.EFFECT_DEPTH else tree


def _accepted(tokens: list[Token], start: Start) -> frozenset[str]:
    """What may follow. The parser that failed has reduced too far to say, so this starts afresh."""
    parser = _parser().parse_interactive("", start)
    for token in tokens:
        parser.feed_token(token)
    # Lark tries each token on a deep copy of the trees so far, which is slow and may be too deep.
    values = parser.parser_state.value_stack
    values[:] = [None] * len(values)
    return frozenset(parser.accepts())


def _nesting(tree: Tree[Token]) -> int:
    deepest, todo = 0, [(tree, 0)]
    while todo:
        node, depth = todo.pop()
        depth += node.data in _NESTS
        deepest = max(deepest, depth)
        todo += [(child, depth) for child in node.children if isinstance(child, Tree)]
    return deepest
