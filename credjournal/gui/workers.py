"""Slow work runs off the window's thread, on a Journal of its own."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from credjournal.journal import Journal
from credjournal.model.errors import JournalError

Result = TypeVar("Result")


class Worker(QObject):
    """One job at a time. A new job under a name replaces an unfinished one, whose result is dropped."""

    _finished = Signal(object)
    _running_anywhere = 0

    def __init__(self, parent: QObject, like: Journal) -> None:
        super().__init__(parent)
        self._journal = Journal(like.path, like.clock)
        self._thread = ThreadPoolExecutor(1)
        self._latest: dict[str, Future[Any]] = {}
        self._handlers: dict[Future[Any], tuple[Callable[[Any], object], Callable[[JournalError], object]]] = {}
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._handlers)

    def is_doing(self, name: str) -> bool:
        return name in self._latest

    def start(
        self,
        name: str,
        job: Callable[[Journal], Result],
        done: Callable[[Result], object],
        failed: Callable[[JournalError], object],
    ) -> None:
        if earlier := self._latest.get(name):
            earlier.cancel()
        self._count_running(1)
        future = self._latest[name] = self._thread.submit(job, self._journal)
        self._handlers[future] = done, failed
        future.add_done_callback(self._finished.emit)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._count_running(-len(self._handlers))
        self._handlers.clear()
        self._journal.close()

    def _deliver(self, future: Future[Any]) -> None:
        if future not in self._handlers:
            return
        done, failed = self._handlers.pop(future)
        self._count_running(-1)
        name = next((name for name, latest in self._latest.items() if latest is future), None)
        if name is None:
            return
        del self._latest[name]
        try:
            result = future.result()
        except JournalError as error:
            failed(error)
        else:
            done(result)

    @classmethod
    def _count_running(cls, change: int) -> None:
        """A collection that began on a worker's thread would destroy dead widgets there, which Qt does not survive."""
        cls._running_anywhere += change
        (gc.disable if cls._running_anywhere else gc.enable)()
