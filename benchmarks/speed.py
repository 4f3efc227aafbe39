"""Speed and memory, each against a baseline taken in the same run."""

import argparse
import gc
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from gpiozero import Button, OutputDevice
from gpiozero.pins.mock import MockFactory, MockPin

from controller.plugins.registry import game_on, parse_match
from controller.table.commands import AskHint, SetName
from controller.table.inputs import Resume, SwitchesChanged
from controller.table.presenter import IDLE_MS
from engine.record import format_record
from hardware.debounce import SCAN_MS
from hardware.panel import load_panel
from hardware.scanner import Scanner
from hardware.virtual.circuit import Circuit
from testkit.plans import new_record
from testkit.sloppy import KiwetinFamily, WicketFamily
from testkit.table import WICKET, match_of, open_table

Row = tuple[str, str, str]
"""What, the target, and what was measured."""
FAMILIES = {"wicket": WicketFamily, "kiwetin": KiwetinFamily}
HOUR_MS = 3_600_000
CARD = """
import sys, time
while block := sys.stdin.buffer.raw.read(882):
    time.sleep(len(block) / 44100)
"""
"""In the place of aplay: it takes the samples as fast as a sound card would."""


class Timings(NamedTuple):
    """In baseline scans: from each debounced change to its frame, and for each pass of the loop."""

    reeds: list[float]
    buttons: list[float]
    passes: list[float]


class Start(NamedTuple):
    """With sound, voice and page on. CPU is counted in the bare imports."""

    ready: float
    idle: float
    espeak: float
    megabytes: float
    idle_the_first_time: float


def best_seconds(work: Callable[[], object], calls: int, rounds: int = 7) -> float:
    def once() -> float:
        start = time.process_time()
        for _ in range(calls):
            work()
        return (time.process_time() - start) / calls

    return min(once() for _ in range(rounds))


class ForgetfulPin(MockPin):
    """MockPin keeps every change for ever, which would slow both sides as they run."""

    def _change_state(self, value: bool) -> bool:
        changed, self._state = self._state != value, value
        return changed


def scan_seconds() -> tuple[float, float]:
    """One scan of an empty `forest` the usual way, and ours, with no settling time."""
    panel, factory = load_panel("forest"), MockFactory(pin_class=ForgetfulPin)
    plan = replace(panel.plan("pi"), settle_us=0)
    with ExitStack() as devices:
        rows = [
            devices.enter_context(OutputDevice(n, active_high=False, pin_factory=factory))
            for n in plan.pulled
        ]
        columns = [devices.enter_context(Button(n, pin_factory=factory)) for n in plan.read]

        def usual() -> list[list[int]]:
            matrix = []
            for row in rows:
                row.on()
                matrix.append([column.value for column in columns])
                row.off()
            return matrix

        baseline = best_seconds(usual, 300)
    return baseline, best_seconds(Scanner(plan, Circuit()).scan, 300)


def four_player_records(game: str) -> Iterator[tuple[str, Random]]:
    for seed in range(10**6):
        if (record := new_record(game, random := Random(seed))).count("player") == 4:
            yield record, random


def change_to_frame(game: str, games: int) -> Timings:
    """A shared machine's speed drifts, so the baseline is taken again before each game."""
    timings = Timings([], [], [])
    for _, (record, random) in zip(range(games), four_player_records(game), strict=False):
        with open_table(record) as table:
            _time_frames(table.shell, scan_seconds()[0], timings)
            FAMILIES[game](table, match_of(record), "tapping", random).play()
    return timings


def _time_frames(shell: Any, baseline: float, timings: Timings) -> None:
    handle, show, step, begun = shell.handle, shell.board.show, shell.step, []

    def timed_handle(given: object) -> None:
        if isinstance(given, SwitchesChanged):
            is_a_reed = any(switch.kind == "reed" for switch, _ in given.changes)
            begun.append((timings.reeds if is_a_reed else timings.buttons, time.perf_counter()))
        handle(given)

    def timed_show(*frame: object) -> None:
        show(*frame)
        for spans, start in begun:
            spans.append((time.perf_counter() - start) / baseline)
        begun.clear()

    def timed_step(now_ms: int) -> None:
        start = time.perf_counter()
        step(now_ms)
        timings.passes.append((time.perf_counter() - start) / baseline)

    shell.handle, shell.board.show, shell.step = timed_handle, timed_show, timed_step


def reed_to_frame_ms(idle_ms: int) -> int:
    """The worst over every phase of the scan and the lights, on a virtual clock that steps as the loop."""
    worst = 0
    # A reed that closes between two of these moments is seen by the same scan, and has waited less.
    for phase in range(0, 100, SCAN_MS):
        with open_table(WICKET) as table:
            table.do(f"lift b2; wait {idle_ms}")
            shell, closes_ms = table.shell, table.shell.now_ms + 2000 + phase
            while "a2" in table.hands.lights():
                next_ms = shell.now_ms + shell.pause_ms()
                if next_ms > closes_ms and "c1" not in table.hands.magnets:
                    table.hands.place("c1")
                shell.step(next_ms)
            worst = max(worst, shell.now_ms - closes_ms)
    return worst


def idle_cpu(seconds: float) -> tuple[float, float, int]:
    """CPU seconds of the real loop with a game waiting and of an empty one, and frames sent twice running."""

    def cpu_of(loop: Callable[[threading.Event], None]) -> float:
        threading.Timer(seconds / 4, (stop := threading.Event()).set).start()
        start = time.thread_time()
        loop(stop)
        return time.thread_time() - start

    def empty(stop: threading.Event) -> None:
        due = time.monotonic()
        while not stop.is_set():
            due += period
            time.sleep(max(due - time.monotonic(), 0))

    with open_table(WICKET) as table:
        period, sent, strip = SCAN_MS / 1000, [], table.hands._strip
        strip.send = lambda pixels, send=strip.send: (sent.append(pixels), send(pixels))
        pairs = [(cpu_of(table.shell.run), cpu_of(empty)) for _ in range(4)]
    return *map(sum, zip(*pairs, strict=True)), sum(map(bytes.__eq__, sent, sent[1:]))


def scan_gaps_while_thinking(hints: int) -> list[float]:
    """Each wait between scans on the real clock, over what was meant, while `hard` hints are worked out."""
    record, _ = next(four_player_records("wicket"))
    with open_table(record, inline=False) as table:
        shell, stop, times = table.shell, threading.Event(), []

        def keep_asking(_: int) -> None:
            times.append((time.perf_counter(), shell.pause_ms() / 1000))
            if len(times) == 1 or table.scene.private_hints:
                answered.append(None)
                shell.handle(SetName(1, f"Ada {len(answered)}"))  # The advice so far is dropped.
                shell.handle(AskHint(1))
                table.shell.publish()
            if len(answered) > hints:
                stop.set()

        answered: list[None] = []
        table.shell.run(stop, keep_asking)
    return [(later - earlier) / pause for (earlier, pause), (later, _) in pairwise(times)]


def save_a_game(folder: Path) -> None:
    record, random = next(four_player_records("wicket"))
    with open_table(record, folder=folder) as table:
        family = WicketFamily(table, match_of(record), "straight", random)
        for _ in range(40):
            family.take_turn()


def start_up(rounds: int) -> tuple[float, float, float]:
    """Seconds to the first light with a saved game to resume, seconds of the bare imports, and peak MB."""

    def timed(*words: str) -> tuple[float, str]:
        start = time.perf_counter()
        done = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=True, env=env)
        return time.perf_counter() - start, done.stdout

    with tempfile.TemporaryDirectory() as folder:
        # As in an installed copy, the bytecode is there already after the first round.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
        save_a_game(Path(folder))
        runs = [
            (*timed("-m", "benchmarks.first_light", folder), timed("-c", "import gpiozero, transitions")[0])
            for _ in range(rounds)
        ]
    return min(run[0] for run in runs), min(run[2] for run in runs), int(runs[-1][1]) / 1024


def second_start(rounds: int, quiet_seconds: float) -> Start:

    def figures(*words: str) -> list[float]:
        done = subprocess.run([sys.executable, *words], capture_output=True, text=True, check=True, env=env)
        return list(map(float, done.stdout.splitlines()[-1].split()))

    with tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PATH": f"{folder}:{os.environ['PATH']}"}
        (aplay := Path(folder, "aplay")).write_text(f"#!{sys.executable}{CARD}")
        aplay.chmod(0o755)
        save_a_game(data := Path(folder, "data"))
        start = partial(figures, "-m", "benchmarks.second_start", str(data), str(quiet_seconds))
        bare = partial(figures, "-c", "import gpiozero, transitions, time; print(time.process_time())")
        _, first, _, _ = start()
        ready, idle, espeak, peak, imports = zip(*(start() + bare() for _ in range(rounds)), strict=True)
    unit = min(imports)
    return Start(min(ready) / unit, min(idle) / unit, min(espeak) / unit, max(peak) / 1024, first / unit)


def memory_over(hours: float) -> tuple[int, int, int]:
    """Python's live memory blocks after the first quarter and at the end, and the games played."""
    blocks, games = [], 0
    with tempfile.TemporaryDirectory() as folder, open_table(folder=Path(folder)) as table:
        for share in (0.25, 1):
            while table.shell.now_ms < hours * HOUR_MS * share:
                game = list(FAMILIES)[games % 2]
                record = new_record(game, random := Random(games))
                _clear_and_start(table, record)
                FAMILIES[game](table, match_of(record), "holding a minute", random).play()
                games += 1
            _clear_and_start(table, WICKET)
            table.show()  # A script's table keeps all that was said until it is shown.
            gc.collect()
            blocks.append(sys.getallocatedblocks())
    return blocks[0], blocks[1], games


def _clear_and_start(table: Any, record: str) -> None:
    table.do("".join(f"lift {cell};" * count for cell, count in table.hands.magnets.items()) + "wait 50")
    match = match_of(record)
    table.shell.handle(Resume(game_on(match.rules.layout), match))
    table.stand_pieces()


def replay_growth(actions: int) -> float:
    match, random = match_of(WICKET), Random(1)
    texts = []
    for length in (actions, 10 * actions):
        while len(match.history) < length:
            match.play(
                random.choice([step for step in match.rules.actions(match.state) if step[1] != "glider"])
            )
        texts.append(format_record(match))
    # Equal work on both sides, taken in turns, so that a busy moment cannot favour either.
    rounds = [
        [best_seconds(partial(parse_match, texts[n]), 10 ** (1 - n), 1) for n in (0, 1)] for _ in range(9)
    ]
    return statistics.median(long / short for short, long in rounds)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[int(len(values) * share)]


def measure(*, quick: bool) -> Iterator[Row]:
    baseline, ours = scan_seconds()
    yield (
        "Full scan of `forest`, in baseline scans",
        "≤ 0.4",
        f"{ours / baseline:.2f} (baseline {baseline * 1e6:.0f} µs)",
    )
    for game in FAMILIES:
        reeds, buttons, passes = change_to_frame(game, 1 if quick else 10)
        for what, spans, target in (
            ("reed", reeds, "median ≤ 1.5, 99th percentile ≤ 12"),
            ("button", buttons, ""),
        ):
            figures = (
                f"{statistics.median(spans):.1f}, {percentile(spans, 0.99):.1f} ({len(spans):,} changes)"
            )
            yield f"{game.capitalize()}: a {what}'s change to its frame, in baseline scans", target, figures
        title = f"{game.capitalize()}: a pass of the loop with its thinking ahead, in baseline scans"
        yield title, "99th percentile ≤ 20", f"{percentile(passes, 0.99):.0f}"
    waits = f"{reed_to_frame_ms(0)} ms, {reed_to_frame_ms(IDLE_MS)} ms"
    yield "Reed closing to frame on the virtual clock: awake, idle", "≤ 30 ms", waits
    gaps = scan_gaps_while_thinking(2 if quick else 100)
    spread = f"median {statistics.median(gaps):.1f}, 99th percentile {percentile(gaps, 0.99):.1f}"
    yield "Scan to scan while a hint is worked out, in scan periods", "no pause", spread
    idle, empty, repeats = idle_cpu(0.2 if quick else 12)
    yield "Idle CPU with a game waiting, in empty loops", "≤ 2", f"{idle / empty:.1f}"
    yield "Frames sent that equal the last", "0", str(repeats)
    first_light, imports, megabytes = start_up(1 if quick else 12)
    yield (
        "First light, in `import gpiozero, transitions`",
        "≤ 2.5",
        f"{first_light / imports:.1f} ({first_light:.2f} s)",
    )
    yield "Peak memory at first light", "≤ 35 MB", f"{megabytes:.0f} MB"
    start = second_start(1, 0) if quick else second_start(8, 1.5)
    yield (
        "CPU of a second start with sound, voice and page, in `import gpiozero, transitions`",
        "≤ 3",
        f"{start.idle:.1f} ({start.ready:.1f} until it is ready; {start.espeak:.1f} more in espeak-ng; "
        f"{start.idle_the_first_time:.0f} for a first start)",
    )
    yield "Peak memory of that start", "≤ 50 MB", f"{start.megabytes:.0f} MB"
    early, late, games = memory_over(0.1 if quick else 24)
    yield "Live memory blocks, hour 24 over hour 6", "flat", f"{late / early:.3f} ({games} games)"
    yield "Replay of a record ten times longer", "≤ 12", f"{replay_growth(100 if quick else 2000):.1f}"


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks speed", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="too short to trust; shows that it runs")
    quick = parser.parse_args(argv).quick
    print("| what | target | measured |\n|---|---|---|")
    for row in measure(quick=quick):
        print(f"| {' | '.join(row)} |", flush=True)
