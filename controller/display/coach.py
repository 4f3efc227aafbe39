"""When the brief voice says what to do: while that is new, after a mistake, and when somebody hesitates."""

from collections.abc import Sequence

from controller.display.brief import BriefWording
from controller.display.scene import Mode, Scene
from controller.display.turn_calls import NEEDING_OK, OPENING, PASSING, TurnCalls, whose_turn
from userfiles.messages import Message, key_of_text, message, messages_of

REMINDERS_MS = (7000, 20_000)
"""How long all is still before each. After the last the voice keeps quiet: the players have gone to tea."""
SOON_MS = 2000
"""In place of the first, where the turn needs only OK. At first the piece may just be on its way."""
SLIPS = ("not-there", "undo", "hint")
"""After these sounds, somebody wants telling what to do."""
QUESTIONS = ("common.choose", "common.confirm", "common.choose-in-secret")
COUNT = "prompts.steps-left-"
MISPLACED = "prompts.fix"
"""While a turn is read, these wait until the board is sure: the piece may only be sliding past."""
CARRY = ("prompts.carry", "prompts.carry-computer")
CARRY_AND_OK = "prompts.carry-ok"
ASKEW = "prompts.askew"
AT_ONCE = ("prompts.not-felt", "prompts.computers-wait", "hints.")


def _gist(prompt: str) -> str:
    """The same for two prompts that differ only in which pieces are out of place, or may be."""
    if not (messages := [each for each in messages_of(prompt) if each.key != ASKEW]):
        return prompt
    if (first := messages[0]).key.startswith(MISPLACED):
        return MISPLACED
    return first.key if key_of_text(first.fields.get("things")) == "common.pieces" else repr(messages)


def reminders_ms(prompt: str) -> Sequence[int]:
    return (SOON_MS, *REMINDERS_MS[1:]) if key_of_text(prompt) in NEEDING_OK else REMINDERS_MS


def _ways_out(scene: Scene, prompt: str, *, is_last: bool) -> list[str]:
    """For a piece that may have been set down unfelt: a wiggle, and at last the cure for a dead reed."""
    if not scene.match:
        return ["voice.wiggle"] if is_last and scene.may_be_askew else []
    if scene.put or scene.mode is Mode.FIXING:
        if scene.ok_does:
            return []
        if is_last:
            return ["voice.wiggle", "voice.hold"] if scene.put else ["voice.way-out"]
        return ["voice.wiggle"] if scene.may_be_askew else []
    if any(each.key == ASKEW for each in messages_of(prompt)):
        return ["voice.alone", "voice.hold"] if is_last else ["voice.alone"]
    return ["voice.alone"] if is_last and scene.may_be_askew else []


class Coach:
    """For one game, or one stay in the menu or a set-up."""

    def __init__(self, wording: BriefWording) -> None:
        self._wording = wording
        self._calls = TurnCalls()
        self._moment: object = None
        self._told: set[str] = set()
        """The prompts that have been said since the last action or mistake."""
        self._count = self._question = self._key = ""
        self._has_asked = self._is_unsure = False
        self._chooser: object = None
        """Whom the question is for, if the game says."""

    def _say(self, scene: Scene, *messages: Message) -> list[str]:
        return self._wording.each(scene.game.words, messages)

    def new_turn(self, scene: Scene) -> list[str]:
        before, calls = self._calls.turn, self._calls.follow(scene)
        if (turn := self._calls.turn) and turn != before:
            self._is_unsure &= before is not None and turn < before  # UNDO has led back to this one.
            self._count = ""
        return self._say(scene, *calls)

    def at_once(self, scene: Scene, prompt: str, sounds: Sequence[str]) -> list[str]:
        """What to say of `prompt` without waiting. `sounds` have just begun."""
        has_slipped = any(name in SLIPS for name in sounds)
        if "hint" in sounds and any(each.key == "hints.key-late" for each in messages_of(prompt)):
            return self._say(scene, message("voice.hint-is-late"))
        gist = _gist(prompt)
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
            ways_out = _ways_out(scene, prompt, is_last=False) if "not-there" in sounds else []
            lines = self._wording.lines(scene.game.words, prompt)
            return self._say(scene, *oops) + lines + self._say(scene, *map(message, ways_out))
        count = next((each for each in messages_of(prompt) if each.key.startswith(COUNT)), None)
        if count and count.key != self._count:
            self._count = count.key
            return self._say(scene, count)
        return []

    def _wants_saying(self, scene: Scene, key: str, *, has_slipped: bool) -> bool:
        if key.startswith(PASSING):  # These wait for somebody to hesitate.
            return False
        if not scene.match or scene.mode is not Mode.PLAYING or key.startswith(AT_ONCE):
            return True
        if key.startswith(MISPLACED):
            return has_slipped and not scene.legal
        return self._calls.is_early or self._is_unsure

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
        way_out = self._say(scene, *map(message, _ways_out(scene, prompt, is_last=is_last)))
        match, is_opening = scene.match, key_of_text(prompt).startswith(OPENING)
        if not (match and is_opening) or match.rules.is_guided or match.state.turn in match.bots:
            return lines + way_out
        offer = [message("voice.hint")] * (is_last and not match.rules.chances(match.state))
        return self._say(scene, whose_turn(scene, match)) + lines + self._say(scene, *offer) + way_out
