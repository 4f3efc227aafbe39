"""The box's life, in order. Each check yields a line for each thing that it has seen work."""

import json
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

from controller.plugins.registry import parse_match
from hardware.pi import OVERLAY
from hardware.signals import Switch
from tests.vm.bench import see_the_menu
from tests.vm.home import Network
from tests.vm.machine import FailedError, expect
from tests.vm.wheels import VANDAL, release

PARENTS = Network("""Chez "nous" $(reboot)""", "correct horse battery")
GRANDPARENTS = Network("""L'été; `halt` $(id) "2" \\""", "it's $(a) s;cret #1")
LOG = "reedlight/log.txt"
IS_BLOCKED = "/sys/class/ieee80211/phy0/rfkill*/soft"
INSTALLING_SECONDS = 900
MOST_MOVES = 500
DEAD_REED, SOUND_REED = "d4", "b2"


def first_boot(home):
    home.write_card(PARENTS)
    home.plug_in()
    radios = home.until(lambda: home.ask("meters.files", IS_BLOCKED), "the Pi has no radio")
    expect([*radios.values()] == ["1\n"], f"the Pi's radio does not start blocked: {radios}")
    _wait_for_log(home, "cannot be found")
    yield "with the router off, the log on the boot partition says that the network cannot be found"
    home.set_router(PARENTS)
    _wait_for_log(home, "'apt-get")
    yield "the Pi joins the router once that is on, and its log says that nothing can be fetched"
    _finish_installing(home)
    users = home.ask("meters.files", "/etc/passwd")["/etc/passwd"]
    expect("\nrobin:" in users, "Imager's user is not there")
    yield "once the internet is there, it installs itself, restarts and offers the game, with Imager's user"
    home.visit()
    expect(home.memory.host == "reedlight.local", f"the label says {home.memory.host}")
    yield f"on the network {PARENTS.name}, a phone finds the page at reedlight.local by mDNS"


def _wait_for_log(home, words):
    def is_logged():
        return words in home.machine.card.read(LOG)

    home.until(is_logged, f"the log does not say {words}", every=5, seconds=INSTALLING_SECONDS)


def _finish_installing(home):
    home.ask("router.serve_packages")
    with suppress(FailedError):  # It restarts meanwhile.
        _wait_for_log(home, "Done.")
        home.wait(120)
    expect("Done." in (log := home.machine.card.read(LOG)), f"the log ends:\n{log[-800:]}")
    home.machine.wait_until_off("Restarting system")
    home.switch_on()
    see_the_menu(home.child())


def let_in(home):
    home.set_router(GRANDPARENTS)
    began = home.seconds()
    home.visit(home.memory.label)
    yield f"{home.seconds() - began:.0f} s after the home network goes, a phone has the page on the box's own"
    home.request("knock", "Robin")
    for button, ms in (("ok", 100), ("menu", 2500)):  # A child presses OK, and a parent goes back.
        home.table.press(button, ms)
        home.table.hands.catch_up(1000)
    shown = set(home.ask("phone.section_names")) - {"words", "door", "consent", "answer"}
    expect(home.section("door") == "shut" and not shown, f"a phone that is not let in is shown {shown}")
    home.be_let_in()
    yield "a new phone is shown nothing of the board until the gesture lets it in"


def wifi(home):
    home.visit(home.memory.label)
    heard = [network["name"] for network in home.request("wifi")["heard"]]
    expect(GRANDPARENTS.name in heard, f"the box has heard {heard}")
    _choose_network(home, GRANDPARENTS._replace(password="not the password"))
    home.visit(home.memory.label)
    failed = home.request("wifi")["failed"]
    expect(failed == [GRANDPARENTS.name, "password"], f"after a wrong password, the page is told {failed}")
    yield "a wrong password brings the box's own network back, and the page is told why"
    _choose_network(home, GRANDPARENTS)
    home.visit()
    expect((now := home.request("wifi"))["joined"] == GRANDPARENTS.name, f"the page is told {now}")
    yield f"the right one puts the box on the network {GRANDPARENTS.name}, where the phone is remembered"


def _choose_network(home, network):
    home.request("join-wifi", *network)
    home.table.press("menu", 2500)  # The board went back to the child's set-up after the last gesture.
    home.table.hands.catch_up(1000)
    home.agree()
    home.wait(10)


def game(home):
    home.visit()
    before, began = home.ask("meters.bytes_written"), home.seconds()
    child = home.start_wicket()
    for _ in range(MOST_MOVES):
        if winner := move(child):
            break
    else:
        raise FailedError("the lights never led to a winner")
    minutes = (home.seconds() - began) / 60
    home.wait(40)  # The kernel holds a write back for 35 s at most.
    written = home.ask("meters.bytes_written") - before
    _, record = max(home.games().items())
    expect_winner(record, winner)
    expect_no_restart(home)
    home.put_away(child)
    yield f"Wicket, begun on the page, is played by the lights until {winner} wins, as its record agrees"
    lines = len(record.splitlines())
    yield f"that game of {minutes:.0f} minutes and {lines} lines wrote {written // 1024} KiB to the card"


def move(child):
    """One look, and what it calls for. Gives the winner, once there is one."""
    child.look()
    if not (child.celebrated() or child.obey()):
        child.decide()
    return child.celebrated()


def expect_winner(record, piece):
    state = parse_match(record, "the saved game").as_json()
    winner = state["winner"] and state["players"][state["winner"] - 1]["piece"]
    expect(winner == piece, f"the lights celebrate {piece}, and the record's winner is {winner}")


def expect_no_restart(home):
    service = home.ask("meters.unit", "reedlight", "NRestarts", "ActiveState")
    expect(service == {"NRestarts": "0", "ActiveState": "active"}, f"the service has {service}")


def dead_reed(home):
    home.visit()
    home.request("workshop", True)
    hands = home.table.hands
    hands.spoil(Switch("reed", DEAD_REED), "dead")
    for cell in (DEAD_REED, SOUND_REED):
        hands.place(cell)
    hands.catch_up(2000)
    expect((closed := home.section("workshop")["closed"]) == [SOUND_REED], f"the map shows {closed}")
    for cell in (DEAD_REED, SOUND_REED):
        hands.lift(cell)
    hands.catch_up(1000)
    home.request("check", DEAD_REED)
    home.request("reply", number := _next_question(home, None), "ready")
    number = _next_question(home, number)
    expect(DEAD_REED in hands.glow(), f"the check does not light {DEAD_REED}")
    home.request("reply", number, "yes")
    number = _next_question(home, number)
    for down in (True, False):  # The button under that space is sound.
        hands.hold(Switch("push", DEAD_REED), down)
        hands.catch_up(2000)
    number = _next_question(home, number)
    hands.place(DEAD_REED)
    hands.catch_up(2000)
    home.request("reply", number, "nothing")
    outcome = home.until(lambda: home.section("workshop")["outcome"], "the check does not end", seconds=30)
    expect([found["places"] for found in outcome["findings"]] == [[DEAD_REED]], f"the check finds {outcome}")
    hands.lift(DEAD_REED)
    hands.spoil(Switch("reed", DEAD_REED), None)
    home.request("workshop", False)
    home.request("menu")
    see_the_menu(home.child())
    yield f"the live map misses a dead reed, and its check says: {outcome['findings'][0]['text']}"


def _next_question(home, last_number):
    """Its number."""

    def new_question():
        question = (home.section("workshop")["check"] or {}).get("question")
        return question and question["number"] != last_number and question

    number = home.until(new_question, "the check asks nothing", seconds=30)["number"]
    home.table.hands.catch_up(1000)
    return number


def backup(home):
    home.visit()
    memory = home.memory
    memory.backup, memory.backed_up_games = home.download("backup"), home.games()
    with ZipFile(BytesIO(memory.backup)) as archive:
        contents = [archive.read(name) for name in archive.namelist()]
    expect(all(game.encode() in contents for game in home.games().values()), "the backup lacks a game")
    secrets = (PARENTS.password, GRANDPARENTS.password, memory.label.password, memory.cookie.split("=")[1])
    expect(not any(word.encode() in file for word in secrets for file in contents), "the backup has a secret")
    yield "the phone downloads a backup that has the game, and no password or cookie"


def update(home):
    games = home.games()
    home.visit()
    begin_update(home, release(home.machine, "90.0"))
    home.memory.update_seconds = _wait_for_update(home, "done", "90.0", games)
    yield f"a good wheel has passed its trial after {home.memory.update_seconds:.0f} s, and has the games"
    begin_update(home, release(home.machine, "90.1", needs="no-such-library"))
    _wait_for_update(home, "not-installed", "90.0", games)
    yield "a wheel that cannot be installed leaves the last release running"
    begin_update(home, release(home.machine, "90.2", code=VANDAL))
    _wait_for_update(home, "not-started", "90.0", games)
    yield "after a release that spoils every game and stops, the last one is back with the games as they were"


def begin_update(home, wheel):
    home.request("menu")
    home.upload(wheel)
    home.request("update")
    home.agree()
    home.until(lambda: home.section("consent")["stage"] == "done", "no update begins", every=0.2, seconds=20)
    home.ask("phone.close_page")


def update_stage(home):
    """From the helper's own note, since a page that kept asking would slow the update down."""
    (note,) = home.ask("meters.files", "/var/lib/reedlight-box/last-update.json").values()
    return json.loads(note)[0]


def _wait_for_update(home, stage, version, games):
    began = home.seconds()
    home.until(lambda: update_stage(home) not in ("installing", "trying"), "the update goes on", seconds=600)
    seconds = home.seconds() - began
    home.open_page()
    expect((told := home.request("last-update"))["stage"] == stage, f"the page is told {told}")
    expect((running := home.section("you")["release"]) == version, f"{running} runs, and not {version}")
    expect(home.games() == games, "the saved games have changed")
    home.request("menu")
    see_the_menu(home.child())
    return seconds


def cannot_start(home):
    """With SPI off, the LEDs cannot be reached, as with a loose cable."""
    card = home.machine.card
    home.machine.pull_the_plug()
    card.replace("config.txt", (config := card.read("config.txt")).replace(OVERLAY, ""))
    home.plug_in()
    home.visit()
    fault, status = home.section("fault"), home.ask("phone.status")
    expect(status == 503 and "SPI is switched off" in (fault or ""), f"the page is {status}, with {fault}")
    home.wait(400)  # For longer than any limit of systemd's.
    expect_no_restart(home)
    yield f"a box whose board cannot start stays up, and its page says: {fault}"
    home.machine.pull_the_plug()
    card.replace("config.txt", config)
    home.switch_on()
    home.visit()
    home.request("menu")  # It starts with the last game on show.
    see_the_menu(home.child())
    yield "once that is put right, it offers the game"


def new_card(home):
    memory = home.memory
    home.write_card(memory.router, "attic")
    home.plug_in()
    _finish_installing(home)
    home.visit()
    expect(memory.host == "attic.local", f"the label says {memory.host}")
    expect(home.section("door") == "shut" and not home.games(), "the new card is not new")
    yield "a new card installs itself under the name that Imager gave it"
    home.be_let_in()
    yield from _restore(home)


def _restore(home):
    memory = home.memory
    home.upload(memory.backup)
    home.request("restore")
    home.agree()
    home.until(lambda: home.games() == memory.backed_up_games, "the games are not back")
    home.wait(15)  # The service starts again within its process, and must go on feeding the watchdog.
    expect_no_restart(home)
    home.open_page()
    expect((told := home.section("consent")) and told["stage"] == "done", f"the page is told {told}")
    see_the_menu(home.child())
    yield "the backup, sent from the phone, brings the games back"
