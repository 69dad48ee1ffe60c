"""Long work on a thread, so that the window never waits for it."""

import gc
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, ClassVar

from PySide6.QtCore import QCoreApplication, QObject, QTimer

from tunisgui.ui.waiting import mid_command


class Job(QObject):
    """`work` must touch no widget. `done` is called on the window's thread, unless cancelled."""

    _running: ClassVar[set["Job"]] = set()

    def __init__(
        self,
        owner: QObject,
        work: Callable[[Callable[[], bool]], object],
        done: Callable[[Future[Any]], object],
    ) -> None:
        """`work` is given a function that says whether it has been cancelled."""
        super().__init__(QCoreApplication.instance())
        self._done = done
        self._future: Future[Any] = Future()
        self._cancelled = threading.Event()
        owner.destroyed.connect(self.cancel)
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._poll)
        self._timer.start()
        self._running.add(self)
        # The collector must not free a Qt object from the wrong thread; and the window, which
        # lets go of the interpreter for many small calls, must get it back at once.
        gc.disable()
        sys.setswitchinterval(0.0002)
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, work: Callable[[Callable[[], bool]], object]) -> None:
        try:
            self._future.set_result(work(self._cancelled.is_set))
        except Exception as error:
            self._future.set_exception(error)

    def _poll(self) -> None:
        if mid_command() or not self._future.done():
            gc.collect(0)
            return
        self._timer.stop()
        self.deleteLater()
        self._running.discard(self)
        if not self._running:
            gc.enable()
            sys.setswitchinterval(0.005)
        if not self._cancelled.is_set():
            self._done(self._future)
