"""What players see of an NB campaign, built up from what each may know."""

from collections.abc import Iterator

from engine.audiences import Viewer
from engine.game import OVER, SETUP, FactionId
from engine.reports import Line, Section, Strong, row
from engine.rulesets.nb import battle, claims, declaration, muster, setup, trades, victory
from engine.rulesets.nb.armies import describe_army
from engine.rulesets.nb.holds import joining_fee
from engine.rulesets.nb.reserve import describe_unit
from engine.rulesets.nb.state import BATTLE, DECLARATION, LOOT, MUSTER, OFFENCE, SPOILS, TREASURY, Campaign
from engine.rulesets.nb.targets import battle_title
from engine.wording import count, listed

HEADINGS = ("The battle", "Rewards", "Casualties", "Spoils", "Trades")


def status(campaign: Campaign, viewer: Viewer) -> list[Line]:
    steps = {SETUP: _set_up, DECLARATION: _declaration, OFFENCE: _offence, MUSTER: _muster, BATTLE: _battle}
    lines = list(steps.get(campaign.step, _aftermath)(campaign, viewer))
    lines += [f"⚠️ {claims.standing(campaign, faction)}" for faction in claims.unallowed(campaign)]
    offers = [offer for offer in campaign.offers if viewer.faction in (offer.maker, offer.partner)]
    return [*lines, *(f"🤝 {trades.describe(campaign, offer)}" for offer in offers)]


def board(campaign: Campaign, viewer: Viewer) -> list[Section]:
    return [
        Section(
            f"{campaign.banner(faction)} · Size Limit {campaign.size_limit(faction)}",
            [row(unit.name, describe_unit(unit)) for unit in campaign.reserves[faction]] or ["An empty Reserve."],
        )
        for faction in campaign.factions
    ]


def results(campaign: Campaign) -> list[Section]:
    return campaign.recorded(HEADINGS)


def remark(campaign: Campaign, faction: FactionId) -> str:
    if not campaign.holders:
        return ""
    offensive = faction == campaign.offensive and campaign.step != OVER
    standing = f"{victory.rank(campaign, faction)[1]} in Reserve" if campaign.territories(faction) else "eliminated"
    return standing + " · ⚔️" * offensive


def _set_up(campaign: Campaign, viewer: Viewer) -> Iterator[Line]:
    settings = campaign.settings
    length = f", over {count(settings.end_rounds, 'round')}" if settings.end_rounds else ""
    yield f"Armies of up to {TREASURY(settings.max_budget)}, from a treasury of {settings.starting_treasury}{length}."
    if viewer.faction is not None:
        units = (f"{unit.name} ({describe_unit(unit)})" for unit in campaign.reserves[viewer.faction])
        yield f"Your Reserve: {listed(units)}."
    if owners := setup.unagreed(campaign):
        yield f"Not everyone has agreed to the starting units of {campaign.names(owners)}."


def _declaration(campaign: Campaign, viewer: Viewer) -> Iterator[Line]:
    if viewer.faction in campaign.declarations:
        answer = declaration.describe(campaign, campaign.declarations[viewer.faction])
        yield ("🔒 Your sealed answer: ", Strong(answer), ". A new answer replaces it.")
    elif declaration.escapade_possible(campaign) and (
        not viewer.faction or declaration.can_bid(campaign, viewer.faction)
    ):
        yield "In secret, invade a rival's home base, bid Bennies on an Escapade, or pass."
    else:
        yield "In secret, invade a rival's home base, or pass."
    if campaign.no_escapade_in == campaign.round:
        yield "No Escapade follows a successful defence."
    yield ("If nothing comes of it, ", Strong(campaign.name(campaign.offensive)), " attacks.")


def _offence(campaign: Campaign, viewer: Viewer) -> Iterator[Line]:
    holder = campaign.offensive
    if campaign.target:
        yield (Strong(campaign.name(holder)), f" attacks {campaign.name(campaign.target)}.")
    elif campaign.handed_over:
        yield (Strong(campaign.name(holder)), " was handed the offence.")
    fee = TREASURY(campaign.territories(holder))
    yield f"An attack costs {campaign.name(holder)} {fee}, and whoever wins it gains a new territory."


def _muster(campaign: Campaign, viewer: Viewer) -> Iterator[Line]:
    fight = campaign.fight
    yield (Strong(battle_title(campaign, fight)),)
    if fight.budget is None:
        yield "Armies follow once the host has set the budget."
    else:
        yield f"Budget {TREASURY(fight.budget)} · {LOOT(muster.loot_placed(campaign))} so far"
    for faction, army in fight.armies.items():
        yield row(campaign.banner(faction), describe_army(army, most_named=2))
    if fight.staying_out:
        yield f"Staying out: {campaign.names(fight.staying_out)}."
    if muster.is_defenceless(campaign):
        yield f'{campaign.name(fight.host)} has no U", and falls unless somebody joins in or trades them some.'
    if viewer.faction and viewer.faction not in fight.armies and (fee := joining_fee(campaign, viewer.faction)):
        yield f"Joining costs you {TREASURY(fee)}, besides your army."


def _battle(campaign: Campaign, viewer: Viewer) -> Iterator[Line]:
    fight = campaign.fight
    yield (Strong(battle_title(campaign, fight)), f" · {LOOT(fight.loot)}" if fight.loot else "")
    for faction, army in fight.armies.items():
        tally, counted = fight.tallies.get(faction), ""
        if tally and tally.survivors is not None:
            counted = f"{count(tally.survivors, 'survivor')}, {LOOT(fight.loot_kept(tally))}"
        yield row(campaign.banner(faction), TREASURY(army.total), counted)
    if outcome := fight.outcome:
        yield (
            f"{campaign.name(outcome.reporter)} reports: ",
            Strong(battle.describe(campaign, outcome)),
            f".{battle.standing(campaign, outcome)}",
        )
        if peril := battle.peril(campaign, outcome):
            yield f"⚠️ {peril.text}"


def _aftermath(campaign: Campaign, viewer: Viewer) -> Iterator[Line]:
    if viewer.faction and (loot := campaign.has(viewer.faction, LOOT)):
        each = TREASURY(campaign.settings.loot_value)
        yield ("You have ", Strong(LOOT(loot)), f". An upgrade costs 1. Done converts the rest, at {each} each.")
    yield from campaign.events.get("The battle", [])
    if campaign.step == SPOILS:
        yield from campaign.events.get("Rewards", [])
