"""A cheat among players who consent to nothing gains no more than honest play could."""

from collections import Counter

from engine.game import SETUP
from engine.rulesets.nb import RULES
from engine.rulesets.nb.commands import AcceptTrade, AddUnit, AgreeToUnits, Allow, Battlefield, Count, Result
from engine.rulesets.nb.state import BENNIES, LOOT, TERRITORIES, TREASURY
from tests.support.cheat import CHEAT, Cheating

FACTIONS, BUDGET = 3, 20
FORTIFICATION, BENNIES_IN_A_BATTLE = 10, 5
"""The most that our house rules take on a player's own word."""


class NbCheating(Cheating):
    consents = (*Cheating.consents, Allow, AgreeToUnits, AcceptTrade)

    def tricks(self, game):
        if game.step == SETUP:
            return [AddUnit("MOC", "Doom", 1, 99)]
        greedy = [Count(1, 900), Count(500), Count(1, prizes="Buggy 1")]
        return [Battlefield(None, "999"), Result(game.name(CHEAT)), *greedy]


def ceilings(battle, extra_loot):
    """Return the most that one battle gives a faction, by the figure."""
    if len(battle.armies) < 2:
        return {LOOT: 0, BENNIES: 0}
    # A Loot for each level and each joiner. Bennies for the fewest survivors, and those earned at the table.
    return {LOOT: FORTIFICATION + FACTIONS - 2 + extra_loot, BENNIES: FACTIONS + BENNIES_IN_A_BATTLE}


def test_the_cheat_gains_no_more_than_honest_play_could():
    played, forfeits = Counter(), 0
    for seed in range(60):
        play, earned = NbCheating(RULES, seed, FACTIONS), Counter()
        for effects in play.moves():
            game = effects.game
            forfeits += any(offer.faction == CHEAT for offer in game.forfeits)
            for entry in effects.entries:
                is_borrowed_or_returned = entry.reason.startswith(("Not fought", "Battle voided", "Underdog"))
                if entry.holder == CHEAT and entry.amount > 0 and not is_borrowed_or_returned:
                    earned[game.round, entry.figure] += entry.amount
            if game.battle:
                extra_loot = sum(army.extra_loot for army in game.battle.armies.values())
                for figure, most in ceilings(game.battle, extra_loot).items():
                    assert earned[game.round, figure.name] <= most, (seed, figure.name)
        game = play.game
        loot = sum(amount for (_, figure), amount in earned.items() if figure == LOOT.name)
        # A win pays 1 U" a participant, and a defence the rivals' armies and a joiner's fee as well.
        spoils = FACTIONS + (FACTIONS - 1) * BUDGET + game.round
        assert game.has(CHEAT, TREASURY) <= 80 + loot + game.round * spoils
        assert game.has(CHEAT, BENNIES) <= game.round * (BUDGET + FACTIONS + BENNIES_IN_A_BATTLE)
        assert game.has(CHEAT, TERRITORIES) <= FACTIONS + game.round
        for unit in game.reserves[CHEAT]:
            assert unit.cost or not unit.captured, "an ordinary MOC was captured"
            assert unit.cost >= {"Hero": 2, "Specialist": 1, "MOC": unit.size}[unit.kind]
        played += play.played
    assert all(played[kind] > 20 for kind in ("Battlefield", "Result", "Count", "AddUnit"))
    assert forfeits
