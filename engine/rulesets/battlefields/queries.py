"""What anyone can look up: a card, an Army, a faction's resources and a battle's briefing."""

from engine.audiences import EVERYONE, Viewer
from engine.game import FactionId
from engine.names import find
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, row
from engine.rulesets.battlefields import briefing, cards, resources, views
from engine.rulesets.battlefields.army import describe_unit, several
from engine.rulesets.battlefields.commands import ShowArmy, ShowCard, ShowResources, ShowSheet
from engine.rulesets.battlefields.hands import picture_of
from engine.rulesets.battlefields.headquarters import describe_court
from engine.rulesets.battlefields.heroes import heroes
from engine.rulesets.battlefields.prices import RETURNING_HERO, fortification_price, inches, production_price
from engine.rulesets.battlefields.state import BattlefieldsGame
from engine.wording import count, numeral, possessive


def show_card(game: BattlefieldsGame, viewer: Viewer, query: ShowCard) -> list[Report]:
    """Show one card in full, or all of a faction's."""
    if query.name is None and viewer.faction is None:
        return [Report(EVERYONE, "The cards", [], views.board(game, viewer), picture=views.picture(game, viewer, None))]
    named: dict[str, tuple[FactionId, str | None]] = {name: (f, None) for name, f in game.by_name().items()}
    named |= {name: (owner, name) for name, owner in game.owners().items()}
    owner, name = (viewer.faction or 0, None) if query.name is None else find(query.name, named, "card or faction")
    realm, colour = game.realms[owner], game.factions[owner].colour
    if name is None:
        holdings, hand = views.holdings(game, owner), picture_of(game, {owner: realm.cards.values()})
        return [Report(EVERYONE, holdings.heading, holdings.lines, colour=colour, picture=hand)]
    card = realm.cards[name]
    sections = [
        Section(
            f"Production {card.production} · the next costs {production_price(card)} Glory",
            list(briefing.facility_lines(game, owner, card)) or ["No Facilities."],
        ),
        Section(
            f"Fortification {card.fortification} · the next costs {fortification_price(card)} Sacrifice",
            list(briefing.defense_lines(card)) or ["No walls and no garrison."],
        ),
    ]
    lines = [f"Held by {game.banner(owner)}."]
    if card.headquarters:
        lines.append(f"Its Headquarters, with {count(cards.treasures(game, owner, card), 'treasure')} in the open.")
    return [Report(EVERYONE, name, lines, sections, colour, picture=picture_of(game, {owner: [card]}))]


def show_army(game: BattlefieldsGame, viewer: Viewer, query: ShowArmy) -> list[Report]:
    faction = _whose(game, viewer, query.faction)
    realm = game.realms[faction]
    lines = [row(several(unit.number, label), describe_unit(unit)) for label, unit in realm.units.items()]
    price = f"returns on an Escapade for {inches(RETURNING_HERO)}"
    sections = [
        Section("Fallen Heroes", [row(name, price) for name, hero in heroes(realm).items() if not hero.number]),
        Section("Campaign Leader", [describe_court(game, realm.court)]),
    ]
    title = f"{possessive(game.banner(faction))} Army · {inches(realm.strength)}"
    lines = lines or ["No units. They are recruited in Development."]
    return [Report(EVERYONE, title, lines, sections, game.factions[faction].colour)]


def show_resources(game: BattlefieldsGame, viewer: Viewer, query: ShowResources) -> list[Report]:
    faction = _whose(game, viewer, query.faction)
    realm = game.realms[faction]
    materials = [_material_row(game, faction, *made) for made in resources.materials(game, faction).items()]
    loot = [row(held.resource, count(held.items, "build")) for held in realm.loot.values()]
    idle = [f"{f.name} at {card.name}" for card in realm.cards.values() for f in card.facilities if f.disrupted]
    sections = [
        Section("Materials", [*materials, row("Junk", "Weight ½", "always at hand")]),
        Section("Units", resources.produced(realm, "unit")),
        Section("Training", resources.produced(realm, "training")),
        Section("Loot, until Development ends", loot),
        Section("Disrupted, until Development ends", idle),
    ]
    title = f"{possessive(game.banner(faction))} resources"
    return [Report(EVERYONE, title, [], sections, game.factions[faction].colour)]


def show_briefing(game: BattlefieldsGame, viewer: Viewer, query: ShowSheet) -> list[Report]:
    if not game.battle:
        raise Refusal("There is no battle to set up just now.")
    return [briefing.briefing(game, game.battle)]


def _whose(game: BattlefieldsGame, viewer: Viewer, text: str | None) -> FactionId:
    if text is not None:
        return game.find(text)
    if viewer.faction is None:
        raise Refusal("You have no faction here. Name the one that you want to see.")
    return viewer.faction


def _material_row(game: BattlefieldsGame, faction: FactionId, material: str, weight: float) -> Line:
    if weight >= game.settings.cap(material):
        return row(material, f"Weight {numeral(weight)}", "its cap")
    remedy = resources.remedy(game, faction, material, "material", weight + 1)
    return row(material, f"Weight {numeral(weight)}", f"heavier: {remedy}")
