"""A table to play at in tests."""

from contextlib import closing, contextmanager

from controller.plugins.registry import parse_match
from controller.runtime.script import run_script
from controller.runtime.startup import open_shell
from controller.runtime.virtual_table import VirtualTable
from hardware.panel import load_panel
from hardware.virtual import VirtualBoard
from userfiles.text import lines

WICKET = "game wicket\nplayer wicket\nplayer latara\n"
KIWETIN = "game kiwetin\nplayer red we\nplayer blue tin\n"


def match_of(record):
    """Records in tests may use ; for a line end."""
    return parse_match(record.replace(";", "\n"))


class SeatedTable(VirtualTable):
    def do(self, script):
        run_script(self, lines(script.replace(";", "\n")), "script", print)

    def move(self, start, end, magnets=1, rest_ms=1000):
        self.do(f"{f'lift {start};' * magnets} wait 300; {f'place {end};' * magnets} wait {rest_ms}")

    def roll(self, *faces):
        self.do(f"dice {' '.join(map(str, faces))}; press ok; wait 100")

    @property
    def scene(self):
        return self.shell.scene

    @property
    def mode(self):
        return self.scene.mode

    @property
    def match(self):
        return self.scene.match

    @property
    def state(self):
        return self.match.as_json()

    @property
    def turn(self):
        return self.state["turn"]

    @property
    def offer(self):
        return self.show().get("offer")

    def at(self, piece):
        return self.state["pieces"][piece]

    def holds(self, seat):
        return self.state["players"][seat - 1]["holds"]

    def cue(self, cell):
        return self.scene.cues[cell].meaning if cell in self.scene.cues else None

    def lit(self, meaning):
        return {cell for cell, cue in self.scene.cues.items() if cue.meaning == meaning}

    def log(self):
        return [line.text for line in self.scene.log]


def fail(error):
    """The board would stop the game and go on, and hide a fault from the test."""
    raise error


@contextmanager
def open_table(
    record=None,
    panel="forest",
    *,
    board=None,
    folder=None,
    seed=1,
    jump=True,
    stand=True,
    faulty=False,
    **options,
):
    with closing(board or VirtualBoard(load_panel(panel))) as board:
        match = match_of(record) if isinstance(record, str) else record
        with open_shell(board, folder, seed=seed, record=match, **{"inline": True, **options}) as shell:
            if not faulty:
                shell.on_fault = fail
            table = SeatedTable(shell, board, jump=jump)
            table.stand_pieces() if stand else table.wait(50)
            yield table
