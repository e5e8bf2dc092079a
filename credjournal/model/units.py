"""How a number is written with its unit."""

import re

LONGEST_UNIT = 30

CURRENCY = "(?:[A-Z]{0,2}\\$|[€£¥₹₩₽₪₺])"

_SPANS = frozenset("seconds minutes hours days weeks months years".split())


def quantity_text(value: float, unit: str) -> str:
    if is_currency(unit):
        has_cents = value != round(value) and value == round(value, 2)
        return f"{'-' * (value < 0)}{unit}{abs(value):{',.2f' if has_cents else ',.12g'}}"
    if value == 1 and unit in _SPANS:
        unit = unit.removesuffix("s")
    return f"{value:,.12g}{' ' * unit[:1].isalpha()}{unit}"


def is_currency(unit: str) -> bool:
    return re.fullmatch(CURRENCY, unit) is not None
