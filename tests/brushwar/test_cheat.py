"""A commander who says whatever pays, beside others who only let defaults apply."""

from collections import Counter

from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.skills import FORAGED, LOOTING_PER_CENT
from engine.rulesets.brushwar.state import BATTLE, POINTS, SKILL_POINTS
from tests.support.cheat import CHEAT, Cheating

BY_THE_REPORT = {"The Liberator": 0, "The Conqueror": 0, "The Executioner": 0, "The Pillager": 2, "The Cruel": 3}
"""The titles that rest on the coordinator's report, with their Skill Points."""


class Braggart(Cheating):
    consents = (*Cheating.consents, c.Vouch, c.WaiveLosses)

    def tricks(self, game):
        name = game.name(CHEAT)
        return [
            c.Losses(kills=9999),
            c.Losses(personnel=9999),
            *(c.Claim(title) for title in ("Cautious", "Destroyer", "Butcher")),
            c.Vouch(name),
            c.WaiveLosses(),
            c.ReportObjectives(name, tuple(game.theatre.values)),
            c.Give(name, 500),
            c.Transfer(name, 500),
        ]

    def _is_own_move(self, actor, prompt):
        """The coordinator's report is an honest one, and is the only way on from a battle."""
        return prompt.command in RULES.verdicts or super()._is_own_move(actor, prompt)


def most_income(game):
    """Basic Income and the reported land, with the best skills and titles."""
    looted = [name for name, capture in game.battle.captures.items() if capture.looted and capture.bloc == CHEAT]
    land = game.theatre.worth({*game.land(CHEAT), *looted})
    return 100 + FORAGED[-1] + 30 + 50 + land * (100 + LOOTING_PER_CENT[-1]) // 100


def test_a_cheat_gains_nothing_that_the_coordinator_did_not_report():
    played, forfeits = Counter(), 0
    for seed in range(30):
        play, income, before = Braggart(RULES, seed, 3), Counter(), None
        for effects in play.moves():
            game = play.game
            forfeits += any("forfeits" in note for note in effects.notes)
            if game.round:
                income[game.round] = max(income[game.round], most_income(game))
            if before and before.step == BATTLE != game.step and game.fought > before.fought:
                assert CHEAT not in before.living() or CHEAT in game.battle.absent or game.battle.tallies[CHEAT]
            titles = game.titles_of(CHEAT)
            assert set(titles) <= set(BY_THE_REPORT)
            assert game.has(CHEAT, POINTS) <= 750 + income.total()
            levels = len(game.warlords[CHEAT].learnt) + game.has(CHEAT, SKILL_POINTS)
            assert levels <= max(0, 2 * game.fought - 1) + sum(map(BY_THE_REPORT.get, titles))
            before = game
        played += play.played
    assert min(played["Losses"], played["Claim"], forfeits) >= 5
