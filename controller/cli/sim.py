"""`reedlight sim`: the virtual board."""

import argparse
import json
import os
import sys
import tempfile
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from controller.cli.boards import add_panel
from controller.cli.live import Surroundings, add_live_options, play_live
from controller.cli.options import add_data_dir, data_dir
from controller.cli.replay import in_words
from controller.runtime.script import MAX_SCRIPT_BYTES, Preamble, run_script, split_preamble, streamed_lines
from controller.runtime.shell import Shell
from controller.runtime.startup import open_shell
from controller.runtime.upkeep import Bench
from controller.runtime.virtual_table import VirtualTable
from controller.table.snapshot import Checkpoint
from controller.tracking import Memory
from hardware.board import Board
from hardware.panel import BUILT_IN_PANELS, load_panel
from hardware.virtual import VirtualBoard
from userfiles.disk import read_text
from userfiles.errors import ReedlightError
from userfiles.kinds import SCRIPT
from userfiles.text import lines, one_of, whole_number


def configure(parser: argparse.ArgumentParser) -> None:
    add_panel(parser, default="forest")
    parser.add_argument(
        "--no-browser", action="store_true", help="print the page's address, and do not open it"
    )
    parser.add_argument(
        "--script", metavar="FILE|-", help="play a table script on a virtual clock, with no page"
    )
    parser.add_argument(
        "--json", action="store_true", help="with --script: end with a last show, and print only JSON"
    )
    add_live_options(parser)
    add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    if args.script is not None:
        return _run_script(args)
    if args.json:
        raise ReedlightError("--json goes with --script. Add that, or leave this out.", "reedlight sim")
    open_board = partial(_board, args, data_dir(args))
    return play_live(
        args, Surroundings(open_board, _bench_of, page=True, is_virtual=True, browser=not args.no_browser)
    )


def _bench_of(board: Board) -> Bench:
    assert isinstance(board, VirtualBoard)
    return Bench(board.board, board.panel.host, None)


def _board(args: argparse.Namespace, folder: Path | None) -> VirtualBoard:
    if folder and not args.panel and os.path.exists(own := folder / "panel.toml"):  # noqa: PTH110
        note = (
            f"sim plays on the panel {BUILT_IN_PANELS[0]}, and not on this one. To use it, add --panel {own}"
        )
        print(ReedlightError(note, str(own)), file=sys.stderr)
    return VirtualBoard(load_panel(args.panel or BUILT_IN_PANELS[0]))


def _run_script(args: argparse.Namespace) -> int:
    if args.script == "-":
        source, script = "<stdin>", streamed_lines(sys.stdin.buffer, "<stdin>")
    else:
        source = args.script
        script = lines(read_text(Path(source), MAX_SCRIPT_BYTES, SCRIPT), source)
    preamble, rest = split_preamble(script, source)
    with ExitStack() as stack:
        if not preamble.files and not preamble.given:
            table = _table(stack, args)
        else:
            table = _table_of_report(stack, preamble, source, speak=args.speak)
        run_script(table, rest, source, partial(print, flush=True))
        if args.json:
            print(json.dumps(table.show()))
        else:
            scene = table.shell.scene
            print(f"{scene.mode}: {scene.prompt()}")
            if scene.match:
                print(in_words(scene.match))
    return 0


def _table(stack: ExitStack, args: argparse.Namespace) -> VirtualTable:
    """A script leaves the saved games alone, unless it is pointed at them."""
    folder = data_dir(args) if args.data_dir or args.resume is not None else None
    board = stack.enter_context(closing(_board(args, folder)))
    opening = open_shell(
        board,
        folder,
        seed=args.seed,
        record=args.record,
        resume=args.resume,
        speaks_in_full=args.speak,
        inline=True,
    )
    table = VirtualTable(stack.enter_context(opening), board)
    table.stand_pieces()
    return table


def _table_of_report(stack: ExitStack, preamble: Preamble, source: str, *, speak: bool) -> VirtualTable:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    given = preamble.given
    for name, text in preamble.files.items():
        (folder / name).write_text(text, encoding="utf-8")
    try:
        panel = one_of("panel", given.get("panel", BUILT_IN_PANELS)[0], BUILT_IN_PANELS)
        own = folder / "panel.toml"
        board = stack.enter_context(closing(VirtualBoard(load_panel(str(own) if own.exists() else panel))))
        record = folder / "record.txt" if "record.txt" in preamble.files else None
        opening = open_shell(
            board,
            folder,
            record=record,
            has_screen="screen" in given,
            speaks_in_full=speak,
            inline=True,
            keeps=False,
        )
        shell = stack.enter_context(opening)
        _restore(shell, preamble)
    except ReedlightError as error:
        raise ReedlightError(f"in its with lines: {str(error).removeprefix(f'{folder}/')}", source) from None
    return VirtualTable(shell, board)


def _restore(shell: Shell, preamble: Preamble) -> None:
    given, match = preamble.given, shell.snapshot().last_match
    overruled, off_reed = given.get("overruled", ()), given.get("unsure", ())
    played = len(match.history) if match else 0
    changeable = whole_number("changeable", given.get("changeable", ["0"])[-1], 0, played)
    memory = Memory(
        off_reed, changeable, whole_number("early-starts", given.get("early-starts", ["0"])[-1], 0, 99)
    )
    shell.held_thoughts = []
    offered, new_games = next(iter(given.get("game", ())), None), given.get("new", ())
    shell.handle(Checkpoint("menu" in given, offered, overruled, memory, new_games=new_games))
    shell.publish()
