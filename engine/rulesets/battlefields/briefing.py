"""A battle's briefing: what to put on the table."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.reports import Line, Report, Section, row
from engine.rulesets.battlefields.army import describe_unit, several
from engine.rulesets.battlefields.cards import describe_facility, facilities_by_label, treasures
from engine.rulesets.battlefields.prices import USUAL_QUEST_LOOT, inches
from engine.rulesets.battlefields.state import MINIFIGS, Battle, BattlefieldsGame, Card, Force
from engine.wording import count, listed

THE_BATTLE = "The battle"


def battle_title(game: BattlefieldsGame, battle: Battle) -> str:
    kind = "Assault on" if battle.hero is None else "Escapade at" if battle.quest_loot is None else "Quest to"
    return f"{game.whose(battle.attacker)} {kind} {battle.place}"


def describe_force(force: Force) -> str:
    return listed(several(number, label) for label, number in force.units.items())


def stakes(game: BattlefieldsGame, battle: Battle) -> str:
    attacker, defender = map(game.name, battle.sides)
    if battle.quest_loot is not None:
        prize = f"Whoever takes its loot gains {inches(battle.quest_loot)}."
        return f"{defender} defends it. {prize} {loot_proviso(game, battle)}".strip()
    if battle.hero is None:
        return f"{defender} defends it. If {attacker} wins, the card changes hands."
    return f"{defender} defends it, and keeps the card. {attacker} keeps whatever is carried off."


def loot_proviso(game: BattlefieldsGame, battle: Battle) -> str:
    if (battle.quest_loot or 0) <= USUAL_QUEST_LOOT:
        return ""
    word = f"{game.whose(battle.defender)} word, or the coordinator's"
    return f"For {game.name(battle.attacker)} to gain more than the usual {inches(USUAL_QUEST_LOOT)} takes {word}."


def briefing(game: BattlefieldsGame, battle: Battle) -> Report:
    card = game.site(battle)
    sections = [
        Section(f"Production {card.production}", list(facility_lines(game, battle.defender, card))),
        Section(f"Fortification {card.fortification}", list(defense_lines(card))),
        Section("Up for grabs", list(_prizes(game, battle, card))),
        *(Section(game.banner(side), list(_force_lines(game, battle, side))) for side in battle.sides),
    ]
    footer = "Play it out, then one of you reports what changed."
    colour = game.factions[battle.attacker].colour
    title = f"⚔️ Set-up: {battle_title(game, battle)}"
    return Report(EVERYONE, title, [stakes(game, battle)], sections, colour, footer=footer)


def facility_lines(game: BattlefieldsGame, owner: int, card: Card) -> Iterator[Line]:
    """List the Facilities, each of which has as many Workers and loot items as the card has Production."""
    court = game.realms[owner].court
    for label, facility in facilities_by_label(card).items():
        workers = count(card.production, "Worker")
        if facility.resource == MINIFIGS:
            others = [count(court.commanders, "commander")] if court.commanders else []
            workers = listed([court.leader, *others] if court.free else others)
        yield row(label, describe_facility(facility), workers, count(card.production, "loot item"))
    if card.production > 1:
        yield f"In all: {card.production} Facilities, {card.production**2} Workers, {card.production**2} loot items."


def defense_lines(card: Card) -> Iterator[Line]:
    level, weight = card.fortification, card.walls.weight
    if weight:
        armor = f"Armor {weight:g}d10" if weight >= 1 else ""
        yield row("Walls", str(card.walls), armor, f"about {count(level, 'minifig')} high and thick")
    if card.patch:
        yield row("Breach", f"patched with {card.patch}" if card.patch.weight else "open")
    if card.hazard_dice:
        yield row("Field Hazard", count(card.hazard_dice, "Hazard Die", "Hazard Dice"), f'up to {level}" across')
    if level:
        yield row("Garrison", f"units up to Size {level}")


def _prizes(game: BattlefieldsGame, battle: Battle, card: Card) -> Iterator[Line]:
    if battle.quest_loot is not None:
        yield row("The Quest's loot", f"worth {inches(battle.quest_loot)}")
    if chests := treasures(game, battle.defender, card):
        yield row(count(chests, "treasure"), '1 U" each', "in the open, inside the Fortified area")
    court = game.realms[battle.attacker].court
    if battle.hero and court.captor == battle.defender:
        yield row(court.leader, "a captive, to be rescued")


def _force_lines(game: BattlefieldsGame, battle: Battle, side: int) -> Iterator[Line]:
    army, level = game.realms[side].army, game.site(battle).fortification
    if (force := battle.forces.get(side)) is None:
        yield "Yet to deploy."
        fitting = [several(unit.number, label) for label, unit in army.items() if unit.number and unit.size <= level]
        if side == battle.defender and fitting:
            yield f"May garrison: {listed(fitting)}."
        return
    for label, number in force.units.items():
        where = "" if side == battle.attacker else "garrison" if label in force.garrison else "from a map edge"
        yield row(several(number, label), describe_unit(army[label]), where)
    total = sum(army[label].worth * number for label, number in force.units.items())
    yield f"{inches(total)} in all." if force.units else "No units from the Army."
