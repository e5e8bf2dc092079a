"""Hearing a peer, with each way of pooling side by side."""

from contextlib import suppress
from functools import partial
from typing import TypedDict

from PySide6.QtWidgets import QCheckBox, QSizePolicy

from credjournal.explain import previews
from credjournal.explain.entries import headline
from credjournal.gui.forms.update_form import UpdateForm
from credjournal.gui.forms.updates import add_shares, credence_caption
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import button, label, restyle, row, show_text, tooltip
from credjournal.gui.widgets.line_edit import LineEdit
from credjournal.journal.actions import updates
from credjournal.model.actions import Action
from credjournal.model.credences import percent
from credjournal.model.errors import JournalError
from credjournal.model.kinds import DEFAULT_OVERLAP, Rule
from credjournal.model.names import short
from credjournal.model.propositions import Proposition
from credjournal.parsing.credences import example


class _Pooling(TypedDict, total=False):
    overlap: str | float
    weight: str | float
    shared_start: str | None
    rule: Rule


_AS_TYPED, _RECORD_ONLY = "As above", "Record only"
_WAYS: dict[str, tuple[_Pooling, str]] = {
    "Upco: none": ({"overlap": 0}, "You share no evidence, so the odds multiply"),
    _AS_TYPED: ({}, "You share as much evidence as you say above"),
    "Geometric: all": ({"overlap": 1}, "You share all the evidence, so the odds are averaged geometrically"),
    "Plain average": ({"rule": "linear"}, "The weighted mean of the two credences"),
}


class PeerForm(UpdateForm):
    def __init__(self, session: Session, on: Proposition) -> None:
        super().__init__(session, "What does someone else think?", on)
        self._way = _AS_TYPED
        self._learned: tuple[str, str] | None = None
        self._has_chosen_recording = False
        name = LineEdit("Name", "Who?")
        name.complete_from(self.journal.peer_names)
        credence = self.line("credence", credence_caption(on, "Their"), example(len(on.outcomes)))
        self.fields = {"name": name, **self.fields}
        self.add_row(self.field("name", "Name", name), credence)
        add_shares(self, "credence")
        self.add_row(
            self.line("overlap", "How much of their evidence do you share?", text=percent(DEFAULT_OVERLAP)),
            self.line("weight", "Weight", text="1"),
            self.line("shared_start", "Shared start", "none"),
            shares=(13, 3, 4),
        )
        self.fields["shared_start"].setToolTip(tooltip("Where you both began. Only their move from there is news."))
        self.advice = label(role="small", wrap=True)
        self.use_learned = button("Use these", self._use_learned, "link")
        self._advice_row = self.add_row(self.advice, self.use_learned, shares=(1, 0))
        self.ways = {way: button(way, partial(self._choose, way), "way", tip) for way, (_, tip) in _WAYS.items()}
        for each in self.ways.values():
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.add_row(row(*self.ways.values(), spacing=4))
        self.record_only = QCheckBox("Record only, and leave my credence alone")
        self.record_only.setAccessibleName(self.record_only.text())
        self.record_only.clicked.connect(lambda: setattr(self, "_has_chosen_recording", True))
        self.record_only.clicked.connect(self.preview)
        self.add_row(self.record_only)
        self.add_note_and_time()
        session.record_ready.connect(self.preview)

    def action(self) -> Action:
        return self._hear(self._way, record_only=self.record_only.isChecked())

    def changes(self) -> dict[str, str]:
        way = _RECORD_ONLY if self.record_only.isChecked() else self._way
        return super().changes() | ({"way": way} if self._has_chosen_recording else {})

    def restore(self, changes: dict[str, str]) -> None:
        super().restore(changes)
        if way := changes.get("way"):
            self._way, self._has_chosen_recording = way if way in _WAYS else _AS_TYPED, True
            self.record_only.setChecked(way == _RECORD_ONLY)

    def preview(self) -> None:
        if not self._has_chosen_recording:
            self.record_only.setChecked(self.on.credence is None or self._is_unchanged())
        super().preview()
        self._compare_ways()
        self._offer_learned()

    def explain(self, after: Proposition) -> str:
        rule: _Pooling = {"rule": "record"} if self.record_only.isChecked() else {}
        inputs = updates.report(self.on, self.text("name"), self.text("credence"), **self._pooling(self._way) | rule)
        return previews.about_report(self.on, inputs, after.credence)

    def _pooling(self, way: str) -> _Pooling:
        overlap = self.text("overlap")
        typed: _Pooling = {
            # The field asks for a percentage, so 50 is 50%.
            "overlap": f"{overlap}%" if overlap.isdecimal() and int(overlap) > 1 else overlap,
            "weight": self.text("weight") or 1,
            "shared_start": self.text("shared_start") or None,
        }
        return typed | _WAYS[way][0]

    def _hear(self, way: str, *, record_only: bool = False, name: str = "") -> Action:
        name = self.text("name") or name
        return updates.peer(
            self.journal,
            self.on.id,
            name,
            self.text("credence"),
            record_only=record_only,
            **self._pooling(way),
            **self.common_options(),
        )

    def _is_unchanged(self) -> bool:
        with suppress(JournalError):
            inputs = updates.report(self.on, self.text("name"), self.text("credence"))
            return self.on.heard.get(inputs.peer) == inputs.credence
        return False

    def _compare_ways(self) -> None:
        for way, each in self.ways.items():
            result = "–"
            with suppress(JournalError):
                after = self.journal.preview(self._hear(way, name="?")).proposition
                result = short(headline(after), 14)
            each.setText(f"{way}\n{result}")
            each.setAccessibleDescription(result)
            restyle(each, "active", way == self._way and not self.record_only.isChecked())

    def _choose(self, way: str) -> None:
        self._way, self._has_chosen_recording = way, True
        self.record_only.setChecked(False)
        self.preview()

    def _offer_learned(self) -> None:
        from credjournal.explain.advice import pooling_for

        record = self.session.record()
        advice = pooling_for(record, self.text("name")) if record is not None and self.text("name") else None
        self._learned = advice and (percent(round(advice.overlap, 2)), f"{advice.weight:.2g}")
        show_text(self.advice, advice.sentence if advice else "")
        self._advice_row.setVisible(advice is not None)

    def _use_learned(self) -> None:
        if self._learned:
            for key, text in zip(("overlap", "weight"), self._learned, strict=True):
                self.set_text(key, text)
            self._choose(_AS_TYPED)
