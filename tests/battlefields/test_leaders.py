"""Campaign Leaders and their Headquarters: lost, captive, promoted and refounded."""

import pytest

from engine.rulesets.battlefields import commands as c
from tests.battlefields.positions import War, produce
from tests.support.refusals import not_found, wrong_step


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
    assert 'Recruit · 1 U"' in war.labels("Bob")


def test_a_captive_is_rescued_only_in_an_escapade_against_the_captor(war):
    war.raid("Ann", "Keep", damage="Lord Bob captured")
    rescue = c.Result("Bob", plunder=("Lord Bob rescued",))
    for attack in (c.Assault("Castle"), c.Escapade("Tower", "Marian")):
        assert not_found("Lord Bob rescued") in war.attack("Bob", attack).refusal("Bob", rescue)
        war.void()


def test_a_captive_is_released_once_and_only_by_the_captor(war):
    war.raid("Ann", "Keep", damage="Lord Bob captured")
    assert [c.Release in war.offers(name) for name in ("Ann", "Bob", "Cat")] == [True, False, False]
    assert "no Campaign Leader of Bob" in war.refusal("Cat", c.Release("Bob"))
    war.play("Ann", c.Release("Bob"))
    assert "no Campaign Leader of Bob" in war.refusal("Ann", c.Release("Bob"))
    war.play("Ann", c.TakeBack())
    war.resolve()
    assert not war.realm("Bob").court.free


def test_a_commander_keeps_the_minifig_point_when_the_leader_dies(war):
    war.to_development().play("Bob", produce("Keep", "Quarry"))
    assert c.Promote not in war.offers("Bob")
    war.raid("Ann", "Keep", damage="Lord Bob truly dead")
    assert (war.card("Keep").production, c.Promote in war.offers("Bob")) == (2, True)
    war.play("Bob", c.Promote("Regent"))
    assert (war.realm("Bob").court.free, war.realm("Bob").court.commanders) == (True, 0)


def test_lost_commanders_are_replaced_when_development_ends(war):
    war.to_development().play("Bob", produce("Keep", "Quarry"))
    war.raid("Ann", "Keep", damage="Other commanders all lost")
    assert war.realm("Bob").court.commanders == 0
    war.resolve()
    assert war.realm("Bob").court.commanders == 1


def test_nobody_replaces_the_commanders_of_a_captive_leader(war):
    war.to_development().play("Bob", produce("Keep", "Quarry"))
    war.raid("Ann", "Keep", damage="Other commanders all lost, Lord Bob captured").to_development()
    assert not {c.Recruit, c.Promote, c.Refound} & war.offers("Bob")


def test_a_lost_command_center_is_rebuilt_only_at_the_headquarters(war):
    assert c.Refound not in war.to_development().offers("Bob")
    war.raid("Ann", "Keep", damage="Command Center lost")
    assert list(war.form("Bob", c.Refound)["card"].options) == ["Keep"]
    assert "only there" in war.refusal("Bob", c.Refound("Mill"))
    assert war.cost("Bob", "glory", c.Refound("Keep")) == 1


def test_a_refounded_headquarters_has_a_commander_for_each_other_point(war):
    war.assault("Ann", "Keep", "Ann").play("Bob", c.Refound("Mill"))
    assert war.realm("Bob").court.commanders == 2


@pytest.mark.parametrize(("rank", "heir"), [("Great Leader", "Commander"), ("Officer", "Officer")])
def test_an_heir_takes_the_leaders_rank_but_is_never_a_great_leader(rank, heir):
    war = War()
    for command in (c.NameHeadquarters(rank=rank), produce("Keep", "Quarry")):
        war.play("Bob", command)
    war.raid("Ann", "Keep", damage="Lord Bob captured").play("Bob", c.Promote("Regent"))
    assert war.realm("Bob").court.rank == heir


def test_the_headquarters_and_its_leader_are_named_only_at_the_start(war):
    assert wrong_step("Headquarters", "Leader") in war.to_development().refusal("Ann", c.NameHeadquarters("Palace"))
    assert c.NameHeadquarters not in war.offers("Ann")


def test_a_captive_leader_is_offered_no_refounding(war):
    assert c.Refound not in war.assault("Ann", "Keep", "Ann", damage="Lord Bob captured").offers("Bob")


@pytest.mark.parametrize(("damage", "commanders"), [("Lord Bob captured", 3), ("Command Center lost", 1)])
def test_a_commander_restaffs_a_command_center_that_still_stands(war, damage, commanders):
    for facility in ("Quarry", "Shipyard", "Airfield"):
        war.correct(c.GrantFacility, "Keep", facility)
    war.correct(c.AlterLeader, "Bob", "commanders", "1")
    war.raid("Ann", "Keep", damage=damage).resolve()
    assert war.realm("Bob").court.commanders == commanders


def test_a_released_leader_can_be_sent_home_with_a_gift(war):
    war.raid("Ann", "Keep", damage="Lord Bob captured")
    for command in (c.Release("Bob"), c.Give("Ogre", "Bob")):
        war.play("Ann", command)
    war.resolve()
    assert (war.realm("Bob").court.free, war.army("Bob")["Ogre"]) == (True, 2)
