"""What a campaign has yet to deliver, and to whom: whoever is a member at the time."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import msgspec
from msgspec import Struct

from bot.campaigns.replies import Caller, Reply, said
from bot.campaigns.screens import panels
from bot.campaigns.screens.history import addressed_to
from bot.campaigns.state import dates
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import Alerts, UserId
from bot.campaigns.state.records import Record, decode_record
from bot.store.database import StorageError
from bot.store.forgetting import Forgetting
from bot.store.queries import Store
from engine.audiences import COORDINATORS, EVERYONE
from engine.game import ANNOUNCEMENT, COORDINATOR
from engine.refusal import Refusal
from engine.reports import Report
from engine.waiting import debts_of

COMFORT = "Play goes on, and /campaign history has what was missed."
NO_EVENTS = "Its dates cannot be kept in step as this server's events."
EVENTS_COMFORT = "Nothing is lost: the dates and their calendar files stand. Once it is mended, use /battle events."


class Agenda(Struct, frozen=True):
    """The scheduled events that a campaign should have: each battle's public title and date, by its id."""

    battles: dict[str, tuple[str, int]] = {}
    channel: int = 0
    since: int = 0
    """When the events were turned on."""
    seed_number: int = 0
    """Changes with each round and each restored backup, after which the events are looked over again."""

    @property
    def digest(self) -> str:
        return digest(self)


class EventNotes(Struct, omit_defaults=True):
    """The server in which a campaign may have events, and the digest of the agenda that they follow."""

    guild: int
    digest: str = ""
    retry_at: int = 0
    """If Discord refused, the soonest that it is asked for the same again."""
    warned: int | None = None
    """The `since` of the agenda whose refusal the coordinators have been told of."""


class Progress(Struct, omit_defaults=True):
    """The courier's notes on one campaign."""

    sent: dict[int, int] = {}
    """The last revision delivered to each channel or user, while some other is behind."""
    status: tuple[int, int] | None = None
    """The status message's channel and id."""
    status_digest: str = ""
    posting: str = ""
    """The digest of a new status message that may or may not have arrived."""
    attempt: int = 0
    """Drawn at random for that message's nonce, which a restored backup must not use again."""
    litter: list[tuple[int, int]] = []
    """Old status messages, yet to be deleted."""
    status_round: int = 0
    """The round in which it was posted."""
    last_posts: list[int] = []
    """The newest few posts' ids. A status message with a lower one stands above that post."""
    pings: list[UserId] = []
    closed_until: dict[UserId, int] = {}
    trouble: str = ""
    """What is wrong with the channel, until a post next arrives."""
    warnings: dict[UserId, str] = {}
    """Why a post was lost, for each coordinator who has yet to be told."""
    dms: dict[UserId, int] = {}
    """Each person's DM channel, so that it is opened only once."""
    events: EventNotes | None = None

    @classmethod
    def of(cls, notes: bytes | None) -> "Progress":
        return msgspec.json.decode(notes or b"{}", type=cls)

    def forget(self, user: UserId) -> None:
        """Drop all that is noted about an account."""
        for notes in (self.sent, self.closed_until, self.warnings, self.dms):
            notes.pop(user, None)
        self.pings = [other for other in self.pings if other != user]


@dataclass
class Letter:
    """One revision's message to one destination. Its files are attached as it is sent."""

    revision: int
    stamp: int
    """Tells it from the letters of an earlier revision of that number, which a restored backup has lost."""
    reply: Reply
    has_news: bool = True
    """False if it only shows somebody their choices, which a ping can do as well."""
    is_call: bool = False
    """Whether it shows somebody their choices."""
    may_ping: bool = False
    """Whether all can know that it was sent. Otherwise a ping in its place would give a secret away."""
    marks: list[tuple[int, int]] = field(default_factory=list)
    """Earlier posts, by channel and id, that an undo has superseded."""


@dataclass
class Mail:
    """All that is waiting to go out."""

    campaign: int
    name: str
    guild: int
    channel: int
    coordinators: list[UserId]
    alerts: dict[UserId, Alerts]
    delivered: int
    newest: int
    progress: Progress
    posts: list[Letter]
    letters: dict[UserId, list[Letter]]
    status: Reply
    agenda: Agenda
    round: int
    """0 before the start and after the end."""
    awaits_announcement: bool

    @cached_property
    def status_digest(self) -> str:
        return digest(self.status)

    def next_for(self, destination: int) -> Letter | None:
        """Return the oldest letter that the channel, or a user, has not been sent."""
        letters = self.posts if destination == self.channel else self.letters.get(destination, [])
        return next((letter for letter in letters if letter.revision > self.progress.sent.get(destination, 0)), None)


async def collect(
    store: Store, campaign_id: int, progress: Progress | None = None, shown: Collection[tuple[UserId, int]] = ()
) -> Mail | None:
    """Return a campaign's undelivered notices, or None if it has been deleted. `progress` overrides the stored.

    `shown` has each person and revision whose receipt came with their choices, which a DM then need not repeat.
    """
    delivered, notes = await store.delivery(campaign_id)
    stored = await store.newest(campaign_id)
    if stored is None:
        return None
    campaign = await Campaign.read(store, stored)
    progress = progress or Progress.of(notes)
    desk = campaign.desk
    # A delivery that was under way may have saved somebody who had just been erased.
    known = {*desk.names, *campaign.listing.users}
    progress.pings = [user for user in progress.pings if user in known]
    posts: list[Letter] = []
    letters: dict[UserId, list[Letter]] = {}
    for number, content in await store.records_after(campaign_id, delivered):
        if number > campaign.number:
            break
        record = decode_record(content)
        known.update(user for user, _ in record.personal)
        if number > progress.sent.get(desk.channel, 0) and (post := await _post(store, campaign, number, record)):
            posts.append(post)
        for user in sorted({*campaign.listing.users, *(user for user, _ in record.personal)}):
            letter = _letter(campaign, user, number, record) if number > progress.sent.get(user, 0) else None
            has_seen = (user, number) in shown and not record.reminder and desk.alerts.get(user, "dm") == "dm"
            if letter and (letter.has_news or not has_seen):
                # Every call shows the choices as they are now, so the newest says all that a bare one before it would.
                earlier = [other for other in letters.get(user, []) if other.has_news or not letter.is_call]
                letters[user] = [*earlier, letter]
    for user in {*progress.sent, *progress.closed_until, *progress.warnings, *progress.dms} - {*known, desk.channel}:
        progress.forget(user)
    return Mail(
        campaign_id,
        desk.name,
        desk.guild,
        desk.channel,
        desk.coordinators,
        desk.alerts,
        delivered,
        campaign.number,
        progress,
        posts,
        letters,
        panels.status(campaign),
        _agenda(campaign),
        _round(campaign),
        campaign.game.step == ANNOUNCEMENT,
    )


async def status_change(store: Store, campaign_id: int, message: int) -> tuple[str, Reply] | None:
    """If a message is this round's status and is out of date, return its digest and what it should show.

    That can wait for the courier, so it never fails a saved command.
    """
    with suppress(StorageError, Refusal):
        delivered, notes = await store.delivery(campaign_id)
        progress, stored = Progress.of(notes), await store.newest(campaign_id)
        if stored and stored.number > delivered and progress.status and progress.status[1] == message:
            campaign = await Campaign.read(store, stored)
            status = panels.status(campaign)
            if progress.status_round == _round(campaign) and progress.status_digest not in ("", digest(status)):
                return progress.status_digest, status
    return None


async def take_warning(store: Store, campaign: Campaign, coordinator: UserId) -> list[Report]:
    """Return, once, the news of a lost post that no DM brought. It can wait, so it never fails a saved command."""
    with suppress(StorageError):
        _, notes = await store.delivery(campaign.id)
        progress = Progress.of(notes)
        if notes and (trouble := progress.warnings.pop(coordinator, None)):
            await Forgetting(store.database).replace_delivery(campaign.id, notes, msgspec.json.encode(progress))
            return [warning(campaign.desk.name, trouble, "missed a post")]
    return []


def warning(name: str, trouble: str, plight: str) -> Report:
    """Return what the coordinators are told of a trouble with their channel, or with their events."""
    plight, comfort = ("has no events", EVENTS_COMFORT) if trouble.startswith(NO_EVENTS) else (plight, COMFORT)
    return said(trouble, comfort, title=f"⚠️ {name} {plight}", colour="orange")


async def save(store: Store, mail: Mail, warnings: dict[UserId, str]) -> None:
    """Keep the courier's progress, with any new warnings. Those that were taken meanwhile do not come back."""
    progress = mail.progress
    if progress.warnings:
        waiting = Progress.of((await store.delivery(mail.campaign))[1]).warnings
        progress.warnings = {user: trouble for user, trouble in progress.warnings.items() if user in waiting}
    progress.warnings |= warnings
    await store.save_delivery(mail.campaign, mail.delivered, msgspec.json.encode(progress))


def _round(campaign: Campaign) -> int:
    return campaign.game.round if campaign.running else 0


def _agenda(campaign: Campaign) -> Agenda:
    desk = campaign.desk
    coming = dates.coming(campaign) if desk.events_since else ()
    battles = {fixture.id: (fixture.title, date.at) for fixture, date in coming}
    return Agenda(battles, desk.channel, desk.events_since, desk.seed_number)


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]


async def _post(store: Store, campaign: Campaign, number: int, record: Record) -> Letter | None:
    reports = [report for report in record.reports if report.audience == EVERYONE]
    if not reports:
        return None
    posted = await store.posts(campaign.id) if record.undone else []
    marks = [(channel, message) for revision, channel, message in posted if revision in record.undone]
    return Letter(number, record.at, Reply(reports), marks=marks)


def _letter(campaign: Campaign, user: UserId, number: int, record: Record) -> Letter | None:
    news, name = addressed_to(campaign, user, record), campaign.desk.name
    if _is_called(campaign, user, record):
        reply = panels.panel(campaign, Caller(user))
        reply.reports = [*news, *([said("⏰ A reminder: you are awaited.")] if record.reminder else []), *reply.reports]
        return Letter(number, record.at, reply, has_news=bool(news), is_call=True, may_ping=True)
    if not news:
        return None
    official = any(report.audience == COORDINATORS for report in news)
    buttons = [panels.my_choices(campaign.id)] if user in campaign.listing.users else []
    return Letter(
        number,
        record.at,
        Reply([msgspec.structs.replace(report, footer=name) for report in news], buttons),
        may_ping=official,
    )


def _is_called(campaign: Campaign, user: UserId, record: Record) -> bool:
    """Tell whether a revision invites somebody, or calls on somebody who still owes something."""
    desk, game = campaign.desk, campaign.game
    if desk.seats.get(user) in record.invited:
        return True
    if record.opening != desk.opening:
        return False
    roles = [desk.seats.get(user), COORDINATOR if user in desk.coordinators else None]
    roles += campaign.run_by_umpire if campaign.is_umpire(user) else []
    return any(
        debts_of(campaign.rules, game, actor) or (actor == COORDINATOR and (game.step == ANNOUNCEMENT or desk.held))
        for actor in record.called
        if actor in roles
    )
