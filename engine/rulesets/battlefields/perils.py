"""What nobody loses, and no rival gains, on that rival's word alone."""

from collections.abc import Iterator

from engine.hearing import Peril
from engine.rulesets.battlefields import casualties, changes
from engine.rulesets.battlefields.consequences import card_is_lost, quest_prize
from engine.rulesets.battlefields.prices import USUAL_QUEST_LOOT, inches
from engine.rulesets.battlefields.state import GLORY, SACRIFICE, Battle, BattlefieldsGame, Change, Outcome


def perils(game: BattlefieldsGame, battle: Battle, outcome: Outcome) -> Iterator[Peril]:
    yield from implied(game, battle, outcome)
    if Change(changes.KILLED) in outcome.changes:
        yield Peril(battle.defender, f"That kills {game.whose(battle.defender)} Leader.", ("leader",))
    for side, usual in casualties.usual_tallies(game, battle, outcome.struck).items():
        tally = outcome.tallies[side]
        for figure, stated, due in ((GLORY, tally.glory, usual.glory), (SACRIFICE, tally.sacrifice, usual.sacrifice)):
            if stated != due:
                text = f"That gives {game.name(side)} {figure(stated)}, where the casualties earn {due}."
                yield Peril(
                    battle.enemy(side) if stated > due else side, text, ("tally", side, figure.name, stated, due)
                )


def implied(game: BattlefieldsGame, battle: Battle, outcome: Outcome) -> Iterator[Peril]:
    """Yield the perils that follow from naming the winner, which a reporter may not have in mind."""
    if card_is_lost(battle, outcome) and len(game.realms[battle.defender].cards) == 1:
        yield Peril(battle.defender, f"That takes {game.whose(battle.defender)} last card.", ("last card",))
    taker, loot = quest_prize(battle, outcome)
    if taker == battle.attacker and loot > USUAL_QUEST_LOOT:
        gain, usual = f"That gives {game.name(taker)} {inches(loot)}", inches(USUAL_QUEST_LOOT)
        yield Peril(battle.defender, f"{gain}, where a Quest's usual loot is {usual}.", ("loot", loot))
