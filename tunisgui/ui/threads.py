"""How the window lives beside other threads: it never waits for one, and none touches a widget."""

import gc
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from tunisgui.host.host import Host

_COLLECT_MS = 250
_DUE_AFTER = (700, 10, 10)  # for each generation; small, so that every pause is short
_SWITCH_S = 0.0002  # the window lets go of the interpreter for many small calls


class _Mailbox(QObject):
    posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def _deliver(self, call: Callable[[], object]) -> None:
        call()


_mailbox = cache(_Mailbox)


def on_window_thread(owner: QObject, call: Callable[..., object]) -> Callable[..., None]:
    """A function for any thread to call. `call` follows on the window's, if `owner` still lives."""
    mailbox = _mailbox()
    return lambda *given: mailbox.posted.emit(lambda: isValid(owner) and call(*given))


def follow(host: Host, owner: QObject, call: Callable[[], object], pause_ms: int = 0) -> None:
    """`call` hears of the host's changes while `owner` lives. Those in one pause come as one."""
    timer = QTimer(owner, singleShot=True, interval=pause_ms)
    timer.timeout.connect(call)
    unsubscribe = host.subscribe(on_window_thread(timer, lambda: timer.isActive() or timer.start()))
    timer.destroyed.connect(lambda: unsubscribe())


class Job:
    """Long work. `done` is called on the window's thread, unless it is cancelled."""

    def __init__(
        self,
        owner: QObject,
        work: Callable[[Callable[[], bool]], object],
        done: Callable[[Future[Any]], object],
    ) -> None:
        """`work` is given a function that says whether it has been cancelled."""
        self._cancelled = cancelled = threading.Event()
        owner.destroyed.connect(lambda: cancelled.set())
        self._future: Future[Any] = Future()
        self._future.add_done_callback(
            on_window_thread(owner, lambda future: cancelled.is_set() or done(future))
        )
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, work: Callable[[Callable[[], bool]], object]) -> None:
        try:
            self._future.set_result(work(self._cancelled.is_set))
        except Exception as error:
            self._future.set_exception(error)


@cache
def collect_garbage_here() -> QTimer:
    """From now on only the window's thread collects, between events.

    Qt's objects must die on their own thread, and never inside another's destructor, which holds
    a lock that theirs may need.
    """
    gc.disable()
    gc.freeze()  # what is loaded by now stays, and searching it would stall the window
    sys.setswitchinterval(_SWITCH_S)
    timer = QTimer(QCoreApplication.instance(), interval=_COLLECT_MS)
    timer.timeout.connect(collect_what_is_due)
    timer.start()
    return timer


def collect_what_is_due() -> None:
    counts = zip(gc.get_count(), _DUE_AFTER, strict=True)
    if due := [age for age, (count, most) in enumerate(counts) if count > most]:
        gc.collect(due[-1])
