"""Installs reedlight on a Pi in a virtual machine, and checks it from outside: docs/virtual-machine.md."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.vm.bench import Bench
from tests.vm.checks import BASELINE, CHECKS, install
from tests.vm.machine import CODE, FailedError, Machine

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path("/var/cache/reedlight-vm")
RESULTS = ROOT / "build/vm"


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


def pack(commit, wheels, archive):
    """What goes into the machine afresh: the code, a wheel of it, and the baseline's scan."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        export(commit, folder / "checkout")
        export(BASELINE, folder / "baseline")
        pip = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "--quiet"]
        offline = ["--no-deps", "--no-index", "--find-links", wheels]
        subprocess.run([*pip, "wheel", *offline, "--wheel-dir", folder, folder / "checkout"], check=True)
        # Debian's Python is the machine's, which is then spared compiling these.
        subprocess.run(["/usr/bin/python3", "-m", "compileall", "-qq", folder], check=False)
        with tarfile.open(archive, "w") as tar:
            for path in folder.iterdir():
                tar.add(path, path.name)


def passes(check, bench):
    began = time.monotonic()
    try:
        for line in check(bench):
            print(f"ok    {check.__name__:10}{line} [{time.monotonic() - began:.0f} s]", flush=True)
            began = time.monotonic()
    except (FailedError, AssertionError) as failure:  # The player asserts what the lights should tell it.
        print(f"FAIL  {check.__name__:10}{failure}".replace("\n", "\n" + 16 * " "), flush=True)
        if bench.machine.pi:
            _, journal = bench.machine.attempt("journalctl --boot --no-pager")
            (RESULTS / f"{check.__name__}.log").write_text(journal)
        return False
    return True


def main():
    names = [check.__name__ for check in CHECKS]
    parser = argparse.ArgumentParser(prog="tests/vm/run", description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"only these, of: {' '.join(names)}")
    parser.add_argument("--commit", help="install this commit, and not the working tree")
    parser.add_argument("--cache", type=Path, default=CACHE, help="where the image is kept (%(default)s)")
    args = parser.parse_args()
    if unknown := [name for name in args.checks if name not in names]:
        parser.error(f"there is no check called {unknown[0]}. There are: {' '.join(names)}")
    chosen = [check for check in CHECKS if check.__name__ in (args.checks or names)]

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Or the machine would be left running.
    image, wheels = build_image(args.cache.resolve())
    shutil.rmtree(RESULTS, ignore_errors=True)
    RESULTS.mkdir(parents=True)
    pack(args.commit, wheels, RESULTS / CODE)
    machine = Machine(image, RESULTS)
    try:
        bench = Bench(machine)
        failed = (
            [check for check in chosen if not passes(check, bench)] if passes(install, bench) else [install]
        )
    finally:
        machine.pull_the_plug()
    if failed:
        sys.exit(f"Failed: {' '.join(check.__name__ for check in failed)}. The logs are in {RESULTS}.")
    print("Every check passed.")


if __name__ == "__main__":
    main()
