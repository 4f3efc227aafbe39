"""Whole games in a real browser, from the menu to a winner."""

import json
import re
from random import Random

from playwright.sync_api import expect

from controller.bots.advice import advise
from engine.kiwetin.box import RUNES
from tests.web.people import PHONE

MOST_TURNS = 200


def press_ok_until_the_pieces_are_wanted(person):
    while not person.rig.scene.match:
        person.presses("ok")


def take_a_wicket_turn(person):
    """Step by step, with OK if the board wants it. The board must record the turn that was meant."""
    scene = person.rig.scene
    match, meant = scene.match, scene.match.state
    for action in advise(scene.game, match, match.state.turn, "normal").actions:
        person.drags(*action[1:])
        meant, _ = match.rules.apply(meant, action)
    person.waits()
    for _ in range(10):
        scene = person.rig.scene
        if len(scene.match.history) > len(match.history):
            break
        person.presses("ok" if scene.offer is None or scene.offer.at == meant.at else "next")
    assert scene.match.state.at == meant.at


def expect_a_winner(person):
    state, seen = person.rig.state, person.looks()
    winner = state["players"][state["winner"] - 1]["name"]
    assert (seen["mode"], seen["prompt"]) == ("over", f"{winner} wins! Hold MENU for a new game.")
    expect(person.page.locator("#players li", has_text="winner")).to_contain_text(winner)
    cells = person.rig.scene.game.layout.cells
    standing = {piece: cell for piece, cell in seen["at"].items() if cell}
    assert standing == {piece: cells[space] for piece, space in state["pieces"].items()}


def test_two_people_play_wicket(serve, visit):
    rig = serve()
    ada = visit(rig)
    ada.presses("ok")
    ada.drags("wicket", "b2")
    ada.drags("paploo", "h8")
    press_ok_until_the_pieces_are_wanted(ada)
    assert ada.follows_the_lights()["mode"] == "playing"
    for _ in range(MOST_TURNS):
        if rig.state["winner"]:
            break
        take_a_wicket_turn(ada)
    expect_a_winner(ada)
    assert ada.page.locator("#players li", has_text="winner").locator(".holds .token").count() == 5
    assert ada.clicks("New game")["mode"] == "menu"


def test_one_child_plays_wicket_against_hard(serve, visit):
    rig = serve()
    child = visit(rig)
    child.clicks("Wicket the Ewok")
    child.drags("latara", "b8")
    child.drags("kneesaa", "h2")
    child.presses("hint", "hint", "hint")
    press_ok_until_the_pieces_are_wanted(child)
    child.clicks("Move the pieces for me")
    expect(child.page.locator("#players li").last).to_contain_text("computer, hard")
    for _ in range(MOST_TURNS):
        if rig.state["winner"]:
            break
        take_a_wicket_turn(child)
        child.waits(3000)
        if child.follows_the_lights()["wanted"]:
            child.presses("ok")
    expect_a_winner(child)
    assert {played.before.turn for played in rig.scene.match.history} == {1, 2}


def start_kiwetin(person, pawns):
    person.presses("next", "ok")
    for pawn in pawns:
        person.drags(pawn, person.rig.scene.game.join_spots()[pawn])
    press_ok_until_the_pieces_are_wanted(person)
    assert person.follows_the_lights()["mode"] == "playing"


def race(person, between_throws):
    for _ in range(MOST_TURNS):
        between_throws()
        person.follows_the_lights()
        if person.rig.state["winner"]:
            break
        person.presses("ok")
        person.follows_the_lights()
    expect_a_winner(person)


def test_two_people_play_kiwetin_and_their_cards_on_one_screen(serve, visit):
    rig = serve()
    ada, random = visit(rig), Random(1)
    start_kiwetin(ada, ["red", "blue"])

    def sometimes_a_card():
        looks = ada.page.get_by_role("button", name="Look at")
        if not rig.state["winner"] and random.random() < 0.2 and looks.count():
            looks.first.click()
            expect(ada.page.locator("#look")).to_be_visible()
            plays = ada.page.locator("#look .cards button")
            plays.first.click() if plays.count() else ada.clicks("Close")
            expect(ada.page.locator("#look")).to_be_hidden()

    race(ada, sometimes_a_card)
    assert any(played.action[0] == "rune" for played in rig.scene.match.history)
    faces = ", ".join(rig.scene.game.dice_shown(rig.scene.match)).upper()
    expect(ada.page.locator("#dice")).to_have_attribute("aria-label", f"Dice: {faces}")


def cards_named_in(message):
    """The overlay is the same in every game, the log tells only of cards that have been played, and
    whoever holds any card at all is reminded of Grip."""
    message = message.replace("To play Grip, press", "")
    sections = {name: value for name, value in json.loads(message).items() if name not in ("board", "log")}
    return set(re.findall(rf"\b({'|'.join(RUNES)})\b", json.dumps(sections).lower()))


def test_three_phones_play_kiwetin_and_none_learns_another_hand(serve, visit):
    rig = serve(phones=True, seed=2)
    table, random = visit(rig), Random(2)
    start_kiwetin(table, ["red", "blue", "green"])
    table.clicks("Phones")
    phones = {}
    for seat in (1, 2, 3):
        table.page.click(f"[name=invite{seat}]")
        expect(table.page.locator("#phones .code")).to_be_visible()
        phones[seat] = visit(rig, PHONE, table.page.inner_text("#phones a"))
        expect(table.page.locator(f"[name=invite{seat}]")).to_contain_text("has a phone")
    table.clicks("Close")
    held_before = {seat: set() for seat in phones}
    secrets_kept, waiting = set(), list(phones)

    def check_every_message():
        hands = {seat: player["holds"] for seat, player in enumerate(rig.state["players"], 1)}
        played = {p.action[2] for p in rig.scene.match.history if p.action[0] == "rune"}
        for seat, phone in phones.items():
            phone.looks()
            own = set(hands[seat]) | held_before[seat]
            for message in phone.heard:
                assert cards_named_in(message) <= own
                told = " ".join(text for _, text, _ in json.loads(message).get("log", ())).lower()
                assert {card for card in RUNES if card in told} <= played
            phone.heard.clear()
            held_before[seat] = set(hands[seat])
            secrets_kept.update({card for hand in hands.values() for card in hand} - own)
            shown = phone.page.locator("#own-hand [data-card]")
            assert shown.evaluate_all("cards => cards.map(card => card.dataset.card)") == hands[seat]

    def a_phone_may_act():
        check_every_message()
        phone = phones[waiting.pop() if (first_go := bool(waiting)) else random.choice(list(phones))]
        plays = phone.page.locator("#own-hand .cards button")
        if (first_go or random.random() < 0.2) and plays.count():
            phone.page.get_by_role("button", name="A hint").tap()
            expect(phone.page.locator("#own-hand .hint")).not_to_be_empty()
            plays.first.tap()
            phone.looks()

    check_every_message()
    table.presses("rune", "ok", "next")
    check_every_message()
    table.presses("undo")
    race(table, a_phone_may_act)
    check_every_message()
    cards = [p for p in rig.scene.match.history if p.action[0] == "rune"]
    assert {played.action[1] for played in cards} == {"1", "2", "3"}
    assert any(int(played.action[1]) != played.before.turn for played in cards)
    assert len(secrets_kept) > 2


def test_a_game_from_another_package_is_played(snakes, serve, visit):
    ada = visit(serve("game snakes\nplayer red\nplayer blue\n" + "roll 6\nroll 1\nroll 2\nroll 1\n"))
    while ada.rig.scene.mode != "over":
        ada.presses("ok")
        for piece, space in ada.rig.state["pieces"].items():
            if ada.looks()["at"][piece] != (cell := ada.rig.scene.game.layout.cells[space]):
                ada.drags(piece, cell)
    expect_a_winner(ada)
    expect(ada.page.locator("header")).to_contain_text("Snakes and Ladders")
