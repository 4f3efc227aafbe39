"""Installs reedlight on a Pi in a virtual machine, and checks it from outside: docs/virtual-machine.md."""

import argparse
import os
import shutil
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.vm.bench import Bench
from tests.vm.checks import BASELINE, CHECKS, install
from tests.vm.machine import FailedError, Machine

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "build/vm"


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
    args = parser.parse_args()
    if unknown := [name for name in args.checks if name not in names]:
        parser.error(f"there is no check called {unknown[0]}. There are: {' '.join(names)}")
    chosen = [check for check in CHECKS if check.__name__ in (args.checks or names)]

    cache = Path(os.environ["REEDLIGHT_VM_CACHE"])
    (image,), (wheels,) = cache.glob("disk-*"), cache.glob("wheels-*")
    shutil.rmtree(RESULTS, ignore_errors=True)
    RESULTS.mkdir(parents=True)
    pack(args.commit, wheels, RESULTS / "code.tar")
    machine = Machine(image, RESULTS, RESULTS / "code.tar")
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
