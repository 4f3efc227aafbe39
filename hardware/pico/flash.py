"""Puts firmware/ on a Pico, through MicroPython's own tool."""

import subprocess
import sys
from importlib.util import find_spec

from hardware.bundled import bundled
from hardware.pico.ports import Finder, Picos, close_port, find_picos, open_port
from userfiles.errors import ReedlightError

LONGEST_S = 60
_KEPT = "Kept the Pico's own main.py as"
# This runs on the Pico.
_KEEP_MAIN = f"""
import os
names = os.listdir()
if "main.py" in names and not open("main.py", "rb").readline().startswith(b"# reedlight"):
    name = "main.py.old"
    while name in names:
        name += ".old"
    os.rename("main.py", name)
    print("{_KEPT}", name + ".")
"""


def install_firmware(named: str | None, find: Finder = find_picos) -> list[str]:
    """Says what it did."""
    port, *others = Picos(named, find).ports()
    if others:
        raise ReedlightError(f"there are Picos on {', '.join([port, *others])}: name one with --pico PORT.")
    if find_spec("mpremote") is None:
        raise ReedlightError("mpremote is missing: install it with 'pip install mpremote'.")
    close_port(open_port(port))  # Our sentences for a busy or forbidden port name the fix.
    folder = bundled("firmware")
    # main.py goes last, so that a first copy that is cut short starts nothing.
    files = [*sorted(path.name for path in folder.glob("reedlight_*.py")), "main.py"]
    copies = [word for name in files for word in ("fs", "cp", name, f":{name}", "+")]
    steps = ["connect", f"port:{port}", "exec", _KEEP_MAIN, "+", *copies, "reset"]
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "mpremote", *steps],
            cwd=folder,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=LONGEST_S,
        )
    except subprocess.TimeoutExpired:
        raise ReedlightError(f"the Pico on {port} does not answer: replug it and try again.") from None
    if done.returncode:
        reason = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        raise ReedlightError(f"could not write to the Pico on {port} ({reason}): replug it and try again.")
    kept = [line for line in done.stdout.splitlines() if line.startswith(_KEPT)]
    return [*kept, f"The firmware is on the Pico on {port}. Check the board with 'reedlight doctor --pico'."]
