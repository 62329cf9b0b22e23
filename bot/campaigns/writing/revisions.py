"""The end of a revision: the desk is advanced from what happened, and then the record is built."""

from msgspec.structs import asdict, replace

from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import Desk, UserId
from bot.campaigns.state.records import Record
from bot.campaigns.writing.effects import RevisionEffects
from bot.campaigns.writing.seeds import tend_secret_seeds, turn_seed
from bot.campaigns.writing.timekeeping import give_time, restart_clock, start_clock
from engine.audiences import EVERYONE, PUBLIC
from engine.effects import Effects
from engine.game import COORDINATOR, OVER
from engine.reports import Report
from engine.waiting import can_close


def finish(campaign: Campaign, effects: RevisionEffects, now: int) -> Record:
    """Bring a campaign to its next revision, and return the record of how it got there."""
    game, parent, frozen = effects.game, campaign.desk.tip, campaign.desk.frozen
    campaign.game, campaign.number = game, campaign.number + 1
    _advance_desk(campaign, effects, now)
    tend_secret_seeds(campaign, effects)
    moved_on = effects.opened and not effects.undone
    return Record(
        at=now,
        round=effects.began_in.round,
        summary=effects.summary or " ".join(effects.notes),
        receipts=effects.receipts,
        private_notes=effects.private_notes,
        reports=list(map(_to_store, effects.reports)),
        personal=effects.personal,
        rolls=effects.rolls,
        seeds=effects.seeds,
        opening=campaign.desk.opening,
        called=list(dict.fromkeys([*effects.alerted, *effects.called])),
        invited=effects.invited,
        reminder=effects.reminder,
        parent=parent if effects.is_move else None,
        opened=game.position if moved_on else None,
        unsealed=effects.revealed or (moved_on and (effects.began_sealed or game.step == OVER)),
        closed=effects.closed,
        automatic=effects.automatic,
        frozen=frozen if moved_on else [],
        undone=effects.undone,
    )


def still_frozen(desk: Desk, effects: Effects) -> list[UserId]:
    """Return who is frozen. That outlasts a step only for as long as the same answers stay secret."""
    has_ended = effects.opened and (effects.game.sealed or not effects.game.closes_on_secrets)
    return [] if has_ended else list(desk.frozen)


def _advance_desk(campaign: Campaign, effects: RevisionEffects, now: int) -> None:
    desk = campaign.desk
    if effects.opened:
        _enter_step(campaign, effects, now)
    elif desk.pace and effects.called:
        give_time(campaign, effects.called, now)
    if desk.held and can_close(campaign.rules, campaign.game) and (desk.deadline or effects.undone):
        desk.set_deadline(None, now)
        effects.alerted.append(COORDINATOR)
    if effects.is_move:
        desk.tip = campaign.number
    reports = [*effects.reports, *(report for _, report in effects.personal)]
    desk.written_to = sorted({*desk.written_to, *(report.audience for report in reports)} - {EVERYONE})


def _enter_step(campaign: Campaign, effects: RevisionEffects, now: int) -> None:
    """Set the desk for a step that has opened, or that an undo has brought back."""
    desk, game, earlier = campaign.desk, campaign.game, effects.began_in
    desk.opening += 1
    desk.proxies, desk.given_time = {}, []
    if effects.undone:
        desk.undone_at = desk.opening
    else:
        desk.frozen, desk.held = still_frozen(desk, effects), False
        if game.step == OVER or 0 < earlier.round < game.round:
            turn_seed(campaign, effects, next(report for report in effects.reports if report.audience == EVERYONE))
    if earlier.round != game.round:
        _enter_round(campaign)
    if not effects.undone:
        start_clock(campaign, earlier, now)
    elif earlier != game.position or not desk.deadline:
        restart_clock(campaign, now)
    # Delivery leaves out those who owe nothing, which spares the command the finding out.
    effects.alerted += [*game.factions, COORDINATOR]


def _enter_round(campaign: Campaign) -> None:
    """Drop from the desk what belonged to the round that has been left."""
    desk, game = campaign.desk, campaign.game
    desk.round_changes.append((campaign.number, game.round))
    fixtures = {fixture.id: fixture for fixture in campaign.rules.fixtures(game, PUBLIC)}
    reported = {faction for fixture in fixtures.values() if fixture.reported for faction in fixture.factions}
    desk.stand_ins = {user: kept for user, own in desk.stand_ins.items() if (kept := sorted(reported & set(own)))}
    desk.dates = {fixture: date for fixture, date in desk.dates.items() if fixture in fixtures}
    desk.rolled = {name: roll for name, roll in desk.rolled.items() if roll.round >= game.round}
    desk.written_to = []
    desk.left = {user: faction for user, faction in desk.left.items() if not desk.members(faction)}


def _to_store(report: Report) -> Report:
    """Return a report whose picture leaves out what is on the shelf."""
    if not (report.picture and report.picture.shelved):
        return report
    data = asdict(report.picture.data)
    del data[report.picture.shelved[0]]
    return replace(report, picture=replace(report.picture, data=data))
