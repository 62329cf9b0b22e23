"""What follows from a battle report. The same sums tell it beforehand, and carry it out."""

from collections.abc import Iterator

from engine.game import FactionId
from engine.rulesets.battlefields import casualties, changes
from engine.rulesets.battlefields.cards import facilities_by_label, treasures
from engine.rulesets.battlefields.prices import USUAL_QUEST_LOOT, inches
from engine.rulesets.battlefields.state import MINIFIGS, Battle, BattlefieldsGame, Change, Outcome
from engine.wording import count


def is_destroyed(outcome: Outcome) -> bool:
    return Change(changes.DESTROYED) in outcome.changes


def is_conquest(battle: Battle, outcome: Outcome) -> bool:
    return battle.hero is None and outcome.winner == battle.attacker and not is_destroyed(outcome)


def card_is_lost(battle: Battle, outcome: Outcome) -> bool:
    return is_conquest(battle, outcome) or is_destroyed(outcome)


def taken(outcome: Outcome, what: str, place: int = 0) -> int:
    """Return how many of something a report counts."""
    return sum(change.number for change in outcome.changes if (change.what, change.place) == (what, place))


def treasures_lost(game: BattlefieldsGame, battle: Battle, outcome: Outcome) -> tuple[int, int]:
    """Return how many treasures the defender loses, and how many of those the attacker gains."""
    placed = treasures(game, battle.defender, game.site(battle))
    # A correction may have lowered the Budget since the report was made.
    captured = min(placed, taken(outcome, changes.TREASURE_STOLEN))
    destroyed = min(placed - captured, taken(outcome, changes.TREASURE_DESTROYED))
    if is_conquest(battle, outcome):
        captured = placed - destroyed
    return placed if is_destroyed(outcome) else captured + destroyed, captured


def quest_prize(battle: Battle, outcome: Outcome) -> tuple[FactionId | None, float]:
    """Return who takes a Quest's loot, and what it is worth."""
    taker = next((change.number for change in outcome.changes if change.what == changes.QUEST_LOOT), outcome.winner)
    loot = battle.quest_loot or 0
    if Change(changes.USUAL_LOOT) in outcome.changes:
        loot = min(loot, USUAL_QUEST_LOOT)
    return (taker, loot) if taker and loot else (None, 0)


def fate(game: BattlefieldsGame, battle: Battle, outcome: Outcome, place: int) -> str | None:
    """Tell whether a Facility is LOST or DISRUPTED."""
    card, court = game.site(battle), game.realms[battle.defender].court
    reported = {change.what for change in outcome.changes if change.place == place}
    anywhere = {change.what for change in outcome.changes}
    dead = court.dead or changes.KILLED in anywhere
    leaderless = dead and (not court.commanders or changes.COMMANDERS_LOST in anywhere)
    if changes.LOST in reported or (
        card.facilities[place].resource == MINIFIGS and (is_conquest(battle, outcome) or leaderless)
    ):
        return changes.LOST
    stripped = taken(outcome, changes.LOOT_STOLEN, place) == card.production
    if stripped or reported & {changes.DISRUPTED, changes.LOOT_DESTROYED, changes.LOOT_EVACUATED}:
        return changes.DISRUPTED
    return None


def describe(game: BattlefieldsGame, battle: Battle, outcome: Outcome) -> Iterator[str]:
    """Yield a report that has yet to take effect, line by line, with all that it implies."""
    yield verdict(game, battle, outcome)
    for side, tally in outcome.tallies.items():
        yield f"{game.name(side)}: {casualties.describe_tally(tally)}."
    possible = changes.possible_damage(game, battle) | changes.possible_plunder(game, battle)
    if named := changes.named(possible, outcome):
        yield f"{'; '.join(named)}."
    yield from describe_money(game, battle, outcome)
    if battle.quest_loot is None and not is_destroyed(outcome):
        for place, label in enumerate(facilities_by_label(game.site(battle))):
            if (what := fate(game, battle, outcome, place)) and Change(what, place) not in outcome.changes:
                yield describe_fate(label, what)
        yield "All else is intact."


def verdict(game: BattlefieldsGame, battle: Battle, outcome: Outcome) -> str:
    won = "It is a draw" if outcome.winner is None else f"{game.name(outcome.winner)} wins"
    if is_destroyed(outcome):
        return f"{won}, and {battle.place} is destroyed."
    return f"{won}, and conquers {battle.place}." if is_conquest(battle, outcome) else f"{won}."


def describe_money(game: BattlefieldsGame, battle: Battle, outcome: Outcome) -> Iterator[str]:
    lost, captured = treasures_lost(game, battle, outcome)
    if lost:
        loss = f"{game.name(battle.defender)} loses {count(lost, 'treasure')}"
        yield f"{loss}, and {game.name(battle.attacker)} gains {inches(captured)}." if captured else f"{loss}."
    taker, loot = quest_prize(battle, outcome)
    if taker:
        yield f"{game.name(taker)} takes the loot: {inches(loot)}."


def describe_fate(label: str, what: str) -> str:
    return f"The {label} is {'lost' if what == changes.LOST else 'disrupted for this Development'}."
