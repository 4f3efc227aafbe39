"""What the voice says, as `show` tells it."""

import re
from itertools import pairwise

import pytest

from controller.display.repertoire import brief_sentences
from controller.display.voice import Kind
from controller.plugins.registry import built_in_layout, game_on
from controller.runtime.speech import as_recorded
from controller.sound.library import Library
from testkit.listening import listener_at
from testkit.table import KIWETIN, WICKET, open_table
from tests.tiers import usually
from userfiles.grammar import sentences_in

GAMES = ("wicket", "kiwetin")
MOST_WORDS = 12
"""About five seconds."""


def said(table, script=""):
    table.do(script)
    return " ".join(table.show()["said"])


def step(start, end, rest_ms=1000):
    return f"lift {start}; wait 300; place {end}; wait {rest_ms};"


def first_game(table, game, **options):
    child = listener_at(table, game, **options)
    winner, state = child.play_from_a_new_board(), table.state
    assert state["players"][state["winner"] - 1]["piece"] == winner
    return [line for line in child.transcript if not line.startswith("[")]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, usually(2, long=20)))
@pytest.mark.parametrize("game", GAMES)
def test_a_child_who_errs_gets_from_a_new_board_to_the_end_by_lights_and_voice(sit, game, seed):
    table = sit(seed=seed, stand=False)
    lines = first_game(table, game, seed=seed, mistakes=0.15)
    made_ahead = {each for game in table.shell.snapshot().games for each in brief_sentences(game, [])}
    assert {sentence for line in lines for sentence in sentences_in(line)} <= made_ahead


@pytest.mark.slow
@pytest.mark.parametrize(("game", "most_words"), [("wicket", 20), ("kiwetin", 30)])
def test_a_first_game_is_told_in_few_words(sit, game, most_words):
    words = len(" ".join(first_game(table := sit(stand=False), game)).split())
    history = table.match.history
    turns = 1 + sum(played.before.turn != then.before.turn for played, then in pairwise(history))
    assert words <= most_words * (sum(played.action[0] == "roll" for played in history) or turns)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("name", GAMES)
def test_no_brief_line_is_long_or_names_a_cell_or_the_odds(name, language):
    game = game_on(built_in_layout(name), language)
    for sentence in brief_sentences(game, ["Ada"]):
        assert len(re.findall(r"[\w’'-]+", sentence)) <= MOST_WORDS, sentence
        assert not re.search(r"\b[a-i]\d\b|\d (in|sur) \d|%|[{|]", sentence), sentence
        assert not sentence[0].islower(), sentence


def test_it_counts_the_steps_and_tells_of_a_food_at_once(sit):
    table = sit(WICKET)
    assert said(table).endswith("Your turn, Wicket! Take three steps, along the green lights.")
    assert said(table, step("b2", "b1")) == "Two more!"
    assert said(table, step("b1", "a1")) == "Yummy, berries for Wicket! One more!"
    assert "Now you, Latara!" in said(table, step("a1", "a2"))


def test_a_food_that_is_ridden_to_is_told_as_the_card_lands(sit):
    table = sit(WICKET + "at wicket c3")
    said(table, step("e5", "d4"))
    assert "honey" not in said(table, step("c3", "d4"))
    assert "Sweet honey for Wicket!" in said(table, "lift d4;" + step("d4", "e5") + "place e5")
    assert "honey" not in said(table, "press ok; wait 1000")
    assert table.holds(1) == ["honey"]


def test_the_roll_that_wins_is_told_like_any_other(sit):
    table = sit(KIWETIN + "at red 39")
    said(table)
    assert said(table, "press ok; wait 1000").startswith("Fly 1 forward!")
    assert table.state["winner"] == 1


def test_after_two_turns_it_says_what_to_do_only_to_somebody_who_hesitates(sit):
    table = sit(WICKET)
    for start, end in [("b2", "a2"), ("b8", "b7"), ("a2", "b2")]:
        assert "three steps" in said(table, step(start, end))
    assert "three steps" not in said(table, step("b7", "b8"))
    assert said(table, "wait 5000") == ""
    assert said(table, "wait 20000").endswith("Wicket! Take three steps, along the green lights.")
    assert said(table, "wait 600000").endswith("green lights. For some help, press HINT, the light bulb.")


def test_an_ok_that_comes_too_early_is_answered_with_the_steps_left(sit):
    table = sit(WICKET)
    said(table, "lift b2; wait 300; place b1; wait 1000; lift b1; wait 300; place c1; wait 1000")
    assert said(table, "press ok; wait 500") in ("One more!", "Last one!", "Not finished yet! One more!")


def test_a_player_with_no_name_goes_by_their_colour(sit):
    table = sit(KIWETIN + "at red 5;at blue 9;hand 2 tailwind")
    assert "Blue plays a card!" in said(table, "press rune; press ok; press ok")


def test_each_person_is_told_which_piece_a_whirlwind_gives_them(sit):
    table = sit("game kiwetin;player red we Ada;player blue tin;player green ki;bot 3 easy;tile 4 whirlwind")
    told = said(table, "dice 2; press ok; wait 1000")
    assert "Ada! You get the green piece. Blue! You get the red piece." in told
    assert "piece. Ada! First finish with the red piece. Move the red" in told
    assert "Ada! You get the red piece." in said(table, "press undo; wait 1000")


def test_nobody_is_called_once_they_have_begun(sit):
    def calls():
        return [line.texts[0] for line in table.shell.voice.lines if line.kind is Kind.CALL]

    table = sit(KIWETIN + "at red 2")
    assert calls() == ["Next, the red piece!"]
    table.roll(2)
    assert calls() == []


def test_pieces_that_belong_on_several_spaces_are_sent_to_their_own_colours(sit):
    table = sit(KIWETIN + "at red 5;at blue 9;hand 1 swap")
    assert "each piece to where its own colour blinks" in said(table, "press rune; press ok; wait 500")


def test_steps_that_are_tapped_out_are_counted_though_a_longer_way_would_end_the_turn(sit):
    table = sit(WICKET + "at wicket g3;at pony h4;at glider f4")
    said(table, step("g3", "h3"))
    assert said(table, "lift h3; wait 3000") == "One more!"
    assert table.scene.prompt().endswith("One step is left. Or press OK, if that was your whole turn.")


def test_the_card_that_is_still_to_be_brought_is_named(sit):
    table = sit(WICKET + "at wicket c8")
    assert "Now bring the glider to" in said(table, step("c8", "d6", 3000))


def test_a_pawn_on_its_way_to_a_crowd_is_not_sent_there_again(sit):
    table = sit(KIWETIN + "at red 2;at blue 6")
    assert said(table, "dice 2; press ok; wait 3000").endswith("Move the red piece to the blinking light.")
    assert said(table, "lift c9; wait 500") == "When it's there, press OK."


def test_a_mistake_is_told_once_and_nothing_is_said_to_the_hand_that_mends_it(sit):
    table = sit(WICKET)
    said(table)
    assert said(table, step("b2", "c3", 3000)) == "Oops, not there! Put Wicket where the light blinks."
    assert said(table, "lift c3; wait 2000") == ""


def test_it_offers_the_way_out_for_a_piece_that_it_cannot_feel(sit):
    table = sit(KIWETIN + "at red 2")
    table.roll(2)
    table.do("wait 3000; lift c9")
    assert said(table, "wait 8000").endswith("I can't feel the red piece. Try a wiggle, or press OK.")
    table.do("press ok; wait 1000")
    assert (table.mode, table.lit("put"), table.at("red")) == ("playing", set(), "6")


ON_THE_DOCK, ON_THE_PONY = WICKET + "at wicket h3;at pony h4", WICKET + "at wicket h4;at pony h4"


@pytest.mark.parametrize("hint", ["", "press hint; wait 3000;"])
@pytest.mark.parametrize(
    ("record", "script", "askew_on", "within_ms", "then"),
    [
        (ON_THE_DOCK, "lift h3", "h3", 15_000, "take three steps"),
        (ON_THE_DOCK, "lift h3", "i3", 15_000, "Two steps are left"),
        (WICKET + "at latara a1", step("b2", "b1") + "lift b1", "c1", 15_000, "One step is left"),
        (ON_THE_PONY, "lift h4", "h3", 45_000, "Two steps are left"),
        (WICKET + "at wicket b1;at latara b1", "lift b1", "c1", 45_000, "Two steps are left"),
        (KIWETIN + "at red 2;at blue 2", "dice 2; press ok; wait 100; lift c9", "f8", 20_000, "OK to grab"),
        (KIWETIN + "dice real;at red 2;at blue 6", "lift c9", "c9", 45_000, "throw the movement die"),
    ],
)
def test_it_asks_for_a_wiggle_where_a_crowd_hides_that_a_piece_is_askew(
    sit, record, script, askew_on, within_ms, then, hint
):
    table = sit(record)
    assert "wiggle" not in said(table, hint + script + "; wait 4000")
    assert "give it a wiggle" in said(table, f"wait {within_ms}")
    table.do(f"place {askew_on}; wait 3000;" + hint)
    assert then in table.scene.prompt() and "wiggle" not in table.scene.prompt()


def test_a_step_that_no_reed_felt_has_its_cure_on_the_screen_and_at_last_one_for_a_dead_reed(sit):
    table = sit(ON_THE_DOCK)
    table.do("lift h3; wait 500")
    assert "wiggle" not in table.scene.prompt()
    assert said(table, "wait 60000").endswith("give it a wiggle. If that doesn't help, hold OK down.")
    assert "by itself, wiggle it" in table.scene.prompt()


def test_an_ok_that_comes_too_early_from_a_crowd_is_answered_with_a_wiggle(sit):
    table = sit(WICKET + "at wicket h6;at pony h6")
    table.move("h6", "h5", magnets=2)
    table.move("h5", "h4", magnets=2)
    said(table, "lift h4; wait 2000")
    assert said(table, "press ok; wait 500").endswith("Then give it a wiggle.")
    table.do("place h3; wait 1000")
    assert (table.at("wicket"), table.turn) == ("h3", 2)


def test_nobody_is_asked_to_wiggle_a_piece_that_the_board_feels(sit):
    assert "wiggle" not in said(sit(ON_THE_DOCK), "wait 60000;" + step("h3", "i3") + "wait 60000")


def test_it_asks_for_a_wiggle_when_nobody_seems_to_join(sit):
    assert said(sit(stand=False), "press ok; wait 60000").endswith("Then give it a wiggle.")


def test_an_early_ok_for_a_pawn_that_has_set_out_is_answered_with_a_wiggle(sit):
    table = sit(KIWETIN + "at red 2")
    said(table, "dice 2; press ok; wait 3000; lift c9; wait 1000")
    assert said(table, "press ok; wait 100").endswith("Then give it a wiggle.")


def test_it_speaks_of_a_reed_only_as_it_gives_that_one_up(sit, tmp_path):
    with open_table(WICKET, folder=tmp_path) as table:
        for cell in ("e2", "h5"):
            assert "manage without" in said(table, f"lift {cell}; wait 7000; press ok; press ok; wait 1000")
        assert "manage without" not in said(table, "place e2; wait 1000")
    table = sit(folder=tmp_path, stand=False)
    assert table.scene.notices
    assert "manage without" not in said(table, "wait 1000")


def test_whoever_starts_before_the_last_ok_is_stopped_and_nobody_is_called_to_move(sit):
    table = sit(WICKET)
    said(table, step("b2", "b1") + step("b1", "a1") + step("a1", "b1"))
    for start, end in (("b8", "a8"), ("a8", "a9")):
        told = said(table, step(start, end))
        assert told.startswith("Wait! Has Wicket finished?") and "Wicket!" not in told
    assert "Latara!" not in said(table, "press ok; wait 1000").replace("for Latara!", "")
    assert table.holds(1) == ["berries"]


def test_a_late_player_is_offered_the_characters_as_at_the_start(sit):
    table = sit(KIWETIN)
    told = said(table, "down next; wait 2000; up next; wait 100; press next; press next; press ok")
    assert "Who rides the green piece? The careful one?" in told


def test_menu_with_hint_goes_through_the_voices_and_the_board_remembers(sit, tmp_path):
    table, together = sit(WICKET, folder=tmp_path), "down menu; press hint; up menu; wait 500"
    said(table)
    assert said(table, together).startswith("I will read everything out.")
    assert "a2" in said(table, step("b2", "a2"))
    assert said(table, together) == "I will keep quiet now."
    table.do(step("b8", "b7"))
    assert (table.show()["said"], table.lit("hint")) == ([], set())
    assert 'voice = "off"' in (tmp_path / "settings.toml").read_text()


def test_speak_means_full_whatever_the_setting(sit):
    table = sit(WICKET, speaks_in_full=True)
    assert "a2" in said(table, "page voice off;" + step("b2", "a2"))


def test_a_language_with_no_brief_lines_says_its_full_ones_and_no_english(sit, tmp_path):
    (tmp_path / "words.de.toml").write_text('[prompts]\nmove = "{player} ist dran."\n')
    (tmp_path / "settings.toml").write_text('language = "de"\n')
    table = sit(WICKET, folder=tmp_path)
    assert said(table, step("b2", "a2")) == "Wicket ist dran. Latara ist dran."


def test_a_recording_of_the_full_line_is_heard_in_the_brief_ones_place(sit, tmp_path):
    table = sit(KIWETIN + "tile 4 gust")
    table.roll(2)
    (line,) = [line for line in table.shell.voice.lines if line.full == "A Gust!"]
    library = Library(tmp_path)
    assert as_recorded(line.texts, line.full, table.scene, library) == ["A gust of wind! Go back one."]
    library.folder.mkdir()
    (library.folder / "kiwetin-events-tile-gust.wav").touch()
    assert as_recorded(line.texts, line.full, table.scene, library) == ["A Gust!"]


def test_no_press_jumps_to_the_loudest_or_over_a_parents_limit(sit):
    table = sit(WICKET)
    table.do("page max-volume 70; page volume 100")
    volumes = [table.scene.settings.loudness]
    for _ in range(7):
        table.do("down menu; press next; up menu; wait 100")
        volumes.append(table.scene.settings.loudness)
    assert volumes == [70, 60, 40, 20, 40, 60, 70, 60]
