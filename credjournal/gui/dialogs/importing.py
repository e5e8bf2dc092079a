"""Import: a preview, questions where the file is ambiguous, and then all of it or none."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QStackedWidget, QWidget

from credjournal.gui.dialogs.working import WorkingDialog
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import (
    Refillable,
    button,
    column,
    combo_box,
    frame,
    label,
    retitle,
    row,
    scrolling,
    show_text,
    tabs,
)
from credjournal.gui.widgets.text_table import TextTable
from credjournal.importing.plan import ENCODINGS, FIELDS, ImportOptions, ImportPlan, ImportSummary, Pasted, Source
from credjournal.model.names import plural

_PREVIEW, _COLUMNS, _PROBLEMS = range(3)
_FIELDS_ACROSS = 4
_NO_COLUMN = -1


class ImportDialog(WorkingDialog):
    def __init__(self, parent: QWidget, session: Session, source: Source) -> None:
        super().__init__(parent, session, "Import")
        self._source, self._options = source, ImportOptions()
        self.plan: ImportPlan | None = None
        self.summary: ImportSummary | None = None
        self.boxes: dict[str, QComboBox] = {}
        """For each question and field."""
        self._heading = label("Pasted text" if isinstance(source, Pasted) else Path(source).name, "heading", wrap=True)
        self.sentence, self.blocker = label("Reading…", wrap=True), label(role="warning", wrap=True)
        self._questions, self._mapping = Refillable(), Refillable()
        self.preview, self.problems = TextTable("How the rows were read"), TextTable("Problems")
        self.tabs, self._pages = tabs("Parts of the import"), QStackedWidget()
        mapping = frame(column(self._mapping, None, margins=(0, 6, 0, 0)))
        for page in (self.preview, scrolling(mapping, "Columns"), self.problems):
            self._pages.addWidget(page)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.skip = QCheckBox()
        self.skip.setAccessibleName("Skip the problem rows")
        self.skip.toggled.connect(lambda is_on: self._replan(replace(self._options, skip_problems=is_on)))
        self.import_button, self._cancel = button("Import", self._apply, "primary"), button("Cancel", self.reject)
        self.import_button.setDefault(True)
        self._details = frame(column(self._questions, self.tabs, self._pages))
        buttons = row(self.skip, None, self._cancel, self.import_button)
        parts = (self._heading, self.sentence, self.error, self.blocker, self._details, self.progress)
        layout = column(*parts, margins=(20, 16, 20, 16))
        layout.setStretchFactor(self._details, 1)
        layout.addStretch(0)
        layout.addLayout(buttons)
        self.setLayout(layout)
        for part in (self.skip, self.blocker, self._details):
            part.hide()
        self.resize(900, 590)
        self._replan(self._options)

    def working_changed(self) -> None:
        is_ready = self.plan is not None and self.plan.options == self._options and self.plan.ready
        self.import_button.setEnabled(is_ready and not self.is_working)
        self._details.setEnabled(not (self.is_working and is_ready))

    def _replan(self, options: ImportOptions) -> None:
        self._options = options
        self.work(lambda journal, progress: journal.plan_import(self._source, options, progress), self._show_plan)

    def _show_plan(self, plan: ImportPlan) -> None:
        is_first, self.plan = self.plan is None, plan
        focused = next((key for key, box in self.boxes.items() if box.hasFocus()), None)
        self.boxes = {}
        is_asking = any(question.answer is None for question in plan.questions)
        self.sentence.setText(plan.format if plan.findings.obstacle or is_asking else f"{plan.format}: {plan.sentence}")
        show_text(self.blocker, "" if is_asking and not plan.findings.obstacle else plan.blocker)
        self._show_questions(plan)
        self._show_mapping(plan)
        filled = [index for index in range(len(plan.preview_header)) if any(each[index] for each in plan.preview)]
        self.preview.show_rows(
            [plan.preview_header[i] for i in filled], [[each[i] for i in filled] for each in plan.preview]
        )
        problems = [(str(each.line or ""), each.column, each.cause) for each in plan.problems]
        self.problems.show_rows(
            ("Line", "Where", "Cause"), problems + [("", "Remark", text) for text in plan.left_out], stretched=2
        )
        trouble = f"Problems ({len(plan.problems):,})" if plan.problems else "Remarks" * bool(plan.left_out)
        page = self.tabs.currentIndex()
        if is_first:
            page = _COLUMNS if plan.findings.obstacle else _PROBLEMS if plan.problems else _PREVIEW
        retitle(self.tabs, ["Preview", "Columns and encoding", *filter(None, [trouble])])
        self.tabs.setCurrentIndex(page if page < self.tabs.count() else _PREVIEW)
        self._pages.setCurrentIndex(self.tabs.currentIndex())
        self.skip.setText(f"Skip {plural(len(plan.problems), 'problem')} and import the rest")
        self.skip.setVisible(bool(plan.problems))
        self._details.show()
        self.working_changed()
        unanswered = next((question.key for question in plan.questions if question.answer is None), None)
        self.boxes.get(focused or unanswered or "", self.import_button).setFocus()

    def _show_questions(self, plan: ImportPlan) -> None:
        cards = column(spacing=6)
        for question in plan.questions:
            options = [*[("", "Choose…")] * (question.answer is None), *question.choices]
            box = self._box(question.key, question.text, options, question.answer, partial(self._answer, question.key))
            box.setFixedWidth(320)
            asked = row(label(question.text, wrap=True), box, margins=(12, 8, 12, 8))
            cards.addWidget(frame(asked, "finding fault" if question.answer is None else "card"))
        self._questions.refill(cards)

    def _show_mapping(self, plan: ImportPlan) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        columns = [
            (_NO_COLUMN, "None"),
            *((index, name or f"Column {index + 1}") for index, name in enumerate(plan.header)),
        ]
        boxes = {
            field: self._box(field, field, columns, plan.columns.get(field, _NO_COLUMN), partial(self._map, field))
            for field in (FIELDS if plan.header else ())
        }
        if "encoding" not in self.boxes and not isinstance(self._source, Pasted):
            chosen = self._options.answers.get("encoding")
            boxes["encoding"] = self._box("encoding", "encoding", ENCODINGS, chosen, partial(self._answer, "encoding"))
        for index, (name, box) in enumerate(boxes.items()):
            grid.addLayout(column(label(name.capitalize(), "small"), box, spacing=2), *divmod(index, _FIELDS_ACROSS))
        for index in range(_FIELDS_ACROSS):
            grid.setColumnStretch(index, 1)
        self._mapping.refill(grid)

    def _box(
        self, key: str, name: str, options: Iterable[tuple[object, str]], chosen: object, choose: Callable[..., None]
    ) -> QComboBox:
        box = self.boxes[key] = combo_box(name, options)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setCurrentIndex(max(box.findData(chosen), 0))
        box.activated.connect(lambda: choose(box.currentData()))
        return box

    def _answer(self, key: str, answer: str) -> None:
        if answer:
            self._replan(replace(self._options, answers={**self._options.answers, key: answer}))

    def _map(self, field: str, index: int) -> None:
        self._replan(
            replace(self._options, columns={**self._options.columns, field: None if index == _NO_COLUMN else index})
        )

    def _apply(self) -> None:
        if self.summary:
            self.accept()
        elif plan := self.plan:
            self.work(lambda journal, progress: journal.apply_import(plan, progress), self._show_summary)

    def _show_summary(self, summary: ImportSummary) -> None:
        self.summary = summary
        self.session.look_for_changes(summary.ids[-1] if summary.ids else None)
        self.session.status_message.emit(summary.sentences[0], bool(summary.ids))
        self.sentence.setText("\n\n".join(summary.sentences))
        for part in (self._details, self.skip, self._cancel):
            part.hide()
        self.import_button.setText("Done")
        self.import_button.setAccessibleName("Done")
        self.import_button.setFocus()
        self.resize(600, self.heightForWidth(600))
