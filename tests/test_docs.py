"""The tables in the manual that mirror tables in the code."""

import re
from pathlib import Path

from controller.table.machine import MODES
from controller.tracking.excuses import NEEDS

ARCHITECTURE = (Path(__file__).parent.parent / "docs/architecture.md").read_text(encoding="utf-8")


def rows_under(heading):
    table = ARCHITECTURE.split(f"| {heading} |")[1].split("\n\n")[0]
    return re.findall(r"^\| `(\w+)` \| (.*) \| (.*) \|$", table, re.MULTILINE)


def test_every_state_is_listed_with_its_mode():
    assert {state: mode for state, mode, _ in rows_under("state")} == MODES


def test_every_excuse_is_listed_with_what_it_needs():
    needs = {excuse: need.name.lower().replace("_", " ") for excuse, need in NEEDS.items()}
    assert {excuse: need for excuse, _, need in rows_under("excuse")} == needs
