"""Taking things back. An undo is one more revision, which holds an earlier game."""

import dataclasses
from collections.abc import AsyncIterator, Iterator

from msgspec.structs import replace

from bot.campaigns.campaign import Campaign, Damaged
from bot.campaigns.desk import Application
from bot.campaigns.orders.base import Order
from bot.campaigns.orders.joining import freeze_warning
from bot.campaigns.orders.people import reseat
from bot.campaigns.records import Record, newest_first
from bot.campaigns.replies import Caller
from bot.campaigns.seeds import seal_seed
from bot.campaigns.sitting import Sitting
from bot.store.queries import Store
from engine.audiences import EVERYONE, only
from engine.fields import Field
from engine.game import OVER, SETUP, Game
from engine.names import clean_reason, find, numbered
from engine.prompts import Answers, reason_field
from engine.refusal import Refusal
from engine.reports import Report
from engine.waiting import can_close
from engine.wording import clipped

MOST_LISTED = 12
STEPS_OFFERED = 10
UNTOUCHED = "Members, names, colours, the pace and the dice that have been used are not undone."


class Undo(Order, frozen=True):
    """Take back the last action, or all since a step or round opened. `tip` pins what the preview showed."""

    reason: str
    to: str | None = None
    tip: int | None = None

    after_end = True

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield reason_field()

    async def apply(self, sitting: Sitting) -> str:
        desk, reason = sitting.desk, clean_reason(self.reason)
        if self.tip not in (None, desk.tip):
            raise Refusal(
                "Somebody has acted since that preview. Use /gm undo again to see what it would take back now."
            )
        await require_channel(sitting)
        undone = await self._moves_to_undo(sitting)
        earlier = await game_at(sitting.store, sitting.campaign, _target(undone))
        if self.to is None:
            _require_unfrozen(sitting, earlier, undone)
        lines = ["This takes back:", *deeds(undone), UNTOUCHED, *exposure(sitting, earlier, undone)]
        sitting.confirm(f"Go back to {earlier.when}?", *lines, command=replace(self, tip=desk.tip))
        await go_back(sitting, earlier, undone, reason, undone[min(undone)].closed or can_close(sitting.rules, earlier))
        return f"The campaign is back at {earlier.when}."

    async def _moves_to_undo(self, sitting: Sitting) -> dict[int, Record]:
        campaign = sitting.campaign
        target = None if self.to is None else find(self.to, await openings(sitting.store, campaign), "step")
        undone: dict[int, Record] = {}
        async for number, record in timeline(sitting.store, campaign):
            is_enough = number == target if target else not all(move.automatic for move in undone.values())
            if is_enough or record.parent is None:
                break
            undone[number] = record
        if not undone:
            raise Refusal("Nothing has happened since then." if target else "There is nothing to undo.")
        return undone


async def require_channel(sitting: Sitting) -> None:
    """Refuse to bring a finished campaign back if another has taken its place."""
    occupant = await sitting.store.newest_in(sitting.desk.channel)
    if occupant is None or occupant.campaign != sitting.campaign.id:
        raise Refusal("Another campaign has its channel. Use /gm move in a new channel first.")


async def game_at(store: Store, campaign: Campaign, revision: int) -> Game:
    try:
        return (await Campaign.read(store, await store.revision(campaign.id, revision))).game
    except Damaged:
        raise Refusal("That point of the history is damaged. /gm undo can go to an earlier step, with to.") from None


def deeds(undone: dict[int, Record]) -> list[str]:
    """Describe moves by their public side alone."""
    listed = [f"• {clipped(_deed(record), 200)}" for record in list(undone.values())[:MOST_LISTED]]
    return listed + [f"…and {len(undone) - MOST_LISTED} earlier actions."] * (len(undone) > MOST_LISTED)


def exposure(sitting: Sitting, earlier: Game, undone: dict[int, Record]) -> list[str]:
    """Return what it means to go back to before some sealed answers were shown."""
    if not _crosses_reveal(sitting, undone):
        return []
    return ["Sealed answers have been shown since, so every faction will be told.", *freeze_warning(sitting, earlier)]


async def go_back(sitting: Sitting, earlier: Game, undone: dict[int, Record], reason: str, hold: bool) -> None:
    """Put an earlier game in place of the present one. With `hold`, its step waits for /gm resolve."""
    campaign, desk, was_over = sitting.campaign, sitting.desk, sitting.game.step == OVER
    if earlier.round < sitting.game.round:
        opened, _ = desk.span(earlier.round, campaign.number)
        async for _, record in newest_first(sitting.store, campaign.id, campaign.number, max(0, opened - 1)):
            desk.rolled.update({roll.name: roll for roll in record.rolls})
    _requeue_late_joiners(sitting, earlier)
    _keep_names(sitting.game, earlier)
    sitting.table.restore(earlier, sitting.rules.figures, f"Undo: {reason}")
    reseat(sitting)
    desk.tip, desk.held = _target(undone), hold
    frozen = [*desk.frozen, *(user for record in undone.values() for user in record.frozen)]
    desk.frozen = list(dict.fromkeys(frozen)) if earlier.closes_on_secrets else []
    sitting.record.undone = sorted(undone)
    sitting.record.summary = f"The coordinator went back to {earlier.when}."

    lines = [f"Reason: {reason}", "Taken back:", *deeds(undone), "Dice that have been used keep their results."]
    lines += ["Sealed answers have been seen."] * _crosses_reveal(sitting, undone)
    lines += ["The answers stand and can be changed. The step waits for /gm resolve."] * hold
    notice = sitting.proclaim(f"↩️ Undo: back to {earlier.when}", *lines)
    if _crosses_reveal(sitting, undone):
        sitting.tell_factions(earlier.factions, notice)
        sitting.freeze()
    if was_over:
        # The end revealed one seed and opened every secret.
        seal_seed(campaign, sitting.record, notice)
        for coordinator in desk.coordinators:
            sitting.freeze(coordinator)
    _withdraw_the_empty(sitting)
    _tell_owners(sitting, list(undone.values()))


async def timeline(store: Store, campaign: Campaign) -> AsyncIterator[tuple[int, Record]]:
    """Yield the moves that led to the present game, newest first, leaving out any that were undone."""
    wanted = campaign.desk.tip
    async for number, record in newest_first(store, campaign.id, wanted):
        if number == wanted:
            wanted = record.parent or 0
            yield number, record


async def openings(store: Store, campaign: Campaign, most: int | None = None) -> dict[str, int]:
    """Return the revision that opened each step, and each round, newest first."""
    opened: dict[str, int] = {}
    async for number, record in timeline(store, campaign):
        if record.opened and record.opened != OVER:
            opened.setdefault(record.opened, number)
            opened[record.opened.partition(" · ")[0]] = number
            if most and len(opened) > most:
                break
    return opened


async def likely_targets(store: Store, campaign: Campaign) -> list[str]:
    """Return the last few steps and every round, without reading the whole history."""
    game = campaign.game
    rounds = (f"{game.round_name} {round}" for round in range(game.round, 0, -1) if f":{round} " in campaign.desk.turns)
    return [*await openings(store, campaign, STEPS_OFFERED), *rounds]


def _require_unfrozen(sitting: Sitting, earlier: Game, undone: dict[int, Record]) -> None:
    """Refuse to single out a frozen answer, which would put its default in its place."""
    game = sitting.game
    answered = {actor for record in undone.values() for actor, _ in record.receipts if actor in game.factions}
    if game.sealed and earlier.when == game.when and any(map(sitting.campaign.is_frozen, answered)):
        raise Refusal(f"The last action is a frozen answer. To discard everybody's, use /gm undo with to: {game.when}.")


def _withdraw_the_empty(sitting: Sitting) -> None:
    """Drop again the answers and offers of factions that have lost their players, since that is not undone."""
    campaign, desk = dataclasses.replace(sitting.campaign, game=sitting.game), sitting.desk
    for faction in sitting.game.factions if campaign.running else ():
        if not (desk.members(faction) or faction in desk.computers or campaign.is_frozen(faction)):
            sitting.rules.withdraw(sitting.game, faction, sitting.table)


def _requeue_late_joiners(sitting: Sitting, earlier: Game) -> None:
    """Let each faction that entered after the point returned to enter again, when the round is next announced."""
    desk = sitting.desk
    for faction, sheet in sitting.game.factions.items():
        if faction not in earlier.factions and earlier.step != SETUP:
            for leader in desk.members(faction)[:1]:
                name = desk.names.get(leader, "")
                desk.applications[leader] = Application(desk.next_serial(), name, None, sheet.name, approved=True)


def _keep_names(game: Game, earlier: Game) -> None:
    """Give an earlier game today's names and colours. A faction that comes back may find its name taken."""
    staying = earlier.factions.keys() & game.factions.keys()
    for faction in staying:
        sheet, today = earlier.factions[faction], game.factions[faction]
        sheet.name, sheet.colour = today.name, today.colour
    for faction in earlier.factions.keys() - staying:
        sheet = earlier.factions[faction]
        sheet.name = numbered(sheet.name, earlier.by_name(earlier.rivals(faction)))


def _target(undone: dict[int, Record]) -> int:
    target = undone[min(undone)].parent
    assert target is not None
    return target


def _crosses_reveal(sitting: Sitting, undone: dict[int, Record]) -> bool:
    return not sitting.desk.computers and any(record.unsealed for record in undone.values())


def _deed(record: Record) -> str:
    return record.summary or next(
        (report.title for report in record.reports if report.audience == EVERYONE), "A change"
    )


def _tell_owners(sitting: Sitting, records: list[Record]) -> None:
    for faction in (faction for faction in sitting.game.factions if faction not in sitting.desk.computers):
        if receipts := [text for record in reversed(records) for actor, text in record.receipts if actor == faction]:
            lines = [
                "The coordinator's undo discarded these:",
                *(f"• {receipt}" for receipt in receipts[-MOST_LISTED:]),
            ]
            sitting.table.tell(Report(only(faction), "↩️ Your answers were taken back", lines))
