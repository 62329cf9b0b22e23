"""What players see of a Battlefields campaign. The cards lie face up, so everyone sees the same."""

from collections.abc import Iterator

from engine.audiences import EVERYONE, Viewer
from engine.game import ANNOUNCEMENT, SETUP, FactionId
from engine.names import find
from engine.refusal import Refusal
from engine.reports import Line, Picture, Report, Section, Strong, row
from engine.rulesets.battlefields import battle, cards, offensive, resources, sheet, victory
from engine.rulesets.battlefields.army import describe_unit, several
from engine.rulesets.battlefields.commands import ShowArmy, ShowCard, ShowResources, ShowSheet
from engine.rulesets.battlefields.hands import picture_of
from engine.rulesets.battlefields.headquarters import describe_court
from engine.rulesets.battlefields.heroes import heroes
from engine.rulesets.battlefields.mishaps import next_offensive
from engine.rulesets.battlefields.prices import RETURNING_HERO, fortification_price, inches, production_price
from engine.rulesets.battlefields.state import (
    DEPLOYMENT,
    DEVELOPMENT,
    FIRST_DEVELOPMENT,
    OFFENSIVE,
    Battle,
    Campaign,
    Card,
    Realm,
)
from engine.wording import clipped, count, listed, numeral, possessive

HEADINGS = (FIRST_DEVELOPMENT, sheet.THE_BATTLE, DEVELOPMENT)
LONGEST_ROLL = 200


def status(campaign: Campaign, viewer: Viewer) -> list[Line]:
    if campaign.step == SETUP:
        return [_set_up(campaign)]
    lines = [_outlook(campaign)]
    if campaign.battle:
        lines += _battle(campaign, campaign.battle)
    elif campaign.step == OFFENSIVE and viewer.faction == campaign.offensive:
        lines += offensive.advice(campaign, campaign.offensive)
    elif viewer.faction is not None and viewer.faction in campaign.developing:
        lines += _development(campaign, campaign.realms[viewer.faction])
    else:
        lines += campaign.events.get(sheet.THE_BATTLE, [])
    return lines


def board(campaign: Campaign, viewer: Viewer) -> list[Section]:
    return [_holdings(campaign, faction) for faction in campaign.factions]


def picture(campaign: Campaign, viewer: Viewer, around: str | None) -> Picture | None:
    if around is not None:
        owner, card = cards.find_card(campaign, around)
        return picture_of(campaign, {owner: [card]})
    hands = {faction: realm.cards.values() for faction, realm in campaign.realms.items()}
    return picture_of(campaign, hands) if hands else None


def results(campaign: Campaign) -> list[Section]:
    return campaign.recorded(HEADINGS)


def remark(campaign: Campaign, faction: FactionId) -> str:
    held, bricks, _ = victory.rank(campaign, faction)
    if not held:
        return "no Battlefields"
    return f"{count(bricks, 'brick')} on cards{'' if campaign.realms[faction].headquarters else ', no HQ'}"


def show_card(campaign: Campaign, viewer: Viewer, query: ShowCard) -> list[Report]:
    """Show one card in full, or all of a faction's."""
    if query.name is None and viewer.faction is None:
        return [Report(EVERYONE, "The cards", [], board(campaign, viewer), picture=picture(campaign, viewer, None))]
    named: dict[str, tuple[FactionId, str | None]] = {name: (f, None) for name, f in campaign.by_name().items()}
    named |= {name: (owner, name) for name, owner in campaign.owners().items()}
    owner, name = (viewer.faction or 0, None) if query.name is None else find(query.name, named, "card or faction")
    realm, colour = campaign.realms[owner], campaign.factions[owner].colour
    if name is None:
        holdings, hand = _holdings(campaign, owner), picture_of(campaign, {owner: realm.cards.values()})
        return [Report(EVERYONE, holdings.heading, holdings.lines, colour=colour, picture=hand)]
    card = realm.cards[name]
    sections = [
        Section(
            f"Production {card.production} · the next costs {production_price(card)} Glory",
            list(sheet.facility_lines(campaign, owner, card)) or ["No Facilities."],
        ),
        Section(
            f"Fortification {card.fortification} · the next costs {fortification_price(card)} Sacrifice",
            list(sheet.defense_lines(card)) or ["No walls and no garrison."],
        ),
    ]
    lines = [f"Held by {campaign.banner(owner)}."]
    if card.headquarters:
        lines.append(f"Its Headquarters, with {count(cards.treasures(campaign, owner, card), 'treasure')} in the open.")
    return [Report(EVERYONE, name, lines, sections, colour, picture=picture_of(campaign, {owner: [card]}))]


def show_army(campaign: Campaign, viewer: Viewer, query: ShowArmy) -> list[Report]:
    faction = _whose(campaign, viewer, query.faction)
    realm = campaign.realms[faction]
    lines = [row(several(unit.number, label), describe_unit(unit)) for label, unit in realm.units.items()]
    fallen = [name for name, hero in heroes(realm).items() if not hero.number]
    sections = [
        Section(
            "Fallen Heroes", [row(name, f"returns on an Escapade for {inches(RETURNING_HERO)}") for name in fallen]
        ),
        Section("Campaign Leader", [describe_court(campaign, realm.court)]),
    ]
    title = f"{possessive(campaign.banner(faction))} Army · {inches(_strength(realm))}"
    lines = lines or ["No units. They are recruited in Development."]
    return [Report(EVERYONE, title, lines, sections, campaign.factions[faction].colour)]


def show_resources(campaign: Campaign, viewer: Viewer, query: ShowResources) -> list[Report]:
    faction = _whose(campaign, viewer, query.faction)
    realm = campaign.realms[faction]
    materials: list[Line] = [
        row(
            material,
            f"Weight {numeral(weight)}",
            f"for Weight {numeral(weight + 1)}, {resources.remedy(campaign, faction, material, 'material', weight + 1)}"
            if weight < campaign.settings.cap(material)
            else "its cap",
        )
        for material, weight in resources.materials(campaign, faction).items()
    ]
    idle = [f"{f.name} at {card.name}" for card in realm.cards.values() for f in card.facilities if f.disrupted]
    sections = [
        Section("Materials", [*materials, row("Junk", "Weight ½", "always at hand")]),
        Section("Units", resources.produced(realm, "unit")),
        Section("Training", resources.produced(realm, "training")),
        Section(
            "Loot, until Development ends", [row(t.resource, count(t.items, "build")) for t in realm.loot.values()]
        ),
        Section("Disrupted, until Development ends", idle),
    ]
    return [
        Report(
            EVERYONE,
            f"{possessive(campaign.banner(faction))} resources",
            [],
            sections,
            campaign.factions[faction].colour,
        )
    ]


def show_sheet(campaign: Campaign, viewer: Viewer, query: ShowSheet) -> list[Report]:
    if not campaign.battle:
        raise Refusal("There is no battle to set up just now.")
    return [sheet.set_up_sheet(campaign, campaign.battle)]


def _whose(campaign: Campaign, viewer: Viewer, text: str | None) -> FactionId:
    if text is not None:
        return campaign.find(text)
    if viewer.faction is None:
        raise Refusal("You have no faction here. Name the one that you want to see.")
    return viewer.faction


def _strength(realm: Realm) -> float:
    return sum(unit.worth * unit.number for unit in realm.army.values())


def _muster(realm: Realm) -> str:
    return listed(several(unit.number, label) for label, unit in realm.units.items())


def _holdings(campaign: Campaign, faction: FactionId) -> Section:
    realm = campaign.realms[faction]
    lines = [_card_row(card) for card in realm.cards.values()] or ["No Battlefields."]
    lines.append(f"Army, {inches(_strength(realm))}: {_muster(realm)}. {describe_court(campaign, realm.court)}")
    return Section(campaign.banner(faction), lines)


def _card_row(card: Card) -> Line:
    facilities = ", ".join(f"{facility.name} ({cards.describe_facility(facility)})" for facility in card.facilities)
    defenses = cards.describe_defenses(card) if card.fortification else ""
    return row(card.name, cards.describe_levels(card), facilities, defenses)


def _set_up(campaign: Campaign) -> Line:
    settings = campaign.settings
    length = f", over {count(settings.rounds, 'round')}" if settings.rounds else ""
    return f'A Budget of {settings.budget} Unit Inches (U") each, from Alert {settings.alert}{length}.'


def _outlook(campaign: Campaign) -> Line:
    alert, rounds = f"Alert {campaign.alert}", campaign.settings.rounds
    if campaign.ending:
        return alert
    if campaign.step == FIRST_DEVELOPMENT:
        return (f"{alert} · ", Strong(campaign.name(campaign.offensive)), " has the Offensive after this.")
    if campaign.step not in (DEVELOPMENT, ANNOUNCEMENT):
        return f"{alert} · This is the last round." if rounds and campaign.round >= rounds else alert
    if victory.ending(campaign):
        return f"{alert} · The campaign ends with this round."
    return (f"{alert} · ", Strong(campaign.name(next_offensive(campaign))), " has the next Offensive.")


def _battle(campaign: Campaign, fight: Battle) -> Iterator[Line]:
    title = Strong(sheet.battle_title(campaign, fight))
    if outcome := fight.outcome:
        disputed = " and disputed" * bool(outcome.disputers)
        yield (title, f", as reported by {campaign.name(outcome.reporter)}{disputed}:")
        yield from battle.describe(campaign, fight, outcome)
        return
    yield (title, f". {sheet.stakes(campaign, fight)}")
    # Once both have deployed, the set-up sheet lists them.
    for side, force in fight.forces.items() if campaign.step == DEPLOYMENT else ():
        yield f"{campaign.name(side)} deploys {sheet.describe_force(force)}."


def _development(campaign: Campaign, realm: Realm) -> Iterator[Line]:
    if realm.units:
        yield clipped(f"Your Army: {_muster(realm)}.", LONGEST_ROLL)
    if campaign.step == FIRST_DEVELOPMENT:
        yield "Your Budget must last the whole campaign. Keep some Glory to attack, and Sacrifice to rush defenders."
    if realm.loot:
        yield f"Loot to use now or never: {listed(map(str, realm.loot.values()))}."
    if not realm.court.free:
        yield describe_court(campaign, realm.court)
        if realm.headquarters and not realm.court.commanders:
            yield "More Production at your Headquarters adds a commander, whom you can promote."
    if realm.cards and not any(card.recruits for card in realm.cards.values()):
        yield "You recruit no minifigs until a free Leader refounds your Headquarters, as a point of Production."
