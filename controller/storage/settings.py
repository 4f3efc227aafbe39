"""Reading and writing `settings.toml` in the data folder."""

import json
import re
from collections.abc import Mapping

from controller.plugins.registry import find_game, game_names
from controller.plugins.settings import BRIGHTNESS_STEPS, MAX_SEATS, Settings
from controller.plugins.words import ENGLISH
from engine.match import LEVELS, PERSON, Dice, clean_name
from userfiles.tables import Table
from userfiles.text import whole_number

FORMAT = 1


def _seat(table: Table, key: str) -> int:
    with table.blame(key):
        return whole_number("a seat", key, 1, MAX_SEATS)


def _name(table: Table, key: str) -> str:
    with table.blame(key):
        return clean_name(table.text(key))


def _house_rules(table: Table, game: str) -> dict[str, str]:
    """The rules of a game that is not installed just now are kept as they are."""
    if game not in game_names():
        return {rule: table.text(rule) for rule in table}
    known = find_game(game).rules.house_rules
    table.only(*known)
    return {rule: table.choice(rule, known[rule]) for rule in table}


def parse_settings(data: Table) -> Settings:
    if (version := data.integer("format", 1, 999, FORMAT)) > FORMAT:
        raise data.error("format", f"these settings are format {version}. Upgrade reedlight to read them.")
    data.only("format", *Settings._fields)
    names, bots, rules, layouts = (
        data.table(k, required=False) for k in ("names", "bots", "rules", "layouts")
    )
    for table in (rules, layouts):
        table.suspect_typos(game_names())
    language = data.text("language", ENGLISH).lower().replace("_", "-")
    if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]{2,8})?", language):
        raise data.error("language", 'language must be a code such as "en" or "pt-br".')
    return Settings(
        brightness=data.integer("brightness", 5, 100, BRIGHTNESS_STEPS[0]),
        language=language,
        dice=Dice(data.choice("dice", list(Dice), Dice.BOARD)),
        names={_seat(names, key): _name(names, key) for key in names},
        bots={_seat(bots, key): bots.choice(key, (*LEVELS, PERSON)) for key in bots},
        rules={game: _house_rules(rules.table(game), game) for game in rules},
        layouts={game: layouts.text(game) for game in layouts},
    )


def format_settings(settings: Settings) -> str:
    def entries(values: Mapping[int, str] | Mapping[str, object]) -> str:
        # A JSON string is a TOML string too.
        return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in values.items())

    plain = {key: value for key, value in settings._asdict().items() if not isinstance(value, Mapping)}
    tables: dict[str, Mapping[int, str] | Mapping[str, object]] = {
        "names": settings.names,
        "bots": settings.bots,
        "layouts": settings.layouts,
        **{f"rules.{game}": rules for game, rules in settings.rules.items()},
    }
    sections = [f"\n[{name}]\n{entries(values)}" for name, values in tables.items() if values]
    return entries({"format": FORMAT, **plain}) + "".join(sections)
