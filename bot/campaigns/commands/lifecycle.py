"""Where a campaign lives: creating, moving, copying out, restoring and deleting it."""

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.joining import freeze_warning
from bot.campaigns.exports import archive
from bot.campaigns.replies import Caller, Reply, said
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import Desk, new_seed
from bot.campaigns.writing.operations import Relocate, Remove
from bot.campaigns.writing.seeds import post_seed_hash, replace_seeds
from bot.campaigns.writing.timekeeping import restart_clock
from bot.campaigns.writing.update import Update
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

    async def begin(self, store: Store, caller: Caller, guild: int, channel: int, now: int) -> tuple[Update, str]:
        """Return the update whose revisions make the campaign, and a receipt."""
        raise NotImplementedError


class Create(Founding, frozen=True):
    ruleset: str
    name: str

    async def begin(self, store: Store, caller: Caller, guild: int, channel: int, now: int) -> tuple[Update, str]:
        choices = {label: rules for key, rules in rule_sets().items() for label in (f"{rules.title} ({key})", key)}
        rules, name = find(self.ruleset, choices, "rule set"), clean(self.name, "A campaign's name", LONGEST_TITLE)
        desk = Desk(name, rules.key, guild, channel, [caller.user], new_seed(), names={caller.user: caller.name})
        update = Update(Campaign(0, 0, desk, rules, rules.state()), caller, store, now)
        rules.prepare(update.game, update.effects)
        lines: list[Line] = [
            f"{rules.title}. {rules.credit}",
            ("Coordinated by ", update.desk.person(caller.user), "."),
        ]
        report = Report(EVERYONE, f"📜 A new campaign: {name}", lines, colour="green")
        update.effects.tell(report)
        post_seed_hash(update.campaign, update.effects, report)
        pace = f" The rules suggest /gm pace {rules.usual_pace}, with your time zone." if rules.usual_pace else ""
        own = " Tap Rulebook to make the rules your own." * bool(rules.rulebook)
        return update, f"{name} is ready.{own} Players tap Join; when all are in, you tap Start.{pace}"


class Restore(Founding, frozen=True):
    content: bytes

    async def begin(self, store: Store, caller: Caller, guild: int, channel: int, now: int) -> tuple[Update, str]:
        campaign, revisions, files, exporter = await archive.unpack(caller, self.content)
        desk = campaign.desk
        advice = " Its sides' channels do not come with it: name them with /gm people channel." * bool(
            desk.side_channels
        )
        desk.guild, desk.channel, desk.proxies, desk.side_channels = guild, channel, {}, {}
        desk.coordinators = list(dict.fromkeys([caller.user, *desk.coordinators]))
        desk.names[caller.user] = caller.name
        desk.opening = desk.undone_at = desk.opening + 1
        update = Update(campaign, caller, store, now)
        update.revisions, update.files = revisions, files
        taken = (" has restored it from a full export, secrets included, which ", desk.person(exporter), " took.")
        news = (desk.person(caller.user), *taken)
        # Whoever has the file knows the seed in it.
        replace_seeds(update.campaign, update.effects, update.proclaim(f"📦 {desk.name} is restored", news))
        update.freeze()
        update.freeze(exporter)
        restart_clock(update.campaign, update.now)
        update.effects.alerted += debtors(campaign.rules, campaign.game)
        return update, f"{desk.name} is restored in this channel.{advice}"


class FullExport(CampaignCommand, frozen=True):
    after_end = True

    async def apply(self, update: Update) -> Reply:
        campaign = update.campaign
        is_umpire = campaign.is_umpire(update.caller.user)
        if update.game.step != OVER and not is_umpire:
            warning, price = "It holds every secret, so the channel will be told.", freeze_warning(update)
            update.confirm("Take a full export?", warning, *price, facts=("export", bool(price)))
        content, photos_left_out = await archive.pack(update.store, campaign, update.caller)
        news = (update.desk.person(update.caller.user), " has taken a copy of the whole campaign, secrets included.")
        if update.game.step != OVER:
            if is_umpire:
                # The file holds the live seed, and the hash of the next must be posted before it is used.
                notice = update.proclaim("🎲 A new dice seed")
            else:
                notice = update.proclaim("📦 A full export", news)
                update.tell_factions(update.game.factions, notice)
            replace_seeds(update.campaign, update.effects, notice)
        update.freeze()
        lines = ["Here is the whole campaign. /gm restore brings it back, here or in another server."]
        if photos_left_out:
            lines.append(f"To fit Discord's limit on files, the {photos_left_out} largest photos are left out.")
        return Reply([said(*lines)], files={"campaign-full.json": content})


class Move(CampaignCommand, frozen=True):
    """Bring the caller's campaign to the channel in which this is given."""

    channel: int
    guild: int
    name: str

    after_end = True

    async def apply(self, update: Update) -> str:
        desk = update.desk
        if self.guild != desk.guild:
            raise Refusal("A campaign moves within its server. For another server, use /gm export and /gm restore.")
        if self.channel == desk.channel:
            raise Refusal("The campaign is already here. Use /gm move in the channel that it should move to.")
        update.operation = Relocate(replaces=await vacancy(update.store, self.channel))
        outcome = "Its posts and its status message will appear here."
        kept = {side: channel for side, channel in desk.side_channels.items() if channel != self.channel}
        loss = ["It will no longer be a side's own channel."] * (kept != desk.side_channels)
        update.confirm(f"Move {desk.name} to this channel?", outcome, *loss, facts=("move", loss))
        desk.side_channels = kept
        desk.channel = self.channel
        notice = update.proclaim(f"🚚 {desk.name} has moved", f"It is now played in #{self.name}.")
        update.tell_factions(update.game.factions, notice)
        return "The campaign has moved."


class Delete(CampaignCommand, frozen=True):
    after_end = True

    async def apply(self, update: Update) -> Reply:
        name = update.desk.name
        warning = "Its history, books and photos go too. This cannot be undone."
        update.confirm(f"Delete {name} for good?", warning, facts=("delete",))
        update.operation = Remove(said((update.desk.person(update.caller.user), f" has deleted {name}.")))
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
