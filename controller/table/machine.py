"""The board's modes, as a `transitions` machine."""

from transitions import Machine

MODES = ["menu", "setup", "playing", "fixing", "over"]
TRANSITIONS = [
    ("choose", ["menu"], "setup"),
    ("begin", ["setup"], "playing"),
    ("resume", ["menu"], "playing"),
    ("lose_track", ["playing"], "fixing"),
    ("regain", ["fixing"], "playing"),
    ("win", ["playing"], "over"),
    ("take_back", ["over"], "playing"),
    ("leave", ["setup", "playing", "fixing", "over"], "menu"),
]


class Modes:
    """The triggers are declared so that mypy can check each call; the machine supplies their bodies."""

    state: str

    def __init__(self) -> None:
        self.machine = Machine(
            self,
            states=MODES,
            transitions=[{"trigger": name, "source": modes, "dest": to} for name, modes, to in TRANSITIONS],
            initial=MODES[0],
            model_override=True,
            auto_transitions=False,
            queued=True,
        )

    def choose(self) -> None: ...
    def begin(self) -> None: ...
    def resume(self) -> None: ...
    def lose_track(self) -> None: ...
    def regain(self) -> None: ...
    def win(self) -> None: ...
    def take_back(self) -> None: ...
    def leave(self) -> None: ...


def diagram() -> str:
    """The machine as Mermaid text, for docs/architecture.md."""
    machine = Modes().machine
    arrows = [
        f"    {transition.source} --> {transition.dest}: {name}"
        for name, event in machine.events.items()
        for transitions in event.transitions.values()
        for transition in transitions
    ]
    return "\n".join(["stateDiagram-v2", f"    [*] --> {MODES[0]}", *arrows])
