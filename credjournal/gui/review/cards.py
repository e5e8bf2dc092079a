"""Findings, figures and single forecasts, as cards."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from credjournal.explain.shapes import Call, Calls, Figure, Finding
from credjournal.gui.widgets.basic import Part, button, column, frame, label, row, set_tooltip
from credjournal.model.names import short

ShowBehind = Callable[[Sequence[int] | str, str], object]
"""Lists these ids, or this search, under these words."""

_LONGEST_TITLE, _LONGEST_NOTE = 140, 200


def card_title(text: str) -> QWidget:
    return label(text, "card_title")


def finding_card(finding: Finding, show: ShowBehind, title: str = "") -> QWidget:
    parts: list[Part] = [card_title(title)] if title else []
    parts.append(label(finding.headline, "large", wrap=True))
    if finding.detail:
        parts.append(label(finding.detail, wrap=True))
    if finding.progress is not None:
        meter = QProgressBar(textVisible=False)
        meter.setAccessibleName("How near the evidence is to a finding")
        meter.setValue(round(finding.progress * 100))
        parts += [2, meter, 2]
    if finding.next_step:
        parts.append(label(f"→ {finding.next_step}", wrap=True))
    if finding.evidence:
        parts.append(label(finding.evidence, "small", wrap=True))
    if len(finding.behind):
        parts.append(row(_link(finding, show), None))
    return frame(column(*parts, None, spacing=6, margins=(16, 12, 16, 14)), f"finding {finding.tone}")


def notices_card(findings: Sequence[Finding], show: ShowBehind) -> QWidget:
    """Findings that need only a glance."""
    layout = column(spacing=0, margins=(16, 5, 10, 5))
    for finding in findings:
        headline = label(finding.headline, "small", wrap=True)
        set_tooltip(headline, finding.detail)
        line = row(headline, _link(finding, show))
        line.setStretch(0, 1)
        layout.addLayout(line)
    return frame(layout, "panel")


def figures_card(figures: Sequence[Figure]) -> QWidget:
    layout = row(spacing=14, margins=(16, 10, 12, 10))
    for name, value, detail in figures:
        parts = label(name, "card_title", wrap=True), label(value, "figure"), label(detail, "small", wrap=True)
        layout.addLayout(column(*parts, None, spacing=1), 1)
    return frame(layout, "panel")


def calls_card(group: Calls, colour: str, show: ShowBehind) -> QWidget:
    """`colour` is a role: good or bad."""
    rows: list[Part] = [CallRow(call, colour, show) for call in group.calls]
    empty = row(label(group.when_empty, "muted", wrap=True), margins=(8, 4, 8, 4))
    heading = row(card_title(group.title), margins=(8, 0, 0, 2))
    return frame(column(heading, *rows or [empty], None, spacing=0, margins=(8, 12, 8, 8)), "panel")


class CallRow(QFrame):
    """A click, or Enter, opens the forecast."""

    def __init__(self, call: Call, colour: str, show: ShowBehind) -> None:
        super().__init__()
        self._call, self._show = call, show
        self.setProperty("role", "call")
        self.setAccessibleName(f"{call.title}. You said {call.said}. {call.outcome}. {call.note}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        said = label(call.said, f"said {colour}")
        said.setFixedWidth(self.fontMetrics().horizontalAdvance("99.9%") + 10)
        words = column(label(short(call.title, _LONGEST_TITLE), wrap=True), spacing=1)
        outcome = short(call.outcome, _LONGEST_TITLE)
        words.addWidget(
            label(f"{outcome} · “{short(call.note, _LONGEST_NOTE)}”" if call.note else outcome, "small", wrap=True)
        )
        if len(call.note) > _LONGEST_NOTE:
            set_tooltip(self, call.note[:2_000])
        layout = row(said, words, spacing=6, margins=(8, 5, 8, 5))
        layout.setAlignment(said, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open()
        else:
            event.ignore()

    def _open(self) -> None:
        self._show([self._call.id], short(self._call.title))


def _link(finding: Finding, show: ShowBehind) -> QWidget:
    return button(finding.behind_label, lambda: show(finding.behind, finding.headline.rstrip(".")), "link")
