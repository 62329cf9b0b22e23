"""The part of a campaign that is never undone: its people, its clock and its dice."""

import secrets
from typing import Literal

from msgspec import Struct

from bot.times.moments import DAY, read_moment
from bot.times.pace import Pace
from engine.audiences import Audience
from engine.dice import Roll
from engine.game import FactionId
from engine.reports import Person

UserId = int
Alerts = Literal["dm", "ping", "none"]


def new_seed() -> str:
    return secrets.token_hex(16)


class Application(Struct, omit_defaults=True):
    """A request to join a faction or, with none, to found one called `name` after the start."""

    number: int
    applicant: str
    faction: FactionId | None
    name: str = ""
    approved: bool = False


class BattleDate(Struct, omit_defaults=True):
    """When a battle is to be fought, and who has said yes."""

    at: int
    accepted: list[FactionId]
    agreed: bool = False
    club_night: bool = False
    """Whether the coordinator set it for all."""
    proposal: "BattleDate | None" = None
    """Another date, which is on offer while this one stands."""
    agreed_at: int = 0
    sequence: int = 0
    """The revision on which it was agreed, by which a calendar knows the newer of two files."""


class ListLink(Struct):
    """Where a faction's list is, and who said so. It may well lead to their name, so it is erased with them."""

    url: str
    by: UserId


class Desk(Struct, omit_defaults=True):
    """Everything about a campaign but its game."""

    name: str
    ruleset: str
    guild: int
    channel: int
    coordinators: list[UserId]
    seed: str
    seed_number: int = 1
    secret_seeds: dict[int, str] = {}
    """The seeds of dice that stay secret until the end, numbered below zero. The last is the live one."""
    rolled: dict[str, Roll] = {}
    """The dice of this round, and of later ones that were undone."""

    seats: dict[UserId, FactionId] = {}
    """In order of seniority: a faction's first member leads it."""
    dormant: dict[UserId, FactionId] = {}
    """The seats of factions that have gone, which an undo may bring back."""
    left: dict[UserId, FactionId] = {}
    """Seats given up this round, or still empty. Leaving a faction is no way round its freeze."""
    umpires: list[UserId] = []
    """Whoever has been an umpire since the start. They have seen everything, and never get a seat."""
    erased_umpires: list[str] = []
    """The hashes of those of them whose accounts have been erased."""
    names: dict[UserId, str] = {}
    """Display names as last seen. In an embed, a mention is a bare number to a reader who has not met its user."""
    alerts: dict[UserId, Alerts] = {}
    applications: dict[UserId, Application] = {}
    lists: dict[FactionId, ListLink] = {}
    away: list[FactionId] = []
    """Who is away until they say otherwise."""
    away_rounds: dict[FactionId, list[int]] = {}
    """The single rounds for which each faction is away."""
    stand_ins: dict[UserId, list[FactionId]] = {}
    """For whom each person has reported, in this round or in a battle that is still open."""
    side_channels: dict[str, int] = {}
    """The channel of each side, team or faction that has its own."""
    computers: list[FactionId] = []
    """The factions that the computer plays, in a practice campaign."""
    serial: int = 0
    """The last id given to a faction or an application. None is used twice, even after an undo."""

    opening: int = 0
    """Counts the openings of steps. Buttons carry it."""
    undone_at: int = 0
    """The opening made by the last undo, which even lasting buttons do not outlive."""
    tip: int = 1
    """The revision that made the present game."""
    round_changes: list[tuple[int, int]] = []
    """Each revision that moved the game to another round, with that round."""
    held: bool = False
    """An undo has brought back a step in which nothing is owed, and it waits for /gm resolve."""
    frozen: list[UserId] = []
    """Who has had a way to see sealed answers, and so cannot change their own during this opening."""
    proxies: dict[UserId, list[FactionId]] = {}
    """For whom each coordinator may answer during this opening."""

    written_to: list[Audience] = []
    """Who has been sent a private notice this round."""

    pace: Pace | None = None
    zone: str | None = None
    zones: dict[UserId, str] = {}
    """The zone that each person last named."""
    deadline: int | None = None
    remind_at: int | None = None
    given_time: list[FactionId] = []
    """Who has had the clock restarted for them. Once is all, or a rival could keep it from ever running out."""
    paused_at: int | None = None
    dates: dict[str, BattleDate] = {}
    calendar: str = ""
    """What calendar files know this campaign by. It outlasts a move and a restore."""
    events_since: int = 0
    """The revision on which Discord's scheduled events were last turned on, or 0 while they are off."""

    @property
    def wake_at(self) -> int | None:
        """When the clock must next look at this campaign."""
        return None if self.paused_at is not None else self.remind_at or self.deadline

    def members(self, faction: FactionId) -> list[UserId]:
        """Return a faction's members, its leader first."""
        return [user for user, seat in self.seats.items() if seat == faction]

    def factions_of(self, user: UserId) -> list[FactionId]:
        """Return the faction that somebody plays, and any that they have lately left."""
        return [seats[user] for seats in (self.seats, self.left) if user in seats]

    def person(self, user: UserId) -> Person:
        return Person(user, self.names.get(user, ""))

    def read_moment(self, text: str, user: UserId, now: int) -> int:
        """Return the moment that somebody typed, and remember their time zone."""
        moment, zone = read_moment(text, now, self.zones.get(user, self.zone))
        if zone:
            self.zones[user] = zone
        return moment

    def span(self, round: int, newest: int) -> tuple[int, int]:
        """Return the revision after which a round's records begin, and the last that is one or takes one back."""
        first, last, now = newest if round else 0, 0, 0
        for revision, entered in self.round_changes:
            if now <= round:
                last = revision
            if entered == round:
                first = min(first, revision)
            now = entered
        return first, newest if now <= round else last

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def set_deadline(self, deadline: int | None, now: int) -> None:
        """Set the deadline, and a reminder a day before it or halfway there, whichever is later."""
        self.deadline = deadline
        self.remind_at = None if deadline is None else deadline - min(DAY, (deadline - now) // 2)
