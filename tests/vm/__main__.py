"""Installs reedlight on a Pi in a virtual machine, and checks it from outside: docs/virtual-machine.md."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from tests.vm import cuts, figures, life
from tests.vm.bench import Bench
from tests.vm.checks import BASELINE, CHECKS, install
from tests.vm.home import Home
from tests.vm.machine import CODE, FailedError, Machine

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path("/var/cache/reedlight-vm")
RESULTS = ROOT / "build/vm"
STORY = (life.first_boot, life.let_in, life.wifi, life.game, life.dead_reed, life.backup, life.update)
"""Each takes the box as the one before has left it."""
TRIALS = (
    cuts.cuts_in_play,
    cuts.cuts_in_updates,
    figures.idle_hour,
    figures.first_light,
    life.cannot_start,
    life.new_card,
)
"""Each needs only the box that the story has left."""


def build_image(cache):
    """The folders of the disk and of the wheels."""
    as_root = ["sudo", "--preserve-env"] if os.geteuid() else []
    if subprocess.run([*as_root, "/usr/bin/python3", "-B", ROOT / "tests/vm/image.py", cache]).returncode:
        sys.exit(2)
    return next(cache.glob("disk-*")), next(cache.glob("wheels-*"))


def git(*words):
    done = subprocess.run(["git", "-C", ROOT, *words], stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(f"'git {' '.join(words)}' failed. A run needs a clone with its history, back to {BASELINE}.")
    return done.stdout


def export(commit, folder):
    """The files of `commit`. With none, those of the working tree that git does not ignore."""
    if commit:
        folder.mkdir()
        subprocess.run(["tar", "-xC", folder], input=git("archive", commit), check=True)
        return
    for name in git("ls-files", "-z", "--cached", "--others", "--exclude-standard").decode().split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)


def pack(commit, wheels, folder):
    """What goes into the machine afresh: the code, a wheel of it, the baseline's scan, and the agent."""
    export(commit, folder / "checkout")
    export(BASELINE, folder / "baseline")
    pip = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "--quiet"]
    offline = ["--no-deps", "--no-index", "--find-links", wheels]
    subprocess.run([*pip, "wheel", *offline, "--wheel-dir", folder, folder / "checkout"], check=True)
    shutil.copytree(ROOT / "tests/vm/guest", folder / "guest")
    mke2fs = ["/sbin/mke2fs", "-qF", "-t", "ext4", "-O", "^has_journal", "-d", folder]
    subprocess.run([*mke2fs, folder.with_name(CODE), "200M"], check=True, stdout=subprocess.DEVNULL)


def passes(check, bench):
    began = time.monotonic()
    try:
        for line in check(bench):
            print(f"ok    {check.__name__:16}{line} [{time.monotonic() - began:.0f} s]", flush=True)
            began = time.monotonic()
    except (FailedError, AssertionError) as failure:  # The player asserts what the lights should tell it.
        print(f"FAIL  {check.__name__:16}{failure}".replace("\n", "\n" + 22 * " "), flush=True)
        if bench.machine.pi:
            (RESULTS / f"{check.__name__}.log").write_text(bench.machine.ask("meters.journal"))
        return False
    return True


def on_the_bench(machine, wanted):
    """Gives the checks that failed."""
    chosen, bench = [check for check in CHECKS if check in wanted], Bench(machine)
    if chosen and not passes(install, bench):
        return [install]
    return [check for check in chosen if not passes(check, bench)]


def at_home(machine, wanted, resume):
    """The story stops at a failure. It is told as far as it is needed, unless the last run has told it."""
    home, cards = Home(machine), RESULTS / "cards"
    trials = [check for check in TRIALS if check in wanted]
    places = [place for place, check in enumerate(STORY) if check in wanted] + [len(STORY)] * len(trials)
    if not places:
        return []
    first = places[0] if resume else 0
    if first:
        if not (kept := cards / STORY[first - 1].__name__).exists():
            sys.exit(f"There is nothing to resume from, since no run has passed {kept.name}.")
        home.go_back_to(kept)
    for check in STORY[first : places[-1] + 1]:
        if not passes(check, home):
            return [check]
        home.keep(cards / check.__name__)
    failed = []
    for check in trials:
        if not passes(check, home):
            failed.append(check)
            home.go_back_to(cards / STORY[-1].__name__)
    return failed


def main():
    checks = {check.__name__: check for check in (*CHECKS, *STORY, *TRIALS)}
    parser = argparse.ArgumentParser(prog="tests/vm/run", description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"only these, of: {' '.join(checks)}")
    parser.add_argument("--commit", help="install this commit, and not the working tree")
    parser.add_argument("--resume", action="store_true", help="go on with the box that the last run left")
    parser.add_argument("--cache", type=Path, default=CACHE, help="where the image is kept (%(default)s)")
    args = parser.parse_args()
    if unknown := [name for name in args.checks if name not in checks]:
        parser.error(f"there is no check called {unknown[0]}. There are: {' '.join(checks)}")
    wanted = [checks[name] for name in args.checks or checks]

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Or the machine would be left running.
    image, wheels = build_image(args.cache.resolve())
    shutil.rmtree(RESULTS / "packed" if args.resume else RESULTS, ignore_errors=True)
    (RESULTS / "packed").mkdir(parents=True)
    pack(args.commit, wheels, RESULTS / "packed")
    machine = Machine(image, RESULTS)
    try:
        failed = on_the_bench(machine, wanted) + at_home(machine, wanted, args.resume)
    finally:
        machine.pull_the_plug()
    if failed:
        sys.exit(f"Failed: {' '.join(check.__name__ for check in failed)}. The logs are in {RESULTS}.")
    print("Every check passed.")


if __name__ == "__main__":
    main()
