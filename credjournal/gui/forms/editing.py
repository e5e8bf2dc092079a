"""Forms that put the record right: editing a proposition, amending an entry, and tags and names."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QPlainTextEdit

from credjournal.explain.entries import describe, outcome_text
from credjournal.gui.forms.form import Form, UpdateForm
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import combo_box, show_text
from credjournal.gui.widgets.line_edit import LineEdit
from credjournal.model.credences import editable_text
from credjournal.model.entries import Kind
from credjournal.model.moments import day_text
from credjournal.model.names import plural, short
from credjournal.model.propositions import Proposition, Step
from credjournal.parsing.dates import parse_day


def due_reading(form: Form, key: str = "due") -> str:
    today = form.journal.today()
    return f"Due {day_text(parse_day(form.text(key), today), today)}" if form.text(key) else ""


def text_box(name: str, lines: int, text: str = "") -> QPlainTextEdit:
    box = QPlainTextEdit(text)
    box.setAccessibleName(name)
    box.setTabChangesFocus(True)
    box.setFixedHeight(box.fontMetrics().lineSpacing() * lines + 20)
    return box


def tags_field(form: Form, caption: str, tags: Sequence[str] = ()) -> LineEdit:
    line = LineEdit(caption, "#work #home", " ".join(f"#{tag}" for tag in tags))
    line.complete_from(form.session.tag_terms, last_word=True)
    return line


def split_tags(text: str) -> list[str]:
    """Tags may hold spaces, so they are parted at each # or comma, and at spaces only where there are none of those."""
    return [tag.strip() for tag in re.split(r"(?:^|\s)#|," if re.search("[#,]", text) else r"\s", text) if tag.strip()]


class EditForm(Form):
    def __init__(self, session: Session, on: Proposition) -> None:
        super().__init__(session, "Edit")
        self.on = on
        self.add_row(self.line("title", "Title", text=on.title))
        due = self.line("due", "Due", "Friday, or end of March", on.due.isoformat() if on.due else "")
        self.add_row(due, self.field("tag", "Tags", tags_field(self, "Tags", on.tags)))
        self.outcomes = None if on.is_yes_no or on.scale else text_box("Outcomes", 3, "\n".join(on.outcomes))
        if self.outcomes:
            self.add_row(
                self.field("outcome", "Outcomes, one on each line. They can be renamed, but not added.", self.outcomes)
            )
        self.notes = text_box("Notes", 2, on.notes)
        self.add_row(self.field("note", "Notes, such as what would count as yes", self.notes))

    def show_preview(self) -> None:
        show_text(self.explanation, due_reading(self))

    def act(self) -> Proposition:
        return self.journal.edit(
            self.on.id,
            title=self.text("title"),
            due=self.text("due"),
            tags=split_tags(self.text("tag")),
            outcomes=self.outcomes.toPlainText().strip().splitlines() if self.outcomes else None,
            notes=self.notes.toPlainText(),
        )


class AmendForm(UpdateForm):
    """Only what the person changes is passed on, so that an untouched number keeps its full precision."""

    def __init__(self, session: Session, on: Proposition, step: Step) -> None:
        super().__init__(session, f"Amend: {short(describe(step, on), 90)}", on)
        self.can_decline_spread = False
        self._entry = step.entry
        self._was = _amendable(on, step)
        if self._was:
            self.add_row(*(self.line(key, caption, text=text) for key, (caption, text) in self._was.items()))
        self.add_row(self.line("note", "Note", text=step.note), self.line("at", "When", "unchanged"), shares=(5, 2))

    def act(self) -> Proposition:
        changed = {key: self.text(key) for key, (_, text) in self._was.items() if self.text(key) != text}
        value = next((changed.pop(key) for key in ("credence", "ratio", "outcome") if key in changed), None)
        note, at = self.text("note"), self.text("at") or None
        return self.journal.amend(self.on.id, self._entry.id, value, note=note, at=at, **changed)

    def result_text(self, after: Proposition) -> str:
        return outcome_text(after, after.outcome) if self._entry.kind == Kind.RESOLVE else super().result_text(after)

    def explain(self, after: Proposition) -> str:
        return "Later credences follow, and the original stays in the log."


class TagForm(Form):
    def __init__(self, session: Session, ids: Sequence[int]) -> None:
        super().__init__(session, f"Tag {plural(len(ids), 'proposition')}")
        self._ids = ids
        adding, removing = tags_field(self, "Add"), tags_field(self, "Remove")
        self.add_row(self.field("tag", "Add", adding), self.field("remove", "Remove", removing))

    def act(self) -> int:
        return self.journal.tag(self._ids, split_tags(self.text("tag")), split_tags(self.text("remove")))


class PostponeForm(Form):
    def __init__(self, session: Session, ids: Sequence[int]) -> None:
        super().__init__(session, f"Postpone {plural(len(ids), 'proposition')}")
        self._ids = ids
        self.add_row(self.line("due", "Until", "Friday, or end of March", "in a week"))

    def show_preview(self) -> None:
        self.result.setText(due_reading(self))

    def act(self) -> int:
        return self.journal.postpone(self._ids, self.text("due"))


class RenameForm(Form):
    def __init__(self, session: Session, what: str, names: Sequence[str], rename: Callable[[str, str], int]) -> None:
        super().__init__(session, f"Rename or merge a {what}")
        self._names, self._rename = names, rename
        self.old = combo_box(what.capitalize(), ((name, name) for name in sorted(names, key=str.casefold)))
        new = LineEdit("New name")
        new.complete_from(lambda: names)
        self.add_row(self.field("old", what.capitalize(), self.old), self.field("name", "New name", new))

    def show_preview(self) -> None:
        new = self.text("name").removeprefix("#").casefold()
        merges = new != self.old.currentText().casefold() and new in map(str.casefold, self._names)
        show_text(self.explanation, "That name is in use, so the two will be merged." if merges else "")

    def act(self) -> int:
        return self._rename(self.old.currentText(), self.text("name"))

    def saved_message(self, outcome: int) -> str:
        return f"Renamed on {plural(outcome, 'proposition')}"


def _amendable(on: Proposition, step: Step) -> dict[str, tuple[str, str]]:
    """A caption and today's text for each input."""
    inputs = step.entry.inputs
    numbers: dict[str, tuple[str, str]] = {
        key: (key.replace("_", " ").capitalize(), f"{inputs[key]:.6g}")
        for key in ("overlap", "weight", "slope", "shift")
        if key in inputs
    }
    match step.kind:
        case Kind.STATEMENT:
            return {"credence": ("Credence", editable_text(inputs["credence"]))}
        case Kind.EVIDENCE:
            return {"ratio": ("Ratio", ":".join(f"{part:.6g}" for part in inputs["likelihoods"]))}
        case Kind.PEER:
            return {
                "credence": ("Credence", editable_text(inputs["credence"])),
                "name": ("Name", inputs["peer"]),
            } | numbers
        case Kind.JEFFREY:
            return {"credence": ("Total", f"{inputs['total'] * 100:.6g}%")}
        case Kind.LINK:
            return {
                key: (key.replace("_", " ").capitalize(), f"{inputs[key] * 100:.6g}%") for key in ("if_yes", "if_no")
            }
        case Kind.RESOLVE:
            value = on.scale.text(inputs["value"]) if on.scale and "value" in inputs else on.resolution
            return {"outcome": ("Outcome", value or "")}
    return numbers
