"""Stops a call into a plug-in that does not return, on whichever thread it was made.

It looks at the threads' stacks from a thread of its own, so a call costs nothing. Each call is timed by
itself, so a long record or a deep search is no hang. A board with no plug-in never starts it.
"""

import gc
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from traceback import walk_stack
from types import FrameType, TracebackType
from typing import Generic, TypeVar

from controller.plugins.faults import OUR_PACKAGES, PLUG_INS, Hang, package_of

Result = TypeVar("Result")

LOOK_SECONDS = 0.1
LONGEST_GAP_SECONDS = 0.5
"""No more counts between two looks: a program that was suspended has not hung."""


class Limits:
    """In seconds, for one call."""

    call = 4.0
    """The scan loop feeds systemd's watchdog every 5 s, and is killed after 10."""
    slow_call = 30.0
    """An import, or an advisor."""
    stopping = 0.2
    """Any call, while the program `is_stopping`."""
    is_stopping = False


class _Apart(threading.Thread, Generic[Result]):
    """A thread for one piece of work, which can be left behind."""

    result: Result

    def __init__(self, work: Callable[[], Result], is_slow: bool) -> None:
        super().__init__(name="plug-in", daemon=True)
        self._work, self.is_slow = work, is_slow
        self.error: BaseException | None = None

    def run(self) -> None:
        try:
            self.result = self._work()
        except BaseException as error:
            self.error = self.error or error


def run_apart(work: Callable[[], Result], *, is_slow: bool = False) -> Result:
    """Wait for `work`. This raises Hang even if the plug-in cannot be woken, or catches everything."""
    thread = _Apart(work, is_slow)
    thread.start()
    while thread.is_alive() and thread.error is None:
        thread.join(LOOK_SECONDS)
    if thread.error is not None:
        raise thread.error
    return thread.result


def allow_waking() -> None:
    """Call this on the main thread. A plug-in that waits there for ever can then be stopped too."""
    if sys.platform != "win32":
        signal.signal(signal.SIGURG, lambda *_: None)


@cache
def start_watching() -> None:
    threading.Thread(target=_watch, name="watchdog", daemon=True).start()


def _watch() -> None:
    lasted: dict[FrameType, float] = {}
    looked = time.monotonic()
    while True:
        time.sleep(LOOK_SECONDS)
        now = time.monotonic()
        passed, looked = min(now - looked, LONGEST_GAP_SECONDS), now
        with _no_collection():
            earlier, lasted, frames = lasted, {}, sys._current_frames()
            for thread in threading.enumerate():
                if (frame := frames.get(thread.ident or 0)) and (call := _call_into_plug_in(frame)):
                    lasted[call] = earlier[call] + passed if call in earlier else 0
                    if lasted[call] >= _limit_of(thread):
                        _stop(thread, frame)


@contextmanager
def _no_collection() -> Iterator[None]:
    """Python 3.11 may collect as it hands out another thread's frame, and that thread may then leave it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _call_into_plug_in(frame: FrameType) -> FrameType | None:
    """The outermost that our code has made. A thread that is the plug-in's own has none."""
    theirs, call, outermost = set().union(*PLUG_INS.values()), None, None
    for caller, _ in walk_stack(frame):
        if (package := package_of(caller)) in theirs:
            outermost = caller
        elif package in OUR_PACKAGES:
            call = outermost
    return call


def _limit_of(thread: threading.Thread) -> float:
    if Limits.is_stopping:
        return Limits.stopping
    return Limits.slow_call if isinstance(thread, _Apart) and thread.is_slow else Limits.call


def _stop(thread: threading.Thread, frame: FrameType) -> None:
    import ctypes

    assert thread.ident
    if isinstance(thread, _Apart) and thread.error is None:
        where = None
        for caller, line in walk_stack(frame):
            where = TracebackType(where, caller, caller.f_lasti, line or 0)
        thread.error = Hang().with_traceback(where)
    # It is raised when the thread next runs any Python, which a signal makes the main thread do.
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(Hang))
    if sys.platform != "win32" and thread is threading.main_thread():
        signal.pthread_kill(thread.ident, signal.SIGURG)
