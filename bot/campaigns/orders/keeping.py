"""Where a campaign lives: creating, moving, copying out, restoring and deleting it."""

from bot.campaigns import archive
from bot.campaigns.campaign import Campaign
from bot.campaigns.desk import Desk, new_seed
from bot.campaigns.orders.base import Order
from bot.campaigns.orders.joining import freeze_warning
from bot.campaigns.replies import Caller, Reply, said
from bot.campaigns.seeds import seal_seed, turn_seed
from bot.campaigns.sitting import Sitting
from bot.campaigns.timekeeping import restart_clock
from bot.store.queries import Store
from engine.audiences import EVERYONE
from engine.game import OVER, Command
from engine.names import clean, find
from engine.refusal import Refusal
from engine.reports import Line, Report
from engine.rulesets import rule_sets
from engine.waiting import debtors

LONGEST_TITLE = 60


class Founding(Command, frozen=True):
    """A command that puts a campaign in a channel that has none."""

    async def begin(self, store: Store, caller: Caller, guild: int, channel: int, now: int) -> tuple[Sitting, str]:
        """Return the sitting whose revisions make the campaign, and a receipt."""
        raise NotImplementedError


class Create(Founding, frozen=True):
    ruleset: str
    name: str

    async def begin(self, store: Store, caller: Caller, guild: int, channel: int, now: int) -> tuple[Sitting, str]:
        choices = {label: rules for key, rules in rule_sets().items() for label in (f"{rules.title} ({key})", key)}
        rules, name = find(self.ruleset, choices, "rule set"), clean(self.name, "A campaign's name", LONGEST_TITLE)
        desk = Desk(name, rules.key, guild, channel, [caller.user], new_seed(), names={caller.user: caller.name})
        sitting = Sitting(Campaign(0, 0, desk, rules, rules.state()), caller, store, now)
        lines: list[Line] = [
            f"{rules.title}. {rules.credit}",
            ("Coordinated by ", sitting.desk.person(caller.user), "."),
        ]
        report = Report(EVERYONE, f"📜 A new campaign: {name}", lines, colour="green")
        sitting.table.tell(report)
        seal_seed(sitting.campaign, sitting.record, report)
        pace = f" The rules suggest /gm pace {rules.usual_pace}, with your time zone." if rules.usual_pace else ""
        return sitting, f"{name} is ready. Players tap Join; when all are in, you tap Start.{pace}"


class Restore(Founding, frozen=True):
    content: bytes

    async def begin(self, store: Store, caller: Caller, guild: int, channel: int, now: int) -> tuple[Sitting, str]:
        campaign, revisions, files, exporter = await archive.unpack(caller, self.content)
        desk = campaign.desk
        desk.guild, desk.channel, desk.proxies = guild, channel, {}
        desk.coordinators = list(dict.fromkeys([caller.user, *desk.coordinators]))
        desk.names[caller.user] = caller.name
        desk.opening = desk.undone_at = desk.opening + 1
        sitting = Sitting(campaign, caller, store, now)
        sitting.revisions, sitting.files = revisions, files
        taken = (" has restored it from a full export, secrets included, which ", desk.person(exporter), " took.")
        news = (desk.person(caller.user), *taken)
        # Whoever has the file knows the seed in it.
        turn_seed(sitting.campaign, sitting.record, sitting.proclaim(f"📦 {desk.name} is restored", news))
        sitting.freeze()
        sitting.freeze(exporter)
        restart_clock(sitting.campaign, sitting.now)
        sitting.record.called += debtors(campaign.rules, campaign.game)
        return sitting, f"{desk.name} is restored in this channel."


class FullExport(Order, frozen=True):
    after_end = True

    async def apply(self, sitting: Sitting) -> Reply:
        campaign = sitting.campaign
        if sitting.game.step != OVER:
            sitting.confirm(
                "Take a full export?", "It holds every secret, so the channel will be told.", *freeze_warning(sitting)
            )
        content, photos_left_out = await archive.pack(sitting.store, campaign, sitting.caller)
        news = (sitting.desk.person(sitting.caller.user), " has taken a copy of the whole campaign, secrets included.")
        if sitting.game.step != OVER:
            notice = sitting.proclaim("📦 A full export", news)
            sitting.tell_factions(sitting.game.factions, notice)
            turn_seed(sitting.campaign, sitting.record, notice)
        sitting.freeze()
        lines = ["Here is the whole campaign. /gm restore brings it back, here or in another server."]
        if photos_left_out:
            lines.append(f"To fit Discord's limit on files, the {photos_left_out} largest photos are left out.")
        return Reply([said(*lines)], files={"campaign-full.json": content})


class Move(Order, frozen=True):
    """Bring the caller's campaign to the channel in which this is given."""

    channel: int
    guild: int
    name: str

    after_end = True

    async def apply(self, sitting: Sitting) -> str:
        desk = sitting.desk
        if self.guild != desk.guild:
            raise Refusal("A campaign moves within its server. For another server, use /gm export and /gm restore.")
        if self.channel == desk.channel:
            raise Refusal("The campaign is already here. Use /gm move in the channel that it should move to.")
        sitting.replaces = await vacancy(sitting.store, self.channel)
        sitting.confirm(f"Move {desk.name} to this channel?", "Its posts and its status message will appear here.")
        desk.channel = self.channel
        notice = sitting.proclaim(f"🚚 {desk.name} has moved", f"It is now played in #{self.name}.")
        sitting.tell_factions(sitting.game.factions, notice)
        return "The campaign has moved."


class Delete(Order, frozen=True):
    after_end = True

    async def apply(self, sitting: Sitting) -> Reply:
        name = sitting.desk.name
        sitting.confirm(f"Delete {name} for good?", "Its history, books and photos go too. This cannot be undone.")
        sitting.farewell = said((sitting.desk.person(sitting.caller.user), f" has deleted {name}."))
        return Reply([said(f"✅ {name} is deleted.", colour="green")])


async def vacancy(store: Store, channel: int) -> int | None:
    """Refuse a channel that has a live campaign. Return the finished one that would make way, if there is one."""
    if stored := await store.newest_in(channel):
        occupant = Campaign.decode(stored)
        if occupant.game.step != OVER:
            way_out = " Whoever is practising can clear it away with /gm delete." * bool(occupant.desk.computers)
            raise Refusal(f"{occupant.desk.name} is being played here. Use another channel, or a thread.{way_out}")
        return occupant.id
    return None
