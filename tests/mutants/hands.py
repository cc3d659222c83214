"""The rules of stands that hands move, each broken in turn."""

from tests.mutants.mutant import Mutant

SESSION = "controller/ballonet/session"
TESTS = "tests/web/test_hand_stands.py"

MUTANTS = [
    Mutant(
        name="motors that follow hand stands do not wait",
        file=f"{SESSION}/modes.py",
        old=" and not config.motor_stands",
        new=" and config.has_hand_stands",
        killed_by=f"{TESTS}::test_the_answer_can_be_changed_and_the_rig_file_comes_back",
    ),
    Mutant(
        name="an unticked stand's height is trusted",
        file=f"{SESSION}/hand_record.py",
        old="if turn_played and ",
        new="if False and ",
        killed_by=f"{TESTS}::test_a_stand_left_unticked_for_a_turn_may_be_anywhere",
    ),
    Mutant(
        name="a tick outlasts a motor's move",
        file=f"{SESSION}/hand_record.py",
        old="tick.with_height_unknown() if driven else tick",
        new="tick",
        killed_by=f"{TESTS}::test_a_manual_stand_is_listed_until_its_motor_has_it_again",
    ),
    Mutant(
        name="the list sends a hand to a moving stand",
        file="web/ballonet_web/pages/hand_words.py",
        old="flyer.stand.index if flyer and flyer.stand else None",
        new="None",
        killed_by=f"{TESTS}::test_a_motors_slide_is_listed_once_it_is_at_rest",
    ),
]
