"""A tap's way from a seat to the journal: who may, whether it is stale, and whose dice."""

from dataclasses import replace
from functools import partial

from ballonet.reading import find_name, fold
from ballonet.rules import engine
from ballonet.rules.dice import Ask, Unanswered
from ballonet.rules.geometry import height
from ballonet.rules.ground.events import listed
from ballonet.rules.log import Line
from ballonet.rules.registry import OF_THE_GROUND, find_command
from ballonet.rules.step import Given, Step
from ballonet.rules.text import phrase
from ballonet.session import seen_dice, shooting
from ballonet.session.errors import Conflict, Forbidden
from ballonet.session.freshness import require_fresh
from ballonet.session.match import Match
from ballonet.session.pending import Pending, Response
from ballonet.session.rolling import Tape
from ballonet.session.seating import Seating, pieces_in
from ballonet.session.seats import REFEREE, Actor, new_token
from ballonet.session.view import View

_MOVING_A_CRAFT = ("move", "adjust", "remove_craft")
#: In a piece's name. With no limit, a request could make thousands of names to look up.
_MOST_DOTS = 6


def _piece_and_purpose(roll: str, match: Match) -> tuple[str | None, str]:
    """Either may have dots in it, as in "no. 1.a.a. fire". The longest name of a piece wins."""
    pieces, words = pieces_in(match.state), roll.split(".", _MOST_DOTS)
    for count in range(len(words) - 1, 0, -1):
        if piece := find_name(".".join(words[:count]), pieces):
            return piece, ".".join(words[count:])
    return None, roll


def _respelled(dice: Given, match: Match) -> Given:
    """A roll's name begins with its piece's, which may have been typed in any way."""
    respelled = {}
    for roll, faces in dice.items():
        piece, purpose = _piece_and_purpose(roll, match)
        respelled[f"{fold(piece)}.{purpose}" if piece else roll] = faces
    return respelled


def _acts_for(match: Match, step: Step) -> list[str]:
    """The pieces whose player may give this step. With none, it is the referee's."""
    command = find_command(match.game, step.do)
    if command and command.acts_for:
        return command.acts_for(match.state, step)
    if command and command.for_players:
        return [match.name_meant(step.craft or "")]
    return []


def entitled(match: Match, actor: Actor, step: Step) -> Step:
    """The step with its pieces' names spelled right, if this actor may give it."""
    actor.require_known()
    step = replace(step, dice=_respelled(step.dice, match))
    if not actor.referee:
        step = _as_a_players(match, actor, step)
    if shooting.is_a_shot(match.game, step):
        return shooting.spelled_out(match.state, step)
    if step.craft is None:
        return step
    return replace(step, craft=engine.find_craft(match.state, step.craft).name)


def _as_a_players(match: Match, actor: Actor, step: Step) -> Step:
    """Without any dice that are not his to roll."""
    pieces = _acts_for(match, step)
    if not pieces:
        raise Forbidden("Only the referee can do that.")
    if not all(map(actor.commands, pieces)):
        if not actor.pieces:
            raise Forbidden("Every piece of your side has a player of its own.")
        raise Forbidden(f"You command only {listed(actor.pieces)}.")
    if shooting.is_a_shot(match.game, step):
        shooting.require_fit_for_a_player(match.state, step)
    mine = {
        roll: faces
        for roll, faces in step.dice.items()
        if _piece_and_purpose(roll, match)[0] in pieces
    }
    return replace(step, dice=mine)


def give(
    view: View, actor: Actor, step: Step, revision: int | None, *, own_dice: bool, preview: bool
) -> View:
    """The table after a command, or with that command waiting. `entitled` has passed the step."""
    require_fresh(view, step, revision)
    match = view.playing
    command = find_command(match.game, step.do)
    if command is OF_THE_GROUND["hand_over"]:
        return _hand_over(view, step)
    for pending in view.pending:
        if _is_in_the_way(match, pending, step) or _is_too_late(match, pending, actor, step):
            raise _waiting_for(pending)
    if command and command.history:
        return replace(view.after(match.play(step)), ready=frozenset())
    written = step.written() | {"dice": step.dice}
    seat = None if actor.referee else _acts_for(match, step)[0]
    # A player's shot may bring down a model that someone else has a hand near.
    preview = preview and (actor.referee or shooting.is_a_shot(match.game, step))
    return _go_on(view, Pending(step=written, seat=seat, own_dice=own_dice, preview=preview))


def give_as_referee(view: View, step: Step, revision: int | None = None) -> View:
    """For a step that the table makes up itself. It has no preview, and the usual dice."""
    return give(view, REFEREE, step, revision, own_dice=False, preview=False)


def _waiting_for(pending: Pending) -> Conflict:
    who = pending.roller or "the referee"
    return Conflict(f"The table is waiting for {who}. Finish that first.")


def _is_in_the_way(match: Match, pending: Pending, step: Step) -> bool:
    """Whether the step would make a waiting command's dice wrong."""
    waiting, is_a_shot = pending.command, shooting.is_a_shot(match.game, step)
    if is_a_shot:
        pieces = list(shooting.shooter_and_target(step))
    elif step.craft is not None:
        pieces = [step.craft]
    else:
        return True
    if any(map(pending.has_dice_of, pieces)):
        return True
    if shooting.is_a_shot(match.game, waiting):
        # Its target may give orders, and be fired on by others, but not slip away.
        gun, target = shooting.shooter_and_target(waiting)
        return gun in pieces or (target in pieces and step.do in _MOVING_A_CRAFT)
    # Once the turn is being played, it is too late to fire.
    return waiting.craft in pieces or (is_a_shot and waiting.craft is None)


def _is_too_late(match: Match, pending: Pending, actor: Actor, step: Step) -> bool:
    """Once the turn waits for dice, who is rolling them says something of the secret orders."""
    if actor.referee or pending.step["do"] != "next_turn":
        return False
    has_secrets = bool(match.game.secret_commands(match.state.house))
    return has_secrets and not engine.is_question(match.game, step.do)


def _hand_over(view: View, step: Step) -> View:
    """It does not wait for dice, which may be those of the very player who has left."""
    match = view.playing
    pieces = _acts_for(match, step)
    outcome = engine.run(match.game, match.state, step, Tape(match.seed, step.dice))
    to_computer = pieces[0] in Seating.of(outcome.state, ()).computers
    seen, still_pending = view.seen_dice, []
    for pending in view.pending:
        waiting = pending.command
        whole_table = waiting.craft is None and not shooting.is_a_shot(match.game, waiting)
        if pending.ask is None or (not to_computer and any(map(pending.has_dice_of, pieces))):
            raise _waiting_for(pending)
        if whole_table or waiting.craft in pieces:
            # The computer's orders may call for other dice. Those that still fit will stand.
            seen = seen_dice.added(seen, pending.answers)
            still_pending.append(pending.model_copy(update={"answers": {}}))
        else:
            still_pending.append(pending)
    view = replace(view, seen_dice=seen, pending=tuple(still_pending))
    return view.after(match.record(step, outcome))


def respond(view: View, actor: Actor, response: Response) -> View:
    actor.require_known()
    pending = next((p for p in view.pending if p.id == response.id), None)
    if pending is None:
        raise Conflict("That has already been answered.")
    view = replace(view, pending=tuple(p for p in view.pending if p is not pending))
    if response.cancel:
        if not actor.commands(pending.seat):
            raise Forbidden("Only whoever gave the command can cancel it.")
        seen = seen_dice.added(view.seen_dice, pending.seen_dice(actor.referee))
        return replace(view, seen_dice=seen)
    if not actor.commands(pending.roller):
        raise Forbidden("That is someone else's to answer.")
    if pending.ask is None:
        return _go_on(view, pending.model_copy(update={"preview": False}))
    answer = response.answer(pending.ask) or Tape(view.playing.seed, {}).roll(pending.ask)
    answers = pending.answers | {pending.ask.name: answer}
    return _go_on(view, pending.model_copy(update={"answers": answers}))


def _waits_for(view: View, pending: Pending, ask: Ask) -> bool:
    """Whether a person is to make this roll."""
    if pending.own_dice and pending.seat is None:
        return True
    if ask.craft in view.seating.computers:
        return False
    asked_for = pending.own_dice and ask.craft in (None, pending.seat)
    chosen = view.settings.own_dice or ask.craft in view.settings.own_dice_craft
    return ask.kind == "keep" or asked_for or chosen


def left_to_the_computer(view: View) -> Pending | None:
    """A command that waits for the dice of a piece which has since been handed over."""
    for pending in view.pending:
        ask = pending.ask
        if ask and ask.craft in view.seating.computers and not _waits_for(view, pending, ask):
            return pending
    return None


def roll_for_the_computer(view: View) -> View:
    pending = left_to_the_computer(view)
    if pending is None:
        return view
    others = tuple(other for other in view.pending if other is not pending)
    return _go_on(replace(view, pending=others), pending)


def _go_on(view: View, pending: Pending) -> View:
    """Run a command from its start, with the answers so far."""
    match, step = view.playing, pending.command

    def waiting(ask: Ask | None, foreseen: list[Line]) -> View:
        news = {
            "id": new_token(),
            "answers": tape.answers,
            "ask": ask,
            "outcome": [str(line.text) for line in foreseen],
            "worded": [line.text for line in foreseen],
        }
        return replace(view, pending=(*view.pending, pending.model_copy(update=news)))

    tape = Tape(match.seed, step.dice, pending.answers, partial(_waits_for, view, pending))
    source = seen_dice.before(tape, view.seen_dice, step.dice)
    try:
        outcome = engine.run(match.game, match.state, step, source)
    except Unanswered as pause:
        return waiting(pause.ask, [])
    if pending.preview and (foreseen := _preview_of_wrecks(match, outcome)):
        return waiting(None, foreseen)
    unused = {name: roll for name, roll in view.seen_dice.items() if name not in outcome.answers}
    return replace(view, seen_dice=unused).after(match.record(step, outcome))


def _preview_of_wrecks(match: Match, outcome: engine.Outcome) -> list[Line]:
    """What would happen to each craft that this outcome wrecks, and to its model."""
    lines = []
    for name, after in outcome.state.craft.items():
        before = match.state.craft.get(name)
        if before is None or before.wrecked or not after.wrecked:
            continue
        lines += [line for line in outcome.log if line.craft == name]
        if after.aloft and after.can_move:
            model = phrase("{} is a wreck. Its model falls from its next move on.", name)
        elif after.altitude == before.altitude:
            model = phrase("{} is a wreck. Its model stays at {}.", name, height(after.altitude))
        else:
            heights = height(before.altitude), height(after.altitude)
            model = phrase("{} is a wreck. Its model goes from {} to {}.", name, *heights)
        lines.append(Line(model, name))
    return lines
