"""A French family at the board."""

import re
import subprocess

import pytest

from controller.plugins.registry import built_in_layout, game_on
from testkit.table import KIWETIN, WICKET
from tests.needs import program
from tests.web.rig import served
from userfiles.messages import message


def french(game):
    return game_on(built_in_layout(game), "fr").words


def plain(text):
    return text.replace("\xa0", " ")


@pytest.mark.parametrize(
    ("key", "fields", "said"),
    [
        ("events.alight", {"piece": "Latara", "detail": "le chariot"}, "Latara descend du chariot."),
        ("events.alight", {"piece": "Latara", "detail": "la liane"}, "Latara descend de la liane."),
        ("undone.whole-turn", {"player": "Élise"}, "Le tour d’Élise"),
        ("undone.whole-turn", {"player": "Leo"}, "Le tour de Leo"),
        ("undone.whole-turn", {"player": "Le Chat"}, "Le tour de Le Chat"),
        ("undone.whole-turn", {"player": "L’ordinateur"}, "Le tour de l’ordinateur"),
        ("prompts.thinking", {"player": "de le à le"}, "de le à le réfléchit."),
        ("reseating.what", {"player": "{player}"}, "Que fait-on pour {player} ?"),
    ],
)
def test_a_name_joins_its_sentence_as_french_wants_and_is_not_changed(key, fields, said):
    assert plain(french("wicket").say(key, **fields)) == said


@pytest.mark.parametrize(("game", "name"), [("wicket", "les baies"), ("kiwetin", "le pion rouge")])
def test_no_line_comes_out_with_de_le_or_a_le(game, name):
    words = french(game)
    fields = dict.fromkeys(("piece", "pieces", "pawn", "card", "food", "foods", "detail", "moved"), name)
    said = [words.say(key, **fields) for key in words if not key.startswith("grammar.")]
    assert [text for text in said if re.search(rf"\b(de|à) {name}|\0", text)] == []


def test_the_voice_says_the_games_names_in_french():
    line = french("wicket").spoken("Kiwetin, avec WE et l’Ewok\xa0: 2 cases de plus. Appuie sur RÜNE.")
    command = [program("espeak-ng"), "-q", "--ipa", "-v", "fr", "-b", "1", "--stdin"]
    heard = subprocess.run(command, input=line.encode(), capture_output=True, check=True).stdout.decode()
    assert "(en)" not in heard
    assert all(word in re.sub("[ˈˌ]", "", heard) for word in ("wetin", "ewɔk", "plys", "ʁyn"))


def test_the_language_changes_in_the_middle_of_a_turn_and_is_kept(sit, tmp_path):
    table = sit(WICKET, folder=tmp_path)
    table.move("b2", "a2")
    table.do("press ok; wait 1000")
    before, last_line = table.state, table.scene.log[-1].number
    table.do("page language FR; wait 100")
    assert table.state == before
    assert table.scene.prompt().startswith("Latara, fais trois pas")
    assert "Wicket prend les baies !" in map(plain, table.log())
    assert table.scene.log[-1].number == last_line, "or the voice would read it all again"
    table.do("press undo; wait 100")
    assert table.log()[-1] == "On annule le tour de Wicket et les baies de Wicket."
    assert 'language = "fr"' in (tmp_path / "settings.toml").read_text()


def test_a_question_of_the_set_up_stays_where_it_was(sit):
    table = sit(stand=False)
    table.do("wait 1000; press next; press ok; wait 100")
    spots = list(table.scene.game.join_spots().values())
    table.do(f"place {spots[0]}; place {spots[1]}; wait 500; press ok; press next; page language fr")
    assert (table.scene.options, table.scene.chosen) == (["le pion rouge", "le pion bleu"], 1)


def test_a_language_with_no_file_is_told_of_until_another_is_chosen(sit):
    table = sit(KIWETIN)
    table.do("page language tlh")
    assert "there is no words.tlh.toml" in table.scene.notices[0]
    table.do("page language fr")
    assert not table.scene.notices


def test_a_notice_follows_the_language_with_its_reason(sit):
    table = sit(KIWETIN)
    table.shell.notify("speech", "disk", reason=message("reasons.disk-full"))
    table.do("page language fr")
    assert "pas enregistrée : le disque est plein." in plain(table.scene.notices[0])


def test_every_page_is_sent_the_new_words_and_is_refused_in_them(tmp_path):
    with served(tmp_path, KIWETIN) as rig:
        page, other = rig.line(), rig.line()
        assert page.sees("words")["languages"] == {"en": "English", "fr": "Français"}
        assert "unknown language 'tlh'" in page.answer("language", "tlh")["error"].lower()
        page.ask("language", "fr")
        assert other.sees("words")["texts"]["menu.settings"] == "Réglages"
        assert other.state["now"]["language"] == "fr"
        assert other.state["you"]["switches"]["buttons"]["undo"]["label"] == "ANNULER"
        assert other.answer("name", 1, "x" * 99)["error"].startswith("Un prénom ne peut pas dépasser")
