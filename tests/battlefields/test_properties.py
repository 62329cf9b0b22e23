"""What must hold after every move of self-played campaigns."""

import pytest

from engine import referee, saves
from engine.audiences import PUBLIC
from engine.dice import Dice
from engine.fields import Pick
from engine.game import COORDINATOR
from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import BATTLEFIELDS
from engine.selfplay import SelfPlay
from engine.table import Table
from engine.waiting import prompts_of


@pytest.mark.parametrize("seed", range(25))
def test_cards_armies_forms_and_views_stay_sound(seed):
    play = SelfPlay(RULES, seed, factions=2 + seed % 3)
    for _ in play.tables():
        game = play.game
        assert len(game.owners()) == sum(len(realm.cards) for realm in game.realms.values())
        for faction, realm in game.realms.items():
            assert not game.round or game.has(faction, BATTLEFIELDS) == len(realm.cards)
            assert sum(card.headquarters for card in realm.cards.values()) <= 1
            assert all(card.headquarters or not card.recruits for card in realm.cards.values())
            assert all(card.walls.weight <= card.fortification for card in realm.cards.values())
            assert all(label == u.label and u.number >= 0 and u.worth > 0 for label, u in realm.army.items())
            for query in (c.ShowCard(), c.ShowArmy(), c.ShowResources()):
                assert referee.ask(RULES, game, game.viewer(faction), query)
            assert RULES.status(game, game.viewer(faction))
        assert RULES.board(game, PUBLIC)
        for actor in (*game.factions, COORDINATOR):
            for prompt in prompts_of(RULES, game, actor):
                for pick in (field for field in prompt.fields({}) if isinstance(field, Pick)):
                    assert pick.options
                    assert max(map(len, pick.options)) <= 100


def test_taking_back_any_purchase_restores_the_realm_and_the_figures():
    checked = set()
    for seed in range(150):
        play = SelfPlay(RULES, seed)
        before = play.game
        for _ in play.tables():
            for faction in set(play.game.developing) & set(before.developing):
                realm, earlier = play.game.realms[faction], before.realms[faction]
                if len(realm.purchases) == len(earlier.purchases) + 1:
                    game = saves.copy(RULES, play.game)
                    referee.play(RULES, Table(game, Dice("", 0, {})), faction, c.TakeBack())
                    assert game.realms[faction] == earlier
                    assert all(game.has(faction, figure) == before.has(faction, figure) for figure in RULES.figures)
                    checked.add(realm.purchases[-1].deed.split()[0])
            before = play.game
    assert checked >= {"introduced", "built", "fortified", "rebuilt", "recruited", "refitted", "disbanded", "gave"}
