"""A verdict becomes lights, and a line that says what to do."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from controller.display.narrator import how_it_ended, narrate, told
from controller.display.scene import Guidance, Prompt
from controller.plugins import cues
from controller.plugins.cues import Cue, Cues
from controller.plugins.game import Game
from controller.tracking import Ask, Askew, Commit, Legal, Lost, PiecesToMove, Stage, Wait
from engine.match import Dice, Match
from userfiles.cells import Cell
from userfiles.messages import Worded, messages_of, run_on

BECKONING = ("goal", "target", "may-play")
"""While pieces are wanted somewhere, these stay dark."""
MOST_KINDS_NAMED = 2


def computers_wait(match: Match[Any]) -> bool:
    """With no person left to play, they would make each turn again as fast as UNDO took it back."""
    return bool(match.bots and match.lines) and match.lines[-1].startswith("undo ") and not match.has_people


class Guide:
    """For one position of a match. What stays lit all through it is worked out once."""

    def __init__(self, game: Game[Any], match: Match[Any], ahead: Match[Any] | None = None) -> None:
        """`ahead` also has what the steps of this turn have won so far."""
        self.game, self.match, self.words = game, match, game.words
        self.lights = game.lights(ahead or match)
        self._goals = [cell for cell, cue in self.lights.items() if cue.meaning == "goal"]
        self._mover = match.rules.mover(match.state)
        self._ok = game.lamps({"ok": cues.PRESS_OK})
        self._mover_cue, self._awaits_throw = self._breathing(self._mover), match.awaits_throw()
        self._step_lamps = cache(lambda steps: {} if self._awaits_throw else game.step_lamps(steps, match))

    @cached_property
    def _names(self) -> list[str]:
        return self.game.called(self.match)

    @cached_property
    def _has_several(self) -> bool:
        return self.game.has_several(self._mover)

    @cached_property
    def _quiet_lights(self) -> Cues:
        return {cell: cue for cell, cue in self.lights.items() if cue.meaning not in BECKONING}

    def _say(self, key: str, put: Mapping[Cell, Sequence[str]] | None = None, **fields: object) -> Prompt:
        def prompt() -> str:
            words, match = self.words, self.match
            kinds = list(dict.fromkeys(piece for pieces in (put or {}).values() for piece in pieces))
            return words.say(
                key,
                player=self._names[match.state.turn - 1],
                piece=words.name(self._mover),
                pieces=self._listed(kinds),
                things=words.name(kinds[0]) if len(kinds) == 1 else words.phrase("common.pieces"),
                form="apart" if len(put or ()) > 1 else "",
                **fields,
            )

        return prompt

    def _listed(self, kinds: Sequence[str]) -> str:
        """Many kinds of one side's pieces are named together."""
        words, owner = self.words, self.match.rules.owner
        owned = Counter(map(owner, kinds))

        def name(kind: str) -> str:
            if (side := owner(kind)) and owned[side] > MOST_KINDS_NAMED:
                return words.phrase("common.pieces-of", side=words.name(side))
            return words.name(kind)

        return words.joined(list(dict.fromkeys(map(name, kinds))))

    def _breathing(self, piece: str) -> Cue:
        return Cue("mover", cues.breathe(self.game.colour_of(piece)))

    def _blinking(self, put: Mapping[Cell, Sequence[str]]) -> Cues:
        colour = self.game.colour_of
        return {
            cell: Cue("put", cues.blink(*map(colour, dict.fromkeys(pieces)))) for cell, pieces in put.items()
        }

    def _legal_cues(self, legal: Legal, goals: Sequence[Cell]) -> Cues:
        """Green is for the mover alone, and brightest where its whole turn can end."""
        lit: Cues = {}
        for cells, cue in (
            (legal.for_others, cues.LEGAL_FOR_PIECE_IN_HAND if legal.lifted else cues.LEGAL_FOR_OTHER_PIECE),
            (legal.on_the_way, cues.LEGAL_ON_THE_WAY),
            (legal.ends, cues.LEGAL),
        ):
            for cell in cells:
                lit[cell] = cue
        for cell in goals:
            if cell in lit:
                lit[cell] = Cue("legal", cues.sparkle(lit[cell].look.colours[0]))
        for cell, piece in legal.lifted.items():
            lit[cell] = Cue("lifted", cues.smoulder(self.game.colour_of(piece)))
        return lit

    def waiting(self, wait: Wait) -> Guidance:
        to_move, match = wait.to_move, self.match
        may_go_on = wait.may_confirm or (wait.legal and wait.legal.lifted)
        lit = dict(self._quiet_lights if to_move.put and not may_go_on else self.lights)
        if wait.legal:
            lit |= self._legal_cues(wait.legal, self._goals)
            steps = self._step_lamps(wait.steps)
            lit |= dict.fromkeys(steps, cues.STEPS_DUE) if wait.stage is Stage.UNFINISHED else steps
        if wait.movers:
            lit |= dict.fromkeys(wait.movers, self._mover_cue)
        if wait.legal and wait.legal.removable:
            lit |= dict.fromkeys(wait.legal.removable, cues.MAY_TAKE)
        ok_does = ""
        if wait.may_confirm:
            is_optional = wait.stage is Stage.SETTLED and not self._awaits_throw
            lit |= self.game.lamps({"ok": cues.MAY_PRESS_OK}) if is_optional else self._ok
            ok_does = self._what_ok_confirms(wait)
        elif wait.stage is Stage.SETTLED and not wait.legal and match.state.turn not in match.bots:
            lit |= self._ok
            ok_does = self.words.optional(f"verbs.{self._verb()}") or self._verb().capitalize()
        elif wait.stage is Stage.SETTLED and computers_wait(match):
            lit, ok_does = lit | self._ok, self.words.say("buttons.play-on")
        if to_move.put or to_move.take:
            lit, prompt = lit | self._moving_cues(to_move), self._moving_prompt(wait)
            return Guidance(
                lit, prompt, to_move.wanted, legal=wait.legal, ok_does=ok_does, fetch=to_move.fetch
            )
        return Guidance(lit, self._turn_prompt(wait), legal=wait.legal, ok_does=ok_does)

    def minding_askew(self, guidance: Guidance, wait: Wait) -> Guidance:
        """The prompt gives the cure where a piece is likely to be askew, and no light or OK gives another."""
        if wait.askew is Askew.NO:
            return guidance
        guidance, prompt = guidance._replace(may_be_askew=True), guidance.prompt
        if wait.askew is Askew.MAYBE or wait.may_confirm or guidance.put:
            return guidance
        return guidance._replace(prompt=lambda: run_on(prompt(), self.words.say("prompts.askew")))

    def _what_ok_confirms(self, wait: Wait) -> str:
        if wait.stage is Stage.UNFELT:
            return self.words.say("buttons.there")
        if wait.legal and not self._awaits_throw:
            return self.words.say("buttons.whole-turn")
        has_stayed = wait.legal and wait.stage is Stage.SETTLED
        if has_stayed and self._has_several:
            return self.words.say("buttons.none-can-move")
        if has_stayed and (own := self.words.optional(f"buttons.there-{self._verb()}")):
            return own
        # A throw that happens to lead back is too unlikely for the one big button.
        return "" if wait.may_stay else self.words.say("buttons.there")

    @cached_property
    def _path_lights(self) -> Cues:
        """For any space but a marker's. The ripple runs the way that the last action went."""
        cells, markers = self.game.layout.cells, self.match.rules.describe_again(self.match.state).markers
        way = [space for played in self.match.history[-1:] for event in played.events for space in event.path]
        order = {space: number for number, space in enumerate(dict.fromkeys(way))}
        return {cells[s]: Cue("path", cues.ripple(order.get(s, 0))) for s in cells if s not in markers}

    def _markers_if_cleared(self, to_move: PiecesToMove) -> Cues:
        """On a board that was swept or put away, the tiles have to be laid again too."""
        view, game = self.match.rules.describe_again(self.match.state), self.game
        out = [space for space in view.pieces.values() if space not in game.waits_beside]
        if to_move.take or sum(map(len, to_move.wanted.values())) < len(out):
            return {}
        looks = {space: cues.steady(game.colour_of(kind), cues.DIM) for space, kind in view.markers.items()}
        return {game.layout.cells[space]: Cue("tile", look) for space, look in looks.items()}

    def _moving_cues(self, to_move: PiecesToMove) -> Cues:
        lit = {cell: self._path_lights[cell] for cell in to_move.path if cell in self._path_lights}
        lit |= dict.fromkeys(to_move.take, cues.TAKE)
        if not to_move.suspects:
            lit |= {cell: self._breathing(piece) for cell, piece in to_move.fetch.items()}
        return lit | self._blinking(to_move.wanted)

    def _moving_prompt(self, wait: Wait) -> Prompt:
        to_move = wait.to_move
        if wait.stage is Stage.UNFELT:
            return self._unfelt_prompt(to_move)
        if wait.legal and not to_move.take and to_move.put.keys() <= wait.legal.lifted.keys():
            return self._say("prompts.in-hand", to_move.put)
        if wait.legal and wait.legal.ends and self._awaits_throw and to_move.take and not to_move.suspects:
            return self._say("prompts.not-there")
        if to_move.are_new and not to_move.take:
            return self._say("prompts.put-on" + "-ok" * wait.may_confirm, to_move.put)
        if to_move.suspects or not to_move.fetch:
            return self._repair_prompt(to_move)
        if wait.legal:
            return self._say("prompts.bring", self._left_behind(wait))
        key = "prompts.carry" + "-ok" * wait.may_confirm + "-computer" * self._computer_chose()
        carry = self._say(key, to_move.put)
        if not (wait.may_confirm and self._ok_throws()):
            return carry
        throw = self._with_outlook(self._say("prompts.also-throws", verb=self.words.verb(self._verb())))
        return lambda: run_on(carry(), throw())

    def _left_behind(self, wait: Wait) -> Mapping[Cell, Sequence[str]]:
        """Of pieces that stood together, the reeds cannot tell which has gone ahead."""
        stacks = self.match.rules.stacks(self.match.state if wait.reached is None else wait.reached)
        counts = Counter(
            self.game.layout.cells.get(space) for _, space, count in stacks for _ in range(count)
        )
        behind = {cell: [piece] for cell, piece in wait.to_move.fetch.items() if cell in wait.to_move.take}
        return behind if behind and all(counts[cell] == 1 for cell in behind) else wait.to_move.put

    def _unfelt_prompt(self, to_move: PiecesToMove) -> Prompt:
        unfelt = self._say("prompts.not-felt", to_move.put)
        return lambda: run_on(
            unfelt(), self.words.say("prompts.gone") if self._may_have_gone(to_move) else ""
        )

    def _repair_prompt(self, to_move: PiecesToMove) -> Prompt:
        if to_move.suspects:
            pieces = [piece for pieces in to_move.wanted.values() for piece in pieces]
            return self._say("prompts.fix-which", any_of=self.words.listed(dict.fromkeys(pieces), "or"))
        if to_move.off:
            off, on = (
                self._say("prompts.take-off", {"": to_move.off}),
                self._say("prompts.put-on", to_move.put),
            )
            return (lambda: run_on(off(), on())) if to_move.put else off
        if not to_move.put:
            return self._say("prompts.fix-take")
        if to_move.take or to_move.are_new:
            return self._say("prompts.fix" if to_move.take else "prompts.put-on", to_move.put)
        back = self._say("prompts.put-back", to_move.put)
        return (
            (lambda: run_on(back(), self.words.say("prompts.gone"))) if self._may_have_gone(to_move) else back
        )

    def _may_have_gone(self, to_move: PiecesToMove) -> bool:
        """Whether just one player's pieces are missing, and from nowhere that the board knows of."""
        rules = self.match.rules
        sides = {rules.owner(piece) for pieces in to_move.put.values() for piece in pieces}
        return len(sides) == 1 and None not in sides and not (to_move.fetch or rules.is_guided)

    def _turn_prompt(self, wait: Wait) -> Prompt:
        match, has_several = self.match, self._has_several
        if match.state.turn in match.bots:
            return self._say("prompts.computers-wait" if computers_wait(match) else "prompts.thinking")
        if not wait.legal:
            key = own if (own := f"prompts.chance-{self._verb()}") in self.words else "prompts.chance"
            return self._with_outlook(self._say(key, verb=self.words.verb(self._verb())))
        if wait.stage is Stage.RESTING:
            return self._say("prompts.resting")
        if self._awaits_throw:  # With no odds: the board knows only those of its own dice.
            if wait.may_confirm and wait.stage is not Stage.SETTLED and not wait.by_pushes:
                return self._say("prompts.landed")
            key = f"prompts.throw-{self._verb()}"
            ending = "-any" if has_several else "-or-stay" if wait.may_stay else "-or-ok" * wait.may_confirm
            return self._with_aim(self._say(key if key in self.words else f"prompts.throw{ending}"))
        if wait.legal.is_empty and wait.stage is Stage.SETTLED and wait.may_confirm:
            return self._say("prompts.pass")
        if wait.legal.removable and not (wait.legal.ends or wait.legal.on_the_way or wait.may_confirm):
            return self._say("prompts.take-one")
        if wait.stage is Stage.WALKED:
            return self._say("prompts.walked")
        left = f"prompts.steps-left-{wait.steps_left}"
        may_end = wait.may_confirm and wait.stage is Stage.MOVING
        if wait.stage is Stage.UNFINISHED or (left in self.words and not may_end):
            start = self._say("prompts.unfinished" if wait.stage is Stage.UNFINISHED else "prompts.go-on")
            return lambda: run_on(start(), self.words.optional(left))
        if left in self.words and wait.made:  # Steps are being tapped out, so the fewest are the likeliest.
            go_on = self._say("prompts.go-on")
            return lambda: run_on(go_on(), self.words.say(left), self.words.say("prompts.or-ok"))
        if wait.by_pushes:
            return self._say("prompts.move-push")
        if has_several and wait.stage is Stage.SETTLED and not wait.may_confirm:
            return self._with_aim(self._say("prompts.move-any" if wait.movers else "prompts.move-new"))
        key = "prompts.move" if wait.stage is Stage.SETTLED else "prompts.go-on"
        return self._say(key + "-or-ok" * wait.may_confirm)

    def _verb(self) -> str:
        return self.match.rules.describe(self.match.state).waiting or ""

    def _with_aim(self, prompt: Prompt) -> Prompt:
        return lambda: run_on(prompt(), self.game.explains.aim(self.match))

    def _with_outlook(self, prompt: Prompt) -> Prompt:
        if self.match.state.turn in self.match.bots:
            return prompt
        return lambda: run_on(prompt(), self.game.outlook(self.match.rules, self.match.state))

    def _ok_throws(self) -> bool:
        return bool(self.match.rules.chances(self.match.state)) and not self._awaits_throw

    def _computer_chose(self) -> bool:
        match = self.match
        before, action = match.history[-1][:2] if match.history else (match.state, ())
        return (
            bool(match.bots)
            and action in match.rules.actions(before)
            and match.rules.actor(before, action) in match.bots
        )

    def fixing(self, lost: Lost) -> Guidance:
        to_move, put = lost.to_move, lost.to_move.wanted
        lit = self._quiet_lights | (self._legal_cues(lost.legal, ()) if lost.legal else {})
        lit |= self._markers_if_cleared(to_move)
        lit |= dict.fromkeys(to_move.take, cues.TAKE) | self._blinking(put)
        is_a_wrong_move = lost.legal and to_move.put and to_move.take and not to_move.suspects
        prompt = self._wrong_move_prompt(put) if is_a_wrong_move else self._repair_prompt(to_move)
        return Guidance(lit, prompt, put, legal=lost.legal, fetch=to_move.fetch)

    def _wrong_move_prompt(self, put: Mapping[Cell, Sequence[str]]) -> Prompt:
        sides = {self.match.rules.owner(piece) for pieces in put.values() for piece in pieces}
        if sides.isdisjoint({self._mover, None}):
            return self._say("prompts.fix-turn", put)
        prompt = self._say("prompts.fix-move", put)
        return prompt if self._awaits_throw else self._with_aim(prompt)

    def setting_out(self, verdict: Wait | Lost) -> Guidance:
        to_move, put = verdict.to_move, verdict.to_move.wanted
        lit = self._quiet_lights | dict.fromkeys(to_move.take, cues.TAKE) | self._blinking(put)
        if to_move.off:
            return Guidance(lit, self._repair_prompt(to_move), put)
        if isinstance(verdict, Wait) and verdict.may_confirm:
            return Guidance(
                lit | self._ok,
                self._say("setup.pieces-push", put),
                put,
                ok_does=self.words.say("buttons.laid"),
            )
        prompt = self._say("setup.pieces" if put else "prompts.fix-take", put)
        return Guidance(lit, prompt, put, may_be_askew=len(put) == 1)

    def bringing_home(self, verdict: Wait | Lost) -> Guidance:
        """The dice or a card have won the game, and the piece has yet to get there."""
        to_move, is_unfelt = verdict.to_move, isinstance(verdict, Wait) and verdict.may_confirm
        lit = self._quiet_lights | self._moving_cues(to_move) | (self._ok if is_unfelt else {})
        carry = self._say("prompts.carry" + "-ok" * is_unfelt, to_move.put)
        prompt = self._repair_prompt(to_move) if to_move.off else carry
        return Guidance(lit, prompt, to_move.put, ok_does=self.words.say("buttons.there") * is_unfelt)

    def over(self, verdict: Wait | Lost, celebration: Cues) -> Guidance:
        put, ending = verdict.to_move.put, how_it_ended(self.game, self.match, "prompts")
        lit = self.lights | celebration | self._blinking(put) | self.game.lamps({"ok": cues.MAY_PRESS_OK})
        return Guidance(lit, lambda: run_on(ending, self.words.say("prompts.again")), put)

    def asking(self, ask: Ask, chosen: int) -> Guidance:
        offered, labels = ask.choices[chosen], [self._label(choice, ask) for choice in ask.choices]
        lit = self.lights | self._throw_lights(offered)
        lit |= {cell: cues.ASK_OTHER for choice in ask.choices for _, cell in choice.stands}
        lit |= {cell: self.game.asking(piece) for piece, cell in reversed(offered.stands)}
        for thing, space in self._won_by_detour(offered, ask).items():
            lit[self.game.layout.cells[space]] = self.game.asking(thing)
        if self._look_alike(ask):
            lit |= {
                cell: Cue("ask", cues.counted_flashes(cues.YELLOW, chosen + 1)) for _, cell in offered.stands
            }
        player = self._names[offered.before.turn - 1]
        about = "there" if offered.broken else "thrown" if self._thrown(offered, Dice.REAL) else "ended"
        unfelt = {piece for piece, cell in offered.stands if cell in offered.broken}
        thing = self.words.name(unfelt.pop()) if len(unfelt) == 1 else ""
        form = "thing" if thing else "overtaken" if offered.overtaken else ""
        question = self.words.say(f"prompts.ask-{about}", player=player, thing=thing, form=form)
        prompt = run_on(self.words.ask(question, labels, chosen), self.words.say("prompts.ask-no"))
        no = self.words.say("buttons.none-of-these" if len(labels) > 1 else "buttons.no")
        return Guidance(
            lit | self._ok, lambda: prompt, options=labels, chosen=chosen, offer=offered.after, undo_does=no
        )

    def _won_by_detour(self, choice: Commit, ask: Ask) -> dict[str, str]:
        """What it wins that the plainest way to the same spaces does not, and on which space."""
        rules = self.match.rules
        plain = next(
            other for other in ask.choices if (other.before, other.stands) == (choice.before, choice.stands)
        )
        held = (rules.describe_again(c.after).seats[c.before.turn - 1].holds for c in (choice, plain))
        won, state, found = set(next(held)).difference(*held), choice.before, dict[str, str]()
        for action in choice.actions if won else ():
            state, events = rules.apply(state, action)
            found |= {event.detail: event.path[-1] for event in events if event.detail in won and event.path}
        return found

    def _look_alike(self, ask: Ask) -> bool:
        """Whether the choices are pieces of one colour on one space, so that flashes must count them off."""
        stands = [choice.stands for choice in ask.choices]
        looks = {tuple((self.game.colour_of(piece), cell) for piece, cell in one) for one in stands}
        return len(looks) == 1 < len(set(map(tuple, stands)))

    def _thrown(self, choice: Commit, dice: Dice) -> Match[Any] | None:
        """The match as it would be after `choice`, if that is a throw."""
        if not (choice.actions and choice.actions[0] in self.match.rules.throws(choice.before)):
            return None
        supposed = self.match.copy()
        supposed.state, supposed.dice = choice.before, dice
        supposed.play(choice.actions[0])
        return supposed

    def _throw_lights(self, choice: Commit) -> Cues:
        """The dice lamps tell apart two throws that lead to one space, where each can be only one throw."""
        real, shown = self._thrown(choice, Dice.REAL), self._thrown(choice, Dice.BOARD)
        if real and shown and told(self.game, real.rules, real.history[-1:]) == list(real.history[-1].events):
            return self.game.lights(shown)
        return {}

    def _label(self, choice: Commit, ask: Ask) -> str:
        words, match = self.words, self.match
        if supposed := self._thrown(choice, Dice.REAL):
            events = told(self.game, match.rules, supposed.history[-1:])
            if said := run_on(*narrate(self.game, self._names, events)):
                return Worded(said.removesuffix("."), *said.messages)
        space = {cell: space for space, cell in self.game.layout.cells.items()}
        moves = ", ".join(
            words.phrase("prompts.offer", piece=words.name(p), space=space[c]) for p, c in choice.stands
        )
        if won := self._won_by_detour(choice, ask):
            moves = words.phrase("prompts.offer-detour", moves=moves, things=words.listed(won))
        key = "prompts.offer-earlier" if choice.take_back else "prompts.offer-now"
        form = "apart" if len({cell for _, cell in choice.stands}) > 1 else ""
        label = words.say(key, player=self._names[choice.before.turn - 1], moves=moves, form=form)
        return Worded(label, *messages_of(moves if won else label))
