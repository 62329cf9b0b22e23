"""Taking things back. An undo is one more revision, which holds an earlier game."""

import dataclasses
from collections.abc import AsyncIterator, Iterable, Iterator

from msgspec.structs import replace

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.joining import freeze_warning
from bot.campaigns.commands.people import reseat
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign, Damaged
from bot.campaigns.state.desk import Application
from bot.campaigns.state.records import Record, newest_first
from bot.campaigns.writing.seeds import post_seed_hash
from bot.campaigns.writing.update import Update
from bot.store.queries import Store
from engine.audiences import EVERYONE, Viewer, only
from engine.fields import Field
from engine.game import OVER, SETUP, FactionId, Game
from engine.names import clean_reason, find, numbered
from engine.prompts import Answers, reason_field
from engine.refusal import Refusal
from engine.reports import Report, plain
from engine.waiting import can_close
from engine.wording import clipped

MOST_LISTED = 12
STEPS_OFFERED = 10
UNTOUCHED = "Members, names, colours, the pace and the dice that have been used are not undone."


class Undo(CampaignCommand, frozen=True):
    """Take back the last action, or all since a step or round opened. `tip` pins what the preview showed."""

    reason: str
    to: str | None = None
    tip: int | None = None

    after_end = True

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield reason_field()

    async def apply(self, update: Update) -> str:
        desk, reason = update.desk, clean_reason(self.reason)
        if self.tip not in (None, desk.tip):
            raise Refusal(
                "Somebody has acted since that preview. Use /gm undo again to see what it would take back now."
            )
        await require_channel(update)
        undone = await self._moves_to_undo(update)
        earlier = await game_at(update.store, update.campaign, _target(undone))
        if self.to is None:
            _require_unfrozen(update, earlier, undone)
        warnings = exposure(update, earlier, undone)
        lines = ["This takes back:", *deeds(update.game, undone), *_private_deeds(update, undone), UNTOUCHED, *warnings]
        facts = ("undo", desk.tip, _target(undone), len(warnings))
        update.confirm(f"Go back to {earlier.when}?", *lines, facts=facts, command=replace(self, tip=desk.tip))
        await go_back(update, earlier, undone, reason, undone[min(undone)].closed or can_close(update.rules, earlier))
        return f"The campaign is back at {earlier.when}."

    async def _moves_to_undo(self, update: Update) -> dict[int, Record]:
        campaign = update.campaign
        target = None if self.to is None else find(self.to, await openings(update.store, campaign), "step")
        undone: dict[int, Record] = {}
        async for number, record in timeline(update.store, campaign):
            is_enough = number == target if target else not all(move.automatic for move in undone.values())
            if is_enough or record.parent is None:
                break
            undone[number] = record
        if not undone:
            raise Refusal("Nothing has happened since then." if target else "There is nothing to undo.")
        return undone


async def require_channel(update: Update) -> None:
    """Refuse to bring a finished campaign back if another has taken its place."""
    occupant = await update.store.newest_in(update.desk.channel)
    if occupant is None or occupant.campaign != update.campaign.id:
        raise Refusal("Another campaign has its channel. Use /gm move in a new channel first.")


async def game_at(store: Store, campaign: Campaign, revision: int) -> Game:
    try:
        return (await Campaign.read(store, await store.revision(campaign.id, revision))).game
    except Damaged:
        raise Refusal("That point of the history is damaged. /gm undo can go to an earlier step, with to.") from None


def deeds(game: Game, undone: dict[int, Record]) -> list[str]:
    """Describe moves by their public side alone."""
    # Each is said once, or the list would count how often a sealed answer was changed.
    listed = list(dict.fromkeys(f"• {clipped(_deed(game, record), 200)}" for record in undone.values()))
    more = len(listed) - MOST_LISTED
    return listed[:MOST_LISTED] + [f"…and {more} earlier actions."] * (more > 0)


def exposure(update: Update, earlier: Game, undone: dict[int, Record]) -> list[str]:
    """Return what it means to go back to before some sealed answers were shown."""
    if not _crosses_reveal(update, undone):
        return []
    return ["Sealed answers have been shown since, so every faction will be told.", *freeze_warning(update, earlier)]


async def go_back(update: Update, earlier: Game, undone: dict[int, Record], reason: str, hold: bool) -> None:
    """Put an earlier game in place of the present one. With `hold`, its step waits for /gm resolve."""
    campaign, desk, was_over = update.campaign, update.desk, update.game.step == OVER
    if earlier.round < update.game.round:
        opened, _ = desk.span(earlier.round, campaign.number)
        async for _, record in newest_first(update.store, campaign.id, campaign.number, max(0, opened - 1)):
            desk.rolled.update({roll.name: roll for roll in record.rolls})
    _requeue_late_joiners(update, earlier)
    _keep_names(update.game, earlier)
    both = [figure for game in (update.game, earlier) for figure in update.rules.figures(game)]
    # A figure that is secret in either game is put back in secret.
    figures = {figure.name: figure for figure in sorted(both, key=lambda figure: figure.private)}
    update.effects.restore(earlier, list(figures.values()), f"Undo: {reason}")
    reseat(update)
    desk.tip, desk.held = _target(undone), hold
    frozen = [*desk.frozen, *(user for record in undone.values() for user in record.frozen)]
    desk.frozen = list(dict.fromkeys(frozen)) if earlier.closes_on_secrets else []
    update.effects.undone = sorted(undone)
    update.effects.summary = f"The coordinator went back to {earlier.when}."

    lines = [
        f"Reason: {reason}",
        "Taken back:",
        *deeds(earlier, undone),
        "Dice that have been used keep their results.",
    ]
    lines += ["Sealed answers have been seen."] * _crosses_reveal(update, undone)
    lines += ["The answers stand and can be changed. The step waits for /gm resolve."] * hold
    notice = update.proclaim(f"↩️ Undo: back to {earlier.when}", *lines)
    if _crosses_reveal(update, undone):
        update.tell_factions(earlier.factions, notice)
        update.freeze()
    if was_over:
        # The end revealed one seed and opened every secret.
        post_seed_hash(campaign, update.effects, notice)
        for coordinator in desk.coordinators:
            update.freeze(coordinator)
    _withdraw_the_empty(update)
    _tell_owners(update, list(undone.values()))


async def timeline(store: Store, campaign: Campaign) -> AsyncIterator[tuple[int, Record]]:
    """Yield the moves that led to the present game, newest first, leaving out any that were undone."""
    wanted = campaign.desk.tip
    async for number, record in newest_first(store, campaign.id, wanted):
        if number == wanted:
            wanted = record.parent or 0
            yield number, record


async def openings(store: Store, campaign: Campaign, most: int | None = None) -> dict[str, int]:
    """Return the revision that opened each step and each round, newest first, under the names that can be typed."""
    opened: dict[str, int] = {}
    async for number, record in timeline(store, campaign):
        if record.opened and record.opened.step != OVER:
            opened.setdefault(campaign.game.heading(record.opened), number)
            opened[f"{campaign.game.round_name} {record.opened.round}"] = number
            if most and len(opened) > most:
                break
    return opened


async def likely_targets(store: Store, campaign: Campaign) -> list[str]:
    """Return the last few steps and every round, without reading the whole history."""
    game = campaign.game
    entered = {round for _, round in campaign.desk.round_changes}
    rounds = (f"{game.round_name} {round}" for round in range(game.round, 0, -1) if round in entered)
    return [*await openings(store, campaign, STEPS_OFFERED), *rounds]


def _require_unfrozen(update: Update, earlier: Game, undone: dict[int, Record]) -> None:
    """Refuse to single out a frozen answer, which would put its default in its place."""
    game = update.game
    answered = {actor for record in undone.values() for actor, _ in record.receipts if actor in game.factions}
    if game.sealed and earlier.position == game.position and any(map(update.campaign.is_frozen, answered)):
        raise Refusal(f"The last action is a frozen answer. To discard everybody's, use /gm undo with to: {game.when}.")


def _withdraw_the_empty(update: Update) -> None:
    """Drop again the answers and offers of factions that have lost their players, since that is not undone."""
    campaign, desk = dataclasses.replace(update.campaign, game=update.game), update.desk
    for faction in update.game.factions if campaign.running else ():
        is_run = faction in (*desk.computers, *campaign.run_by_umpire)
        if not (desk.members(faction) or is_run or campaign.is_frozen(faction)):
            update.rules.withdraw(update.game, faction, update.effects)


def _requeue_late_joiners(update: Update, earlier: Game) -> None:
    """Let each faction that entered after the point returned to enter again, when the round is next announced."""
    desk = update.desk
    for faction, profile in update.game.factions.items():
        if faction not in earlier.factions and earlier.step != SETUP:
            for leader in desk.members(faction)[:1]:
                name = desk.names.get(leader, "")
                desk.applications[leader] = Application(desk.next_serial(), name, None, profile.name, approved=True)


def _keep_names(game: Game, earlier: Game) -> None:
    """Give an earlier game today's names and colours. A faction that comes back may find its name taken."""
    staying = earlier.factions.keys() & game.factions.keys()
    for faction in staying:
        profile, today = earlier.factions[faction], game.factions[faction]
        profile.name, profile.colour = today.name, today.colour
    for faction in earlier.factions.keys() - staying:
        profile = earlier.factions[faction]
        profile.name = numbered(profile.name, earlier.by_name(earlier.rivals(faction)))


def _target(undone: dict[int, Record]) -> int:
    target = undone[min(undone)].parent
    assert target is not None
    return target


def _crosses_reveal(update: Update, undone: dict[int, Record]) -> bool:
    return not update.desk.computers and any(record.unsealed for record in undone.values())


def _deed(game: Game, record: Record) -> str:
    actors = dict.fromkeys(actor for actor, _ in record.receipts)
    posted = (report.title for report in record.reports if report.audience == EVERYONE)
    return record.summary or (f"{game.names(actors)} answered." if actors else next(posted, "A change"))


def _rulings(update: Update, faction: FactionId, records: Iterable[Record]) -> list[str]:
    """Return what a faction was told of the umpire's private deeds, which leave no public trace."""
    deeds = (record for record in records if update.game.has_umpire and not (record.summary or record.receipts))
    told = (report for record in deeds for report in record.reports if Viewer(faction).is_addressed(report.audience))
    return [clipped(" ".join(map(plain, report.lines)) or report.title, 200) for report in told]


def _private_deeds(update: Update, undone: dict[int, Record]) -> list[str]:
    """Describe those for the umpire's preview."""
    game = update.game
    deeds = [f"🔒 {game.name(f)}: {text}" for f in game.factions for text in _rulings(update, f, undone.values())]
    return deeds[:MOST_LISTED]


def _tell_owners(update: Update, records: list[Record]) -> None:
    for faction in update.game.factions:
        if rulings := [f"• {text}" for text in _rulings(update, faction, reversed(records))]:
            update.effects.tell(Report(only(faction), "↩️ The umpire has taken these back", rulings[-MOST_LISTED:]))
    for faction in (faction for faction in update.game.factions if faction not in update.desk.computers):
        if receipts := [text for record in reversed(records) for actor, text in record.receipts if actor == faction]:
            lines = [
                "The coordinator's undo discarded these:",
                *(f"• {receipt}" for receipt in receipts[-MOST_LISTED:]),
            ]
            update.effects.tell(Report(only(faction), "↩️ Your answers were taken back", lines))
