"""Days that are known by name."""

from datetime import date, timedelta

_FIXED = {
    "christmas": (12, 25), "christmas day": (12, 25), "xmas": (12, 25), "xmas day": (12, 25),
    "christmas eve": (12, 24), "xmas eve": (12, 24), "boxing day": (12, 26),
    "new year": (12, 31), "new years": (12, 31), "new years eve": (12, 31), "nye": (12, 31), "new years day": (1, 1),
    "valentines": (2, 14), "valentines day": (2, 14), "st patricks day": (3, 17), "halloween": (10, 31),
}  # fmt: skip
_FROM_EASTER = {"easter": 0, "easter sunday": 0, "easter monday": 1, "good friday": -2}
_FROM_THANKSGIVING = {"thanksgiving": 0, "black friday": 1}

NAMES = (*_FIXED, *_FROM_EASTER, *_FROM_THANKSGIVING)


def holiday(name: str, year: int) -> date | None:
    """Easter is the Western one, and Thanksgiving that of the United States."""
    name = name.replace("'", "")
    if name in _FIXED:
        return date(year, *_FIXED[name])
    if name in _FROM_EASTER:
        from dateutil.easter import easter

        return easter(year) + timedelta(days=_FROM_EASTER[name])
    if name in _FROM_THANKSGIVING:
        earliest = date(year, 11, 22)
        return earliest + timedelta(days=(3 - earliest.weekday()) % 7 + _FROM_THANKSGIVING[name])
    return None
