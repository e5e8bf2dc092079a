"""The decision that a row of Today asks for, with a button and a key for each answer."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy

from credjournal.gui.widgets.basic import button, column, label, restyle, row
from credjournal.journal import Journal, agenda
from credjournal.journal.actions import adding, updates
from credjournal.model.credences import percent
from credjournal.model.moments import day_text, local_day
from credjournal.model.no_news import is_holding
from credjournal.model.propositions import Proposition

_MOST_ANSWERS = 4


class Question(NamedTuple):
    text: str
    answers: dict[str, str]
    """By their keys."""
    suggested: str = ""


def question(section: str, of: Proposition, journal: Journal, *, hidden: bool) -> Question | None:
    today = journal.today()
    since = day_text(local_day(of.revisited), today)
    if section == agenda.DUE.key:
        outcomes = {"Y": "It happened", "N": "It didn't"} if of.is_yes_no else {"R": "Resolve"}
        text = "It is due. Did it happen?" if of.is_yes_no else "It is due. How did it turn out?"
        return Question(text, outcomes | {"V": "Void", "L": "A week later"})
    if section == agenda.NEXT.key and (due := adding.next_due(journal, of)):
        answers = {"G": "Give a number", "X": "Stop repeating"}
        return Question(f"The next one is due {day_text(due, today)}, and waits for your number.", answers, "G")
    if section == agenda.NO_NEWS.key and of.credence:
        fallen, risen = (percent(updates.quiet_move(journal, of, holding=each)[1]) for each in (False, True))
        text = f"You said {percent(of.credence[0])} on {since}. If there is no news, less time is left for any."
        answers = {"D": f"Not yet: {fallen}", "H": f"Still holding: {risen}", "X": "Time doesn't matter here"}
        return Question(text, answers, "H" if is_holding(of.title) else "D")
    if section == agenda.STALE.key:
        answers = {"U": "Give a number"} if hidden else {"S": "Still the same", "U": "Update"}
        return Question(f"You last looked at this on {since}. What do you believe now?", answers)
    return None


class Prompt(QFrame):
    answered = Signal(str)
    """With the answer's key."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "prompt")
        self._keys: list[str] = []
        self.text = label(wrap=True)
        self.buttons = [button("", partial(self._answer, place)) for place in range(_MOST_ANSWERS)]
        for each in self.buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Each has its key in the list.
        self._answers = row(*self.buttons, None, spacing=5)
        self.setLayout(column(self.text, self._answers, margins=(12, 10, 12, 12)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hide()

    def ask(self, asked: Question | None) -> None:
        self.setVisible(asked is not None)
        if asked is None:
            return
        self.text.setText(asked.text)
        self._keys = list(asked.answers)
        for each, (key, answer) in zip(self.buttons, asked.answers.items(), strict=False):
            each.setText(f"{answer}  ·  {key}")
            each.setAccessibleName(answer)
            restyle(each, "role", "primary" if key == asked.suggested else "")
        for place, each in enumerate(self.buttons):
            each.setVisible(place < len(self._keys))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """One above the other, where they don't fit side by side."""
        fits = sum(each.sizeHint().width() + 5 for each in self.buttons[: len(self._keys)]) + 20 <= self.width()
        wanted = QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        if wanted != self._answers.direction():
            self._answers.setDirection(wanted)

    def _answer(self, place: int) -> None:
        self.answered.emit(self._keys[place])
