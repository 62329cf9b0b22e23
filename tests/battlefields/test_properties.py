"""What must hold after every move of self-played campaigns."""

from random import Random

import pytest
from msgspec.structs import asdict, replace

from engine import referee, saves
from engine.audiences import PUBLIC
from engine.dice import Dice
from engine.effects import Effects
from engine.fields import Pick
from engine.game import COORDINATOR, Correction
from engine.refusal import Refusal
from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import BATTLEFIELDS
from engine.selfplay import SelfPlay, random_command
from engine.waiting import prompts_of


@pytest.mark.parametrize("seed", range(25))
def test_cards_armies_forms_and_views_stay_sound(seed):
    play = SelfPlay(RULES, seed, factions=2 + seed % 3)
    for _ in play.moves():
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
    for seed in range(60):
        play = SelfPlay(RULES, seed)
        before = play.game
        for _ in play.moves():
            for faction in set(play.game.developing) & set(before.developing):
                realm, earlier = play.game.realms[faction], before.realms[faction]
                if len(realm.purchases) == len(earlier.purchases) + 1:
                    game = saves.copy(RULES, play.game)
                    referee.play(RULES, Effects(game, Dice("", 0, {})), faction, c.TakeBack())
                    assert game.realms[faction] == earlier
                    assert all(
                        game.has(faction, figure) == before.has(faction, figure)
                        for figure in RULES.figures(RULES.state())
                    )
                    checked.add(realm.purchases[-1].deed.split()[0])
            before = play.game
    assert checked >= {"introduced", "built", "fortified", "rebuilt", "recruited", "refitted", "disbanded", "gave"}


ODD_TEXTS = ("", " ", "0", "1", "½", "-1", ".", "Amber", "Basalt", "Minifig", "Sir Brik", "Army:", "Wood 9", "x" * 99)
ODD_NUMBERS = (-1, 0, 1, 2, 3, 10**15)


def odd(value, random):
    if isinstance(value, (int, float)):
        return random.choice(ODD_NUMBERS)
    return (random.choice(ODD_TEXTS),) if isinstance(value, tuple) else random.choice(ODD_TEXTS)


@pytest.mark.parametrize("seed", range(15))
def test_a_command_that_is_odd_stale_or_from_the_wrong_faction_is_played_or_refused(seed):
    play, random, earlier = SelfPlay(RULES, seed, factions=3), Random(seed), []
    for _ in play.moves():
        game = play.game
        prompts = [p for f in game.factions for p in prompts_of(RULES, game, f) if p.command in RULES.plays]
        for prompt in [*random.sample(prompts, min(2, len(prompts))), *list(RULES.corrections(game))[seed % 9 :][:1]]:
            earlier.append(random_command(prompt, random))
        for command in [*earlier[-3:], *random.sample(earlier, min(3, len(earlier)))]:
            given = [(name, value) for name, value in asdict(command).items() if value is not None]
            odd_one = replace(command, **{name: odd(value, random) for name, value in given if random.random() < 0.2})
            actor = COORDINATOR if isinstance(command, Correction) else random.choice(list(game.factions))
            effects = Effects(saves.copy(RULES, game), Dice("", 0, {}))
            try:
                assert referee.play(RULES, effects, actor, odd_one)
            except Refusal:
                continue
            assert all(RULES.status(effects.game, effects.game.viewer(faction)) for faction in game.factions)
            referee.use_defaults(RULES, effects, game.factions)
            referee.close(RULES, effects)
            assert saves.copy(RULES, effects.game) == effects.game
