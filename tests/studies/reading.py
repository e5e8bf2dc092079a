"""How often typed lines are read as meant: `python -m tests.studies.reading [-v]`.

Each line of tests/parsing/lines/*.txt is `line | credence | due | +`, model-labelled, as typed at NOW.
A ¦ marks where the title ends, ? means that only a question is right, and + that there is a note.
The reader has since been mended on all of them, so only a new file measures it.
"""

import sys
from collections import Counter
from datetime import datetime
from pathlib import Path

from credjournal import JournalError
from credjournal.parsing.credences import parse_credence
from credjournal.parsing.scales import is_interval, parse_interval
from credjournal.parsing.sentences import read_sentence

NOW = datetime(2027, 1, 6, 10)  # a Wednesday
SETS = sorted((Path(__file__).parents[1] / "parsing" / "lines").glob("*.txt"))
MEANT, ASKED, WRONG = "as meant", "asked about", "silently wrong"


def labelled(path):
    return path.read_text(encoding="utf-8").splitlines()


def credence_label(reading):
    if is_interval(reading.credence):
        scale, credence = parse_interval(reading.credence, NOW.date())
        return f"{credence[1] * 100:g} in " + ("dates" if scale.dates else "{:.12g} {:.12g}".format(*scale.cuts))
    credence = parse_credence(reading.credence, len(reading.outcomes) or 2)
    return "/".join(f"{share * 100:g}" for share in (credence if reading.outcomes else credence[:1]))


def verdict(row):
    """What pressing Enter in the entry line would do, and the reading."""
    marked, credence, due, *note = row.split(" | ")
    reading = read_sentence(marked.replace("¦", ""), NOW)
    try:
        reading.checked(NOW.date())
    except JournalError as error:
        return MEANT if credence == "?" or (due == "?" and error.field == "due") else ASKED, f"{error}"
    title = marked.partition("¦")[0].removeprefix("- ").removeprefix("3) ").removeprefix("#health ")
    is_right = (
        credence_label(reading) == credence
        and str(reading.due or "-").removeprefix("2027-") == due
        and bool(reading.note) == bool(note)
        and ("¦" not in marked or reading.title == title)
    )
    return MEANT if is_right else WRONG, reading[:6]


if __name__ == "__main__":
    for path in SETS:
        verdicts = {row: verdict(row) for row in labelled(path)}
        counts = Counter(kind for kind, _ in verdicts.values())
        print(path.stem, len(verdicts), *(f"{kind}: {counts[kind]}" for kind in (MEANT, ASKED, WRONG)), sep="  ")
        for row, (kind, reading) in verdicts.items():
            if kind != MEANT and "-v" in sys.argv:
                print(f"  {kind}: {row}\n      {reading}")
