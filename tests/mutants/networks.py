"""The rules of the hotspot, the Wi-Fi and upgrades, each broken in turn."""

from tests.mutants.mutant import Mutant

WEB, KEEPER = "web/ballonet_web", "controller/ballonet/network/keeper.py"
INSTALLER = "hardware/pi/installer"
PORTAL, NETWORK = "tests/web/test_portal.py", "tests/web/test_network.py"
KEEPING, INSTALLING = "tests/pi/test_keeper.py", "tests/pi/test_installer.py"
BAD_RELEASE = f"{INSTALLING}::test_a_bad_release_is_not_switched_to_and_touches_no_data"

MUTANTS = [
    Mutant(
        name="the hotspot answers a command for another host",
        file=f"{WEB}/portal.py",
        old='if request.method not in ("GET", "HEAD"):',
        new="if False:",
        killed_by=f"{PORTAL}::test_the_host_check_still_guards_every_command",
    ),
    Mutant(
        name="another network is taken for the hotspot",
        file=f"{WEB}/portal.py",
        old="wifi is not None and wifi.is_hotspot",
        new="True",
        killed_by=f"{PORTAL}::test_none_of_it_applies_off_the_hotspot",
    ),
    Mutant(
        name="a seat passes to the next phone at its address",
        file=f"{WEB}/portal.py",
        old="            return hardware\n",
        new="            return address\n",
        killed_by=f"{PORTAL}::test_the_next_phone_at_that_address_has_no_seat",
    ),
    Mutant(
        name="the Wi-Fi changes with the rig not stopped",
        file=f"{WEB}/api/network.py",
        old="        session.stop()\n",
        new="",
        killed_by=f"{NETWORK}::test_the_rig_is_stopped_before_phones_lose_their_stop",
    ),
    Mutant(
        name="the Wi-Fi changes while stands move",
        file=f"{WEB}/api/network.py",
        old="require(session.rig.status().settled,",
        new="require(True,",
        killed_by=f"{NETWORK}::test_the_wifi_does_not_change_while_stands_move",
    ),
    Mutant(
        name="stands fly on with no Wi-Fi",
        file="controller/ballonet/session/wifi_watch.py",
        old="            self._rig.stop()\n",
        new="",
        killed_by=f"{NETWORK}::test_losing_the_wifi_holds_stands_that_move_once",
    ),
    Mutant(
        name="a Wi-Fi of which nothing can be learned counts as up",
        file=KEEPER,
        old="self._last_linked_at > _SILENT_S",
        new="self._last_linked_at > 1e9",
        killed_by=f"{KEEPING}::test_a_wifi_of_which_nothing_can_be_learned_counts_as_lost",
    ),
    Mutant(
        name="the hotspot is taken from phones that are using it",
        file=KEEPER,
        old="            self._used_at = now\n",
        new="            pass\n",
        killed_by=f"{KEEPING}::test_the_hotspot_is_not_taken_from_people_who_are_using_it",
    ),
    Mutant(
        name="a network that nobody can reach is kept",
        file=KEEPER,
        old="trial.profile.uuid) and self._radio.is_in_use()",
        new="trial.profile.uuid)",
        killed_by=f"{KEEPING}::test_a_network_on_which_nobody_comes_is_left_for_good",
    ),
    Mutant(
        name="an upgrade does not try Stop",
        file=f"{INSTALLER}/trial.py",
        old='if not rig["stopped"] or rig["stop"] == stops:',
        new="if False:",
        killed_by=f"{BAD_RELEASE}[Stop]",
    ),
    Mutant(
        name="a trial reaches the real journal through a link",
        file=f"{INSTALLER}/backups.py",
        old="shutil.copytree(source, to)",
        new="shutil.copytree(source, to, symlinks=True)",
        killed_by=f"{BAD_RELEASE}[Saved]",
    ),
    Mutant(
        name="rolling back releases Stop",
        file=f"{INSTALLER}/backups.py",
        old='("stop.*", "referee.key")',
        new='("referee.key",)',
        killed_by=f"{INSTALLING}::test_rolling_back_releases_no_stop_and_brings_back_no_old_key",
    ),
    Mutant(
        name="a power cut in the switch leaves no release",
        file=f"{INSTALLER}/releases.py",
        old="    draft.replace(link)\n",
        new="    link.unlink(missing_ok=True)\n    draft.replace(link)\n",
        killed_by=f"{INSTALLING}::test_at_every_step_a_boot_would_find_one_whole_release",
    ),
]
