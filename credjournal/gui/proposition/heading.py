"""The top of a proposition's page: what it says, and how strongly it is believed."""

from datetime import date

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from credjournal.explain.entries import outcome_text
from credjournal.gui import theme
from credjournal.gui.widgets.basic import column, label, restyle, row, show_text
from credjournal.gui.widgets.virtual_list import RIGHT, draw_text
from credjournal.model.credences import credence_text, percent, ratio_text
from credjournal.model.moments import day_text, days_until_text
from credjournal.model.names import short
from credjournal.model.propositions import OPEN, Proposition

_MOST_BARS = 6
_LONGEST_NOTES = 600


class Heading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self._facts = label(role="heading", wrap=True), label(role="small", wrap=True)
        self.credence, self._odds = label(role="huge"), label(role="muted")
        self.outcome, self._scores = label(role="chip strong"), label(role="small", wrap=True)
        self._notes = label(role="muted", wrap=True)
        self._bars = _Bars()
        for selectable in (self.title, self._notes):
            selectable.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        numbers = row(self.credence, self._odds, None, self.outcome, spacing=12)
        numbers.setAlignment(self.outcome, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(column(self.title, self._facts, self._notes, numbers, self._bars, self._scores, spacing=3))

    def show_proposition(self, of: Proposition, today: date, *, hidden: bool) -> None:
        self.title.setText(of.title)
        due = f"due {day_text(of.due, today)}" if of.due else ""
        if of.due and of.outcome == OPEN:
            due += f" ({'in ' if of.due > today else ''}{days_until_text(of.due, today)})"
        facts = [due, " ".join(f"#{tag}" for tag in of.tags), f"no. {of.id}", "in the bin" if of.binned else ""]
        self._facts.setText("  ·  ".join(filter(None, facts)))
        show_text(self._notes, short(of.notes, _LONGEST_NOTES))
        is_one_number = of.is_yes_no or hidden or of.credence is None
        show_text(self.credence, ("?" if hidden else credence_text(of.credence)) if is_one_number else "")
        restyle(self.credence, "settled", of.outcome != OPEN)
        odds = "You have given no credence" if of.credence is None else f"odds {ratio_text(of.credence)}"
        show_text(self._odds, ("Hidden until you give a fresh number" if hidden else odds) if is_one_number else "")
        value = f" ({of.scale.text(of.value)})" if of.scale and of.value is not None else ""
        show_text(self.outcome, "" if of.outcome == OPEN else short(outcome_text(of, of.outcome), 44) + value)
        self._bars.show_proposition(None if is_one_number else of)
        show_text(self._scores, _scores(of) if of.outcome >= 0 else "")


def _scores(of: Proposition) -> str:
    from credjournal.explain.proposition import figures

    return "  ·  ".join(f"{figure.label} {figure.value}" for figure in figures(of))


class _Bars(QWidget):
    """The likeliest outcomes, in their own order. The Distribution chart has them all."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[str, float]] = []

    def show_proposition(self, of: Proposition | None) -> None:
        self.setVisible(of is not None)
        if of is None or of.credence is None:
            return
        credence, names = of.credence, of.outcomes
        is_cut = len(credence) > _MOST_BARS
        likeliest = sorted(range(len(credence)), key=lambda index: (index != of.outcome, -credence[index]))
        shown = sorted(likeliest[: _MOST_BARS - 1] if is_cut else likeliest)
        self._rows = [
            (f"✓ {names[index]}" if index == of.outcome else names[index], credence[index]) for index in shown
        ]
        if is_cut:
            rest = likeliest[len(shown) :]
            self._rows.append((f"{len(rest)} others", sum(credence[index] for index in rest)))
        self.setAccessibleName(", ".join(f"{name} {percent(share)}" for name, share in self._rows))
        self.setFixedHeight(len(self._rows) * self._row_height() + 8)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        height, metrics, colours = self._row_height(), self.fontMetrics(), theme.current()
        names = min(max(metrics.horizontalAdvance(name) for name, _ in self._rows) + 4, self.width() // 2)
        number = metrics.horizontalAdvance("99.99%") + 8
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (name, share) in enumerate(self._rows):
                top = index * height + 4
                painter.setFont(self.font())
                draw_text(painter, QRect(0, top, names, height), name, "text")
                painter.setFont(theme.scaled(self.font(), 1, bold=True))
                draw_text(painter, QRect(names, top, number, height), percent(share), "text", RIGHT)
                track = QRectF(names + number + 12, top + height / 2 - 4, self.width() - names - number - 12, 8)
                painter.setPen(Qt.PenStyle.NoPen)
                for colour, part in ((colours.colour("line"), 1.0), (colours.colour("own"), share)):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(track.adjusted(0, 0, -track.width() * (1 - part), 0), 4, 4)

    def _row_height(self) -> int:
        return self.fontMetrics().height() + 6
