"""How a language writes what a file stores without words: numbers, dates, true and false."""

import re
from typing import NamedTuple


class Conventions(NamedTuple):
    true: str
    false: str
    decimal: str = ","
    thousands: str = "."
    date: str = "dd/mm/yyyy"
    months: str = ""  # where their names are not known, they are shown as numbers
    weekdays: str = ""


_ENGLISH = Conventions(
    "True",
    "False",
    decimal=".",
    thousands=",",
    months="January February March April May June July August September October November December",
    weekdays="Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
)
_SPANISH = Conventions(
    "Verdadero",
    "Falso",
    months="enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    weekdays="lunes martes miércoles jueves viernes sábado domingo",
)
_BY_LANGUAGE = {
    "en": _ENGLISH,
    "en-us": _ENGLISH._replace(date="m/d/yyyy"),
    "es": _SPANISH,
    "es-mx": _SPANISH._replace(decimal=".", thousands=","),
    "ca": Conventions("Vertader", "Fals"),
    "de": Conventions("Wahr", "Falsch", date="dd.mm.yyyy"),
    "eu": Conventions("Egia", "Gezurra", date="yyyy/mm/dd"),
    "fr": Conventions("Vrai", "Faux", thousands=" "),
    "gl": Conventions("Verdadeiro", "Falso"),
    "it": Conventions("Vero", "Falso"),
    "nl": Conventions("Waar", "Onwaar", date="d-m-yyyy"),
    "pt": Conventions("Verdadeiro", "Falso"),
}


def conventions(language: str) -> Conventions:
    parts = re.split("[-_]", language.lower())
    return _BY_LANGUAGE.get("-".join(parts[:2])) or _BY_LANGUAGE.get(parts[0], _ENGLISH)
