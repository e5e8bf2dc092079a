"""The public API. `Journal` is the only writer; each module here gives it one family of methods."""

from credjournal.journal.linking import Linking
from credjournal.journal.organising import Organising
from credjournal.journal.revising import Revising
from credjournal.journal.transferring import Transferring
from credjournal.journal.updating import Updating


class Journal(Updating, Linking, Revising, Organising, Transferring):
    """A journal of beliefs in one SQLite file.

    Each action is one transaction and one undo step. Bad input raises `JournalError` and changes nothing.
    Use one `Journal` in one thread at a time; any number of them may share a file.
    """
