"""What `sim` and `run` share: playing on the real clock, until told to stop."""

from __future__ import annotations

import argparse
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast
from urllib.parse import urlsplit

from controller.cli.options import add_port, add_speaker, data_dir
from controller.plugins.watchdog import Limits
from controller.runtime.shell import Shell
from controller.runtime.startup import LATEST, open_shell, settings_in, sole_use_of
from controller.runtime.upkeep import Bench, Upkeep
from hardware.appliance.jobs import Box
from hardware.board import Board
from hardware.notify import Notifier
from hardware.power import shut_down
from userfiles.errors import ReedlightError, printable

if TYPE_CHECKING:
    from hardware.virtual import Model

DEFAULT_PORT = 8642
STOPPING_SECONDS = 8
"""After a signal, the program ends by then whatever holds it up. systemd would wait for 10."""
RETRY_SECONDS = 3


def add_live_options(parser: argparse.ArgumentParser) -> None:
    add_port(parser, of="page", default=DEFAULT_PORT)
    parser.set_defaults(port=None)  # A box has another.
    add = parser.add_argument
    add("--phones", action="store_true", help="serve the page to the home network, with a key for each seat")
    add("--speak", action="store_true", help="read out every line and prompt, whatever the voice setting")
    add_speaker(parser)
    add("--seed", type=int, metavar="N", help="make the dice and the shuffles repeat")
    start = parser.add_mutually_exclusive_group().add_argument
    start("--record", type=Path, metavar="FILE", help="start where this record ends; the file is only read")
    start(
        "--resume",
        nargs="?",
        const=LATEST,
        metavar="GAME",
        help="go on with a game that 'reedlight games' lists",
    )


@contextmanager
def _stop_on_signals() -> Iterator[threading.Event]:
    stop, last_resort = threading.Event(), threading.Timer(STOPPING_SECONDS, os._exit, [1])

    def on_signal(*_: object) -> None:
        if not Limits.is_stopping:
            Limits.is_stopping = True
            stop.set()
            last_resort.start()

    with ExitStack() as stack:
        stack.callback(setattr, Limits, "is_stopping", False)
        stack.callback(last_resort.cancel)
        for name in ("SIGTERM", "SIGINT", "SIGHUP"):
            if number := getattr(signal, name, None):
                stack.callback(signal.signal, number, signal.signal(number, on_signal))
        yield stop


class Surroundings(NamedTuple):
    """Where `sim` and `run` differ."""

    open_board: Callable[[], Board]
    bench_of: Callable[[Board], Bench]
    page: bool
    is_virtual: bool = False
    """If so, the page has hands and plays the sounds. Otherwise this computer's speaker may."""
    effects: bool = False
    browser: bool = False
    box: Box | None = None


def play_live(args: argparse.Namespace, around: Surroundings) -> int:
    # The lock comes before the pins, so that a second copy is told the real reason.
    with _stop_on_signals() as stop, sole_use_of(data_dir(args)):
        program = _Program(args, around, stop)
        while meanwhile := program.play():
            meanwhile()
        program.notifier.stopping()
    return 0


class _Program:
    """Plays until it is stopped. A restore or a calibration stops it only to start it again."""

    def __init__(self, args: argparse.Namespace, around: Surroundings, stop: threading.Event) -> None:
        self._args, self._around, self._stop = args, around, stop
        self.notifier = Notifier()
        self._port: int = next(p for p in (args.port, 80 if around.box else DEFAULT_PORT) if p is not None)
        self._upkeep: Upkeep | None = None
        self._meanwhile: Callable[[], object] | None = None

    def play(self) -> Callable[[], object] | None:
        """Returns what to do before it starts again, if it is to."""
        is_first, self._meanwhile = self._meanwhile is None, None
        with ExitStack() as stack:
            shell = self._open_when_possible(stack, is_first=is_first)
            # A plug-in that was only slow may have been cut short, so say nothing.
            if shell is None or Limits.is_stopping:
                return None
            stack.callback(lambda: shell.board.close())  # The workshop may have opened it anew.
            shell.observers.append(report := _Reporter(shell, self.notifier))
            self._sound_and_serve(stack, shell)
            self.notifier.ready()
            report()
            shell.on_switch_off = partial(_power_off, shell)
            shell.run(self._stop, self.notifier.feed)
            if self._meanwhile:
                self.notifier.restarting()
        self._stop.clear()
        return None if Limits.is_stopping else self._meanwhile

    def _open(self, stack: ExitStack, *, is_first: bool) -> Shell:
        args, around = self._args, self._around
        with ExitStack() as attempt:
            opening = open_shell(
                attempt.enter_context(closing(around.open_board())),
                data_dir(args),
                seed=args.seed,
                record=args.record if is_first else None,
                resume=(args.resume or LATEST) if is_first else None,
                has_screen=around.page,
                speaks_in_full=args.speak,
                locked=True,
            )
            shell = attempt.enter_context(opening)
            stack.push(attempt.pop_all())
        return shell

    def _open_when_possible(self, stack: ExitStack, *, is_first: bool) -> Shell | None:
        """A box has no terminal to complain on, so its page does while it tries again. None if stopped."""
        with ExitStack() as waiting:
            show, shown = None, ""
            while True:
                try:
                    return self._open(stack, is_first=is_first)
                except ReedlightError as error:
                    if not self._around.box:
                        raise
                    fault = str(error)
                if fault != shown:
                    show = show or waiting.enter_context(self._fault_page(fault))
                    show(shown := fault)
                    print(printable(fault), file=sys.stderr, flush=True)
                    self.notifier.status(fault)
                    self.notifier.ready()
                self.notifier.restarting()
                if self._stop.wait(RETRY_SECONDS):
                    return None

    def _fault_page(self, fault: str) -> AbstractContextManager[Callable[[str], object]]:
        from controller.web.fault_page import showing_fault

        return showing_fault(self._port, settings_in(data_dir(self._args))[0].language, fault)

    def _restart(self, meanwhile: Callable[[], object]) -> None:
        self._meanwhile = meanwhile
        self._stop.set()

    def _sound_and_serve(self, stack: ExitStack, shell: Shell) -> None:
        from controller.runtime.audio import library_of, sounding  # Not before the first lights are on.

        args, around, library = self._args, self._around, library_of(shell)
        insists = bool(args.speak or args.speaker)
        sounds = stack.enter_context(
            sounding(shell, library, args.speaker, effects=around.effects, insists=insists)
        )
        if not around.page:
            return
        from controller.web.server import serving

        earlier, board = self._upkeep, shell.board
        self._upkeep = Upkeep(
            self._restart, around.bench_of(board), around.box, bool(os.environ.get("REEDLIGHT_POWER_OFF"))
        )
        self._upkeep.progress = earlier.progress if earlier else None
        server = serving(
            shell,
            self._upkeep,
            port=self._port,
            hands=cast("Model", board) if around.is_virtual else None,
            phones=bool(args.phones or around.box),
            library=library,
            sounding=sounds,
        )
        url = stack.enter_context(server)
        self._port = urlsplit(url).port or 80
        if not earlier:
            print(url, flush=True)
        if around.browser and not earlier:
            import webbrowser

            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _power_off(shell: Shell) -> None:
    """systemd will stop this program on its way down, so play goes on until then."""
    try:
        shut_down()
    except ReedlightError as error:
        shell.notify("power", "plain", reason=error)
    else:
        shell.notify("power", "goodbye")


class _Reporter:
    """Puts each new warning on stderr, and the board's state in `systemctl status`."""

    def __init__(self, shell: Shell, notifier: Notifier) -> None:
        self._shell, self._notifier = shell, notifier
        self._told: tuple[str, ...] = ()

    def __call__(self) -> None:
        scene = self._shell.scene
        if (state := (scene.mode, *scene.notices)) != self._told:
            for notice in scene.notices:
                if notice not in self._told:
                    print(printable(notice), file=sys.stderr, flush=True)
            self._told = state
            self._notifier.status(". ".join(state))
