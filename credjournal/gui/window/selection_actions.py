"""What can be done to the selected propositions: the same actions serve the menu, the page's buttons and the keys."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton

from credjournal.explain.entries import describe, headline, outcome_text
from credjournal.explain.previews import before_and_after
from credjournal.gui import forms, places
from credjournal.gui.forms.form import Form
from credjournal.gui.listing.pane import ListPane
from credjournal.gui.listing.view import DELETE_KEY
from credjournal.gui.page.page import Page
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import button, restyle
from credjournal.model.entries import EVENTS, Kind
from credjournal.model.moments import day_text
from credjournal.model.names import plural
from credjournal.model.propositions import OPEN, Link, Proposition, Step

_WEEK = timedelta(weeks=1)
# A key that saves at once works only where the list offers it, so that stray typing elsewhere changes nothing.
_HOME_OF_LETTER = {**dict.fromkeys("YNVL", places.DUE), "S": places.STALE}


class Command(NamedTuple):
    text: str
    run: Callable[[], object]
    needs: str
    """Conditions on the selection, all of which must hold."""
    letter: str = ""
    """Its key while the list has the focus."""
    shortcut: str = ""
    button_needs: str | None = None
    """With these further conditions it has a button on the page."""


class Selection(QObject):
    def __init__(self, session: Session, pane: ListPane, page: Page) -> None:
        super().__init__(page)
        self._session, self._journal, self._pane, self._page = session, session.journal, pane, page
        self._ids: list[int] = []
        self.menu = QMenu("&Proposition", page)
        self._actions: dict[Command, QAction] = {}
        self.buttons: dict[Command, QPushButton] = {}
        more = QMenu(page)
        for group in self._commands():
            for command in group:
                self._add(command)
            for menu in (self.menu, more):
                menu.addActions([self._actions[each] for each in group if menu is self.menu or each.button_needs != ""])
                menu.addSeparator()
        self.more = button("⋯", tip="More")
        self.more.setAccessibleName("More actions")
        self.more.setMenu(more)
        page.buttons.addWidget(self.more)
        page.buttons.addStretch()
        pane.list.letter_pressed.connect(self._press)
        pane.list.wants_menu.connect(self.menu.popup)
        page.log.wants_menu.connect(self._offer_revisions)
        page.links.edit_wanted.connect(self._edit_link)
        page.links.removal_wanted.connect(self._remove_link)

    def show_selected(self, ids: list[int]) -> None:
        """With no ids, such as in Review, nothing can be done."""
        self._ids = ids
        facts = self._facts()
        for command, action in self._actions.items():
            action.setEnabled(facts.issuperset(command.needs.split()))
        for command, each in self.buttons.items():
            each.setVisible(facts.issuperset(f"{command.needs} {command.button_needs}".split()))
            restyle(each, "role", "primary" * (command.letter == ("R" if self._pane.place is places.DUE else "U")))
        self.more.setVisible("listed" in facts)

    def _commands(self) -> list[list[Command]]:
        def form(kind: Callable[[Session, Proposition], Form]) -> Callable[[], None]:
            return lambda: self._page.open_form(kind(self._session, self._one()))

        def form_on_all(kind: Callable[[Session, list[int]], Form]) -> Callable[[], None]:
            return lambda: self._page.open_form(kind(self._session, self._ids))

        return [
            [
                Command("Update", self._update, "one open", "U", "Ctrl+U", ""),
                Command("Evidence", form(forms.EvidenceForm), "one open believed shown", "E", "Ctrl+E", ""),
                Command("Peer", form(forms.PeerForm), "one open shown", "P", "Ctrl+P", ""),
                Command("Correct", form(forms.CorrectionForm), "one open believed shown", "C", "Ctrl+K", ""),
                Command("Still the same", self._reaffirm, "one open believed shown", "S"),
                Command(
                    "Set a group's total (Jeffrey)",
                    form(forms.JeffreyForm),
                    "one open believed shown wide",
                    "J",
                    "Ctrl+J",
                ),
            ],
            [
                Command("Resolve", form(forms.ResolveForm), "one open", "R", "Ctrl+R", ""),
                Command("It happened", partial(self._resolve, "yes"), "open", "Y", button_needs="several"),
                Command("It didn't", partial(self._resolve, "no"), "open", "N", button_needs="several"),
                Command("Void", partial(self._resolve, "void"), "open", "V", button_needs="several"),
                Command("Reopen", self._reopen, "one listed resolved", button_needs=""),
                Command("A week later", self._put_off, "open", "L"),
                Command("Postpone until…", form_on_all(forms.PostponeForm), "open", shortcut="Ctrl+D"),
            ],
            [
                Command("Link to another…", form(forms.LinkForm), "one open believed shown yes_no", shortcut="Ctrl+L"),
                Command(
                    "Plan before you look…",
                    form(forms.PlanForm),
                    "one open believed shown yes_no",
                    shortcut="Ctrl+Shift+L",
                ),
            ],
            [
                Command("Edit", form(forms.EditForm), "one listed", shortcut="F2", button_needs="resolved"),
                Command("Tag", form_on_all(forms.TagForm), "listed", "T", "Ctrl+T", "several"),
                Command("Amend, strike or withdraw an entry", self._go_to_log, "one listed shown", "A"),
                Command("Move to the bin", self._delete, "listed", DELETE_KEY, button_needs="several"),
                Command("Put back", self._undelete, "binned", button_needs=""),
            ],
        ]

    def _add(self, command: Command) -> None:
        action = self._actions[command] = QAction(command.text + _letter_hint(command), self)
        action.setShortcut(QKeySequence(command.shortcut))
        action.triggered.connect(lambda: command.run())
        if command.button_needs is not None:
            keys = " or ".join(filter(None, [command.letter, command.shortcut]))
            self.buttons[command] = button(command.text, action.trigger, tip=keys)
            self._page.buttons.addWidget(self.buttons[command])

    def _facts(self) -> set[str]:
        if not self._ids:
            return set()
        facts = {"one" if len(self._ids) == 1 else "several"}
        if "is:binned" in self._pane.search:
            return facts | {"binned"}
        if (one := self._page.proposition) is None:
            return facts | {"listed"} | (set() if self._pane.place is places.RESOLVED else {"open"})
        holds = {
            "believed": one.credence,
            "shown": not self._pane.hides_numbers,
            "wide": len(one.outcomes) > 2,
            "yes_no": one.is_yes_no,
        }
        return facts | {"listed", "open" if one.outcome == OPEN else "resolved", *filter(holds.get, holds)}

    def _press(self, letter: str) -> None:
        home = _HOME_OF_LETTER.get(letter)
        for command, action in self._actions.items():
            if command.letter == letter and home in (None, self._pane.place):
                action.trigger()

    def _one(self) -> Proposition:
        assert self._page.proposition
        return self._page.proposition

    def _update(self) -> None:
        self._page.open_form(forms.StatementForm(self._session, self._one(), is_blind=self._pane.hides_numbers))

    def _reaffirm(self) -> None:
        one = self._one()
        self._session.attempt(partial(self._journal.reaffirm, one.id), f"Still {headline(one)}: {one.title}")

    def _resolve(self, answer: str) -> None:
        one = self._page.proposition
        if one is None:
            resolving = partial(self._journal.resolve_all, self._ids, answer)
            self._session.attempt(resolving, lambda count: f"Resolved {plural(count, 'proposition')}")
        elif one.is_linked or not (one.is_yes_no or answer == "void"):
            # It needs an outcome, or a look at what it will spread.
            self._page.open_form(forms.ResolveForm(self._session, one, answer if one.is_yes_no else ""))
        else:
            resolving_one = partial(self._journal.resolve, one.id, answer)
            self._session.attempt(resolving_one, lambda after: f"{outcome_text(after, after.outcome)}: {after.title}")

    def _reopen(self) -> None:
        self._session.attempt(partial(self._journal.reopen, self._one().id), "Reopened")

    def _put_off(self) -> None:
        dates = [each.due for each in self._journal.summaries(self._ids) if each.due]
        later = min(max([self._journal.today(), *dates]), date.max - _WEEK) + _WEEK
        self._session.attempt(partial(self._journal.postpone, self._ids, later), f"Postponed to {day_text(later)}")

    def _delete(self) -> None:
        news = f"Moved {plural(len(self._ids), 'proposition')} to the bin"
        self._session.attempt(partial(self._journal.delete, self._ids), news)

    def _undelete(self) -> None:
        self._session.attempt(partial(self._journal.undelete, self._ids), "Put back")

    def _edit_link(self, link: Link) -> None:
        self._page.open_form(forms.LinkForm(self._session, self._journal.show(link.child), link))

    def _remove_link(self, link: Link) -> None:
        self._session.attempt(partial(self._journal.unlink, link.child, link.parent), "Removed the link")

    def _go_to_log(self) -> None:
        self._page.log.select_row(0)
        self._page.log.setFocus()
        self._session.told.emit("Choose an entry, then press Enter.", False)

    def _offer_revisions(self, step: Step, where: QPoint) -> None:
        one, page = self._one(), self._page

        def revise(method: Callable[[int, str], Proposition], verb: str) -> None:
            def news(after: Proposition) -> str:
                return f"{verb} “{describe(step, one)}”: {before_and_after(one.credence, after.credence)}"

            self._session.attempt(partial(method, one.id, step.entry.id), news)

        menu = QMenu(page)
        menu.aboutToHide.connect(menu.deleteLater)
        if step.kind == Kind.SPREAD:
            menu.addAction("Go to its cause", partial(page.links.opened.emit, one.numbers[step.entry.proposition]))
        stands = step.kind in EVENTS and any(step is each for each in one.steps)
        amend = menu.addAction(
            "&Amend: I mistyped it…", lambda: page.open_form(forms.AmendForm(self._session, one, step))
        )
        strike = menu.addAction(
            "&Strike: it should never have been here", lambda: revise(self._journal.strike, "Struck")
        )
        withdraw = menu.addAction("&Withdraw: it no longer holds", lambda: revise(self._journal.withdraw, "Withdrew"))
        amend.setEnabled(stands)
        strike.setEnabled(stands)
        withdraw.setEnabled(stands and step.entry.id in one.withdrawable)
        menu.popup(where)


def _letter_hint(command: Command) -> str:
    """Stands where a menu shows a shortcut."""
    home = _HOME_OF_LETTER.get(command.letter)
    return f"\t{command.letter} in {home.name if home else 'a list'}" if command.letter and not command.shortcut else ""
