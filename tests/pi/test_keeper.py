"""Which Wi-Fi the Pi is on."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ballonet.network import radio, status
from ballonet.network.keeper import IDLE_S, LONGEST_RETRY_S, PATIENCE_S, TRIAL_S
from tests.support.wifi import HOTSPOT_PASSWORD, Pi, Router


@pytest.fixture
def on_router(pi):
    """The referee has added it, and opened the table there."""
    pi.routers["Travel"] = Router()
    pi.in_use = True
    pi.wait().ask("network", "Travel", "open sesame", True)
    pi.in_use = False
    assert (pi.on, pi.status.chosen) == ("Travel", "Travel")
    pi.tried.clear()
    return pi


def test_with_no_known_network_the_hotspot_starts_at_once(pi):
    present = pi.wait().status.present
    assert (present.name, present.password, present.is_hotspot) == ("Ballonet", HOTSPOT_PASSWORD, 1)
    assert [held["local"] for held in pi.addresses] == ["10.42.0.1", "192.0.2.1"]
    assert "address=/#/192.0.2.1" in pi.dnsmasq_file.read_text()


def test_a_password_that_could_not_be_read_is_asked_for_again_at_once(pi):
    pi.gives_passwords = False
    assert not pi.wait().status.present.password
    pi.gives_passwords = True
    assert pi.wait().status.present.password == HOTSPOT_PASSWORD


def test_a_known_network_is_used_and_its_password_is_not_shown(pi):
    present = pi.knows("Home").wait().status.present
    assert (present.name, present.password, present.address) == ("Home", None, "192.168.8.100")
    assert not pi.dnsmasq_file.exists()


def test_away_from_home_the_hotspot_is_never_interrupted(pi):
    pi.knows("Home", is_on=False)
    assert pi.wait(PATIENCE_S - 8).on is None
    assert pi.wait(3600).tried == ["Ballonet"]
    pi.scans = 0
    assert pi.wait(3600).scans <= 12
    pi.can_scan = False
    assert pi.wait(3600).tried == ["Ballonet"]


def test_a_radio_that_comes_late_still_waits_for_its_network(pi):
    pi.knows("Home", is_on=False).has_radio = False
    assert "--country" in pi.wait(5 * PATIENCE_S).status.news
    pi.has_radio = True
    pi.wait(PATIENCE_S - 8).routers["Home"].is_on = True
    assert (pi.wait(4).tried, pi.status.news) == (["Home"], "")


def test_a_brief_drop_does_not_start_the_hotspot(on_router):
    on_router.wait(600).routers["Travel"].is_on = False
    on_router.wait(PATIENCE_S - 8).routers["Travel"].is_on = True
    assert on_router.wait(4).tried == ["Travel"]


@pytest.mark.parametrize("can_scan", [True, False])
def test_a_router_that_boots_slowly_is_gone_back_to(on_router, can_scan):
    pi = on_router.boot()
    pi.routers["Travel"].is_on, pi.can_scan = False, can_scan
    assert (pi.wait(2 * PATIENCE_S).on, pi.status.is_standing_in) == ("Ballonet", True)
    pi.routers["Travel"].is_on = True
    assert (pi.wait(300).on, pi.status.is_standing_in) == ("Travel", False)


@pytest.mark.parametrize("use", ["in_use", "has_ssh"])
def test_the_hotspot_is_not_taken_from_people_who_are_using_it(on_router, use):
    pi = on_router
    pi.routers["Travel"].is_on = False
    setattr(pi.wait(2 * PATIENCE_S), use, True)
    pi.routers["Travel"].is_on = True
    assert pi.wait(3600).on == "Ballonet"
    setattr(pi, use, False)
    assert pi.wait(IDLE_S - 8).on == "Ballonet"
    assert pi.wait(16).on == "Travel"


def test_a_router_whose_password_has_changed_is_tried_ever_more_rarely(on_router):
    pi = on_router.boot()
    pi.routers["Travel"].password = "another one"
    pi.wait(2 * LONGEST_RETRY_S).tried.clear()
    assert pi.wait(LONGEST_RETRY_S).tried == ["Travel", "Ballonet"]


def test_the_hotspot_once_chosen_stays_at_home_and_after_a_restart(pi):
    assert pi.knows("Home").wait().ask("hotspot").wait(600).on == "Ballonet"
    assert pi.boot().wait(600).tried == ["Home", "Ballonet", "Ballonet"]
    assert pi.ask("any").wait(2 * TRIAL_S).on == pi.boot().wait(600).on == "Home"


def test_a_network_that_is_slow_to_give_an_address_is_waited_for_but_not_for_ever(pi):
    pi.knows("Home").is_joining = True
    assert pi.wait(2 * PATIENCE_S - 8).tried == []
    assert pi.wait(8).tried == ["Ballonet"]


def test_a_hotspot_that_will_not_start_leaves_the_pi_on_a_known_network(pi):
    pi.knows("Home").hotspot_starts = False
    assert (pi.wait().ask("hotspot").on, pi.status.choice) == ("Home", "any")
    assert "hotspot would not start" in pi.status.news
    pi.routers["Home"].is_on = False
    pi.wait(600).routers["Home"].is_on = True
    assert pi.wait(120).on == "Home"


def test_a_disk_that_takes_nothing_still_gives_a_hotspot(pi, mocker):
    mocker.patch("ballonet.network.radio.write_atomically", side_effect=OSError("read-only"))
    assert pi.wait().on == "Ballonet"


def test_a_request_that_networkmanager_refuses_is_explained(pi, mocker):
    pi.routers["Travel"] = Router()
    mocker.patch.object(radio.Radio, "add", side_effect=radio.CommandFailed("nmcli: no room"))
    status = pi.wait().ask("network", "Travel", "open sesame").status
    assert (status.news, status.doing) == ("That could not be done. nmcli: no room", "")


def test_typing_a_password_again_cannot_lose_a_network(on_router):
    pi = on_router.ask("any").ask("network", "Travel", "open sesame").wait(2 * TRIAL_S)
    assert pi.on == pi.boot().wait(600).on == "Travel"


@pytest.mark.parametrize("home_is_on", [True, False])
def test_a_wrong_password_falls_back_and_is_forgotten(pi, home_is_on):
    before = pi.knows("Home", is_on=home_is_on).wait(60).on
    pi.routers["Travel"] = Router()
    pi.ask("network", "Travel", "wrong password", True)
    assert (pi.on, [each.name for each in pi.status.known]) == (before, ["Home"])
    assert "could not join Travel" in pi.status.news


def test_a_wrong_new_password_leaves_the_one_that_worked(on_router):
    assert on_router.ask("network", "Travel", "wrong password", True).on == "Travel"
    assert on_router.status.present.password == "open sesame"
    on_router.routers["Travel"].password, on_router.in_use = "another one", True
    on_router.ask("network", "Travel", "another one", False)
    assert (on_router.boot().wait().on, len(on_router.profiles)) == ("Travel", 2)
    assert on_router.status.present.password is None


def test_a_name_that_cannot_be_heard_costs_nobody_the_hotspot(pi):
    pi.routers["GL-AR300M"] = Router()
    pi.wait().ask("network", "GL-AR300N", "open sesame")
    assert pi.tried == ["Ballonet"]
    assert "cannot hear GL-AR300N" in pi.status.news
    assert "In range: GL-AR300M." in pi.status.news


@pytest.mark.parametrize("typed", ["Zoë's a:b\\c", "zoe’s A:B\\C", "Zoe\u0308's  a:b\\c"])
def test_a_name_is_found_as_a_phone_types_it(pi, typed):
    pi.routers |= {"Zoë's a:b\\c": Router(), "Zoë's": Router()}
    assert pi.wait().ask("network", typed, "open sesame").on == "Zoë's a:b\\c"


def test_two_names_that_are_alike_are_not_guessed_between(pi):
    pi.routers |= {"Club": Router(), "CLUB": Router(), "Other": Router()}
    assert "In range: CLUB, Club." in pi.wait().ask("network", "club", "open sesame").status.news


def test_a_network_on_which_nobody_comes_is_left_for_good(pi):
    pi.routers["Hall"] = Router()
    assert pi.wait().ask("network", "Hall", "open sesame").wait(TRIAL_S - 8).status.on_trial
    assert (pi.wait(8).on, pi.status.known[0].address) == ("Ballonet", "192.168.8.100")
    assert pi.boot().wait(600).tried == ["Ballonet", "Hall", "Ballonet", "Ballonet"]


def test_a_power_cut_undoes_a_choice_that_nobody_has_seen_work(pi):
    pi.routers["Hall"] = Router()
    assert pi.wait().ask("network", "Hall", "open sesame").boot().wait(600).on == "Ballonet"


def test_the_printed_address_is_kept_when_the_router_gives_another(on_router):
    on_router.routers["Travel"].gives = "192.168.8.150"
    assert on_router.boot().wait(20).status.present.address == "192.168.8.100"
    assert [held["local"] for held in on_router.addresses] == ["192.168.8.150", "192.168.8.100"]


@pytest.mark.parametrize("gives", ["192.168.8.150", "192.168.1.100"])
def test_an_address_that_cannot_be_kept_is_given_up_and_the_referee_is_told(on_router, gives):
    on_router.routers["Travel"].gives = gives
    on_router.taken_addresses = {"192.168.8.100"} if gives.endswith("150") else set()
    status = on_router.boot().wait().status
    assert (status.present.address, len(on_router.addresses)) == (gives, 1)
    assert "Print new cards" in status.news


def test_notes_that_are_damaged_or_cannot_be_written_cost_no_wifi(on_router, mocker):
    (on_router.folder / "notes.json").write_text("{")
    mocker.patch("ballonet.network.notes.write_atomically", side_effect=OSError("full"))
    assert on_router.boot().wait().ask("hotspot").tried == ["Travel", "Ballonet"]


_EVENTS = st.one_of(
    st.tuples(st.sampled_from(["is_on", "in_use", "can_scan", "hotspot_starts"]), st.booleans()),
    st.tuples(st.just("wait"), st.sampled_from([0, 30, 200])),
    st.tuples(st.sampled_from(["boot", "hotspot", "any", "forget", "right", "wrong"]), st.none()),
)


@settings(max_examples=150)
@given(st.lists(_EVENTS, max_size=10))
def test_whatever_happens_the_pi_ends_on_some_wifi(tmp_path_factory, events):
    pi = Pi(tmp_path_factory.mktemp("pi")).knows("Home")
    pi.routers["Travel"] = Router()
    with pi.requests:
        for event, value in events:
            if event == "is_on":
                for router in pi.routers.values():
                    router.is_on = value
            elif event in ("in_use", "can_scan", "hotspot_starts"):
                setattr(pi, event, value)
            elif event == "boot":
                pi.boot()
            elif event == "wait":
                pi.wait(value)
            elif event in ("right", "wrong"):
                pi.ask("network", "Travel", "open sesame" if event == "right" else "wrong one")
            else:
                pi.ask(event, "Travel")
        pi.routers["Home"].is_on |= not pi.hotspot_starts
        status = pi.wait(TRIAL_S + 4 * PATIENCE_S).status
    assert pi.on == status.present.name
    assert not status.doing


def test_a_command_that_hangs_does_not_put_the_password_in_the_log(mocker):
    command = ["nmcli", "wifi-sec.psk", "open sesame"]
    mocker.patch("subprocess.run", side_effect=subprocess.TimeoutExpired(command, 80))
    with pytest.raises(radio.CommandFailed, match=r"^nmcli did not finish\.$"):
        radio.run(command)


def test_the_keeper_loads_nothing_large():
    loaded = "import sys, ballonet.network.__main__; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", loaded], text=True).split()
    assert not {"pydantic", "flask", "ballonet.rules"} & set(modules)


def test_a_wifi_of_which_nothing_can_be_learned_counts_as_lost(on_router):
    pi = on_router
    pi.broken = {"nmcli"}
    assert pi.wait(8).status.present.name == "Travel"
    assert pi.wait(8).status.present is None
    pi.broken = set()
    assert (pi.wait().status.present.name, pi.tried) == ("Travel", [])


def test_nothing_is_published_until_network_manager_has_answered(pi):
    pi.broken = {"nmcli"}
    assert not (pi.wait(60).folder / status.STATUS).exists()


@pytest.mark.parametrize(("broken_s", "address"), [(0, "192.168.8.100"), (60, "192.168.8.200")])
def test_a_check_that_fails_leaves_an_address_that_works(on_router, broken_s, address):
    pi = on_router
    pi.routers["Travel"].gives, pi.broken = "192.168.8.200", {"arping"}
    assert pi.boot().wait(broken_s).status.doing == ""
    pi.broken = set()
    assert pi.wait().status.present.address == address
    assert address in [held["local"] for held in pi.addresses]


def test_a_mistyped_password_left_by_a_power_cut_does_not_hide_the_good_one(pi, mocker):
    pi.knows("Home").wait().ask("hotspot")
    cut = mocker.patch.object(pi, "_join", side_effect=SystemExit)
    with pytest.raises(SystemExit):
        pi.ask("network", "Home", "open says me", True)
    mocker.stop(cut)
    assert pi.boot().wait().ask("network", "Home").on == "Home"


def test_any_network_says_when_it_found_none(pi):
    pi.knows("Home", is_on=False).wait(2 * PATIENCE_S).ask("any")
    assert (pi.on, "hears no Wi-Fi" in pi.status.news) == ("Ballonet", True)


def test_a_network_that_is_in_use_in_place_of_the_chosen_hotspot_is_standing_in(pi):
    pi.knows("Home").wait().ask("hotspot")
    assert not pi.status.is_standing_in
    pi.boot().in_use = True
    pi.joins_by_itself("Home")
    assert (pi.wait(60).on, pi.status.is_standing_in) == ("Home", True)
