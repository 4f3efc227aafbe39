"""A box whose board cannot start says why on its page, and goes on once it can."""

import socket
from argparse import Namespace
from contextlib import contextmanager
from threading import Event, Thread

import pytest

from controller.cli import live
from controller.runtime.upkeep import Bench
from hardware.panel import load_panel
from hardware.virtual import VirtualBoard
from tests.web.people import PHONE
from tests.web.rig import PATIENCE_S
from tests.web.test_box import Helper
from userfiles.errors import ReedlightError


class Cable:
    """Opens the board, unless it has a fault."""

    def __init__(self, fault):
        self.fault, self.tries, self.was_tried_again = fault, 0, Event()

    def __call__(self):
        self.tries += 1
        if self.tries > 1:
            self.was_tried_again.set()
        if self.fault:
            raise ReedlightError(self.fault)
        return VirtualBoard(load_panel("forest"))


def program(folder, cable, box, stop):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = dict.fromkeys(("seed", "record", "resume", "speak", "speaker", "phones"))
    around = live.Surroundings(cable, lambda board: Bench(board.board, "pi", None), page=True, box=box)
    return live._Program(Namespace(data_dir=folder, port=port, **flags), around, stop), port


@contextmanager
def running_box(folder, cable):
    box, port = program(folder, cable, Helper(), stop := Event())
    (thread := Thread(target=box.play)).start()
    try:
        assert cable.was_tried_again.wait(PATIENCE_S)
        yield f"http://127.0.0.1:{port}/"
    finally:
        stop.set()
        thread.join()


@pytest.mark.slow
def test_any_phone_is_told_why_and_is_taken_to_the_door_once_the_board_answers(
    browser, tmp_path, monkeypatch
):
    monkeypatch.setattr(live, "RETRY_SECONDS", 0.05)
    cable = Cable("the Pico is <b>unplugged</b>.")
    with running_box(tmp_path, cable) as address, browser.new_context(**PHONE, locale="fr") as phone:
        page = phone.new_page()
        assert page.goto(address).status == 503
        page.get_by_role("heading", name="Le plateau ne démarre pas").wait_for()
        page.get_by_text("The Pico is <b>unplugged</b>.").wait_for()
        cable.fault = "no MCP23017 answers."
        page.get_by_text("No MCP23017 answers.").wait_for()
        cable.fault = None
        page.get_by_role("button", name="Demander à entrer").wait_for()


def test_what_is_no_box_stops_with_the_fault(tmp_path):
    plain, _ = program(tmp_path, Cable("the Pico is unplugged."), None, Event())
    with pytest.raises(ReedlightError, match="unplugged"):
        plain.play()
