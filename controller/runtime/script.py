"""Table scripts: what hands do, one line at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import BinaryIO

from controller.runtime.virtual_table import PRESS_MS, VirtualTable
from controller.storage.flight_recorder import EDITION
from controller.table.commands import COMMANDS, Command, read_command
from controller.table.inputs import Foretell
from engine.rules import check_usage
from hardware.geometry import Grid
from hardware.panel import Panel
from hardware.signals import BUTTONS, Switch
from userfiles.cells import cell_named, is_on_a_grid
from userfiles.errors import MalformedError, located, quoted
from userfiles.text import decode, fold, lines, one_of, whole_number, words, words_with_name

MAX_SCRIPT_BYTES = 4 * 1024 * 1024
LONGEST_WAIT_MS = 10**12

Lines = Iterable[tuple[int, str]]

USAGES = {
    "lift": "CELL",
    "place": "CELL",
    "push": "CELL",
    "press": "BUTTON [MS]",
    "wait": "MS",
    "dice": "FACE…",
    "cards": "CARD…",
    "stuck": "CELL open|closed|free",
    "show": "",
    "down": "BUTTON|CELL",
    "up": "BUTTON|CELL",
    "page": "WHAT…",
    "thought": "",
    "chance": "ACTION…",
}
WITH_USAGES = {
    "edition": "N",
    "screen": "",
    "menu": "",
    "panel": "NAME",
    "overruled": "CELL",
    "unsure": "CELL",
    "game": "NAME",
    "new": "GAME",
    "changeable": "N",
    "early-starts": "N",
    "file": "NAME [LINE…]",
}


def streamed_lines(stream: BinaryIO, source: str) -> Iterator[tuple[int, str]]:
    """Each line as soon as it has come, so that a program can converse."""
    done = 0
    while data := stream.readline(MAX_SCRIPT_BYTES):
        if not done and (b"\0" in data[:4]):  # UTF-16 has no whole lines until it is decoded.
            data += stream.read(MAX_SCRIPT_BYTES)
        with located(source, done + 1):
            if len(data) >= MAX_SCRIPT_BYTES:
                raise MalformedError(f"this is longer than the limit of {MAX_SCRIPT_BYTES // 1024:,} KB.")
            text = decode(data)
        for number, line in lines(text, source, first=done + 1):
            done = number
            yield number, line


@dataclass
class Preamble:
    """The `with` lines that start a report: the board as it was when the recording began."""

    given: dict[str, list[str]] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)


def split_preamble(script: Lines, source: str) -> tuple[Preamble, Lines]:
    preamble, rest = Preamble(), iter(script)
    size = 0
    for number, line in rest:
        said = tuple(map(fold, words(line)))
        if said and said[0] != "with":
            return preamble, chain([(number, line)], rest)
        with located(source, number):
            if said:
                if (size := size + len(line)) > MAX_SCRIPT_BYTES:
                    raise MalformedError(
                        f"the with lines are over the limit of {MAX_SCRIPT_BYTES // 1024:,} KB."
                    )
                _add(preamble, said, line)
    return preamble, ()


def _add(preamble: Preamble, said: tuple[str, ...], line: str) -> None:
    check_usage(said, "WHAT…")
    if "edition" not in preamble.given and said[1:] != ("edition", str(EDITION)):
        raise MalformedError(
            f"this report is of another edition: it does not begin 'with edition {EDITION}'."
            " Replay it with the release of reedlight that wrote it."
        )
    what = one_of("with line", said[1], WITH_USAGES)
    check_usage((f"with {what}", *said[2:]), WITH_USAGES[what])
    if what == "file":
        if not re.fullmatch(r"[a-z0-9-]{1,40}\.(toml|txt)", said[2]):
            raise MalformedError(f"{quoted(said[2])} is not a plain file name such as record.txt.")
        preamble.files[said[2]] = f"{preamble.files.get(said[2], '')}{''.join(line.split(None, 3)[3:])}\n"
    else:
        values = [cell_named(word) if WITH_USAGES[what] == "CELL" else word for word in said[2:]]
        preamble.given.setdefault(what, []).extend(values)


def run_script(table: VirtualTable, script: Lines, source: str, write: Callable[[str], None]) -> None:
    for number, line in script:
        if typed := words(line):
            with located(source, number):
                said = tuple(map(fold, typed))
                if said[0] == "with":
                    raise MalformedError("with lines come before all others. Move this one to the top.")
                check_usage(said, USAGES[one_of("command", said[0], USAGES)])
                if said[0] == "show":
                    write(json.dumps(table.show()))
                elif said[0] == "page":
                    table.ask(_command(line))
                else:
                    _do(table, *said)


def is_script_line(line: str) -> bool:
    return all(fold(verb) in (*USAGES, "with") for verb in words(line)[:1])


def _milliseconds(word: str) -> int:
    return whole_number("the time in milliseconds", word, 0, LONGEST_WAIT_MS)


def _do(table: VirtualTable, verb: str, *given: str) -> None:
    named = partial(_cell, table.shell.board.panel)
    match verb, given:
        case "lift", [cell]:
            table.hands.lift(named(cell))
        case "place", [cell]:
            table.hands.place(named(cell))
        case "push", [cell]:
            table.push(named(cell))
        case "press", [button, *ms]:
            table.press(_button(button), _milliseconds(ms[0]) if ms else PRESS_MS)
        case "wait", [ms]:
            table.wait(_milliseconds(ms))
        case "stuck", [cell, how]:
            table.hands.stick(named(cell), how)
        case "down" | "up", [name]:
            is_cell = name not in BUTTONS and (name[-1].isdigit() or name in table.shell.board.panel.cells)
            switch = Switch("push", named(name)) if is_cell else Switch("button", _button(name))
            table.hands.hold(switch, verb == "down")
        case "dice", _:
            table.ask(Foretell(verb, [_face(word) for word in given]))
        case "cards", _:
            table.ask(Foretell(verb, [_card(table, word) for word in given]))
        case "chance", _:
            table.shell.handle(Foretell(verb, given))
        case "thought", _:
            held = table.shell.held_thoughts or []
            while held:
                held.pop()()


def _cell(panel: Panel, word: str) -> str:
    """The hands have their own words for a grid's cell that is off this board."""
    return (
        word if is_on_a_grid(word) and isinstance(panel.geometry, Grid) else panel.geometry.cell_named(word)
    )


def _button(word: str) -> str:
    return one_of("button", word, BUTTONS)


def _face(word: str) -> str:
    if word != "x" and not re.fullmatch(r"[1-9][0-9]?", word):
        raise MalformedError(f"{quoted(word)} is not a face of a die. Write a number, or X.")
    return word


def _card(table: VirtualTable, word: str) -> str:
    games = [table.shell.scene.game, *table.shell.snapshot().games]
    return one_of("card", word, dict.fromkeys(card for game in games for card in game.cards))


def _command(line: str) -> Command:
    """A name may end in a number such as #1, which is otherwise a comment."""
    _, name, *given = words(line)
    has_a_name = fold(name) in COMMANDS and "NAME…" in COMMANDS[fold(name)].USAGE
    return read_command(name, *(words_with_name(line)[2:] if has_a_name else given))
