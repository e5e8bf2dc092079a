"""Slow work runs off the window's thread, on a Journal of its own."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from credjournal.gui import garbage_collector
from credjournal.journal import Journal
from credjournal.model.errors import JournalError

Result = TypeVar("Result")


class Worker(QObject):
    """One job at a time. A new job under a name replaces an unfinished one, whose result is dropped."""

    _finished = Signal(object)

    def __init__(self, parent: QObject, like: Journal) -> None:
        super().__init__(parent)
        self._journal = Journal(like.path, like.clock)
        self._thread = ThreadPoolExecutor(1)
        self._latest: dict[str, Future[Callable[[], object]]] = {}
        self._unfinished: set[Future[Callable[[], object]]] = set()
        self._is_closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._unfinished)

    def is_doing(self, name: str) -> bool:
        return name in self._latest

    def start(
        self,
        name: str,
        job: Callable[[Journal], Result],
        done: Callable[[Result], object],
        failed: Callable[[JournalError], object],
    ) -> None:
        def run() -> Callable[[], object]:
            """Gives what the window's thread is to do next."""
            try:
                return partial(done, job(self._journal))
            except JournalError as error:
                return partial(failed, error)

        if self._is_closed:  # A timer can fire between a window's closing and its deletion.
            return
        if earlier := self._latest.get(name):
            earlier.cancel()
        garbage_collector.count_jobs(1)
        future = self._latest[name] = self._thread.submit(run)
        self._unfinished.add(future)
        future.add_done_callback(self._finished.emit)

    def close(self) -> None:
        self._is_closed = True
        self._thread.shutdown(cancel_futures=True)
        garbage_collector.count_jobs(-len(self._unfinished))
        self._unfinished.clear()
        self._journal.close()

    def _deliver(self, future: Future[Callable[[], object]]) -> None:
        if future not in self._unfinished:
            return
        self._unfinished.remove(future)
        garbage_collector.count_jobs(-1)
        if name := next((name for name, latest in self._latest.items() if latest is future), None):
            del self._latest[name]
            follow_up = future.result()
            follow_up()
