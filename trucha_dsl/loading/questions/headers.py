"""What a column holds, by its English or Spanish header."""

import re
from collections.abc import Sequence
from typing import Literal

from trucha_dsl.model.names import fold

Role = Literal[
    "question", "context", "answer", "option", "options", "wrong", "topic", "image", "explanation", "kind", "unused"
]

_OPTION = "(opcion|respuesta|resp|alternativa|option|answer|choice)"
_PLACE = r"([a-j]|\d+)"
_RIGHT = "(correctas?|correcto|buena|verdadera|valida|correct|right)"
_WRONG = "(incorrectas?|falsas?|erroneas?|malas?|incorrect|wrong|false)"
_HEADERS: dict[Role, str] = {
    "question": "preguntas?|enunciados?|cuestion|(texto|enunciado|titulo) (de )?(la )?pregunta|termino|anverso"
    "|questions?|question (text|title)|prompt|term|front",
    "context": "texto|contexto|texto contexto|lectura|text|context|passage",
    "answer": f"respuestas?|solucion(es)?|clave|definicion|reverso|answers?|solution|key|answer key|definition|back"
    f"|(({_OPTION}|letra|numero|n)(e?s)? (de )?(la )?(respuesta )?)?{_RIGHT}( {_OPTION}s?| letter| number)?",
    "option": f"{_OPTION} (n |no )?{_PLACE}|[a-j]|[ar] \\d|op {_PLACE}",
    "options": "opciones|alternativas|options|choices",
    "wrong": f"(({_OPTION}s? )?{_WRONG}( {_OPTION}s?)?|distractor(e?s)?)( {_PLACE})?",
    "topic": "temas?|categorias?|nivel|dificultad|materia|asignatura|unidad|bloque"
    "|topic|category|level|difficulty|subject|unit",
    "image": "((url|enlace|archivo) (de )?(la )?)?(imagen(es)?|foto|dibujo|ilustracion)"
    "|(image|picture|photo)( link| url| file)?",
    "explanation": "explicacion( de la respuesta)?|retroalimentacion|justificacion|comentarios?"
    "|(answer )?explanation|feedback",
    "kind": "tipo( de pregunta)?|(question )?type",
    "unused": "|id|(n|no|num|numero)( (de )?pregunta)?|(question )?(number|no)|(limite de )?tiempo.*|time.*"
    "|puntos|puntuacion|points|fuente|source",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _HEADERS.items()}
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|\s[-–—]\s.*", re.DOTALL)


def role_of(header: str) -> Role | None:
    whole = fold(header[:200]).replace("#", " no ").replace("º", "o")
    words = " ".join(re.findall(r"[^\W\d_]+|\d+", _ASIDE.sub(" ", whole)))
    role = next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(words)), None)
    if role == "option" and re.search(rf"\({_RIGHT}\)", whole):
        return "answer"
    return role


def is_header(cells: Sequence[str]) -> bool:
    roles = {role_of(cell) for cell in cells if cell}
    return bool(roles & {"question", "context"} and roles & {"answer", "option", "options"})


def place_of(header: str) -> int | None:
    """Which option a header names, from 0: `Opción C` and `Answer 3` are 2."""
    places = re.findall(r"\d+|\b[a-j]\b", _ASIDE.sub(" ", fold(header[:200])))
    if not places:
        return None
    return int(places[-1]) - 1 if places[-1].isdecimal() else ord(places[-1]) - ord("a")
