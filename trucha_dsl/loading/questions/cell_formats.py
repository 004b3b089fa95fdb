"""A number or a date as an .xlsx cell shows it. The file holds only the value and a format such as `0.00%`."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from trucha_dsl.loading.questions.conventions import Conventions

_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_NUMBER_PARTS = re.compile(rf"{_LITERAL}|(?P<digits>general|[#0?.][#0?,./ \d]*(?<! )(?:e[-+]0+)?)|.", re.IGNORECASE)
_DATE_PARTS = re.compile(rf"\[h+\]|{_LITERAL}|am/pm|y+|m+|d+|h+|s+|.", re.IGNORECASE)
_SECTION = re.compile(rf"(?:{_LITERAL}|[^;])+")
# These stand for "as this computer writes dates".
_LOCAL_DATES = {"General": "{date}", "mm-dd-yy": "{date}", "m/d/yy h:mm": "{date} h:mm"}
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)


def shown(value: object, pattern: str, words: Conventions) -> str:
    pattern = pattern[:255]
    if isinstance(value, bool):
        return words.true if value else words.false
    if isinstance(value, int | float):
        return _number(value, pattern, words)
    if isinstance(value, date | time | timedelta):
        return _moment(value, pattern, words)
    # A control character is stored as `_x000D_`.
    return re.sub("_x(00[01][0-9A-F])_", lambda code: chr(int(code[1], 16)), str(value)).replace("\r\n", "\n")


def _literal(part: str) -> str:
    if part[0] == "[":  # a colour, a condition, a language, or a currency as in [$€-C0A]
        return part[2:-1].partition("-")[0] if part[1] == "$" else ""
    return {'"': part[1:-1], "\\": part[1:], "_": "", "*": ""}.get(part[0], part)


def _number(value: float, pattern: str, words: Conventions) -> str:
    sections = _SECTION.findall(pattern) or ["General"]
    has_own_sign = value < 0 and len(sections) > 1
    parts = list(_NUMBER_PARTS.finditer(sections[1] if has_own_sign else sections[0]))
    amount = abs(Decimal(f"{value:.15g}")) * (100 if any(part[0] == "%" for part in parts) else 1)
    marks = {ord("."): words.decimal, ord(","): words.thousands}
    if sum(bool(part["digits"]) for part in parts) != 1:
        return f"{value:.15g}".translate(marks)
    texts = (_digits(amount, part[0]).translate(marks) if part["digits"] else _literal(part[0]) for part in parts)
    return ("-" if value < 0 and not has_own_sign else "") + "".join(texts)


def _digits(amount: Decimal, pattern: str) -> str:
    if pattern.lower() == "general":
        rounded = Decimal(f"{amount:.10g}") if amount % 1 else amount
        return f"{rounded.normalize():f}" if -10 < amount.adjusted() < 15 else f"{amount.normalize():E}"
    if "/" in pattern:
        above, _, below = pattern.partition("/")
        whole = int(amount) if " " in above else 0
        rest = Fraction(amount) - whole
        if below.isdecimal() and int(below):
            top, bottom = round(rest * int(below)), int(below)
        else:
            top, bottom = rest.limit_denominator(10 ** max(len(below), 1) - 1).as_integer_ratio()
        return f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)
    mantissa, _, exponent = pattern.upper().partition("E")
    before, _, after = mantissa.partition(".")
    if exponent:
        return f"{float(amount):.{len(after)}E}"
    rounded = amount.quantize(Decimal(10) ** -len(after), context=_EXACT)
    units, _, decimals = format(rounded, ",f" if "," in before else "f").partition(".")
    decimals = decimals.rstrip("0").ljust(after.count("0"), "0")
    return units.zfill(before.count("0")) + (f".{decimals}" if decimals else "")


def _moment(value: date | time | timedelta, pattern: str, words: Conventions) -> str:
    moment = _as_datetime(value)
    hours = value // timedelta(hours=1) if isinstance(value, timedelta) else moment.hour
    if pattern in _LOCAL_DATES:
        pattern = _LOCAL_DATES[pattern].format(date=words.date)
    parts = _DATE_PARTS.findall((_SECTION.findall(pattern) or [words.date])[0])
    codes = [part.lower() for part in parts]
    if "am/pm" in codes:
        hours = hours % 12 or 12
    month = words.months.split()[moment.month - 1] if words.months else str(moment.month)
    weekday = words.weekdays.split()[moment.weekday()] if words.weekdays else ""
    named = {"mmm": month[:3], "mmmm": month, "mmmmm": month[0], "ddd": weekday[:3], "dddd": weekday}
    named |= {"yy": f"{moment.year % 100:02}", "am/pm": "AM" if moment.hour < 12 else "PM"}
    numbers = {"y": moment.year, "m": moment.month, "d": moment.day, "h": hours, "s": moment.second}
    units = [code.strip("[]")[0] if re.fullmatch(r"[ymdhs]+|\[h+\]", code) else "" for code in codes]
    texts = []
    for place, (part, code, unit) in enumerate(zip(parts, codes, units, strict=True)):
        if code in named:
            texts.append(named[code])
        elif unit:
            # `m` is the minutes after hours or before seconds, and else the month.
            before, after = "".join(units[:place]), "".join(units[place + 1 :])
            is_minute = unit == "m" and (before.endswith("h") or after.startswith("s"))
            texts.append(str(moment.minute if is_minute else numbers[unit]).zfill(len(code.strip("[]"))))
        else:
            texts.append(_literal(part))
    return "".join(texts)


def _as_datetime(value: date | time | timedelta) -> datetime:
    if isinstance(value, timedelta):
        return datetime.min + value % timedelta(days=1)
    if isinstance(value, time):
        return datetime.combine(date.min, value)
    return value if isinstance(value, datetime) else datetime.combine(value, time())
