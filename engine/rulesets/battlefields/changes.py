"""What a battle can do to its Battlefield, in the words that a report uses for it."""

from collections.abc import Iterable

from engine.names import find_all
from engine.refusal import Refusal
from engine.rulesets.battlefields.cards import facilities_by_label, treasures
from engine.rulesets.battlefields.prices import USUAL_QUEST_LOOT, inches
from engine.rulesets.battlefields.state import Battle, BattlefieldsGame, Change, Outcome
from engine.wording import count

LOST, DISRUPTED, LOOT_DESTROYED, LOOT_EVACUATED = "lost", "disrupted", "loot destroyed", "loot evacuated"
BREACHED, DESTROYED = "breached", "destroyed"
CAPTURED, KILLED, COMMANDERS_LOST, RESCUED = "captured", "truly dead", "commanders lost", "rescued"
LOOT_STOLEN, TREASURE_STOLEN, TREASURE_DESTROYED, QUEST_LOOT = "loot", "treasure", "treasure destroyed", "quest"
USUAL_LOOT = "usual loot"
NOTES = {
    LOST: "It was destroyed, or all its Workers are gone for good",
    DISRUPTED: "It or all its Workers were removed, but come back",
    LOOT_DESTROYED: "All that the attacker did not carry off",
    LOOT_EVACUATED: "The defender removed all that the attacker did not",
    BREACHED: "They are patched in Development, free",
    DESTROYED: "The card is torn up",
    CAPTURED: "The attacker has the body at the end",
    KILLED: "Only if its player says so",
    LOOT_STOLEN: "Carried off by the attacker",
    TREASURE_STOLEN: "Carried off by the attacker",
    USUAL_LOOT: f"{inches(USUAL_QUEST_LOOT)}, in place of what the attacker named",
}
RIVALS = (
    {LOST, DISRUPTED},
    {LOOT_DESTROYED, LOOT_EVACUATED},
    {CAPTURED, KILLED},
    *({what} for what in (LOOT_STOLEN, TREASURE_STOLEN, TREASURE_DESTROYED, QUEST_LOOT)),
)
"""Of each of these, only one can befall the same thing."""


def possible_damage(game: BattlefieldsGame, battle: Battle) -> dict[str, Change]:
    card, court = game.site(battle), game.realms[battle.defender].court
    possible = {
        f"{label} {what}": Change(what, place)
        for what in (LOST, DISRUPTED, LOOT_DESTROYED, LOOT_EVACUATED)
        for place, label in enumerate(facilities_by_label(card))
    }
    if card.walls.weight:
        possible["Walls breached"] = Change(BREACHED)
    if card.headquarters and court.free:
        possible |= {f"{court.leader} {what}": Change(what) for what in (CAPTURED, KILLED)}
    if card.headquarters and court.commanders:
        possible["Other commanders all lost"] = Change(COMMANDERS_LOST)
    if battle.quest_loot is None:
        possible["Battlefield destroyed"] = Change(DESTROYED)
    return possible


def possible_plunder(game: BattlefieldsGame, battle: Battle) -> dict[str, Change]:
    card, court = game.site(battle), game.realms[battle.attacker].court
    possible = {f"{court.leader} rescued": Change(RESCUED)} if battle.hero and court.captor == battle.defender else {}
    if battle.quest_loot:
        possible |= {f"Loot taken by {game.name(side)}": Change(QUEST_LOOT, number=side) for side in battle.sides}
        possible["Loot lost to both"] = Change(QUEST_LOOT)
        if battle.quest_loot > USUAL_QUEST_LOOT:
            possible["Only the usual loot"] = Change(USUAL_LOOT)
    for place, label in enumerate(facilities_by_label(card)):
        possible |= {f"{n} loot from {label}": Change(LOOT_STOLEN, place, n) for n in range(1, card.production + 1)}
    for what, fate in ((TREASURE_STOLEN, "stolen"), (TREASURE_DESTROYED, "destroyed")):
        for number in range(1, treasures(game, battle.defender, card) + 1):
            possible[f"{count(number, 'treasure')} {fate}"] = Change(what, number=number)
    return possible


def unopposed(game: BattlefieldsGame, battle: Battle) -> list[Change]:
    """Return all that an Escapade carries off when nobody defends: its captive Leader, loot items and treasures."""
    most = {
        (change.what, change.place): change
        for change in possible_plunder(game, battle).values()
        if change.what in (RESCUED, LOOT_STOLEN, TREASURE_STOLEN)
    }
    return list(most.values())


def read_changes(game: BattlefieldsGame, battle: Battle, damage: Iterable[str], plunder: Iterable[str]) -> list[Change]:
    harms, takings = possible_damage(game, battle), possible_plunder(game, battle)
    changes = [*find_all(damage, harms, "change here"), *find_all(plunder, takings, "plunder here")]
    for rivals in RIVALS:
        seen: dict[int, Change] = {}
        for change in changes:
            if change.what in rivals and seen.setdefault(change.place, change) != change:
                names = {possible: name for name, possible in (harms | takings).items()}
                raise Refusal(f"The report has both “{names[seen[change.place]]}” and “{names[change]}”. Choose one.")
    gone = sum(change.number for change in changes if change.what in (TREASURE_STOLEN, TREASURE_DESTROYED))
    if gone > (placed := treasures(game, battle.defender, game.site(battle))):
        raise Refusal(f"There were {placed} treasures on the table, and the report accounts for {gone}.")
    return changes


def named(possible: dict[str, Change], outcome: Outcome | None) -> list[str]:
    """Return the names of the possible changes that a report has."""
    return [name for name, change in possible.items() if outcome and change in outcome.changes]
