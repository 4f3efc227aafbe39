"""How a panel's switches reach the computer. A new way is a subclass of `Wiring`, listed in WIRINGS."""

from dataclasses import replace

from hardware.switch_names import SwitchNames
from hardware.wiring.base import Wiring
from hardware.wiring.direct import DirectWiring
from hardware.wiring.expander import ExpanderWiring
from hardware.wiring.grid import ChipWiring
from hardware.wiring.matrix import MatrixWiring
from hardware.wiring.register import RegisterWiring
from hardware.wiring.scan_plan import GROUND, Bus, Contact, Register, ScanPlan, ScanView
from userfiles.tables import Table

__all__ = [
    "GROUND",
    "WIRINGS",
    "Bus",
    "ChipWiring",
    "Contact",
    "DirectWiring",
    "ExpanderWiring",
    "MatrixWiring",
    "Register",
    "RegisterWiring",
    "ScanPlan",
    "ScanView",
    "Wiring",
    "parse_wiring",
]

WIRINGS: dict[str, type[Wiring]] = {
    kind.TABLE: kind for kind in (MatrixWiring, DirectWiring, ExpanderWiring, RegisterWiring)
}


def parse_wiring(panel: Table, names: SwitchNames) -> Wiring:
    given = [key for key in WIRINGS if key in panel]
    if len(given) > 1:
        raise panel.error(given[1], f"[{given[0]}] and [{given[1]}] are two ways to wire a board. Keep one.")
    if not given:
        ways = (
            "Add [matrix] for rows and columns, [direct] for a pin to each, [mcp23017] or [shift-register]."
        )
        raise panel.error(None, f"the switches are missing. {ways}")
    table, kind = panel.table(given[0]), WIRINGS[given[0]]
    table.only(*kind.KEYS, "normally-closed")
    wiring = kind.parse(table, names)
    words = table.words("normally-closed", [])
    with table.blame("normally-closed"):
        return replace(wiring, normally_closed=names.chosen(words, wiring.switches.values()))
