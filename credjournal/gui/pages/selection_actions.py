"""What can be done to the selected propositions: the same actions serve the menu, the buttons and the keys."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from enum import Flag, auto
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton

from credjournal.explain.entries import describe, headline, outcome_text
from credjournal.explain.previews import before_and_after
from credjournal.gui import forms, places
from credjournal.gui.forms.form import Form
from credjournal.gui.listing.pane import ListPane
from credjournal.gui.listing.proposition_list import DELETE_KEY
from credjournal.gui.proposition.pane import PropositionPane
from credjournal.gui.session import Session
from credjournal.gui.widgets.basic import button, restyle
from credjournal.journal import Journal
from credjournal.journal.actions import links, organising, revisions, updates
from credjournal.model.actions import Action, Result
from credjournal.model.moments import day_text
from credjournal.model.names import plural
from credjournal.model.propositions import OPEN, Link, Proposition, Step
from credjournal.parsing.search import parse_search

_WEEK = timedelta(weeks=1)
# A key that saves at once works only where the list offers it, so that stray typing elsewhere changes nothing.
_HOME_OF_LETTER = {**dict.fromkeys("YNVL", places.DUE), "S": places.STALE}


class Is(Flag):
    """What can be true of the selection."""

    ANYTHING = 0
    ONE = auto()
    SEVERAL = auto()
    BINNED = auto()
    LISTED = auto()
    """Outside the bin."""
    OPEN = auto()
    RESOLVED = auto()
    BELIEVED = auto()
    """The person has given a credence, and not only peers."""
    SHOWN = auto()
    """Its numbers are not hidden for a blind restatement."""
    YES_NO = auto()
    MANY_OUTCOMES = auto()


class Command(NamedTuple):
    text: str
    run: Callable[[], object]
    needs: Is
    letter: str = ""
    """Its key while the list has the focus."""
    shortcut: str = ""
    button: Is | None = None
    """With these further conditions it has a button above the charts."""


class SelectionActions(QObject):
    def __init__(self, session: Session, list_pane: ListPane, proposition_pane: PropositionPane) -> None:
        super().__init__(proposition_pane)
        self._session, self._journal, self._list_pane, self._proposition_pane = (
            session,
            session.journal,
            list_pane,
            proposition_pane,
        )
        self._ids: list[int] = []
        self.menu = QMenu("&Proposition", proposition_pane)
        self._actions: dict[Command, QAction] = {}
        self.buttons: dict[Command, QPushButton] = {}
        more = self._more_menu = QMenu(proposition_pane)
        for group in self._commands():
            for command in group:
                self._add(command)
            for menu in (self.menu, more):
                menu.addActions(
                    [self._actions[each] for each in group if menu is self.menu or each.button != Is.ANYTHING]
                )
                menu.addSeparator()
        self.more = button("⋯", tip="More")
        self.more.setAccessibleName("More actions")
        self.more.setMenu(more)
        proposition_pane.buttons.addWidget(self.more)
        proposition_pane.buttons.addStretch()
        list_pane.list.letter_pressed.connect(self._press)
        list_pane.list.wants_menu.connect(self.menu.popup)
        proposition_pane.log.wants_menu.connect(self._offer_revisions)
        proposition_pane.links.edit_wanted.connect(self._edit_link)
        proposition_pane.links.removal_wanted.connect(self._remove_link)

    def show_selected(self, ids: list[int]) -> None:
        """With no ids, such as in Review, nothing can be done."""
        if ids != self._ids:
            # An open menu was chosen for what was selected then.
            for menu in (self.menu, self._more_menu):
                menu.hide()
        self._ids = ids
        conditions = self._conditions()
        for command, action in self._actions.items():
            action.setEnabled(command.needs in conditions)
        main_letter = "R" if self._list_pane.place is places.DUE else "U"
        for command, each in self.buttons.items():
            each.setVisible(command.button is not None and (command.needs | command.button) in conditions)
            restyle(each, "role", "primary" if command.letter == main_letter else "")
        self.more.setVisible(Is.LISTED in conditions)

    def _commands(self) -> list[list[Command]]:
        def form(kind: Callable[[Session, Proposition], Form]) -> Callable[[], None]:
            return lambda: self._proposition_pane.open_form(kind(self._session, self._one()))

        def form_on_all(kind: Callable[[Session, list[int]], Form]) -> Callable[[], None]:
            return lambda: self._proposition_pane.open_form(kind(self._session, self._ids))

        one_open, one_listed, always = Is.ONE | Is.OPEN, Is.ONE | Is.LISTED, Is.ANYTHING
        believed = one_open | Is.BELIEVED | Is.SHOWN
        return [
            [
                Command("Update", self._update, one_open, "U", "Ctrl+U", always),
                Command("Evidence", form(forms.EvidenceForm), believed, "E", "Ctrl+E", always),
                Command("Peer", form(forms.PeerForm), one_open | Is.SHOWN, "P", "Ctrl+P", always),
                Command("Correct", form(forms.CorrectionForm), believed, "C", "Ctrl+K", always),
                Command("Still the same", self._reaffirm, believed, "S"),
                Command(
                    "Set a group's total (Jeffrey)", form(forms.JeffreyForm), believed | Is.MANY_OUTCOMES, "J", "Ctrl+J"
                ),
            ],
            [
                Command("Resolve", form(forms.ResolveForm), one_open, "R", "Ctrl+R", always),
                Command("It happened", partial(self._resolve, "yes"), Is.OPEN, "Y", button=Is.SEVERAL),
                Command("It didn't", partial(self._resolve, "no"), Is.OPEN, "N", button=Is.SEVERAL),
                Command("Void", partial(self._resolve, "void"), Is.OPEN, "V", button=Is.SEVERAL),
                Command("Reopen", self._reopen, one_listed | Is.RESOLVED, button=always),
                Command("A week later", self._put_off, Is.OPEN, "L"),
                Command("Postpone until…", form_on_all(forms.PostponeForm), Is.OPEN, shortcut="Ctrl+D"),
            ],
            [
                Command("Link to another…", form(forms.LinkForm), believed | Is.YES_NO, shortcut="Ctrl+L"),
                Command("Plan before you look…", form(forms.PlanForm), believed | Is.YES_NO, shortcut="Ctrl+Shift+L"),
            ],
            [
                Command("Edit", form(forms.EditForm), one_listed, shortcut="F2", button=Is.RESOLVED),
                Command("Tag", form_on_all(forms.TagForm), Is.LISTED, "T", "Ctrl+T", Is.SEVERAL),
                Command("Copy as Markdown", self._copy_markdown, Is.LISTED, shortcut="Ctrl+Shift+C"),
                Command("Amend, strike or withdraw an entry", self._go_to_log, one_listed | Is.SHOWN, "A"),
                Command("Move to the bin", self._delete, Is.LISTED, DELETE_KEY, button=Is.SEVERAL),
                Command("Put back", self._undelete, Is.BINNED, button=always),
            ],
        ]

    def _add(self, command: Command) -> None:
        action = self._actions[command] = QAction(command.text + _letter_hint(command), self)
        action.setShortcut(QKeySequence(command.shortcut))
        action.triggered.connect(lambda: command.run())
        if command.button is not None:
            keys = " or ".join(filter(None, [command.letter, command.shortcut]))
            self.buttons[command] = button(command.text, action.trigger, tip=keys)
            self._proposition_pane.buttons.addWidget(self.buttons[command])

    def _copy_markdown(self) -> None:
        from credjournal.documents.markdown import forecasts_table

        chosen = self._journal.summaries(self._ids)
        if self._list_pane.hides_numbers:
            chosen = [replace(each, credence=None) for each in chosen]
        QGuiApplication.clipboard().setText(forecasts_table(chosen))
        self._session.status_message.emit(f"Copied {plural(len(chosen), 'forecast')} as Markdown", False)

    def _conditions(self) -> Is:
        if not self._ids:
            return Is.ANYTHING
        conditions = Is.ONE if len(self._ids) == 1 else Is.SEVERAL
        states = set(parse_search(self._list_pane.search, self._journal.today()).states)
        if "binned" in states:
            return conditions | Is.BINNED
        conditions |= Is.LISTED
        if (one := self._proposition_pane.proposition) is None:
            return conditions if states & {"resolved", "void", "yes", "no"} else conditions | Is.OPEN
        conditions |= Is.OPEN if one.outcome == OPEN else Is.RESOLVED
        if one.credence:
            conditions |= Is.BELIEVED
        if not self._list_pane.hides_numbers:
            conditions |= Is.SHOWN
        if one.is_yes_no:
            conditions |= Is.YES_NO
        if len(one.outcomes) > 2:
            conditions |= Is.MANY_OUTCOMES
        return conditions

    def _press(self, letter: str) -> None:
        home = _HOME_OF_LETTER.get(letter)
        for command, action in self._actions.items():
            if command.letter == letter and home in (None, self._list_pane.place):
                action.trigger()

    def _one(self) -> Proposition:
        assert self._proposition_pane.proposition
        return self._proposition_pane.proposition

    def _update(self) -> None:
        self._proposition_pane.open_form(
            forms.StatementForm(self._session, self._one(), is_blind=self._list_pane.hides_numbers)
        )

    def _reaffirm(self) -> None:
        one = self._one()
        self._session.attempt(partial(updates.reaffirm, id=one.id), f"Still {headline(one)}: {one.title}")

    def _resolve(self, answer: str) -> None:
        one = self._proposition_pane.proposition
        if one is None:
            resolving = partial(organising.resolve_all, ids=self._ids, outcome=answer)
            self._session.attempt(resolving, lambda done: f"Resolved {plural(len(done.ids), 'proposition')}")
        elif one.is_linked or self._proposition_pane.form or not (one.is_yes_no or answer == "void"):
            # It needs an outcome, or a look at what it will spread, or there may be a note that is not yet saved.
            self._proposition_pane.open_form(
                forms.ResolveForm(self._session, one, answer if one.is_yes_no or answer == "void" else "")
            )
        else:
            resolving_one = partial(updates.resolve, id=one.id, outcome=answer)
            self._session.attempt(
                resolving_one, lambda done: f"{outcome_text(one, done.proposition.outcome)}: {one.title}"
            )

    def _reopen(self) -> None:
        self._session.attempt(partial(updates.reopen, id=self._one().id), "Reopened")

    def _put_off(self) -> None:
        dates = [each.due for each in self._journal.summaries(self._ids) if each.due]
        later = min(max([self._journal.today(), *dates]), date.max - _WEEK) + _WEEK
        self._session.attempt(partial(organising.postpone, ids=self._ids, due=later), f"Postponed to {day_text(later)}")

    def _delete(self) -> None:
        deleting = partial(organising.delete, ids=self._ids)
        self._session.attempt(deleting, lambda done: f"Moved {plural(len(done.ids), 'proposition')} to the bin")

    def _undelete(self) -> None:
        self._session.attempt(partial(organising.undelete, ids=self._ids), "Put back")

    def _edit_link(self, link: Link) -> None:
        self._proposition_pane.open_form(forms.LinkForm(self._session, self._journal.show(link.child), link))

    def _remove_link(self, link: Link) -> None:
        self._session.attempt(partial(links.unlink, one=link.child, other=link.parent), "Removed the link")

    def _go_to_log(self) -> None:
        self._proposition_pane.log.select_row(0)
        self._proposition_pane.log.setFocus()
        self._session.status_message.emit("Choose an entry, then press Enter.", False)

    def _offer_revisions(self, step: Step, where: QPoint) -> None:
        one, proposition_pane = self._one(), self._proposition_pane

        def revise(build: Callable[[Journal, int, str], Action], verb: str) -> None:
            def message(done: Result) -> str:
                return f"{verb} “{describe(step, one)}”: {before_and_after(one.credence, done.proposition.credence)}"

            self._session.attempt(lambda journal: build(journal, one.id, step.entry.id), message)

        menu = QMenu(proposition_pane)
        menu.aboutToHide.connect(menu.deleteLater)
        self._session.changed_outside.connect(menu.hide)
        if step.is_spread:
            menu.addAction(
                "Go to its cause", partial(proposition_pane.links.opened.emit, one.numbers[step.entry.proposition])
            )
        stands = not step.is_spread and any(step is each for each in one.steps)
        amend = menu.addAction(
            "&Amend: I mistyped it…", lambda: proposition_pane.open_form(forms.AmendForm(self._session, one, step))
        )
        strike = menu.addAction("&Strike: it should never have been here", lambda: revise(revisions.strike, "Struck"))
        withdraw = menu.addAction("&Withdraw: it no longer holds", lambda: revise(revisions.withdraw, "Withdrew"))
        amend.setEnabled(stands)
        strike.setEnabled(stands)
        withdraw.setEnabled(stands and step.entry.id in one.withdrawable)
        menu.popup(where)


def _letter_hint(command: Command) -> str:
    """Stands where a menu shows a shortcut."""
    home = _HOME_OF_LETTER.get(command.letter)
    return f"\t{command.letter} in {home.name if home else 'a list'}" if command.letter and not command.shortcut else ""
