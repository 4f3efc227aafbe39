import json
import threading
from contextlib import ExitStack, contextmanager

import pytest
from websockets.sync.client import connect

from controller.design import saving, trial
from controller.design.saver import Saver
from controller.design.server import serving_editor
from controller.design.steps import steps_for
from tests.design.parent import Parent
from tests.web.conftest import browser
from tests.web.people import DESKTOP
from tests.web.rig import PATIENCE_S, served

__all__ = ["browser"]


class Line:
    """What the page's script opens."""

    def __init__(self, socket):
        self.socket, self.view = socket, {}
        self._listen()

    def _listen(self):
        self.view |= json.loads(self.socket.recv(3 * PATIENCE_S))

    def answer(self, *request):
        self.socket.send(json.dumps([1, *request]))
        self._listen()
        return self.view.pop("answer")

    def ask(self, *request):
        answer = self.answer(*request)
        assert "error" not in answer, answer
        return answer["result"]

    def saves(self, agrees=False):
        """Returns the question that was asked first, if there was one."""
        question = self.ask("save", "")
        if question and agrees:
            assert self.ask("save", question["token"]) is None
        for thread in threading.enumerate():
            if isinstance(thread, Saver):
                thread.join()
        self.ask("ping")
        return question

    def goes_to(self, title):
        self.ask("step", [step["title"] for step in self.view["plan"]["steps"]].index(title))

    @property
    def at(self):
        return {space["cell"]: tuple(space["at"]) for space in self.view["spaces"]}

    @property
    def problems(self):
        return [(problem["level"], problem["text"], problem["cells"]) for problem in self.view["problems"]]


class Editor(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.boards = folder, folder / "boards"
        self.url = self.enter_context(serving_editor(folder, 0))
        self.port = int(self.url.split(":")[-1].strip("/"))

    def restart(self):
        self.close()
        self.enter_context(serving_editor(self.folder, self.port))

    def socket(self, draft="", **options):
        options = {"origin": self.url[:-1], "proxy": None, "close_timeout": 1, "max_size": None} | options
        return self.enter_context(connect(f"ws{self.url[4:]}live?{draft}", **options))

    def line(self, draft=""):
        line = Line(self.socket(draft))
        line.draft = draft
        return line

    def opens(self, *request):
        return self.line(self.line().ask(*request))


@pytest.fixture
def editor(tmp_path):
    steps_for.cache_clear()  # Other tests install and change games.
    with Editor(tmp_path / "my data") as editor:
        yield editor


@pytest.fixture
def small_kit(monkeypatch):
    monkeypatch.setattr(saving, "kit_files", lambda panel, _: [(f"a4/{panel.host}.pdf", panel.name.encode())])


@pytest.fixture
def sits_down(browser, editor):
    """At the end, no page may have logged an error."""
    parents = []

    def sits_down(device=DESKTOP):
        parents.append(Parent(browser, editor.url, device))
        return parents[-1]

    yield sits_down
    for parent in parents:
        parent.context.close()
    assert [fault for parent in parents for fault in parent.faults] == []


@pytest.fixture
def trials(monkeypatch):
    """Puts the boards that the editor plays on the virtual clock, and lists them."""
    rigs = []

    @contextmanager
    def on_virtual_clock(folder):
        with served(folder, panel=str(folder / "panel.toml")) as rig:
            rigs.append(rig)
            yield rig.url

    monkeypatch.setattr(trial, "virtual_board", on_virtual_clock)
    return rigs
