"""Our two games and the examples stand on the public API alone, and docs/api.md has all of it."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

import reedlight
from tests.signatures import signatures

ROOT = Path(__file__).parent.parent
MANUAL = (ROOT / "docs/api.md").read_text(encoding="utf-8")
ROOMS = ("controller", "engine", "hardware", "userfiles")
MODULES = [import_module(f"reedlight.{file.stem}") for file in (ROOT / "reedlight").glob("[a-z]*.py")]
PUBLIC = {module.__name__: module for module in [import_module("reedlight"), *MODULES]}
GAMES = {
    **{name: [f"engine/{name}", f"controller/games/{name}"] for name in ("wicket", "kiwetin")},
    **{name: [f"examples/{name}/reedlight_{name}"] for name in ("snakes", "ludo", "chess")},
}


def words_in_code(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", text))))


def members_of(kind):
    found = set()
    for base in kind.__mro__:
        if base.__module__.startswith(ROOMS):
            found |= {*vars(base), *getattr(base, "__annotations__", ())}
            found |= set(re.findall(r"self\.(\w+)", inspect.getsource(base)))
    return found - {*dir(object), "_replace"}


def is_exported(module, name):
    return name in reedlight.__all__ and getattr(reedlight, name) is getattr(import_module(module), name)


def private_uses(source, own=(), *, in_engine=False):
    """`own` are the game's own packages. The engine takes the public names from where they are defined."""
    tree, used, made, faults = ast.parse(source), set(), set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            faults |= {alias.name for alias in node.names if alias.name.startswith(ROOMS)}
        elif isinstance(node, ast.ImportFrom) and node.module in PUBLIC:
            allowed = [*PUBLIC[node.module].__all__, *(name.rpartition(".")[2] for name in PUBLIC)]
            faults |= {alias.name for alias in node.names if alias.name not in allowed}
        elif isinstance(node, ast.ImportFrom) and node.module.startswith(ROOMS):
            is_public = in_engine and all(is_exported(node.module, alias.name) for alias in node.names)
            faults |= set() if is_public or node.module.startswith(tuple(own)) else {node.module}
        elif isinstance(node, ast.Attribute):
            (made if isinstance(node.ctx, ast.Store) else used).add(node.attr)
        elif isinstance(node, ast.ClassDef) and node.bases:
            used |= {part.name for part in node.body if isinstance(part, ast.FunctionDef)}
            used |= set(re.findall(r"^    (\w+)(?::.*)? = ", ast.unparse(node), re.MULTILINE))
    return faults | (used - made) & UNDOCUMENTED


CLASSES = [kind for m in PUBLIC.values() for name in m.__all__ if inspect.isclass(kind := getattr(m, name))]
UNDOCUMENTED = set().union(*map(members_of, CLASSES)) - words_in_code(MANUAL)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_uses_only_what_is_public(game):
    own = [folder.replace("/", ".") for folder in GAMES[game]]
    files = [file for folder in GAMES[game] for file in (ROOT / folder).glob("*.py")]
    uses = {
        file: private_uses(file.read_text(encoding="utf-8"), own, in_engine=ROOT / "engine" in file.parents)
        for file in files
    }
    assert files
    # The `copy` in chess is that of python-chess's board.
    assert set().union(*uses.values()) - ({"copy"} if game == "chess" else set()) == set(), uses


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("from engine.match import Match", "engine.match"),
        ("import hardware.panel", "hardware.panel"),
        ("from reedlight import _Path", "_Path"),
        ("game.words._texts.clear()", "_texts"),
        ("match.turns_back(wanted)", "turns_back"),
        ("class Mine(Game):\n    def die_lamps(self): ...", "die_lamps"),
        ("class Mine(Game):\n    default_layout = 'own'", "default_layout"),
    ],
)
def test_a_private_name_is_noticed(source, name):
    assert private_uses(source) == {name}


def test_every_public_name_is_in_the_manual():
    assert {name for module in PUBLIC.values() for name in module.__all__} - words_in_code(MANUAL) == set()


def test_each_signature_in_the_manual_is_that_of_the_code():
    things = {name: getattr(module, name) for module in PUBLIC.values() for name in module.__all__}
    real = {signature for name, thing in things.items() for signature in signatures(name, thing).values()}
    written = set(re.findall(r"`(\w+(?:\(|: )[^`]*)`", MANUAL))
    assert (len(written) > 150, written - real) == (True, set())
