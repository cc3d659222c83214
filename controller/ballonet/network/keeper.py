"""Deciding which Wi-Fi the Pi is on.

Whatever fails, it ends on the hotspot, or failing that on any network that it knows. It leaves a
network unasked only while nobody is using it.
"""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

from ballonet.network import hotspot
from ballonet.network.notes import Notes
from ballonet.network.radio import CommandFailed, Link, Profile, Radio
from ballonet.network.status import Choice, Request, Status
from ballonet.network.survey import Survey

#: How long a known network is waited for, at boot or after a drop, before the hotspot stands in.
PATIENCE_S = 45
#: How long a table that has been used must be left alone before it moves. A locked phone closes
#: its page, and in a slow turn they all may be locked.
IDLE_S = 900
#: A scan takes the radio off its channel, so scans grow rarer while they find nothing.
FIRST_SCAN_S, LONGEST_SCAN_S = 20, 300
#: A try that fails takes the present Wi-Fi away meanwhile, so each is put off longer than the last.
FIRST_RETRY_S, LONGEST_RETRY_S = 120, 1800
#: How long the referee has to reach the table on a network that he has just chosen.
TRIAL_S = 180
#: So that his page hears what is about to happen.
_WARNING_S = 3
_REREAD_S = 60
#: If NetworkManager has not answered for this long, the Wi-Fi is taken to be lost.
_SILENT_S = 10
_MOST_FAILED_CHECKS = 3
_NO_HOTSPOT = "The hotspot would not start. On the Pi, journalctl -u NetworkManager says why."


@dataclass(frozen=True)
class _Trial:
    """A choice that counts only once someone has reached the table on it."""

    profile: Profile
    came_from: Profile | None
    ends: float


class Keeper:
    def __init__(
        self,
        radio: Radio,
        notes_file: Path,
        publish: Callable[[Status], None],
        clock: Callable[[], float],
        sleep: Callable[[float], None],
    ) -> None:
        self._radio, self._notes_file, self._publish = radio, notes_file, publish
        self._clock, self._sleep = clock, sleep
        self._notes = Notes.read(notes_file)
        self._now = Survey(Link("unusable"), [])
        self._trial: _Trial | None = None
        self._news = ""
        self._published: Status | None = None
        self._last_linked_at = self._arrived_at = clock()
        self._read_at = self._used_at = self._next_scan_at = self._next_try_at = float("-inf")
        self._retry_s = FIRST_RETRY_S
        self._failed_checks = 0

    def _survey(self, *, afresh: bool = False) -> None:
        link, profiles = self._radio.link(), self._now.profiles
        own = self._now.hotspot
        # If NetworkManager is too busy to give a password, nmcli prints a blank and no error.
        lacks_password = own is not None and not own.password
        is_old = self._clock() - self._read_at > _REREAD_S
        if afresh or link != self._now.link or is_old or lacks_password:
            profiles, self._read_at = self._radio.profiles(), self._clock()
        self._now = Survey(link, profiles)

    def _wanted(self) -> list[Profile]:
        """Any one of these will do. If there is none, the hotspot is wanted."""
        if self._notes.choice == "any":
            return self._now.approved
        return self._now.named(self._notes.chosen)

    def _publish_status(self, doing: str = "") -> None:
        on_trial = self._trial is not None and not doing
        if self._trial and on_trial:
            doing = f"Waiting for someone to open the table on {self._trial.profile.name}."
        status = self._now.status(self._notes, doing=doing, on_trial=on_trial, news=self._news)
        if status != self._published:
            self._publish(status)
            self._published = status

    # What it does by itself

    def tick(self) -> None:
        try:
            self._survey()
        except CommandFailed:
            # The installer takes a first status as proof that NetworkManager can be asked.
            if self._published and self._clock() - self._last_linked_at > _SILENT_S:
                self._now = Survey(Link("idle"), self._now.profiles)
                self._publish_status()
            raise
        try:
            self._act()
        finally:
            # Or "Moving to…" would stand for good, and the page would take no other choice.
            self._publish_status()

    def _act(self) -> None:
        state = self._now.link.state
        if state in ("unusable", "up"):
            # A radio that comes late does not count against the network.
            self._last_linked_at = self._clock()
        if self._trial:
            self._judge(self._trial)
        elif present := self._now.present:
            self._move_if_better(present)
        elif state in ("idle", "joining"):
            self._find_a_network()
        self._hold_addresses()

    def _find_a_network(self) -> None:
        wanted, waited_s = self._wanted(), self._clock() - self._last_linked_at
        is_joining = self._now.link.state == "joining"
        is_worth_waiting = wanted or self._news == _NO_HOTSPOT
        patience_s = 2 * PATIENCE_S if is_joining else PATIENCE_S if is_worth_waiting else 0
        if waited_s >= patience_s:
            self._fall_back()
        elif not is_joining and (found := self._first_in_range(wanted)):
            # NetworkManager gives up on a network that has failed it a few times.
            self._go(found)

    def _move_if_better(self, present: Profile) -> None:
        wanted, now = self._wanted(), self._clock()
        # A network that someone has joined by other means is as good as any.
        any_will_do = self._notes.choice == "any" and not present.is_hotspot
        if present in wanted or any_will_do or (present.is_hotspot and not wanted):
            self._retry_s, self._next_try_at = FIRST_RETRY_S, float("-inf")
            return
        if self._radio.is_in_use():
            self._used_at = now
        if now - self._used_at < IDLE_S or now < max(self._next_scan_at, self._next_try_at):
            return
        scan_gap_s = min(max((now - self._arrived_at) / 5, FIRST_SCAN_S), LONGEST_SCAN_S)
        self._next_scan_at = now + scan_gap_s
        # If the radio will not scan, a network that was chosen is worth a try now and then.
        try_unheard = self._notes.choice == "network" and now - self._arrived_at >= FIRST_RETRY_S
        better = self._first_in_range(wanted, or_guess=try_unheard) if wanted else self._now.hotspot
        if better and not self._go(better):
            self._fall_back(present)
            self._next_try_at = self._clock() + self._retry_s
            self._retry_s = min(2 * self._retry_s, LONGEST_RETRY_S)

    def _first_in_range(self, profiles: list[Profile], *, or_guess: bool = False) -> Profile | None:
        if not profiles:
            return None
        heard = self._radio.in_range(profiles[0].name)
        if heard is None:
            return profiles[0] if or_guess else None
        return next((profile for profile in profiles if profile.name in heard), None)

    def _go(self, profile: Profile) -> bool:
        self._now = Survey(Link("joining", profile.uuid), self._now.profiles)
        self._publish_status(f"Moving to {profile.name}.")
        worked = self._radio.join(profile)
        self._survey(afresh=True)
        if worked:
            self._last_linked_at = self._arrived_at = self._clock()
            self._used_at = float("-inf")
        if profile.is_hotspot and not worked:
            self._news = _NO_HOTSPOT
        elif profile.is_hotspot and self._news == _NO_HOTSPOT:
            self._news = ""
        return worked

    def _fall_back(self, first: Profile | None = None) -> None:
        if first and first not in self._now.profiles:
            # Its password has been replaced meanwhile, and so has its profile.
            first = next(iter(self._now.named(first.name)), None)
        for profile in dict.fromkeys((first, self._now.hotspot)):
            if profile and self._go(profile):
                return
        if found := self._first_in_range(self._now.approved, or_guess=True):
            self._go(found)
        # If that has failed too, NetworkManager is left a while to do better.
        self._last_linked_at = self._clock()

    def _hold_addresses(self) -> None:
        present, outside = self._now.present, IPv4Interface(hotspot.OUTSIDE)
        if present and not present.is_hotspot:
            self._radio.lead_phones_here(False)
            self._hold_printed_address(present.name)
        elif present and outside not in self._radio.addresses():
            self._radio.hold(outside, "link")

    def _hold_printed_address(self, network: str) -> None:
        """A router may give another address each day, and a printed card has the first."""
        held, printed = self._radio.addresses(), self._notes.addresses.get(network)
        if not held or printed in [str(each.ip) for each in held]:
            return
        given = held[0]
        if printed and IPv4Address(printed) in given.network and self._is_free(printed):
            self._radio.hold(IPv4Interface((printed, given.network.prefixlen)))
            return
        if printed:
            self._news = f"The table's address on {network} has changed. Print new cards."
        self._notes.addresses[network] = str(given.ip)
        self._notes.save(self._notes_file)

    def _is_free(self, address: str) -> bool:
        """One failed check must not spoil the printed cards, nor many leave a dead address up."""
        try:
            is_free = self._radio.is_free(address)
        except CommandFailed:
            self._failed_checks += 1
            if self._failed_checks < _MOST_FAILED_CHECKS:
                raise
            is_free = False
        self._failed_checks = 0
        return is_free

    # What the referee asks for

    def obey(self, request: Request) -> None:
        self._news = ""
        self._publish_status("One moment.")
        try:
            self._survey(afresh=True)
            came_from = self._trial.came_from if self._trial else self._now.present
            self._trial = None
            if request.do == "forget":
                self._forget(request.name)
            elif request.do == "network":
                self._use_network(request, came_from)
            elif request.do == "any":
                self._use_any(came_from)
            else:
                self._use_hotspot(came_from)
            self._hold_addresses()
        except CommandFailed as failure:
            self._news = f"That could not be done. {failure}"
        self._publish_status()

    def _choose(self, choice: Choice, name: str | None = None) -> None:
        self._notes.choice, self._notes.chosen = choice, name
        self._notes.save(self._notes_file)

    def _move_to(self, profile: Profile, came_from: Profile | None) -> bool:
        """Says whether it is there. If not, it has come back."""
        if profile == self._now.present:
            return True
        self._publish_status(f"Moving to {profile.name}.")
        self._sleep(_WARNING_S)
        if self._go(profile):
            return True
        if not profile.is_hotspot:
            self._news = f"The Pi could not join {profile.name}. Is the password right?"
        self._fall_back(came_from)
        return False

    def _forget(self, name: str) -> None:
        for profile in self._now.named(name):
            self._radio.delete(profile)
        self._notes.addresses.pop(name, None)
        self._notes.passwords.pop(name, None)
        if self._notes.chosen == name:
            self._choose("any")
        self._notes.save(self._notes_file)
        self._survey(afresh=True)

    def _use_hotspot(self, came_from: Profile | None) -> None:
        if self._now.hotspot and self._move_to(self._now.hotspot, came_from):
            self._choose("hotspot")

    def _use_any(self, came_from: Profile | None) -> None:
        """It needs no trial, since it is what the Pi does at boot."""
        self._choose("any")
        present = self._now.present
        was_on_trial = present != came_from
        if present and (present.is_hotspot or (was_on_trial and not present.joins_by_itself)):
            self._publish_status("Looking for a known network.")
            found = self._first_in_range(self._now.approved)
            if not found:
                self._news = "The Pi hears no Wi-Fi on which the table has been opened before."
            if best := found or self._now.hotspot:
                self._move_to(best, None)

    def _use_network(self, request: Request, came_from: Profile | None) -> None:
        self._publish_status(f"Looking for {request.name}.")
        name = self._name_meant(request.name)
        known = self._now.named(name)
        if name and request.password:
            joined = self._add(name, request, came_from)
        else:
            joined = known[0] if known and self._move_to(known[0], came_from) else None
        if joined:
            self._trial = _Trial(joined, came_from, self._clock() + TRIAL_S)

    def _add(self, name: str, request: Request, came_from: Profile | None) -> Profile | None:
        """None if it cannot be joined. The password that the Pi had for it is then kept."""
        older, password = self._now.named(name), request.password or ""
        added = self._radio.add(name, password)
        worked = self._move_to(added, came_from)
        if worked:
            if any(profile.joins_by_itself for profile in older):
                self._radio.approve(added)
            self._notes.passwords.pop(name, None)
            if request.show_password:
                self._notes.passwords[name] = password
            self._notes.save(self._notes_file)
        for profile in older if worked else [added]:
            if profile.is_ours:
                self._radio.delete(profile)
        self._survey(afresh=True)
        return self._now.present if worked else None

    def _name_meant(self, typed: str) -> str | None:
        """None if it is out of range, which is found without leaving the present network."""
        heard = self._radio.in_range(typed)
        if heard is not None and typed not in heard:
            # In a crowded hall, one scan can miss it.
            heard |= self._radio.in_range(typed) or set()
        if heard is None or typed in heard:
            return typed
        alike = [name for name in heard if _folded(name) == _folded(typed)]
        if len(alike) == 1:
            return alike[0]
        self._news = (
            f"The Pi cannot hear {typed}, so nothing has changed. Is it on, with 2.4 GHz too? "
            f"In range: {_some_of(alike or heard)}."
        )
        return None

    def _judge(self, trial: _Trial) -> None:
        name = trial.profile.name
        if self._now.link == Link("up", trial.profile.uuid) and self._radio.is_in_use():
            self._trial = None
            self._choose("network", name)
            if not trial.profile.joins_by_itself:
                self._radio.approve(trial.profile)
            self._survey(afresh=True)
        elif self._clock() >= trial.ends:
            self._trial = None
            self._news = (
                f"The Pi joined {name}, but nobody opened the table there in {TRIAL_S // 60} "
                "minutes, so it came back. Some networks keep their devices apart."
            )
            self._fall_back(trial.came_from)


def _folded(name: str) -> str:
    """Phones change capitals, spaces and apostrophes as a name is typed."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isalnum, letters))


def _some_of(names: Iterable[str]) -> str:
    listed = sorted(names)
    return (", ".join(listed[:10]) or "nothing") + (", and more" if len(listed) > 10 else "")
