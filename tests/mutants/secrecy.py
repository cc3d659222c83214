"""The checks that keep an order secret (F7), each broken in turn."""

from tests.mutants.mutant import Mutant

SESSION, WEB = "controller/ballonet/session", "web/ballonet_web"
TESTS = "tests/web/test_secret_orders.py::test_f7_"
PUT_ASIDE = f"{TESTS}a_game_that_is_ended_put_aside_or_replayed_in_mid_turn_stays_secret"
WAITING = f"{TESTS}a_turn_that_waits_for_dice_names_no_roll_and_takes_no_more_orders"

MUTANTS = [
    Mutant(
        name="the state shows a secret order",
        file=f"{SESSION}/secrecy.py",
        old="one if name in self.own else game.as_others_see(one)",
        new="one",
        killed_by=f"{TESTS}undo_and_redo_do_not_quote_an_order",
    ),
    Mutant(
        name="any seat reads another's order in the log",
        file=f"{SESSION}/secrecy.py",
        old='secret["craft"] in self.own:',
        new="self.own:",
        killed_by=f"{TESTS}no_answer_to_another_seats_command_tells_an_order",
    ),
    Mutant(
        name="an undo quotes a secret order",
        file=f"{SESSION}/secrecy.py",
        old='secret = command.event.get("secret")',
        new="secret = None",
        killed_by=f"{TESTS}undo_and_redo_do_not_quote_an_order",
    ),
    Mutant(
        name="a turn that was taken back shows its moves",
        file=f"{SESSION}/secrecy.py",
        old='if row["turn"] > self.turn or is_the_last_turn(entry):',
        new="if False:",
        killed_by=f"{TESTS}orders_are_secret_again_when_their_turn_is_taken_back",
    ),
    Mutant(
        name="the big screen shows the referee's view",
        file=f"{WEB}/pages/common.py",
        old="Actor() if is_public else viewer",
        new="viewer",
        killed_by=WAITING,
    ),
    Mutant(
        name="a replay shows a secret order",
        file=f"{SESSION}/replay.py",
        old="return replay.match.seen_by(Actor())",
        new="return replay.match",
        killed_by=PUT_ASIDE,
    ),
    Mutant(
        name="a seat reads its namesake's orders in another game",
        file=f"{SESSION}/view.py",
        old="actor if actor.referee or is_on_the_table else Actor()",
        new="actor",
        killed_by=PUT_ASIDE,
    ),
    Mutant(
        name="the dice that a turn waits for tell an order",
        file=f"{SESSION}/pending.py",
        old="if ask and not is_his:",
        new="if False:",
        killed_by=WAITING,
    ),
    Mutant(
        name="an order is changed while the turn's dice are rolled",
        file=f"{SESSION}/commands.py",
        old=" or _is_too_late(match, pending, actor, step):",
        new=":",
        killed_by=WAITING,
    ),
    Mutant(
        name="the answer to a roll carries the whole state",
        file=f"{WEB}/api/play.py",
        old="_reply(view.seen_by(actor), ",
        new="_reply(view, ",
        killed_by=f"{TESTS}the_answer_to_a_roll_tells_no_order",
    ),
    Mutant(
        name="an early move tells the computer's order",
        file="controller/ballonet/rules/turn.py",
        old="run.note_if_secret(step, first_line)",
        new="pass",
        killed_by=f"{TESTS}an_early_move_shows_where_it_went_and_not_the_computers_order",
    ),
]
