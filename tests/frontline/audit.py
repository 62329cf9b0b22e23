"""Self-played campaigns, which stay sound after every move and see every order, weather and kind of battle."""

from collections import Counter

from engine.game import ANNOUNCEMENT
from engine.rulesets.frontline.ground import sides_at
from engine.rulesets.frontline.state import TERRITORIES


def audit(campaigns):
    seen = Counter()
    for play in campaigns:
        for effects in play.moves():
            game, armies = effects.game, effects.game.armies.values()
            assert {place for place, sides in sides_at(armies).items() if len(sides) > 1} == set(game.battles)
            held = Counter(game.owners.values())
            assert all(game.has(f, TERRITORIES) == held[game.side_of(f)] for f in game.factions)
            assert game.landing_zones.keys() <= game.owners.keys()
            assert game.step != ANNOUNCEMENT or all(battle.verdict is None for battle in game.battles.values())
            seen.update(army.order.kind for army in armies if army.order)
            seen.update("cut off" for army in armies if army.cut_off and not play.played["SetCutOff"])
            seen.update("defended" if battle.defender else "meeting" for battle in game.battles.values())
            seen[game.weather] += 1
    orders = {"hold", "move", "dig in", "reinforce", "clear", "expand"}
    assert set(seen) == {*orders, "cut off", "defended", "meeting", *range(7)}
