"""Self-played campaigns. Warlords seldom fall on the generated map, so some are set up to bring vassals into play."""

from collections import Counter
from itertools import cycle

from engine.dice import Dice
from engine.effects import Effects
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar.sheets import OBJECTIVES
from tests.brushwar.positions import rows_of

VIEWED_ONE_IN = 9


def load_map(play, rows):
    OBJECTIVES.load(play.game, rows_of(OBJECTIVES, rows), Effects(play.game, Dice("", 1, {})))


def as_it_comes(play):
    return play.moves()


def cramped(play):
    """Play on a map so small that somebody falls in most battles."""
    load_map(play, [*((f"Home {n}", 50, f"Region {n}") for n in range(play.size)), ("Mine", 210)])
    return play.moves()


def feudal(play):
    """Start without land, as two blocs."""
    load_map(play, [(f"Farm {n}", 30) for n in range(20)])
    tables = play.moves()
    yield next(tables)
    for vassal in range(3, play.size + 1):
        play.game.warlords[vassal].overlord = 1 + vassal % 2
    yield from tables


def check_invariants(game):
    free = game.free()
    assert set(game.owners.values()) <= set(free)
    for faction, warlord in game.warlords.items():
        assert warlord.overlord in (None, *free)
        assert not (warlord.fallen and (warlord.inventory or warlord.overlord))
        assert all(warlord.level(skill) <= 3 for skill in warlord.learnt)
        assert len(game.titles_of(faction)) <= 2
        assert game.factions[faction].figures.get("objective_value", 0) == game.theatre.worth(game.land(faction))
        assert game.factions[faction].figures.get("rank", 0) == len(warlord.learnt) // 3


def check_views(game):
    for faction in game.factions:
        assert all(RULES.status(game, game.viewer(faction)))
    assert RULES.picture(game, game.viewer(min(game.factions)), None).alt


def audit(campaigns):
    played = Counter()
    for number, (play, way) in enumerate(zip(campaigns, cycle([as_it_comes, cramped, as_it_comes, feudal]))):
        for _ in way(play):
            check_invariants(play.game)
            if number % VIEWED_ONE_IN == 0:
                check_views(play.game)
        played += play.played
    assert played["Fate"] > 50
