"""What somebody who has built one panel must drill and solder to make it another."""

from collections.abc import Iterator, Mapping
from math import dist

from controller.design.cell_names import counterparts
from controller.design.draft import Draft, Point, as_share
from controller.design.mistakes import space_name
from controller.design.steps import steps_for
from hardware.kit import woodwork
from hardware.kit.woodwork import Hole
from hardware.panel import Panel
from hardware.pins import pin_name
from hardware.signals import Switch
from hardware.wiring import GROUND

SAME_HOLE_MM = 0.5


class Changes:
    """The work, in sentences. `new` is the panel of `draft`."""

    def __init__(self, old: Panel, new: Panel, draft: Draft, *, keeps_names: bool) -> None:
        self._old, self._new, self._draft = old, new, draft
        self.former = {cell: cell for cell in new.cells & old.cells}
        """For each cell, what it is on the old panel."""
        if not keeps_names:
            spaces, geometry = woodwork.spaces(new), new.geometry
            at = {cell: as_share(geometry.points[cell], geometry.size_mm) for cell in spaces}
            self.former = {cell: cell for cell in self.former.keys() - spaces} | counterparts(at, old)
        self.wood, self.holes = list(self._wood()), list(self._holes())
        self.wires = [*self._switches(), *self._string()]

    @property
    def lists(self) -> Mapping[str, list[str]]:
        """By heading. It is empty if there is nothing to do."""
        lists = {"To cut": self.wood, "To drill": self.holes, "To wire": self.wires}
        return {heading: lines for heading, lines in lists.items() if lines}

    def _called(self, cell: str) -> str:
        """A space or a lamp of the new panel, as its owner knows it."""
        if cell.endswith("-lamp"):
            return f"the lamp {cell.removesuffix('-lamp')}"
        return space_name(steps_for(self._draft.layout), self._draft, cell)

    def _wood(self) -> Iterator[str]:
        old, new = (woodwork.plywood_size(panel) for panel in (self._old, self._new))
        if any(side > before + SAME_HOLE_MM for side, before in zip(new, old, strict=True)):
            yield f"The wood grows from {old[0]:.0f} × {old[1]:.0f} to {new[0]:.0f} × {new[1]:.0f} mm."

    def _holes(self) -> Iterator[str]:
        drilled = _holes_of(self._old)
        for hole in _holes_of(self._new):
            if any(old.across == hole.across and dist(old.at, hole.at) < SAME_HOLE_MM for old in drilled):
                continue
            is_button = hole.kind == "panel button"
            name = hole.name if is_button else self.former.get(hole.name)
            what = f"{hole.name.upper()} button" if is_button else f"{hole.kind} of {self._called(hole.name)}"
            old = next((old for old in drilled if (old.kind, old.name) == (hole.kind, name)), None)
            if old is None:
                yield f"The {what} is new, {_place(hole.at)}."
            elif (mm := dist(old.at, hole.at)) >= SAME_HOLE_MM:
                yield f"The {what} moves {max(1, round(mm))} mm, to {_place(hole.at)}."
            else:
                yield f"The {what} needs a hole of {hole.across} mm."

    def _switches(self) -> Iterator[str]:
        old, new = self._old, self._new
        if old.wiring.TABLE != new.wiring.TABLE:
            yield f"Every switch is wired anew: [{new.wiring.TABLE}] takes the place of [{old.wiring.TABLE}]."
        if new.host not in old.hosts:
            yield f"The wires move from the {old.host.title()} to a {new.host.title()}."
        if old.wiring.TABLE != new.wiring.TABLE:
            return
        host = new.host if new.host in old.hosts else None
        before, after = _inputs(old, host), _inputs(new, host)
        for switch, place in after.items():
            is_button = switch.kind == "button"
            former = switch if is_button else switch._replace(name=self.former.get(switch.name, ""))
            part = "reed" if switch.kind == "reed" else "button"
            what = f"{switch.name.upper()} button" if is_button else f"{part} of {self._called(switch.name)}"
            if former not in before:
                yield f"The {what} goes to {place}."
            elif before[former] != place:
                yield f"The {what} moves from {before[former]} to {place}."

    def _string(self) -> Iterator[str]:
        old, new = self._old, self._new
        if new.host in old.hosts and (pin := new.pins(new.host).led) != old.pins(new.host).led:
            yield f"The LEDs' data wire moves to {pin_name(new.host, pin)}."
        if old.order != new.order:
            yield f"The LEDs' colours are taken to be in the order {new.order}, and not {old.order}."
        if new.budget_ma > old.budget_ma:
            yield f"The LEDs may draw {new.budget_ma} mA, and not {old.budget_ma}."
        pairs = zip(old.leds, new.leds, strict=False)
        if moved := sum(before != (cell and self.former.get(cell, "")) for before, cell in pairs):
            yield f"The LED string takes another way: {moved} of its {len(old.leds)} LEDs change places."
        elif added := [self._called(cell) for cell in new.leds[len(old.leds) :] if cell]:
            yield f"The LED string goes on from its end to {', '.join(added)}."


def _holes_of(panel: Panel) -> list[Hole]:
    """From the board's bottom left corner, which stays where it is when a strip of lamps grows."""
    left, _, _, top = panel.geometry.bounds
    return [hole._replace(at=(left + hole.at[0], top - hole.at[1])) for hole in woodwork.holes(panel)]


def _place(point: Point) -> str:
    x, y = point
    return f"{x:.0f} mm from the left and {abs(y):.0f} mm {'below' if y < 0 else 'above'} the bottom edge"


def _inputs(panel: Panel, host: str | None) -> dict[Switch, str]:
    """Where each switch is soldered: by its pins on that host, or with none, by the labels of its wires."""
    wiring = panel.wiring
    if host is None:
        return {switch: " ".join(wiring.labels(bit)) for bit, switch in wiring.switches.items()}
    on_chips = wiring.chip_pins()
    return {
        switch: " and ".join(on_chips.get(pin) or pin_name(host, pin) for pin in contact if pin != GROUND)
        for switch, contact in wiring.contacts(panel.pins(host)).items()
    }
