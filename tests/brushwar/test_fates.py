import pytest

from engine.game import ANNOUNCEMENT, OVER
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar.commands import Buy, Fate, Judge, Withdraw
from engine.rulesets.brushwar.state import FATES, SKILLS
from tests.brushwar.positions import War
from tests.support.refusals import not_allowed


def test_by_default_the_loser_confederates_with_the_captor_of_most_value_and_keeps_everything():
    war = War(corruption=0)
    war.holds("Blue", "Fort")
    war.owns("Blue", "T-55")
    war.fight({"Red": "Bluehome"}, {"Green": "Fort"})
    assert (war.game.step, war.awaited()) == (FATES, {"Blue"})
    war.to(ANNOUNCEMENT)
    assert war.warlord("Blue").overlord == war.ids["Green"]
    assert (war.points("Blue"), war.warlord("Blue").inventory) == (850, {"T-55": 1})


def test_the_loser_chooses_among_its_captors_only():
    war = War().fight({"Red": "Bluehome"})
    assert "only with Red" in war.refusal("Blue", Fate("confederate", "Green"))
    assert "whose last objective has fallen" in war.refusal("Green", Fate("refuse"))


def test_a_warlord_who_refuses_is_killed_and_disbanded():
    war = War()
    war.owns("Blue", "T-55")
    war.fight({"Red": "Bluehome"}).play("Blue", Fate("refuse"))
    war.next_round()
    assert (war.points("Blue"), war.warlord("Blue").inventory, war.awaited()) == (0, {}, {"Red", "Green"})
    assert "out of the war" in war.refusal("Blue", Buy("T-55"))


def test_defeat_is_judged_at_the_end_so_new_land_saves_a_warlord():
    war = War().fight({"Red": "Bluehome", "Blue": "Well"})
    assert war.game.step == SKILLS


def test_a_looter_without_land_becomes_the_overlord_of_the_warlord_it_has_beaten():
    war = War()
    war.holds("Neutral", "Redhome")
    war.fight(loots={"Red": "Bluehome"})
    assert war.labels("Blue")[:2] == ["Confederate with Red", "Refuse, and die"]
    assert war.to(ANNOUNCEMENT).warlord("Blue").overlord == war.ids["Red"]


def test_a_captor_who_is_beaten_too_gives_way_to_its_own_captor():
    war = War().to(ANNOUNCEMENT)
    war.admit("Gold")
    war.holds("Gold", "Mine")
    war.fight({"Green": "Redhome"}, {"Red": "Bluehome"})
    assert list(war.fields("Blue", Fate)["overlord"].options) == ["Green"]
    assert war.to(ANNOUNCEMENT).game.vassals(war.ids["Green"]) == [war.ids["Red"], war.ids["Blue"]]


def test_two_who_beat_each_other_submit_to_a_survivor():
    war = War().fight(loots={"Red": "Bluehome", "Blue": "Redhome"}).to(ANNOUNCEMENT)
    assert war.game.vassals(war.ids["Green"]) == [war.ids["Red"], war.ids["Blue"]]


@pytest.mark.parametrize(("gains", "free"), [({"Blue": "Farm"}, True), ({}, False)])
def test_a_stored_reprieve_lasts_its_one_battle(gains, free):
    war = War()
    war.holds("Neutral", "Bluehome")
    war.warlord("Blue").reprieved = True
    assert (war.ids["Blue"] in war.fight(gains).to(ANNOUNCEMENT).game.free()) == free


def test_if_no_bloc_is_left_it_is_a_draw():
    war = War().fight(loots={"Red": "Bluehome", "Blue": "Greenhome", "Green": "Redhome"})
    assert war.to(OVER).winners() == []
    assert "draw" in war.game.ending.why


def test_a_vassal_captures_and_loots_for_its_overlord_and_keeps_only_basic_income():
    war = War(starting_points=0)
    war.knows("Red", foraging=1, looting=3)
    war.knows("Blue", looting=1)
    war.serves("Red", "Blue")
    war.fight({"Red": "Greenhome"}, {"Red": "Farm"})
    assert war.labels("Green")[0] == "Confederate with Blue"
    war.holds("Green", "Well")
    war.to(ANNOUNCEMENT)
    assert war.land("Blue") == {"Redhome", "Bluehome", "Greenhome"}
    assert (war.points("Red"), war.points("Blue")) == (125, 100 + 180 + 27)


@pytest.mark.parametrize("choice", ["confederate", "refuse"])
def test_vassals_fall_with_their_overlord(choice):
    war = War()
    war.serves("Red", "Blue")
    war.fight({"Green": "Redhome, Bluehome"}).play("Blue", Fate(choice))
    assert war.warlord("Red").fallen
    assert war.to(OVER).winners() == ["Green"]
    assert "last warlord standing" in war.game.ending.why


@pytest.mark.parametrize(("verdict", "fallen"), [(None, True), ("spare", False), ("eliminate", True)])
def test_an_absent_vassal_is_eliminated_unless_the_coordinator_spares_it(verdict, fallen):
    war = War()
    war.serves("Red", "Blue")
    war.fight(absent=("Red, Green",))
    assert war.awaited() == {"The coordinator"}
    assert "absent vassals are: Red" in war.refusal("GM", Judge("Green", "eliminate"))
    assert not_allowed("coordinator") in war.refusal("Green", Judge("Red", "eliminate"))
    if verdict:
        war.play("GM", Judge("Red", verdict))
    assert war.to(ANNOUNCEMENT).warlord("Red").fallen == fallen


def test_only_a_vassal_can_withdraw():
    war = War()
    war.serves("Red", "Blue")
    assert "Only a vassal" in war.refusal("Blue", Withdraw())
    war.play("Red", Withdraw())
    assert war.warlord("Red").fallen
    assert "Red withdraws" in war.told()


def test_exactly_750_wins_a_major_victory_and_a_minor_one_for_a_vassal():
    war = War()
    war.holds("Neutral", "Blue home")
    war.serves("Blue", "Red")
    assert "That battle was the last" in war.fight({"Red": "City"}).status()
    war.to(ANNOUNCEMENT)
    assert "▰▰▰▰▰▰▰▰▰▰ 750 🔴 Red with Blue\n▱▱▱▱▱▱▱▱▱▱ 50 🟢 Green" in war.status()
    assert "to go" not in war.announce()
    assert war.winners() == ["Red"]
    grades = [RULES.remark(war.game, faction) for faction in war.game.factions]
    assert grades == ["Major victory", "Minor victory · vassal of Red", "Defeat"]


def test_neither_looting_nor_savings_count_toward_victory():
    war = War(victory_points=251)
    war.knows("Red", looting=3)
    assert war.fight({"Red": "Mine"}, {"Red": "City"}).next_round().game.ending is None


def test_of_two_blocs_past_the_mark_the_higher_wins_and_a_tie_plays_on():
    war = War(victory_points=200).fight({"Red": "Mine", "Blue": "Mill, Fort, Greenhome"}).next_round()
    assert war.game.ending is None
    assert war.fight({"Blue": "Well"}).to(OVER).winners() == ["Blue"]


def test_after_the_last_battle_most_value_wins_and_ties_are_shared():
    war = War(last_battle=3).next_round().fight({"Red": "Fort", "Blue": "Farm, Greenhome"})
    assert war.to(OVER).winners() == ["Red", "Blue"]
    assert "Minor victory: Green" in war.game.ending.why


def test_what_cannot_be_taken_back_needs_a_confirm_and_is_announced():
    war = War()
    war.serves("Green", "Red")
    war.fight({"Red": "Bluehome"}, absent="Green")
    assert war.effects("GM", Judge("Green", "eliminate")).warning
    assert war.effects("Blue", Fate("refuse")).warning
    news = war.to(ANNOUNCEMENT).announce()
    assert "Green did not show up" in news
    assert "Blue refuses to confederate" in news
    (war := War()).serves("Green", "Red")
    assert war.effects("Green", Withdraw()).warning


def test_only_the_loss_of_the_last_objective_brings_a_choice_and_a_lone_captor_is_named():
    war = War()
    war.holds("Blue", "Farm")
    war.holds("Green", "Well")
    war.fight({"Red": "Bluehome, Well", "Green": "Farm"})
    assert "whose last objective has fallen" in war.refusal("Green", Fate("refuse"))
    assert list(war.fields("Blue", Fate)["overlord"].options) == ["Red", "Green"]
    assert War().fight({"Red": "Bluehome"}).labels("Blue")[0] == "Confederate with Red"


def test_the_last_battle_ends_the_campaign_and_the_eliminated_stand_last():
    war = War(last_battle=2)
    assert "battle 2, the last" in war.told()
    war.serves("Green", "Eliminated")
    war.holds("Neutral", "Bluehome")
    war.fight().to(OVER)
    assert war.winners() == ["Red"]
    assert RULES.rank(war.game, war.ids["Green"]) < RULES.rank(war.game, war.ids["Blue"])
