import pytest

from engine.rulesets.battlefields import commands as c
from engine.rulesets.battlefields.state import Walls
from tests.battlefields.positions import War, design, introduce, produce


@pytest.fixture
def war():
    """Ann has the Offensive. Bob also holds Mill, at Production 2 and Fortification 1."""
    war = War(budget=40)
    for name in ("Ann", "Bob"):
        war.play(name, design("Spearman", number=6))
        war.play(name, design("Ogre", value=3, size=3))
        war.play(name, design("Titan", value=4, size=5))
    war.grant("Bob", "Mill", "Sawmill", "Stable")
    war.play("Bob", c.Fortify("Mill"))
    war.give("Ann", budget=20)
    war.give("Bob", budget=20, sacrifice=20)
    return war.to_offensive("Ann")


def test_the_offensive_rotates_alert_rises_and_a_pass_leads_to_development():
    war, seen = War(alert=1, alert_every=2), []
    war.resolve()
    for _ in range(5):
        [holder] = war.awaited()
        seen.append((holder, war.game.alert))
        war.play(holder, c.Pass())
        assert war.game.step == "Development"
        war.resolve()
        war.announce()
    assert seen == [("Ann", 1), ("Bob", 1), ("Cat", 2), ("Ann", 2), ("Bob", 3)]


def test_attackers_cost_the_size_of_the_largest_up_to_the_alert(war):
    war.play("Ann", c.Assault("Mill"))
    assert "Alert 4 moves nothing larger" in war.refusal("Ann", c.Deploy(("Titan",)))
    assert "at least one unit" in war.refusal("Ann", c.Deploy())
    assert "from 0 to 6" in war.refusal("Ann", c.Deploy(("7 Spearman",)))
    assert war.cost("Ann", "glory", c.Deploy(("Spearman, Ogre",))) == 3
    assert war.cost("Ann", "glory", c.Deploy(("Spearman",), "4 spear")) == -2
    assert war.game.battle.forces[1].units == {"Spearman": 4}


def test_the_garrison_is_free_and_other_defenders_are_rushed(war):
    war.play("Ann", c.Assault("Mill"))
    assert war.cost("Bob", "sacrifice", c.Deploy(("Spearman",))) == 0
    assert war.cost("Bob", "sacrifice", c.Deploy(edge=("Spearman",))) == 1
    war.play("Bob", c.Deploy(("Spearman", "Ogre")))
    assert war.figure("sacrifice")["Bob"] == 17


def test_an_assault_needs_somebody_to_send_and_a_rivals_card(war):
    assert "your own" in war.refusal("Ann", c.Assault("Castle"))
    assert "Ann has the Offensive" in war.refusal("Bob", c.Assault("Castle"))
    war.give("Ann", glory=0)
    assert "no unit that you could send" in war.refusal("Ann", c.Assault("Mill"))


def test_a_hero_costs_two_travels_free_alone_and_returns_for_one(war):
    assert "needs a Hero" in war.refusal("Ann", c.Escapade("Mill"))
    war.attack("Ann", c.Escapade("Mill", "Robin"))
    assert (war.figure("budget")["Ann"], war.figure("glory")["Ann"]) == (18, 20)
    war.report("Bob", attackers="Robin").to_offensive("Ann")
    assert war.cost("Ann", "budget", c.Escapade("Mill")) == 1
    assert war.cost("Ann", "glory", c.Deploy(("1 Spearman",))) == 1
    war.resolve()
    war.report("Ann").to_offensive("Ann")
    assert war.game.owners()["Mill"] == 2
    assert war.cost("Ann", "budget", c.Escapade("Mill")) == 0


def test_calling_off_refunds_bricks_and_heroes(war):
    before = [war.figure(figure) for figure in ("budget", "glory", "sacrifice")]
    war.play("Ann", c.Escapade("Mill", "Robin"))
    war.play("Bob", c.Deploy(("Ogre",), hero="Sheriff"))
    war.resolve()
    assert war.game.step == "Development"
    assert [war.figure(figure) for figure in ("budget", "glory", "sacrifice")] == before
    assert "Robin" not in war.realm("Ann").army
    assert "Sheriff" not in war.realm("Bob").army


@pytest.mark.parametrize(
    ("winner", "plunder", "budgets"),
    [("Ann", "", (21, 20)), ("Bob", "", (18, 23)), ("Nobody", "", (18, 20)), ("Bob", "Loot taken by Ann", (21, 20))],
)
def test_a_quests_loot_goes_to_its_taker_and_the_place_vanishes(war, winner, plunder, budgets):
    war.attack("Ann", c.Quest("Lost Tomb", "Bob", "Robin")).report(winner, plunder=plunder)
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == budgets
    assert "Lost Tomb" not in war.game.owners()


def test_bricks_follow_the_casualties_unless_the_report_says_otherwise(war):
    war.attack("Ann", c.Assault("Mill"), "Spearman, Ogre")
    war.report("Bob", attackers="2 Spearman, Ogre damaged 1½", defenders="5 × Spearman lost", defender_sacrifice=1)
    assert (war.figure("glory")["Ann"], war.figure("sacrifice")["Ann"]) == (20 - 3 + 5, 20 + 3)
    assert (war.figure("glory")["Bob"], war.figure("sacrifice")["Bob"]) == (20 + 3, 20 + 1)
    assert war.army("Ann") == {"Spearman": 4, "Titan": 1, "Ogre (1½ damage)": 1}


@pytest.mark.parametrize(
    ("changed", "why"),
    [
        ({"attackers": ("Spearman",)}, "Say how many"),
        ({"attackers": ("4 Spearman, 3 Spearman",)}, "7 casualties"),
        ({"attackers": ("Ogre damaged 3",)}, "from ½ to 2½"),
        ({"defenders": ("Ogre",)}, "no unit on that side"),
        ({"damage": ("Command Center lost, Command Center disrupted",)}, "Choose one"),
        ({"plunder": ("2 treasures stolen, 2 treasures destroyed",)}, "There were 3 treasures"),
        ({"plunder": ("2 loot from Command Center",)}, "no plunder here"),
        ({"attacker_glory": -1}, "from 0 to"),
    ],
)
def test_an_impossible_report_is_refused(war, changed, why):
    assert why in war.attack("Ann", c.Assault("Keep"), "Spearman, Ogre").refusal("Ann", c.Result("Ann", **changed))


def test_a_dispute_waits_for_agreement_or_the_coordinator(war):
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann"))
    assert "your own report" in war.refusal("Ann", c.Agree())
    assert "those who fought" in war.refusal("Cat", c.Agree())
    war.play("Bob", c.Result("Bob"))
    assert war.awaited() == {"The coordinator"}
    assert "amended since" in war.refusal("Ann", c.Agree(1))
    war.play("GM", c.Result("Nobody"))
    assert (war.game.step, war.game.owners()["Mill"]) == ("Development", 2)


def test_two_like_reports_agree(war):
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann", damage=("Stable lost, Walls breached",)))
    war.play("Bob", c.Result("Ann", damage=("Walls breached", "Stable lost")))
    assert war.game.owners()["Mill"] == 1


def test_silence_lets_a_report_stand_but_never_takes_a_last_card(war):
    war.attack("Ann", c.Assault("Mill")).play("Ann", c.Result("Ann"))
    war.resolve()
    assert war.game.owners()["Mill"] == 1
    war.attack("Ann", c.Assault("Keep")).play("Ann", c.Result("Ann"))
    war.resolve()
    assert (war.game.step, war.awaited()) == ("Battle", {"Bob"})


def test_a_conquered_card_keeps_its_improvements_and_ignores_the_alert_limit(war):
    war.correct(c.SetAlert, 1)
    war.grant("Ann", "Field")
    war.assault("Ann", "Mill", "Ann")
    mill = war.card("Mill")
    assert (mill.production, mill.fortification, mill.walls) == (2, 1, Walls("Wood", 1))
    assert (war.figure("battlefields")["Ann"], war.weight("Ann", "Wood"), war.weight("Bob", "Wood")) == (3, 1, 0.5)


def test_a_lost_point_lowers_the_level_and_its_loot_is_the_holders_for_one_development(war):
    war.raid("Ann", "Mill", damage="Sawmill lost", plunder="1 loot from Sawmill")
    assert (war.loot("Ann"), war.loot("Bob")) == ({"Wood": 1}, {"Wood": 1})
    assert "allows 1 build at Weight 1" in war.refusal("Ann", design("Ram", "Wood 2"))
    assert war.cost("Bob", "glory", produce("Mill", "Quarry")) == 1
    war.to_development()
    assert (war.loot("Ann"), war.loot("Bob")) == ({}, {})


@pytest.mark.parametrize(
    ("damage", "plunder", "disrupted", "loot"),
    [
        ("", "1 loot from Stable", False, {}),
        ("", "2 loot from Stable", True, {}),
        ("Stable disrupted", "", True, {"Horses": 2}),
        ("Stable loot destroyed", "", True, {}),
        ("Stable loot evacuated", "1 loot from Stable", True, {"Horses": 1}),
    ],
)
def test_production_goes_on_while_a_worker_and_a_loot_item_are_in_place(war, damage, plunder, disrupted, loot):
    war.raid("Ann", "Mill", damage=damage, plunder=plunder)
    assert (war.card("Mill").facilities[1].disrupted, war.loot("Bob")) == (disrupted, loot)


def test_stolen_material_builds_one_fortification(war):
    war.raid("Ann", "Mill", plunder="1 loot from Sawmill").grant("Ann", "Field")
    war.play("Ann", c.Fortify("Field", "Wood"))
    assert (war.card("Field").walls, war.loot("Ann")) == (Walls("Wood", 1), {})


def test_stolen_trainees_become_specialists_without_a_headquarters(war):
    war.correct(c.GrantFacility, "Mill", "Field Hospital")
    war.raid("Ann", "Mill", plunder="2 loot from Field Hospital").correct(c.AlterCard, "Castle", "close", "Command")
    war.play("Ann", design("Doc", "Medik", number=2))
    assert war.army("Ann")["Doc"] == 2


def test_treasures_cost_the_defender_one_each_and_give_the_captor_one(war):
    war.attack("Ann", c.Assault("Keep")).report("Bob", plunder="1 treasure stolen, 1 treasure destroyed")
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == (21, 18)


@pytest.mark.parametrize(("budget", "gained", "left"), [(20, 2, 17), (2.5, 1, 0.5)])
def test_a_conqueror_takes_the_treasures_left_and_never_the_rest(war, budget, gained, left):
    war.give("Bob", budget=budget)
    war.assault("Ann", "Keep", "Ann", plunder="1 treasure destroyed")
    assert (war.figure("budget")["Ann"], war.figure("budget")["Bob"]) == (20 + gained, left)


def test_a_conquered_headquarters_is_an_ordinary_card_and_an_escaped_leader_refounds_it(war):
    war.assault("Ann", "Keep", "Ann")
    keep = war.card("Keep")
    assert (keep.headquarters, keep.production, keep.fortification) == (False, 0, 2)
    assert "a refounded Headquarters would allow it" in war.refusal("Bob", c.Recruit("Spearman"))
    assert war.cost("Bob", "glory", c.Refound("Mill")) == 2
    war.play("Bob", c.Recruit("Spearman"))
    assert (war.card("Mill").headquarters, war.card("Mill").production, war.army("Bob")["Spearman"]) == (True, 3, 7)


def test_a_captive_leader_recruits_nobody_until_rescued_in_an_escapade(war):
    war.raid("Ann", "Keep", damage="Lord Bob captured")
    assert "a free Campaign Leader would allow it" in war.refusal("Bob", c.Recruit("Spearman"))
    assert "No commander survives" in war.refusal("Bob", c.Promote("Regent"))
    war.attack("Bob", c.Quest("Dungeon", "Ann", "Marian")).report("Ann", plunder="Lord Bob rescued")
    assert war.cost("Bob", "budget", c.Recruit("Spearman")) == 1


def test_a_captor_can_release_a_leader(war):
    war.raid("Ann", "Keep", damage="Lord Bob captured").play("Ann", c.Release("Bob"))
    war.resolve()
    assert war.realm("Bob").court.free


def test_a_surviving_commander_recruits_and_can_be_promoted_to_refound(war):
    war.to_development().play("Bob", produce("Keep", "Quarry"))
    war.raid("Ann", "Keep", damage="Lord Bob captured").play("Bob", c.Recruit("Spearman"))
    war.assault("Ann", "Keep", "Ann")
    assert "needs a free Campaign Leader" in war.refusal("Bob", c.Refound("Mill"))
    war.play("Bob", c.Promote("Regent"))
    assert "Regent recruits minifigs again" in war.play("Bob", c.Refound("Mill"))


def test_the_minifig_point_is_lost_with_the_last_of_the_command_structure(war):
    war.raid("Ann", "Keep", damage="Lord Bob truly dead")
    assert war.card("Keep").production == 0


def test_a_destroyed_battlefield_is_gone_and_a_faction_without_cards_plays_on(war):
    war.assault("Ann", "Tower", "Ann", damage="Battlefield destroyed")
    assert war.figure("battlefields") == {"Ann": 1, "Bob": 2, "Cat": 0}
    assert (war.figure("budget")["Ann"], war.figure("budget")["Cat"]) == (20, 37)
    assert "only by conquest" in war.refusal("Cat", introduce("Camp", "Quarry"))
    war.assault("Cat", "Mill", "Cat").play("Cat", c.Refound("Mill"))
    assert war.realm("Cat").headquarters.name == "Mill"


def test_the_campaign_ends_when_one_faction_has_battlefields(war):
    for card in ("Tower", "Mill", "Keep"):
        war.assault("Ann", card, "Ann")
    assert war.game.step == "Announcement"
    war.announce()
    assert war.winners() == ["Ann"]


@pytest.mark.parametrize(
    ("purchases", "winners"),
    [
        ({}, ["Ann", "Bob", "Cat"]),
        ({"Ann": [design("Imp", value=0.5)]}, ["Bob", "Cat"]),
        ({"Ann": [design("Imp"), c.Fortify("Castle")]}, ["Ann"]),
        ({"Ann": [c.Fortify("Castle")] * 2, "Bob": [introduce("Pit", "Quarry")]}, ["Bob"]),
    ],
)
def test_most_battlefields_wins_then_bricks_on_cards_then_budget(purchases, winners):
    war = War(rounds=1).to_development()
    for name, commands in purchases.items():
        for command in commands:
            war.play(name, command)
    war.resolve()
    war.announce()
    assert war.winners() == winners


def test_a_headquarters_whose_whole_command_is_dead_can_recruit_again(war):
    war.raid("Ann", "Keep", damage="Lord Bob truly dead")
    assert "More Production at your Headquarters adds a commander" in war.status("Bob")
    for command in (produce("Keep", "Quarry"), c.Promote("Regent"), c.Refound("Keep"), c.Recruit("Spearman")):
        war.play("Bob", command)
    assert war.army("Bob")["Spearman"] == 7


def test_a_faction_that_can_build_none_of_its_designs_is_told_why_and_offered_no_recruits(war):
    war.assault("Ann", "Keep", "Ann")
    assert "You recruit no minifigs until" in war.status("Bob")
    assert not any(label.startswith("Recruit") for label in war.labels("Bob"))
    assert "Refound my HQ · 2 Glory" in war.labels("Bob")
    war.play("Bob", c.Refound("Mill"))
    assert "You recruit no minifigs until" not in war.status("Bob")
    assert 'Recruit · from 1 U"' in war.labels("Bob")


def test_a_defender_with_nobody_to_field_is_told_and_not_asked(war):
    assert "Cat has no unit that can get there" in war.play("Ann", c.Assault("Tower"))
    assert war.awaited() == {"Ann"}
    assert "You are under attack" in war.told("Cat")
    war.play("Ann", c.Deploy(("Spearman",)))
    assert war.game.step == "Battle"


def test_whoever_has_the_offensive_is_told_why_an_attack_is_not_on_offer(war):
    assert "cannot" not in war.status("Ann")
    war.give("Ann", glory=0)
    assert "You cannot Assault" in war.status("Ann")
    assert "cannot" not in war.status("Bob")
    war.give("Ann", glory=1, budget=1.5)
    assert 'a Hero costs 2 U"' in war.status("Ann")
    assert war.labels("Ann")[:2] == ["Assault", "Pass"]


def test_a_faction_with_nobody_to_send_is_not_asked_to_pass(war):
    war.give("Ann", glory=0, budget=1.5)
    assert war.game.step == "Development"
    assert "Ann had nobody to send" in war.status()


def test_a_new_unit_cannot_take_the_place_of_a_fallen_hero(war):
    war.raid("Ann", "Mill", attackers="Robin")
    assert "your fallen Hero" in war.refusal("Ann", design("robin"))


def test_development_says_who_attacks_next_or_that_nobody_will():
    war = War(rounds=2).to_development()
    assert "Bob has the next Offensive" in war.status()
    assert "This is the last round" in war.to_offensive("Bob").status()
    war.resolve()
    assert "The campaign ends with this round" in war.status()
