"""What players see of an NB campaign, built up from what each may know."""

from collections.abc import Iterator

from engine.audiences import Viewer
from engine.game import OVER, SETUP, FactionId
from engine.reports import Line, Section, Strong, row
from engine.rulesets.nb import battle, claims, declaration, muster, setup, trades, victory
from engine.rulesets.nb.armies import describe_army
from engine.rulesets.nb.awards import WHO_WON
from engine.rulesets.nb.holds import joining_fee
from engine.rulesets.nb.reserve import describe_unit
from engine.rulesets.nb.state import BATTLE, DECLARATION, LOOT, MUSTER, OFFENCE, SPOILS, TREASURY, NbGame
from engine.rulesets.nb.targets import battle_title
from engine.wording import count, listed

HEADINGS = (WHO_WON, "The battle", "Rewards", "Casualties", "Spoils", "Trades")


def status(game: NbGame, viewer: Viewer) -> list[Line]:
    steps = {SETUP: _set_up, DECLARATION: _declaration, OFFENCE: _offence, MUSTER: _muster, BATTLE: _battle}
    lines = list(steps.get(game.step, _aftermath)(game, viewer))
    lines += [f"⚠️ {claims.standing(game, faction)}" for faction in claims.unallowed(game)]
    offers = [offer for offer in game.offers if viewer.faction in (offer.maker, offer.partner)]
    return [*lines, *(f"🤝 {trades.describe(game, offer)}" for offer in offers)]


def board(game: NbGame, viewer: Viewer) -> list[Section]:
    return [
        Section(
            f"{game.banner(faction)} · Size Limit {game.size_limit(faction)}",
            [row(unit.name, describe_unit(unit)) for unit in game.reserves[faction]] or ["An empty Reserve."],
        )
        for faction in game.factions
    ]


def results(game: NbGame, viewer: Viewer) -> list[Section]:
    return game.recorded(HEADINGS)


def remark(game: NbGame, faction: FactionId) -> str:
    if not game.holders:
        return ""
    offensive = faction == game.offensive and game.step != OVER
    standing = f"{victory.rank(game, faction)[1]} in Reserve" if game.territories(faction) else "eliminated"
    return standing + " · on the offensive" * offensive


def _set_up(game: NbGame, viewer: Viewer) -> Iterator[Line]:
    settings = game.settings
    length = f", over {count(settings.end_rounds, 'round')}" if settings.end_rounds else ""
    yield f"Armies of up to {TREASURY(settings.max_budget)}, from a treasury of {settings.starting_treasury}{length}."
    yield 'U" are Unit Inches, the money that buys units: a minifig costs 1.'
    if viewer.faction is not None:
        units = (f"{unit.name} ({describe_unit(unit)})" for unit in game.reserves[viewer.faction])
        yield f"Your Reserve, which you keep between battles: {listed(units)}."
    if owners := setup.unagreed(game):
        yield f"Not everyone has agreed to the starting units of {game.names(owners)}."


def _declaration(game: NbGame, viewer: Viewer) -> Iterator[Line]:
    if viewer.faction in game.declarations:
        answer = declaration.describe(game, game.declarations[viewer.faction])
        yield ("🔒 Your sealed answer: ", Strong(answer), ". A new answer replaces it.")
    elif declaration.escapade_possible(game) and (not viewer.faction or declaration.can_bid(game, viewer.faction)):
        yield "In secret, invade a rival's home base, bid Bennies on an Escapade (a battle for Loot), or pass."
    else:
        yield "In secret, invade a rival's home base, or pass."
    if viewer.faction is None:
        yield from ["No Escapade follows a successful defence."] * (game.no_escapade_in == game.round)
    elif viewer.faction not in game.declarations:
        yield from declaration.missing(game, viewer.faction)
    yield ("If nothing comes of it, ", Strong(game.name(game.offensive)), " attacks.")


def _offence(game: NbGame, viewer: Viewer) -> Iterator[Line]:
    holder = game.offensive
    if game.target:
        yield (Strong(game.name(holder)), f" attacks {game.name(game.target)}.")
    elif game.handed_over:
        yield (Strong(game.name(holder)), " was handed the offence.")
    fee = TREASURY(game.territories(holder))
    yield f"An attack costs {game.name(holder)} {fee}, and whoever wins it gains a new territory."


def _muster(game: NbGame, viewer: Viewer) -> Iterator[Line]:
    fight = game.fight
    yield (Strong(battle_title(game, fight)),)
    if fight.budget is None:
        yield f"Armies follow once {game.name(fight.host)} has set the budget, which is the most that each may cost."
    else:
        yield f"Budget {TREASURY(fight.budget)} · {LOOT(muster.loot_placed(game))} so far"
        yield "Loot is treasure to be claimed in the battle. It buys upgrades afterwards."
    for faction, army in fight.armies.items():
        yield row(game.banner(faction), describe_army(army, most_named=2))
    if fight.staying_out:
        yield f"Staying out: {game.names(fight.staying_out)}."
    if muster.is_defenceless(game):
        yield f'{game.name(fight.host)} has no U", and falls unless somebody joins in or trades them some.'
    if viewer.faction and viewer.faction not in fight.armies and (fee := joining_fee(game, viewer.faction)):
        yield f"Joining costs you {TREASURY(fee)}, besides your army."


def _battle(game: NbGame, viewer: Viewer) -> Iterator[Line]:
    fight = game.fight
    yield (Strong(battle_title(game, fight)), f" · {LOOT(fight.loot)}" if fight.loot else "")
    for faction, army in fight.armies.items():
        tally, counted = fight.tallies.get(faction), ""
        if tally and tally.survivors is not None:
            counted = f"{count(tally.survivors, 'survivor')}, {LOOT(fight.loot_kept(tally))}"
        yield row(game.banner(faction), TREASURY(army.total), counted)
    if outcome := fight.outcome:
        yield (
            f"{game.name(outcome.reporter)} reports: ",
            Strong(battle.describe(game, outcome)),
            f".{battle.standing(game, outcome)}",
        )
        if peril := battle.peril(game, outcome):
            yield f"⚠️ {peril.text}"


def _aftermath(game: NbGame, viewer: Viewer) -> Iterator[Line]:
    if viewer.faction and (loot := game.has(viewer.faction, LOOT)):
        each = TREASURY(game.settings.loot_value)
        yield ("You have ", Strong(LOOT(loot)), f". An upgrade costs 1. What is left turns into {each} each.")
    yield from game.events.get("The battle", [])
    yield from game.events.get(WHO_WON, [])
    if game.step == SPOILS:
        yield from game.events.get("Rewards", [])
