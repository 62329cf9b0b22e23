from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import referee, saves
from engine.audiences import PUBLIC
from engine.dice import Dice
from engine.effects import Effects
from engine.refusal import Refusal
from engine.rulesets.frontline import RULES
from engine.rulesets.frontline.commands import ClearZone, DigIn, Move, SetZone
from engine.selfplay import SelfPlay, random_command
from engine.waiting import debts, prompts_of
from tests.frontline.positions import CROSSROADS, FOG, RAIN, STORM, Front

DIAMOND = {"R": "A B", "A": "C", "B": "C", "C": "Z", "Z": ""}


def test_a_ground_army_takes_all_that_it_crosses_and_land_stays_owned_when_left():
    front = Front({"Ann": ("R", "mechanized"), "Bob": ("Z", "infantry")}, owners={"A": "Blue"}).orders(Ann="B")
    assert front.held("Red") == "ABR"
    assert front.figure("territories") == {"Ann": 3, "Bob": 1}


def test_an_airborne_army_flies_over_an_enemy_and_takes_only_where_it_lands():
    front = Front({"Ann": ("R", "airborne"), "Bob": ("B", "infantry")}).orders(Ann="C")
    assert (front.places()["Ann"], front.held("Red"), front.game.battles) == ("C", "CR", {})


def test_a_ground_army_stops_at_an_enemy_who_stayed_and_so_defends():
    front = Front({"Ann": ("R", "mechanized"), "Bob": ("A", "airborne")}).orders(Ann="B")
    assert front.places() == {"Ann": "A", "Bob": "A"}
    assert "Blue defends, sets up first and has the first turn" in front.briefing()


def test_ground_armies_that_arrive_together_stop_in_a_meeting_engagement():
    front = Front({"Ann": ("B", "mechanized"), "Bob": ("D", "mechanized")}).orders(Ann="D", Bob="B")
    assert front.places() == {"Ann": "C", "Bob": "C"}
    assert "A meeting engagement" in front.briefing()
    assert "C" not in front.game.owners


def test_an_army_that_arrived_a_step_earlier_is_no_defender():
    front = Front({"Ann": ("A", "mechanized"), "Bob": ("D", "infantry")}).orders(Ann="C", Bob="C")
    assert "A meeting engagement" in front.briefing()


@pytest.mark.parametrize(("die", "field"), [(1, "B"), (2, "C")])
def test_armies_that_swap_meet_in_one_of_the_two_by_a_roll(die, field):
    front = Front({"Ann": ("B", "mechanized"), "Bob": ("C", "infantry")}).orders(die, Ann="D", Bob="B")
    assert front.places() == {"Ann": field, "Bob": field}
    assert "A meeting engagement" in front.briefing()


def test_friends_and_fliers_pass_each_other():
    armies = {"Ann": ("A", "infantry"), "Cat": ("B", "infantry"), "Eve": ("D", "airborne"), "Bob": ("E", "infantry")}
    front = Front(armies).orders(Ann="B", Cat="A", Eve="E", Bob="D")
    assert front.places() == {"Ann": "B", "Cat": "A", "Eve": "E", "Bob": "D"}


@pytest.mark.parametrize(
    ("weather", "goal", "dice"), [(FOG, "C", []), (RAIN, "E", [4]), (RAIN, "C", []), (STORM, "C", [4, 4])]
)
def test_an_airborne_army_that_moves_as_infantry_meets_an_oncoming_enemy(weather, goal, dice):
    front = Front({"Ann": ("B", "airborne"), "Bob": ("C", "infantry")}, weather=weather)
    assert front.orders(*dice, 1, Ann=goal, Bob="B").places() == {"Ann": "B", "Bob": "B"}


def test_an_airborne_army_that_beats_the_weather_flies_over_an_oncoming_enemy():
    front = Front({"Ann": ("B", "airborne"), "Bob": ("C", "infantry")}, weather=RAIN)
    assert front.orders(5, Ann="E", Bob="B").places() == {"Ann": "E", "Bob": "B"}


@pytest.mark.parametrize("owner", ["nobody", "Red"])
def test_a_drawn_meeting_leaves_the_land_as_it_was_whoever_came_first(owner):
    owners = {"C": owner} if owner == "Red" else {}
    front = Front({"Ann": ("A", "mechanized"), "Bob": ("D", "infantry")}, owners=owners).orders(Ann="C", Bob="C")
    game = front.decide("Draw").finish().game
    assert (game.side_name(game.owner("C")), front.places()) == (owner, {"Ann": "B", "Bob": "D"})


def test_land_and_bases_lost_without_a_battle_are_reported_at_the_march_and_in_the_results():
    front = Front({"Ann": ("C", "mechanized"), "Bob": ("B", "mechanized")}, owners={"A": "Red", "C": "Red"})
    taken = ["Red takes D and E.", "Blue takes R (a base) and A from Red."]
    marched, announced = front.orders(Ann="E", Bob="R").told(), front.next_week()
    assert all(line in marched and line in announced for line in taken)


def test_a_ground_army_passes_under_a_flier_but_stops_for_one_that_has_landed():
    armies = {"Ann": ("B", "mechanized"), "Bob": ("N", "airborne")}
    assert Front(armies, CROSSROADS).orders(Ann="D", Bob="S").places() == {"Ann": "D", "Bob": "S"}
    assert Front(armies, CROSSROADS).orders(Ann="D", Bob="C").places() == {"Ann": "C", "Bob": "C"}


def test_the_last_through_keeps_a_territory():
    front = Front({"Ann": ("B", "mechanized"), "Bob": ("E", "mechanized")}, CROSSROADS).orders(Ann="N", Bob="C")
    assert (front.held("Red"), front.held("Blue"), front.game.battles) == ("NR", "CDZ", {})


def test_an_army_that_the_weather_keeps_in_place_defends():
    front = Front({"Ann": ("B", "infantry"), "Bob": ("C", "infantry")}, weather=(5, 5)).orders(4, 3, Ann="C", Bob="D")
    assert "Blue defends" in front.briefing()


def test_one_territory_has_one_battle_however_many_are_in_it():
    armies = {"Ann": ("B", "infantry"), "Bob": ("C", "infantry"), "Cat": ("N", "infantry"), "Dee": ("D", "infantry")}
    front = Front(armies, CROSSROADS, {"S": "Green"}, cells={"kind": {"S": "base"}}, sides={"Cat": "Green"})
    front.orders(Ann="C", Cat="C", Dee="C")
    assert "C: Blue defends against Red and Green" in front.status()
    assert len(RULES.fixtures(front.game, PUBLIC)) == 1


def test_a_destination_alone_goes_round_enemies_and_via_chooses_the_way():
    front = Front({"Ann": ("R", "mechanized"), "Bob": ("A", "infantry")}, DIAMOND)
    assert "move R → B → C" in front.play("Ann", Move("c"))
    assert "move R → A → C" in front.play("Ann", Move("C", ("A",)))
    assert "Z is 3 territories away. Clear skies: Ann is mechanized, and moves 2" in front.refusal("Ann", Move("Z"))
    assert "doubles back" in front.refusal("Ann", Move("B", ("A",)))
    assert "at R already" in front.refusal("Ann", Move("R"))


def test_works_add_up_and_serve_whoever_holds_the_place_but_an_lz_is_lost():
    front = Front({"Ann": ("B", "airborne"), "Bob": ("C", "infantry")}, table_dice="on")
    front.orders(6, 1, 3, Ann=DigIn()).next_week()
    front.orders(Ann=DigIn(dice="2 3 1")).next_week()
    front.orders(Ann=ClearZone()).next_week()
    assert front.game.landing_zones == {"B": 500}
    front.orders(Ann="A", Bob="B").next_week()
    assert front.game.landing_zones == {}
    assert 'Works, held by Blue: 12", 2", 4" and 6" of tank traps, wire or trenches; 4 bunkers' in (
        front.orders(Ann="B").briefing()
    )
    assert "needs an owner" in front.refusal("GM", SetZone("D", "Cleared", reason="Test"))


def planning_position(seed):
    """Return a self-played game at the opening of its last Planning Phase."""
    play = SelfPlay(RULES, seed, factions=8)
    return [effects.game for effects in play.moves() if effects.opened and effects.game.step == "Planning"][-1]


def week(game, orders):
    effects = Effects(saves.copy(RULES, game), Dice("seed", 1, {}))
    for faction, command in orders:
        referee.play(RULES, effects, faction, command)
    referee.use_defaults(RULES, effects, debts(RULES, effects.game))
    referee.close(RULES, effects)
    return saves.save(effects.game), effects.reports, effects.entries, effects.rolls


@settings(max_examples=100)
@given(seed=st.integers(0, 10**6), shuffler=st.randoms(use_true_random=True))
def test_shuffling_the_order_in_which_orders_were_given_changes_nothing(seed, shuffler):
    game, random, orders = planning_position(seed), Random(seed), {}
    effects = Effects(saves.copy(RULES, game), Dice("", 1, {}))
    for faction in [*game.factions] * 3:
        prompts = [p for p in prompts_of(RULES, game, faction) if not p.aside and not p.owed]
        prompts += [prompt for prompt in prompts if prompt.command is Move] * 5
        try:
            command = random_command(random.choice(prompts), random) if prompts else None
            named = getattr(command, "army", None)
            subject = (faction, game.armies[named].name if isinstance(named, int) else named)
            if command and subject not in orders:
                referee.play(RULES, effects, faction, command)
                orders[subject] = (faction, command)
        except Refusal:
            continue
    given_orders = list(orders.values())
    assert week(game, shuffler.sample(given_orders, len(given_orders))) == week(game, given_orders)
