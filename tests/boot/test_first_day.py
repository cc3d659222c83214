"""From a blank system to a flying model, with a phone, a big screen and a travel router."""

import json

import pytest

from ballonet.network.keeper import PATIENCE_S, TRIAL_S
from tests.boot.machine import SHARE, wait_until
from tests.boot.peers import Phone, Router, hotspots_password
from tests.support.bridge import Bridge

INSTALL = f"{SHARE}/new/hardware/pi/install.sh"
HOTSPOT = "http://10.42.0.1"
ANDROID = "http://connectivitycheck.gstatic.com/generate_204"
APPLE = "http://captive.apple.com/hotspot-detect.html"
WINDOWS = "http://www.msftconnecttest.com/connecttest.txt"
AS_AN_IPHONE = ("--user-agent", "CaptiveNetworkSupport-481.100.2 wispr")
STEPS_PER_MM = 40
RIG = f"""driver = "uno"
[[stand]]
name = "1"
axis = "X"
travel_mm = 300
steps_per_mm = {STEPS_PER_MM}
"""


@pytest.fixture(scope="module")
def phone(pi):
    return Phone(pi)


@pytest.fixture(scope="module")
def router(pi):
    return Router(pi)


def hotspots_code(pi):
    return f"WIFI:T:WPA;S:Ballonet;P:{hotspots_password(pi)};;"


def join_code(pi):
    return pi.run("curl -s localhost/card | grep -oP 'class=\"code\">\\K\\w+'")


def test_a_wrong_option_changes_nothing(pi):
    status, said = pi.attempt(f"{INSTALL} --screen --country UK")
    assert (status, "Use GB" in said) == (1, True)
    assert pi.ask("ls -d /opt/* /var/lib/ballonet* 2>/dev/null; getent passwd ballonet") == ""


def test_the_service_starts_once_installed_and_at_boot(pi, table):
    assert "THE REFEREE'S CARD" in pi.run(f"{INSTALL} --screen")
    assert table.answers()
    # The emulated display has no graphics processor.
    pi.run("echo WLR_RENDERER=pixman >>/etc/environment")
    pi.restart()
    assert table.answers()
    assert pi.ask("systemctl --failed --no-legend") == ""


def test_the_kiosk_shows_both_codes_and_follows_the_network(pi, table):
    table.wait_until_on("Ballonet")
    both = {hotspots_code(pi), f"{HOTSPOT}/join?code={join_code(pi)}"}
    pi.wait_until_the_screen_has(both, 600)

    restarts = "systemctl show --value -p NRestarts ballonet-screen"
    restarts_so_far = pi.run(restarts)
    pi.run("nmcli radio wifi off")
    pi.wait_until_the_screen_has(set())
    pi.run("nmcli radio wifi on")
    pi.wait_until_the_screen_has(both)
    assert pi.run(restarts) == restarts_so_far
    # In emulation, a moving picture would take the whole processor.
    pi.run("systemctl disable --now ballonet-screen")


def test_one_scan_leads_each_kind_of_phone_to_the_join_page(pi, table, phone):
    table.post("/api/games/new", scenario="open-sky")
    lease = phone.scan(hotspots_code(pi))
    portal = json.loads(phone.fetch(bytes.fromhex(lease["opt114"]).decode()).text)
    assert (portal["captive"], portal["user-portal-url"]) == (True, f"{HOTSPOT}/welcome")
    for check in (ANDROID, APPLE, WINDOWS):
        answer = phone.fetch(check, *(AS_AN_IPHONE if check == APPLE else ()))
        assert (answer.status, answer.leads_to) == (302, f"{HOTSPOT}/welcome")
        assert answer.server == "192.0.2.1"

    page = phone.browse(ANDROID)
    assert (page.url, "Choose your" in page.text) == (f"{HOTSPOT}/join?code={join_code(pi)}", True)
    assert "Success" in phone.fetch(APPLE, *AS_AN_IPHONE).text
    assert phone.fetch("http://example.org/api/rig/stop", "-d", "").status == 403
    assert not table.get("/api/state")["rig"]["stopped"]


def test_a_seat_outlives_its_browser_and_a_killed_service(pi, table, phone):
    joining = json.dumps({"code": join_code(pi), "craft": "Red", "from_page": True})
    assert phone.browse(f"{HOTSPOT}/api/join", "-d", joining).status == 200
    phone.close_the_browser()
    pi.run("systemctl kill --signal KILL ballonet")
    restarts = "systemctl show --value -p NRestarts ballonet"
    wait_until("it has restarted", lambda: pi.run(restarts) == "1" and table.answers())
    page = phone.browse(ANDROID)
    assert (page.url, "Your initials" in page.text) == (f"{HOTSPOT}/", True)


def test_a_blank_board_is_found_flashed_and_flown(pi, table, tmp_path):
    def rig():
        return table.get("/api/state")["rig"]

    with Bridge(tmp_path, blank=True) as bridge:
        pi.plug_in(bridge.port)
        wait_until("the port is there", lambda: pi.ask("ls /dev/ttyUSB0") == "/dev/ttyUSB0")
        assert "ID_MM_DEVICE_IGNORE=1" in pi.run("udevadm settle; udevadm info /dev/ttyUSB0")
        table.post("/api/setup/begin")
        table.post("/api/setup/build", stands=1, pointer=False)
        table.post("/api/setup/flash")
        table.post("/api/rig/file", text=RIG, give_up_setup=True)
        wait_until("the board attaches", lambda: any(k["connected"] for k in rig()["links"]))
        stand = bridge.board.stands[0]
        assert stand.pulses == 0

        table.post("/api/rig/home")
        table.post("/api/settings", rest="fly")
        table.post("/api/commands", do="set_altitude", craft="Red", altitude=25)
        wait_until("it has flown", lambda: rig()["settled"] and rig()["stands"][0]["arrived"])
        risen_mm = rig()["stands"][0]["position_mm"]
        assert risen_mm == pytest.approx(25 * rig()["mm_per_inch"], abs=0.1)
        # Home is 2 mm above the switch.
        assert stand.height / STEPS_PER_MM == pytest.approx(risen_mm + 2, abs=0.2)
        pi.unplug()
        wait_until("the board is missed", lambda: rig()["problem"])


def test_a_wrong_password_falls_back(pi, table, phone, router):
    router.switch_on()
    table.post("/api/network/add", name=router.NAME, password="not the password")
    wait_until("it has failed", lambda: "could not join" in table.wifi["news"])
    assert table.wait_until_on("Ballonet")["known"] == []
    phone.scan(hotspots_code(pi))
    assert phone.fetch(ANDROID).leads_to == f"{HOTSPOT}/welcome"


def test_a_network_on_which_nobody_finds_the_table_is_left(table, phone, router):
    table.post("/api/network/add", name=router.NAME.lower(), password=router.PASSWORD)
    assert table.wait_until_on(router.NAME)["on_trial"]
    wifi = table.wait_until_on("Ballonet", TRIAL_S + 120)
    assert "nobody opened the table" in wifi["news"]
    assert wifi["known"][0]["address"].startswith("192.168.8.1")


def test_a_travel_router_is_chosen(pi, table, phone, router):
    table.post("/api/network/choose", use="network", name=router.NAME)
    address = table.wait_until_on(router.NAME)["present"]["address"]
    phone.scan(router.CODE)
    assert phone.look_up_ballonet_local() == address
    card = phone.browse(f"http://{address}/card").text
    assert (f"{address}/join" in card, router.PASSWORD in card) == (True, True)
    phone.watch(f"http://{address}", 20)
    wait_until("it is chosen", lambda: table.wifi["chosen"] == router.NAME)
    assert phone.fetch(f"http://{address}/", "-H", "Host: example.org").status == 403
    assert pi.ask("ls /etc/NetworkManager/dnsmasq-shared.d") == ""


def test_a_brief_drop_does_not_start_the_hotspot(pi, table, router):
    since = pi.run("date +%s")
    router.switch_off()
    wait_until("the drop is seen", lambda: table.wifi["present"] is None)
    router.switch_on()
    table.wait_until_on(router.NAME)
    assert "ballonet-hotspot" not in pi.run(f"journalctl -u NetworkManager --since @{since}")


def test_after_a_slow_boot_the_router_is_used_and_the_printed_card_works(pi, table):
    printed = table.wifi["present"]["address"]
    pi.restart()
    table.wait_until_on("Ballonet", PATIENCE_S + 120)
    phone, router = Phone(pi), Router(pi)
    # A phone that has joined the hotspot in somebody's pocket does not keep it.
    phone.scan(hotspots_code(pi))
    phone.fetch(ANDROID)
    router.switch_on(first_address=200)
    assert table.wait_until_on(router.NAME)["present"]["address"] == printed
    assert "192.168.8.2" in pi.run("ip -4 address show wlan0")
    phone.scan(router.CODE)
    assert "Choose your" in phone.browse(f"http://{printed}/join?code={join_code(pi)}").text


def test_shut_down_turns_the_machine_off(pi, table):
    pi.start(
        'curl -H "Authorization: Bearer $(</var/lib/ballonet/referee.key)" -d "" '
        "localhost/api/shutdown"
    )
    pi.wait_until_off()
    assert "reboot: Power down" in (pi.folder / "console.log").read_text(errors="replace")
