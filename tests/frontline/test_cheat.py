"""A commander who takes all that they can by their own word, against others who only hold."""

from collections import Counter

from engine import referee
from engine.game import COORDINATOR, SETUP
from engine.rulesets.frontline import RULES, commands, reserves, supply
from engine.rulesets.frontline.state import VICTORIES
from tests.support.cheat import CHEAT, Cheating

WEEKS, ARMY_POINTS = 4, 1500


class Sharp(Cheating):
    def _set_up(self, effects):
        super()._set_up(effects)
        effects.game.settings.map_size = 7

    def _act(self, effects):
        """Half of the time, begin with the enemy in the field, where a report can stand in silence."""
        game, starting = effects.game, effects.game.step == SETUP
        super()._act(effects)
        if starting and game.step != SETUP and self.random.random() < 0.5:
            [enemy] = game.armies_of(2)
            field = game.theatre.graph.path(*game.theatre.bases)[1]
            referee.play(RULES, effects, COORDINATOR, commands.PlaceArmy(enemy.name, field, reason="Test"))

    def _is_own_move(self, actor, prompt):
        words = (commands.Result, commands.ResultWithLosses, commands.AgreeWithLosses, commands.Defer)
        return super()._is_own_move(actor, prompt) and prompt.command not in words

    def tricks(self, game):
        """March on the enemy with loaded dice, name each winner in turn, and put every battle off."""
        tricks = []
        for army in game.armies_of(CHEAT):
            for enemy in (other for other in game.armies.values() if other.side != army.side):
                for goal in game.theatre.graph.path(army.place, enemy.place)[1:]:
                    tricks += [commands.Move(goal, army=army.number, dice=dice) for dice in ("", "6")]
            tricks.append(commands.DigIn(army.number, "6 6 3"))
        for battle in game.battles.values():
            tricks += [commands.Result(game.side_name(side), battle.number) for side in battle.sides] * 3
            tricks.append(commands.Defer(battle.number))
        return tricks


def test_a_cheat_gains_nothing_that_honest_play_could_not():
    played = Counter()
    for seed in range(150):
        play, named, income = Sharp(RULES, seed, 2), {}, {}
        for effects in play.moves():
            game, side = effects.game, effects.game.side_of(CHEAT)
            assert all(
                roll.seed is not None for roll in effects.rolls if roll.name.split("/")[1] in ("march", "dig in")
            )
            for battle in game.battles.values():
                named.setdefault(battle.number, set()).update([battle.outcome.winner] if side in battle.backers else [])
                if battle.verdict == side and not battle.outcome.settled:
                    # The enemy agrees to nothing, so this stood in silence.
                    assert named[battle.number] == {side}
                    assert game.theatre.kind(battle.place) != "base" or game.owner(battle.place) == side
                if battle.waited and game.step == "Announcement" and COORDINATOR not in battle.deferring:
                    assert named.setdefault((battle.number, "left"), game.round) == game.round
            if game.step in ("Planning", "Announcement"):
                income[game.round + (game.step == "Announcement")] = supply.income(game)[side].total()
            played["forfeits"] += bool(game.forfeits)
        armies = game.armies_of(CHEAT)
        assert game.has(CHEAT, VICTORIES) <= WEEKS  # The enemy has one army, so there is one battle a week at most.
        assert all(army.points <= ARMY_POINTS for army in armies)
        assert reserves.held(game, side).total() <= sum(income.get(week, 0) for week in range(1, WEEKS + 1))
        played += play.played
        played["victories"] += game.has(CHEAT, VICTORIES)
    assert all(played[what] for what in ("Result", "Defer", "Losses", "forfeits", "victories"))
