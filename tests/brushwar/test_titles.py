import pytest

from engine.game import ANNOUNCEMENT
from engine.rulesets.brushwar.commands import Claim, Fate, Forces, Losses, SetTitle
from engine.rulesets.brushwar.state import SKILLS, TITLES
from engine.rulesets.brushwar.titles import earned
from tests.brushwar.positions import War


def on_offer(war, name="Red"):
    return {title.removeprefix("The ") for title in earned(war.game, war.ids[name])}


def claiming(war, title):
    war.vouched().play("Red", Claim((title,)))
    return war


@pytest.mark.parametrize(
    ("blue", "green", "report", "titles"),
    [
        ("Port", "Farm", {"takes": {"Red": "Port, Farm"}}, set()),
        ("Port, Well", "Farm", {"takes": {"Red": "Port, Well"}}, {"Liberator"}),
        ("Mine", "Well", {"takes": {"Red": "Mine, Fort"}}, {"Liberator"}),
        ("Mine", "Well", {"takes": {"Red": "Mine, Well"}}, {"Liberator", "Conqueror"}),
        ("Port", "Mill", {"takes": {"Red": "Port, Mill"}}, {"Conqueror"}),
        ("Mine", "Well", {"loots": {"Red": "Mine, Well"}}, set()),
        ("Farm", "Well", {"takes": {"Red": "Mine, Port"}}, set()),
    ],
)
def test_liberator_and_conqueror_need_strictly_more_taken_from_rivals(blue, green, report, titles):
    war = War()
    war.holds("Blue", blue)
    war.holds("Green", green)
    assert on_offer(war.fight(**report)) == titles


@pytest.mark.parametrize(("title", "extra"), [("Liberator", 30), ("Conqueror", 50)])
def test_liberator_and_conqueror_add_to_every_basic_income(title, extra):
    war = War(corruption=100)
    war.holds("Blue", "Mine", "Well")
    claiming(war.fight({"Red": "Mine, Well"}), title)
    assert war.to(ANNOUNCEMENT).points("Red") == 100 + extra + 251
    assert war.next_round().to(ANNOUNCEMENT).points("Red") == 100 + extra + 251


def test_the_executioner_destroys_an_hq_and_gets_a_bodyguard():
    war = War().fight(overruns={"Blue": "Red"})
    assert (on_offer(war), on_offer(war, "Blue")) == ({"Executioner"}, set())
    assert "1x elite bodyguard rifle team" in claiming(war, "Executioner").next_round().ask("Red", Forces())


@pytest.mark.parametrize(
    ("losses", "full_hour", "titles"),
    [
        (Losses(("T-55",), personnel=100), True, set()),
        (Losses(("T-55",), personnel=101), True, {"Butcher"}),
        (Losses(("Militia squad, Quadcopter, Wire, Bunker, Mine plow",)), True, {"Cautious"}),
        (Losses(), False, set()),
        (Losses(kills=9), False, set()),
        (Losses(("T-55",), kills=10, personnel=4), True, {"Destroyer"}),
        (Losses(("T-55",), kills=11, personnel=5), True, set()),
    ],
)
def test_butcher_cautious_and_destroyer_follow_from_the_losses(losses, full_hour, titles):
    war = War()
    war.owns("Red", "T-55, Militia squad, Quadcopter, Wire, Bunker, Mine plow")
    assert on_offer(war.fight(losses={"Red": losses}, full_hour=full_hour)) == titles


def test_neither_the_absent_nor_the_wounded_are_cautious():
    war = War().fight(overruns={"Blue": ""}, losses={"Red": Losses(), "Blue": Losses()}, absent=("Red",))
    assert on_offer(war) == on_offer(war, "Blue") == set()


def test_the_butcher_gets_three_youth_squads():
    war = claiming(War().fight(losses={"Red": Losses(personnel=101)}), "Butcher")
    assert "3x untrained youth militia squad" in war.next_round().ask("Red", Forces())


def test_the_cautious_gets_150_once_and_untouched_by_that_rounds_corruption():
    war = claiming(War(corruption=100).fight(losses={"Red": Losses()}), "Cautious")
    assert war.to(ANNOUNCEMENT).points("Red") == 150 + 150
    assert war.next_round().to(ANNOUNCEMENT).points("Red") == 150


def test_the_destroyers_point_stands_outside_the_cap_of_two():
    war = claiming(War().fight({"Red": "Fort"}, losses={"Red": Losses(kills=10)}), "Destroyer")
    assert war.to(SKILLS).figure("skill_points")["Red"] == 3


@pytest.mark.parametrize(("choice", "title", "points"), [("confederate", "Pillager", 2), ("refuse", "Cruel", 3)])
def test_pillager_and_cruel_follow_from_the_losers_choice(choice, title, points):
    war = War().fight({"Red": "Bluehome"})
    war.play("Blue", Fate(choice))
    assert (on_offer(war), on_offer(war, "Green")) == ({title}, set())
    assert claiming(war, title).to(SKILLS).figure("skill_points")["Red"] == 2 + points


def test_a_declined_title_stays_open_and_a_taken_one_is_gone():
    war = War().fight(losses={"Red": Losses()}).next_round()
    assert war.game.titles == {}
    claiming(war.fight(losses={"Red": Losses()}), "Cautious").next_round()
    assert on_offer(war.fight(losses={"Blue": Losses()}), "Blue") == set()


def test_a_warlord_has_two_titles_at_most_and_only_those_earned():
    war = War()
    war.play("GM", SetTitle("Cruel", "Red", reason="Test"))
    war.fight(losses={"Red": Losses(kills=10)})
    assert not war.fields("Red", Claim)["titles"].many
    assert "room for 1" in war.refusal("Red", Claim(("Cautious, Destroyer",)))
    assert "only The Cautious or The Destroyer" in war.refusal("Red", Claim(("Butcher",)))
    assert on_offer(claiming(war, "Cautious").next_round().fight(losses={"Red": Losses(kills=10)})) == set()


def test_rival_claims_go_to_the_larger_feat_and_then_to_a_roll():
    war = War().fight(losses={"Red": Losses(kills=11), "Blue": Losses(kills=10)}).vouched()
    war.dice.script = [2, 5]
    for name in ("Red", "Blue"):
        war.play(name, Claim(("Cautious", "Destroyer")))
    assert war.game.titles == {"The Cautious": war.ids["Blue"], "The Destroyer": war.ids["Red"]}


def test_a_vassal_keeps_its_titles_and_earns_no_more_but_its_captures_count_for_its_overlord():
    war = War(corruption=100)
    war.play("GM", SetTitle("Liberator", "Red", reason="Test"))
    war.serves("Red", "Blue")
    war.holds("Green", "Mine", "Well")
    war.fight({"Red": "Mine, Well"}, overruns={"Green": "Red"}, losses={"Red": Losses()}).to(TITLES)
    assert (on_offer(war), on_offer(war, "Blue")) == (set(), {"Conqueror"})
    assert war.to(ANNOUNCEMENT).points("Red") == 130


def test_a_looter_earns_the_cruel_with_land_or_without():
    war = War().fight(loots={"Red": "Bluehome"})
    war.play("Blue", Fate("refuse"))
    assert on_offer(war) == {"Cruel"}
    war = War()
    war.holds("Blue", "Farm")
    war.holds("Neutral", "Redhome")
    war.fight({"Green": "Farm"}, {"Red": "Bluehome"}).play("Blue", Fate("refuse"))
    assert (on_offer(war), on_offer(war, "Green")) == ({"Cruel"}, {"Cruel"})


def test_a_claim_is_secret_and_can_be_changed_until_the_last_is_in():
    war = War().fight(losses={"Red": Losses(kills=10), "Blue": Losses()}).vouched()
    assert (war.game.sealed, war.fields("Red", Claim)["titles"].many) == (True, True)
    assert "No title is on offer" in war.refusal("Green", Claim())
    before = war.status("Blue"), war.status()
    assert "If a rival does too" in war.play("Red", Claim("Cautious"))
    assert (war.status("Blue"), war.status()) == before
    assert "You claim The Cautious" in war.status("Red")
    assert war.labels("Red")[:2] == ["Change my claim", "Take back my claim"]
    assert war.labels("Blue")[:2] == ["Claim The Cautious", "Claim no title"]
    assert "rival" not in war.play("Red", Claim("Destroyer"))
    assert list(war.to(SKILLS).game.titles) == ["The Destroyer"]


@pytest.mark.parametrize("vbied", ["VBIED 250", "VBIED 500", "VBIED 1000"])
def test_a_vbied_is_a_vehicle(vbied):
    war = War()
    war.owns("Red", vbied)
    assert on_offer(war.fight(losses={"Red": Losses((vbied,))})) == set()


@pytest.mark.parametrize(("kills", "titles"), [(11, set()), (12, {"Destroyer"})])
def test_a_destroyed_hq_is_among_the_destroyers_losses(kills, titles):
    assert on_offer(War().fight(overruns={"Red": ""}, losses={"Red": Losses(kills=kills, personnel=5)})) == titles
