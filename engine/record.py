"""Game records: text to a match, and back."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple

from engine.layout import Layout
from engine.match import LEVELS, PERSON, RESEATING, Dice, Match, read_joining
from engine.rules import Action, Player, Rules, State, check_usage
from userfiles.errors import IllegalError, MalformedError, ReedlightError, located, quoted, unknown
from userfiles.text import fold, lines, one_of, whole_number, words, words_with_name

FORMAT = 1
MAX_RECORD_BYTES = 1024 * 1024
MAX_SETUP_LINES = 500

_OPENING = {"layout": "NAME…", "rule": "NAME VALUE", "player": "PIECE…"}
_ANY_TIME = {"undo": "N", "name": "SEAT [NAME…]", "bot": "SEAT LEVEL", "dice": "board|real"}

FindRules = Callable[[str], type[Rules[Any]]]
FindLayout = Callable[[str, str | None], Layout]
"""From a game's name and a layout's, or None for the default."""


class _Statement(NamedTuple):
    """One line of a record, both folded and as it was typed."""

    line: int
    words: Action
    typed: Sequence[str]


def _statements(text: str, source: str) -> Iterator[_Statement]:
    for number, line in lines(text, source):
        if typed := words(line):
            if "#" in line and fold(typed[0]) in ("player", "name", "join"):
                typed = words_with_name(line)
            statement = _Statement(number, tuple(map(fold, typed)), typed)
            if statement.words[0] != "format":
                yield statement
                continue
            with located(source, number):
                check_usage(statement.words, "N")
                if whole_number("the format", typed[1], 1, 999) > FORMAT:
                    raise MalformedError(f"this record is format {typed[1]}. Upgrade reedlight to read it.")


def _shortened(statement: _Statement, rules: type[Rules[Any]]) -> _Statement:
    """`tile 5 Spider Web` is `tile 5 web`."""
    said = statement.words
    if len(said) < 3 or not (said[0] in rules.verbs or said[0] in rules.setup_verbs):
        return statement
    text = f"{' '.join(said)} "
    for long, short in rules.long_names.items():
        text = text.replace(f" {long} ", f" {short} ").replace(f" {long.replace(' ', '-')} ", f" {short} ")
    return statement._replace(words=tuple(text.split()))


def parse_record(text: str, source: str, find_rules: FindRules, find_layout: FindLayout) -> Match[Any]:
    """Replay a record. Errors name `source` and the line."""
    statements = _statements(text, source)
    first = next(statements, None)
    with located(source, first.line if first else 1):
        if first is None or first.words[0] != "game":
            found = f"not {quoted(first.typed[0])}" if first else "and this one is empty"
            raise MalformedError(f"a record starts with 'game NAME', {found}.")
        check_usage(first.words, "NAME…")
        rules = find_rules(" ".join(first.words[1:]))
    if rules.long_names:
        statements = (_shortened(statement, rules) for statement in statements)
    opening = [first]
    early: list[_Statement] = []
    for statement in statements:
        verb = statement.words[0]
        is_an_action = verb in rules.verbs or (verb in RESEATING and verb not in rules.setup_verbs)
        (early if is_an_action or verb in _ANY_TIME else opening).append(statement)
        if is_an_action:
            break
        if len(opening) > MAX_SETUP_LINES:
            raise MalformedError(f"the limit is {MAX_SETUP_LINES} set-up lines.", source, statement.line)
    match = _set_up(rules, opening, source, find_layout)
    for statement in chain(early, statements):
        try:
            _carry_out(match, statement)
        except ReedlightError as error:
            raise error.at(source, statement.line) from None
    return match


def set_up_words(rules: Rules[Any]) -> list[str]:
    """What a line may start with before the first action."""
    return ["game", "format", *_OPENING, *rules.setup_verbs]


def _set_up(
    kind: type[Rules[State]], opening: list[_Statement], source: str, find: FindLayout
) -> Match[State]:
    layout: Layout | None = None
    house: dict[str, str] = {}
    players: list[Player] = []
    names: list[str] = []
    usages = {**_OPENING, **kind.setup_verbs}
    for line, said, typed in opening[1:]:
        with located(source, line):
            if said[0] == "game" or (said[0] == "layout" and layout):
                raise MalformedError(f"a record has one {said[0]} line. Remove this second one.")
            if said[0] not in usages:
                raise unknown("statement", said[0], [*kind.verbs, *usages, *_ANY_TIME, *RESEATING])
            check_usage(said, usages[said[0]])
            if said[0] == "layout":
                layout = find(kind.name, " ".join(typed[1:]))
            elif said[0] == "rule":
                rule = one_of("house rule", said[1], kind.house_rules)
                value = one_of(f"value for {rule}", said[2], kind.house_rules[rule])
                if house.setdefault(rule, value) != value:
                    raise MalformedError(f"the rule {rule} is {house[rule]} already. Keep one line.")
            elif said[0] == "player":
                player, name = read_joining(kind, (said[0], *typed[1:]))
                kind.admit(players, player)
                players.append(player)
                names.append(name)
    with located(source, opening[-1].line):
        if len(players) < kind.fewest_players:
            raise IllegalError(
                f"{kind.name} needs {kind.fewest_players} players at least. Add a player line."
            )
        rules = kind(layout or find(kind.name, None), players, house)
    arranged = [statement for statement in opening if statement.words[0] in kind.setup_verbs]
    match = Match(rules, [statement.words for statement in arranged], _arranged(rules, arranged, source))
    match.names = [name or default for name, default in zip(names, match.names, strict=True)]
    return match


def _arranged(rules: Rules[State], statements: list[_Statement], source: str) -> State:
    """Set-up lines come in any order, so a position may be wrong for a while: blame where it went wrong."""
    state = rules.start()
    fault: ReedlightError | None = None
    for line, said, _ in statements:
        with located(source, line):
            state = rules.arrange(state, said)
        try:
            rules.check_arranged(state)
            fault = None
        except ReedlightError as error:
            fault = fault if fault and fault.cause == error.cause else error.at(source, line)
    if fault:
        raise fault
    return state


def _carry_out(match: Match[State], statement: _Statement) -> None:
    _, said, typed = statement
    verb, rules = said[0], match.rules
    if verb in rules.verbs:
        match.play(said)
        return
    if verb == "game" or verb in _OPENING or verb in rules.setup_verbs:
        raise MalformedError(f"{verb} is a set-up line. Put it before the first action.")
    if one_of("statement", verb, [*rules.verbs, *_ANY_TIME, *RESEATING]) in RESEATING:
        match.play((verb, *typed[1:]) if verb == "join" else said)
        return
    check_usage(said, _ANY_TIME[verb])
    if verb == "undo":
        match.undo(whole_number("the number of actions", said[1], 1, MAX_RECORD_BYTES))
    elif verb == "dice":
        match.use_dice(Dice(one_of("dice", said[1], list(Dice))))
    elif verb == "name":
        match.rename(whole_number("the seat", said[1], 1, len(match.names)), " ".join(typed[2:]))
    else:
        seat = whole_number("the seat", said[1], 1, len(match.names))
        match.seat_bot(seat, one_of("level", said[2], (*LEVELS, PERSON)))


def format_record(match: Match[State], layout_name: str | None = None) -> str:
    """The set-up lines, and then `match.lines`."""
    rules = match.rules
    opening = [f"game {rules.name}", f"format {FORMAT}", f"layout {layout_name or rules.layout.name}"]
    # A game of the rulebook's length needs no line to say so.
    whole = {(rule, rules.house_rules[rule][0]) for rule in rules.short_game}
    opening += [f"rule {rule} {value}" for rule, value in rules.house.items() if (rule, value) not in whole]
    for player, name in zip(rules.players, match.names, strict=False):
        opening.append(" ".join(filter(None, ("player", player.piece, player.character, name))))
    return as_text([*opening, *(" ".join(said) for said in match.arranged), *match.lines])


def as_text(statements: Sequence[str]) -> str:
    return "".join(f"{statement}\n" for statement in statements)
