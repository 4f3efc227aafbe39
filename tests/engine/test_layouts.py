import pytest
from hypothesis import given
from hypothesis import strategies as st

from controller.plugins.fitting import require_fit
from controller.plugins.registry import built_in_layout, find_game, read_layout, read_match
from engine.layout_file import parse_layout
from hardware.panel import load_panel
from userfiles.errors import ReedlightError
from userfiles.tables import parse_toml


def text_of(game):
    return built_in_layout(game).data.file_text()


@pytest.fixture
def own(tmp_path):
    def write(game, old, new):
        assert old in text_of(game)
        (file := tmp_path / "Our Box.toml").write_text(text_of(game).replace(old, new), encoding="utf-8")
        return file

    return write


def test_an_owners_layout_beside_the_record_is_played(own, tmp_path):
    own("kiwetin", 'move = "1 2 3"', "Move = [1, 2, 3, 4]")
    (record := tmp_path / "r.txt").write_text(
        "game kiwetin\nlayout our box\nplayer red we\nplayer blue ki\nroll 4"
    )
    assert read_match(record).as_json()["pieces"]["red"] == "6"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"b2 b1"', "“b2 b1”"),
        ('"b2 b1"', '["B2", "B1"]'),
        ('"b2 b1"', '"b2, b1"'),
        ("\n", "\r\n"),
        (" = ", "\xa0= "),
    ],
)
def test_a_layout_as_people_type_it_reads_like_the_clean_one(own, old, new):
    layout, clean = read_layout(own("wicket", old, new)), built_in_layout("wicket")
    assert (layout.cells, layout.lamps) == (clean.cells, clean.lamps)


@pytest.mark.parametrize(
    ("game", "old", "new", "advice"),
    [
        ("wicket", "[rings]", "[rinsg]", "Did you mean 'rings'?"),
        ("wicket", "berries = ", "berrys = ", "Did you mean 'berries'?"),
        ("wicket", 'berries = "a1"', 'berries = "z1"', "not a cell"),
        ("wicket", 'berries = "a1"', 'berries = "a5"', "cannot lie on a5"),
        ("wicket", '"b2 b1"', '"b2 d2"', "must lead to a rock"),
        ("wicket", '"d2 e2 f2"', '"d2 e2"', "needs a middle"),
        ("wicket", '"h4 h5 h6"', '"h4 h5 h7"', "h7 is in rings.north-east already"),
        ("wicket", 'ok = "e4"', 'ok = "e5"', "is taken"),
        ("wicket", "format = 1", "format = 2", "Upgrade"),
        ("wicket", 'game = "wicket"', "game = wicket", "not valid TOML"),
        ("kiwetin", "web = 2", "web = -1", "from 0 to 50"),
        ("kiwetin", 'move = "1 2 3"', 'move = "0 1"', "unknown face"),
    ],
)
def test_a_bad_layout_is_refused_at_its_line(own, game, old, new, advice):
    file = own(game, old, new)
    with pytest.raises(ReedlightError) as raised:
        read_layout(file)
    assert advice in raised.value.cause
    assert new in file.read_text(encoding="utf-8").splitlines()[raised.value.line - 1]


def test_a_layout_that_cannot_be_won_is_refused_with_the_reason(own):
    file = own("wicket", "[doors]", 'island = "a5 a6"\n[doors]')
    file.write_text(file.read_text(encoding="utf-8").replace('nuts = "i1"', 'nuts = "a5"'), encoding="utf-8")
    with pytest.raises(ReedlightError, match="can never reach the nuts on a5"):
        read_layout(file)


def test_a_layout_that_does_not_fit_names_the_missing_cells():
    with pytest.raises(ReedlightError, match=r"does not fit the panel chessboard.* a9 b9 c9"):
        require_fit(built_in_layout("kiwetin"), load_panel("chessboard"))


@given(st.sampled_from(["wicket", "kiwetin"]), st.data())
def test_any_slip_of_the_keyboard_gives_a_layout_or_a_refusal_with_a_line(game, data):
    lines = text_of(game).splitlines()
    at = data.draw(st.integers(0, len(lines) - 1))
    key, value = (
        lines[at].partition("=")[0],
        st.sampled_from(['""', "0", "[]", "{}", '"a1"', "true", "1e999", "[[1]]"]),
    )
    lines[at] = data.draw(st.sampled_from(["", lines[at - 1]]) | value.map(lambda text: f"{key}= {text}"))
    try:
        layout = parse_layout(parse_toml("\n".join(lines), "box.toml"), "box", find_game(game).rules)
    except ReedlightError as error:
        assert (error.source, bool(error.line)) == ("box.toml", True)
    else:
        assert layout.cells
