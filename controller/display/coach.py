"""When the brief voice says what to do: while that is new, after a mistake, and when somebody hesitates."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from controller.display.brief import BriefWording
from controller.display.scene import Mode, Scene
from engine.match import Match, Played, reseats
from userfiles.messages import Message, key_of_text, message, messages_of

TURNS_EXPLAINED = 2
REMINDERS_MS = (7000, 20_000)
"""How long all is still before each. After the last the voice keeps quiet: the players have gone to tea."""
SOON_MS = 2000
"""In place of the first, where the turn needs only OK. At first the piece may just be on its way."""
SLIPS = ("not-there", "undo", "hint")
"""After these sounds, somebody wants telling what to do."""
QUESTIONS = ("common.choose", "common.confirm", "common.choose-in-secret")
ALSO_THROWS = "prompts.also-throws"
COUNT = "prompts.steps-left-"
NEEDING_OK = ("prompts.walked", "prompts.landed")
PASSING = ("prompts.resting", "prompts.in-hand", "prompts.put-back", "prompts.go-on", *NEEDING_OK)
"""These come and go as a piece is moved, so they wait for somebody to hesitate."""
MISPLACED = "prompts.fix"
"""While a turn is read, these wait until the board is sure: the piece may only be sliding past."""
CARRY, CARRY_AND_OK = ("prompts.carry", "prompts.carry-computer"), "prompts.carry-ok"
ASKEW = "prompts.askew"
OPENING = ("prompts.move", "prompts.chance", "prompts.throw")
"""While these wait, it may not be clear for whom."""
AT_ONCE = ("prompts.not-felt", "prompts.computers-wait", "hints.")


def _start_of_turn(match: Match[Any]) -> int:
    """How many actions came before this turn."""
    for count in range(len(match.history), 0, -1):
        played = match.history[count - 1]
        if played.before.turn != match.state.turn or any(event.kind == "turn" for event in played.events):
            return count
    return 0


def _is_aside(match: Match[Any], played: Played[Any]) -> bool:
    """A change of players, or a card of somebody whose turn it is not."""
    rules = match.rules
    return reseats(rules, played.action) or rules.actor(played.before, played.action) != played.before.turn


def _gist(prompt: str) -> str:
    """The same for two prompts that differ only in which pieces are out of place, or may be."""
    if not (messages := [each for each in messages_of(prompt) if each.key != ASKEW]):
        return prompt
    if (first := messages[0]).key.startswith(MISPLACED):
        return MISPLACED
    return first.key if key_of_text(first.fields.get("things")) == "common.pieces" else repr(messages)


def reminders_ms(prompt: str) -> Sequence[int]:
    return (SOON_MS, *REMINDERS_MS[1:]) if key_of_text(prompt) in NEEDING_OK else REMINDERS_MS


def _whose_turn(scene: Scene, match: Match[Any]) -> Message:
    player = scene.game.called(match)[match.state.turn - 1]
    piece = scene.game.words.name(match.rules.mover(match.state))
    if match.state.turn in match.bots:
        return message("voice.computers-turn", piece=piece)
    if key_of_text(player) == "common.player":
        return message("voice.pieces-turn", piece=piece)
    return message("voice.turn", player=player)


def _is_opening(prompt: str) -> bool:
    return key_of_text(prompt).startswith(OPENING)


def _names_askew(prompt: str) -> bool:
    return any(each.key == ASKEW for each in messages_of(prompt))


def _way_out(scene: Scene, prompt: str, *, is_last: bool) -> list[Message]:
    """For a piece that may have been set down unfelt: a wiggle, and at last the cure for a dead reed."""
    if not scene.match:
        keys = ["wiggle"] * (is_last and scene.may_be_askew)
    elif not (scene.put or scene.mode is Mode.FIXING):
        is_likely = _names_askew(prompt)
        keys = ["alone"] * (is_likely or (is_last and scene.may_be_askew)) + ["hold"] * (
            is_likely and is_last
        )
    elif scene.ok_does:
        keys = []
    elif is_last:
        keys = ["wiggle", "hold"] if scene.put else ["way-out"]
    else:
        keys = ["wiggle"] * scene.may_be_askew
    return [message(f"voice.{key}") for key in keys]


class Coach:
    """For one game, or one stay in the menu or a set-up."""

    def __init__(self, wording: BriefWording) -> None:
        self._wording = wording
        self._turns = Counter[int]()
        self._turn: tuple[int, int] | None = None
        self._moment: object = None
        self._told: set[str] = set()
        """The prompts that have been said since the last action or mistake."""
        self._count = self._question = self._key = ""
        self._has_asked = self._is_unsure = False
        self._chooser: object = None
        """Whom the question is for, if the game says."""
        self._actions, self._was_interrupted = 0, False
        """By a question, a card, a change of players or an UNDO, which leave it unclear whose turn it is."""
        self._was_in_doubt = False
        """The board has asked how a turn ended. Nobody is called while the pieces are still being moved."""

    def _say(self, scene: Scene, *messages: Message) -> list[str]:
        return list(filter(None, (self._wording.line(scene.game.words, each) for each in messages)))

    def new_pieces(self, scene: Scene, had: Mapping[object, str], has: Mapping[object, str]) -> list[str]:
        """Tells each person whose piece has changed hands. Both are by seat."""
        if not (match := scene.match):
            return []
        called, name = enumerate(scene.game.called(match), 1), scene.game.words.name
        changed = [
            message("voice.new-piece", player=player, piece=name(has[seat]))
            for seat, player in called
            if had.get(seat, has[seat]) != has[seat] and seat not in match.bots
        ]
        turn, mover = match.state.turn, match.rules.mover(match.state)
        if changed and has[turn] != mover and turn not in match.bots:
            player = scene.game.called(match)[turn - 1]
            changed.append(message("voice.finish-with", player=player, piece=name(mover)))
        return self._say(scene, *changed)

    def new_turn(self, scene: Scene) -> list[str]:
        """Whose it is, once the last move has been made on the board too."""
        if not (match := scene.match) or scene.mode is not Mode.PLAYING or match.rules.is_guided:
            return []
        may_roll = scene.put and any(each.key == ALSO_THROWS for each in messages_of(scene.prompt()))
        is_behind = scene.put and not (scene.legal or may_roll)
        new = match.history[self._actions :] if self._turn else ()
        is_aside = any(_is_aside(match, played) for played in new)
        is_a_choice = bool(scene.options) and scene.offer is None
        self._was_interrupted |= is_aside or is_a_choice or len(match.history) < self._actions
        self._was_in_doubt |= scene.offer is not None
        self._actions = len(match.history)
        if is_behind or scene.options:
            return []
        was_interrupted, self._was_interrupted = self._was_interrupted, False
        if (turn := (_start_of_turn(match), match.state.turn)) == self._turn:
            if not (was_interrupted or (self._was_in_doubt and _is_opening(scene.prompt()))):
                return []
            self._was_in_doubt = False
            return self._say(scene, _whose_turn(scene, match))
        self._is_unsure &= self._turn is not None and turn < self._turn  # UNDO has led back to this one.
        self._turn, self._count, was_in_doubt, self._was_in_doubt = turn, "", self._was_in_doubt, False
        self._turns[match.state.turn] += 1
        has_begun = was_in_doubt and key_of_text(scene.prompt()).startswith(PASSING)
        return [] if has_begun else self._say(scene, _whose_turn(scene, match))

    def at_once(self, scene: Scene, prompt: str, sounds: Sequence[str]) -> list[str]:
        """What to say of `prompt` without waiting. `sounds` have just begun."""
        has_slipped = any(name in SLIPS for name in sounds)
        if "hint" in sounds and any(each.key == "hints.key-late" for each in messages_of(prompt)):
            return self._say(scene, message("voice.hint-is-late"))
        gist = _gist(prompt) + str(scene.chosen or "")  # A secret question reads the same for every answer.
        moment = scene.mode, len(scene.match.lines) if scene.match else 0
        if has_slipped:
            self._count = ""
        if has_slipped or moment != self._moment:
            self._told.clear()
        elif scene.mode is not Mode.PLAYING or scene.options:  # One may come back to an earlier question.
            self._told &= {gist}
        was_carrying = self._key in CARRY and moment == self._moment
        self._key = key = key_of_text(prompt)
        self._moment, self._is_unsure = moment, self._is_unsure or has_slipped
        if key not in QUESTIONS:
            if self._question:  # It may have been cut short, so it is asked anew if it comes back.
                self._told.clear()
            self._question, self._chooser = "", None
        if gist in self._told:
            return []
        if key in QUESTIONS:
            self._told.add(gist)
            return self._ask(scene, prompt, again=has_slipped)
        if self._wants_saying(scene, key, has_slipped=has_slipped):
            self._told.add(gist)
            if key.startswith(CARRY_AND_OK) and was_carrying and not has_slipped:  # It is on its way already.
                return self._say(scene, message("voice.then-ok"))
            oops = [message("voice.oops")] * (key == MISPLACED and "not-there" in sounds)
            way_out = _way_out(scene, prompt, is_last=False) if "not-there" in sounds else []
            lines = self._wording.lines(scene.game.words, prompt)
            return self._say(scene, *oops) + lines + self._say(scene, *way_out)
        count = next((each for each in messages_of(prompt) if each.key.startswith(COUNT)), None)
        if count and count.key != self._count:
            self._count = count.key
            return self._say(scene, count)
        return []

    def _wants_saying(self, scene: Scene, key: str, *, has_slipped: bool) -> bool:
        if key.startswith(PASSING):
            return False
        if not scene.match or scene.mode is not Mode.PLAYING or key.startswith(AT_ONCE):
            return True
        if key.startswith(MISPLACED):
            return has_slipped and not scene.legal
        is_new = self._turn is None or self._turns[self._turn[1]] <= TURNS_EXPLAINED
        return is_new or self._is_unsure

    def _ask(self, scene: Scene, prompt: str, *, again: bool = False) -> list[str]:
        """The question, unless NEXT has only moved on; the answer on offer; and at first, how to answer."""
        words, (asking, *besides) = scene.game.words, messages_of(prompt)
        question, lines = asking.fields["question"], list[str]()
        assert isinstance(question, str)
        if is_new := again or question != self._question:
            chooser = next((each.fields.get("chooser") for each in messages_of(question)), None)
            if chooser and (again or chooser != self._chooser):
                lines += self._say(scene, message("voice.you", player=chooser))
            self._chooser = chooser
            lines += self._wording.lines(words, question)
        if is_told := "option" in asking.fields:  # A secret one is not.
            option = scene.options[scene.chosen]
            is_a_name = any(each.key.startswith("names.") for each in messages_of(option))
            own = [] if is_a_name else self._wording.lines(words, option, or_in_full=False)
            lines += own or self._say(scene, message("voice.option", option=option))
        elif not is_new:
            lines += self._say(scene, message("voice.secret-option"))
        if again or (is_new and (not self._has_asked or not is_told or scene.offer is not None)):
            lines += self._say(scene, asking, *besides)
        self._question, self._has_asked = question, True
        return lines

    def reminder(self, scene: Scene, prompt: str, number: int) -> list[str]:
        """Nobody has done anything. The last one offers a hint, or the way out if a reed may be at fault."""
        if key_of_text(prompt) in QUESTIONS:
            return self._ask(scene, prompt, again=True) + self._say(scene, message("voice.buttons"))
        is_last = number == len(REMINDERS_MS) - 1
        lines = self._wording.lines(scene.game.words, prompt)
        way_out = self._say(scene, *_way_out(scene, prompt, is_last=is_last))
        match = scene.match
        if not (match and _is_opening(prompt)) or match.rules.is_guided or match.state.turn in match.bots:
            return lines + way_out
        offer = [message("voice.hint")] * (is_last and not match.rules.chances(match.state))
        return self._say(scene, _whose_turn(scene, match)) + lines + self._say(scene, *offer) + way_out
