"""What can be done to one entry of the log."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from credjournal.explain.entries import describe, when_text
from credjournal.explain.previews import change_between
from credjournal.gui.forms import AmendForm
from credjournal.gui.proposition.pane import PropositionPane
from credjournal.gui.session import Session
from credjournal.gui.widgets import markdown
from credjournal.gui.widgets.basic import without_mnemonics
from credjournal.journal import Journal
from credjournal.journal.actions import revisions
from credjournal.model.actions import Action, Result
from credjournal.model.names import short
from credjournal.model.propositions import Step

_MOST_LINKS = 8


def offer_entry_menu(session: Session, pane: PropositionPane, step: Step, where: QPoint) -> None:
    one = pane.proposition
    assert one

    def revise(build: Callable[[Journal, int, str], Action], verb: str) -> None:
        def message(done: Result) -> str:
            return f"{verb} “{describe(step, one)}”: {change_between(one, done.proposition)}"

        session.attempt(lambda journal: build(journal, one.id, step.entry.id), message)

    menu = QMenu(pane)
    menu.aboutToHide.connect(menu.deleteLater)
    session.changed_outside.connect(menu.hide)
    menu.addAction(when_text(step)).setEnabled(False)
    if step.is_spread:
        menu.addAction("&Go to its cause", partial(pane.opened.emit, one.numbers[step.entry.proposition]))
    stands = not step.is_spread and any(step is each for each in one.steps)
    amend = menu.addAction("&Amend: I mistyped it…", lambda: pane.open_form(AmendForm(session, one, step)))
    strike = menu.addAction("&Strike: it should never have been here", lambda: revise(revisions.strike, "Struck"))
    withdraw = menu.addAction("&Withdraw: it no longer holds", lambda: revise(revisions.withdraw, "Withdrew"))
    amend.setEnabled(stands)
    strike.setEnabled(stands)
    withdraw.setEnabled(stands and step.entry.id in one.withdrawable)
    if step.note:
        menu.addSeparator()
        menu.addAction("&Copy the note", lambda: QGuiApplication.clipboard().setText(step.note))
        for address in markdown.links_in(step.note)[:_MOST_LINKS]:
            menu.addAction(f"Open {without_mnemonics(short(address, 70))}", partial(markdown.open_link, address))
    menu.popup(where)
