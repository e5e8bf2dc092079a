"""Resolving: what happened, and when the person knew."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from credjournal.explain.entries import outcome_text
from credjournal.gui.forms.form import UpdateForm
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import button, combo_box, restyle, row
from credjournal.model.errors import JournalError
from credjournal.model.propositions import VOID, Proposition

_KEYS = {Qt.Key.Key_Y: "yes", Qt.Key.Key_N: "no", Qt.Key.Key_V: "void"}


class ResolveForm(UpdateForm):
    def __init__(self, session: Session, on: Proposition, answer: str = "") -> None:
        super().__init__(session, "What happened?", on)
        self._answer = answer
        self.answers = {}
        self.outcome = combo_box(
            "Outcome", [("", "Choose…"), *((name, name) for name in on.outcomes), ("void", "Void")]
        )
        if on.is_yes_no:
            for key, answer_, outcome in zip("YNV", _KEYS.values(), (0, 1, VOID), strict=True):
                text = f"{outcome_text(on, outcome)}  ·  {key}"
                self.answers[answer_] = button(text, partial(self._choose, answer_), "way")
            yes, *others = self.answers.values()
            self.add_row(self.field("outcome", "", yes), *(row(other) for other in others))
        elif on.scale:
            hint = "12 March, or void" if on.scale.dates else "A number, or void"
            self.add_row(self.line("outcome", "The date" if on.scale.dates else "The value", hint, answer))
        else:
            self.add_row(self.field("outcome", "", self.outcome))
        self.add_note_and_time("When you knew")
        self.save_button.setText("Resolve")

    def act(self) -> Proposition:
        on = self.on
        answer = self._answer if on.is_yes_no else self.text("outcome") if on.scale else self.outcome.currentData()
        if not answer:
            raise JournalError("Say what happened.", "outcome")
        return self.journal.resolve(on.id, answer, **self.common_options())

    def preview(self) -> None:
        for answer, each in self.answers.items():
            restyle(each, "active", answer == self._answer)
        super().preview()

    def show_no_preview(self, reason: str) -> None:
        super().show_no_preview(reason if self._answer or self.on.scale else "")

    def result_text(self, after: Proposition) -> str:
        return outcome_text(after, after.outcome)

    def explain(self, after: Proposition) -> str:
        if after.outcome == VOID:
            return "There was no answer. It stays in the journal, and is never scored."
        return "" if after.track.steps else "You had given no credence by then, so this won't be scored."

    def saved_message(self, outcome: Proposition) -> str:
        return f"Resolved: {self.result_text(outcome)}"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if self.answers and (answer := _KEYS.get(Qt.Key(event.key()))):
            self._choose(answer)
        elif is_enter and self.focusWidget() is self.answers.get(self._answer):
            self.save()
        else:
            super().keyPressEvent(event)

    def start(self) -> None:
        super().start()
        if self._answer in self.answers:
            self.answers[self._answer].setFocus()

    def _choose(self, answer: str) -> None:
        self._answer = answer
        self.answers[answer].setFocus()
        self.preview()
