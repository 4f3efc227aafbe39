import codecs
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reedlight
from controller.plugins.registry import parse_match, read_match
from engine.record import MAX_RECORD_BYTES, format_record
from testkit.table import KIWETIN, WICKET, match_of
from userfiles.errors import ReedlightError
from userfiles.text import decode

CLEAN = (
    "game kiwetin\nplayer red we Zoë Ann\nplayer blue tin\nhand 2 snare\nroll 3\nrune 2 snare red\ngrab 5 X\n"
)
TYPED = CLEAN.replace("rune", "rüne")
AS_SAVED = {
    "any case": CLEAN.replace("game kiwetin", "GAME Kiwetin")
    .replace("rune 2 snare red", "RÜNE 2 Snare RED")
    .encode(),
    "tabs and blank lines": CLEAN.replace(" ", " \t").replace("\n", " \n\n").encode(),
    "comments": CLEAN.replace("\n", "# so\n").encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "no final newline": CLEAN.strip().encode(),
    "byte-order mark": codecs.BOM_UTF8 + TYPED.encode(),
    "utf-16": TYPED.encode("utf-16"),
    "utf-16 big-endian with no mark": TYPED.encode("utf-16-be"),
    "windows-1252": TYPED.encode("cp1252"),
    "accents apart": TYPED.replace("ü", "u\u0308").replace("ë", "e\u0308").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "in a code fence": f"```text\n{CLEAN}```\n".encode(),
    "a format line first": f"format 1\n{CLEAN}".encode(),
}


@pytest.mark.parametrize("data", AS_SAVED.values(), ids=AS_SAVED)
def test_a_record_as_people_save_it_reads_like_the_clean_one(tmp_path, data):
    (file := tmp_path / "evening.txt").write_bytes(data)
    state = reedlight.replay(file)
    assert state == reedlight.replay(CLEAN)
    assert (state["players"][0]["name"], state["pieces"]["red"]) == ("Zoë Ann", "3")


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(["Léo", "Zoé★"], "utf-8"), (["ÀÉ", "🦊🦊"], "utf-8"), (["ÉLÉA", "Zoë"], "cp1252")],
)
def test_odd_names_do_not_mislead_about_the_encoding(tmp_path, names, encoding):
    text = "game wicket\nplayer wicket {}\nplayer latara {}\n".format(*names)
    (file := tmp_path / "evening.txt").write_text(text, encoding)
    assert [player["name"] for player in reedlight.replay(file)["players"]] == names


@pytest.mark.parametrize(
    ("record", "line", "advice"),
    [
        ("", 1, "starts with 'game NAME'"),
        ("player red we", 1, "starts with 'game NAME'"),
        ("game kiwitin", 1, "Did you mean 'kiwetin'?"),
        ("game wicket;format 2", 2, "Upgrade reedlight"),
        ("game wicket;playr wicket", 2, "Did you mean 'player'?"),
        ("game wicket;player latra", 2, "Did you mean 'latara'?"),
        ("game wicket;layout forrest", 2, "Did you mean 'forest'?"),
        ("game wicket;layout ../x", 2, "is a path"),
        ("game wicket;rule honey all", 2, "riders, mover-only"),
        ("game wicket;player wicket " + "x" * 41, 2, "40 characters"),
        ("game kiwetin;player red", 2, "PIECE CHARACTER"),
        (WICKET + "step wicket", 4, "Write: step PIECE SPACE"),
        (WICKET + "step paploo h9", 4, "not in this game"),
        (WICKET + "step wicket b1;at wicket a1", 5, "before the first action"),
        (WICKET + "at wicket d2;at latara a1", 4, "without the wagon"),
        (WICKET + "step wicket b1;undo 2", 5, "1 have been played"),
        (WICKET + "bot 3 hard", 4, "from 1 to 2"),
        (WICKET + "#" + "x" * 1000, 4, "the limit is 1,000"),
        (KIWETIN + "roll 4", 4, "shows 1, 2, 3"),
        (KIWETIN + "roll 1;grab 7 1", 5, "unknown face"),
        (KIWETIN + "tile 40 web", 4, "from 1 to 39"),
        (KIWETIN + "tile 4 web;tile 4 gust", 5, "takes one tile"),
        (KIWETIN + "hand 1 swap swap swap", 4, "all 2 copies"),
        (KIWETIN + "at red " + "9" * 900, 4, "from 0 to 39"),
        (KIWETIN + "at red 1;" * 600, 501, "500 set-up lines"),
    ],
)
def test_a_bad_record_is_refused_with_its_line_and_what_would_be_right(record, line, advice):
    with pytest.raises(ReedlightError) as raised:
        match_of(record)
    assert str(raised.value).startswith(f"record:{line}: ")
    assert advice in str(raised.value)
    assert len(str(raised.value)) < 200


def test_a_huge_file_is_refused_unread(tmp_path):
    with (file := tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(MAX_RECORD_BYTES * 1000)
    with pytest.raises(ReedlightError, match="limit of 1,024 KB"):
        read_match(file)


def test_every_statement_of_format_1_is_read_and_written():
    """What users have stored must open in every later release."""
    stored = (
        "game kiwetin\nformat 1\nlayout chessboard\nrule runes on\nrule flower-grab on\n"
        "player red we Ada\nplayer blue tin Bo\ntile 5 rune\nhand 1 ? grip\nat blue 7\n"
        "bot 2 easy\ndice real\nroll 1\nundo 1\nroll 3\ndraw ?\nname 2 Bo\nrune 1 grip\n"
    )
    match = parse_match(stored)
    assert format_record(match) == stored
    assert (match.bots, match.dice, match.names) == ({2: "easy"}, "real", ["Ada", "Bo"])
    assert match.as_json()["pieces"] == {"red": "5", "blue": "7"}


def test_dice_that_were_taken_back_are_owed_in_their_order():
    match = match_of(KIWETIN + "roll 2;grab 1 4;roll 3;undo 3;roll 2")
    assert (match.owed("grab"), match.owed("roll")) == (("grab", "1", "4"), ("roll", "3"))


WORDS = st.sampled_from(
    [
        "game",
        "player",
        "layout",
        "rule",
        "tile",
        "hand",
        "at",
        "has",
        "step",
        "roll",
        "grab",
        "draw",
        "rune",
        "undo",
        "bot",
        "name",
        "dice",
        "format",
        "wicket",
        "wagon",
        "red",
        "blue",
        "we",
        "?",
        "x",
        "0",
        "1",
        "2",
        "3",
        "5",
        "-1",
        "²",
        "٣",
        "40",
        "b1",
        "d2",
        "grip",
        "swap",
        "web",
        "runes",
        "off",
        "real",
        "hard",
        "#",
        "é",
    ]
)


@settings(max_examples=300)
@given(
    st.sampled_from(["", WICKET, KIWETIN + "hand 1 ? ?\n"]),
    st.lists(st.lists(WORDS | st.text(max_size=3), max_size=5)),
)
def test_any_words_give_a_match_that_can_be_written_or_a_one_line_refusal(start, lines):
    try:
        match = parse_match(start + "\n".join(map(" ".join, lines)))
    except ReedlightError as error:
        assert len(str(error).splitlines()) == 1
        assert error.line
    else:
        assert parse_match(format_record(match)).as_json() == match.as_json()


@given(st.binary(max_size=60))
def test_any_bytes_after_a_sound_start_are_read_or_refused(data):
    with suppress(ReedlightError):
        assert parse_match(decode(KIWETIN.encode() + data)).rules.name == "kiwetin"
