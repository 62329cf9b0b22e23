import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.reports import as_text
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar.commands import Basket, Buy, Give, Losses, PlaceHq, SendList, Shop
from engine.rulesets.brushwar.prices import CATEGORIES, SAMPLE
from engine.rulesets.brushwar.sheets import PRICES
from engine.rulesets.brushwar.state import BATTLE
from tests.brushwar.positions import War
from tests.support.refusals import out_of_range, wrong_step


def test_the_sample_covers_every_category_and_says_that_it_is_ours():
    war = War()
    assert {item.category for item in SAMPLE.items} == set(CATEGORIES)
    assert "own sample prices" in war.told()
    assert "own sample prices" in war.ask("Red", Shop())
    assert "our sample prices" in war.play("Red", Buy("T-55"))
    assert "sample" not in War(prices=[("Jeep", 5, "technical")]).ask("Red", Shop())


def test_each_line_gets_its_verdict_at_once_and_only_once():
    war, order = War(), Buy("2x T-55, 7 Technical, T-72M1, 2S1, Tecnical, 9 BTR-82A")
    assert "buys 2x T-55, 5x Technical, 4x BTR-82A, for 660" in war.play("Red", order)
    assert "leaves 90 Points" in war.status("Red")
    assert war.shown("Blue", Buy("2x T-55")) == []
    [report] = war.shown("Red", order)
    assert as_text(report).split("\n  ")[1:] == [
        "⚠️ 5 of 7x Technical · 100 · The rest are ignored. Your limit for Technical is 5.",
        "⛔ 1x T-72M1 · Ignored. It needs BLACK MARKET 1.",
        "⛔ 1x 2S1 Gvozdika · Ignored. It needs ARTILLERY 2 and BLACK MARKET 1.",
        "❓ Ignored. There is no “Tecnical” in the price list. Did you mean Technical, HMG technical or AGL technical?",
        "⚠️ 4 of 9x BTR-82A · 380 · The rest are ignored. One costs 95, and only 90 would be left.",
    ]


def test_a_long_list_is_counted_in_its_gist_and_shown_line_by_line():
    war, order = War(), Buy("2 Militia squad\n" * 13)
    assert "buys 26 units, for 260" in war.play("Red", order)
    assert war.shown("Red", order)[0].lines == ["✅ 2x Militia squad · 20"] * 13


def test_what_is_unaffordable_is_skipped_and_cheaper_lines_below_it_are_bought():
    war = War(starting_points=200)
    assert war.buys("Red", "3 T-55, BMP-1, Technical, Technical") == [2, 0, 1, 0]
    assert war.to(BATTLE).points("Red") == 0


def test_a_list_costs_nothing_until_the_close_and_the_last_one_counts():
    war = War()
    war.buys("Red", "5 T-55")
    war.buys("Red", "Technical")
    assert (war.points("Red"), war.warlord("Red").inventory) == (750, {})
    war.to(BATTLE)
    assert (war.points("Red"), war.warlord("Red").inventory) == (730, {"Technical": 1})
    assert war.told("Red") == war.told()
    assert war.points("Blue") == 750
    assert wrong_step("Purchases") in war.refusal("Red", Buy("T-55"))


def test_a_list_that_closes_otherwise_than_its_owner_was_told_is_reported():
    war = War()
    war.buys("Red", "5 T-55")
    war.game.settings.vehicle_limit = 2
    assert "2 of 5x T-55 · 180" in war.to(BATTLE).told("Red")


def test_the_limit_of_five_counts_the_inventory_and_every_variant_of_a_type():
    war = War()
    war.knows("Red", black_market=1)
    war.owns("Red", "2 T-55")
    assert war.buys("Red", "2 T-55AM, 2 T-55, T-62") == [2, 1, 1]
    assert War(vehicle_limit=7).buys("Red", "9 Technical") == [7]


@pytest.mark.parametrize("category", CATEGORIES)
def test_the_limit_counts_vehicles_only(category):
    war = War(prices=[("Thing", 1, category)])
    war.knows("Red", artillery=3, defense=3, engineer=3, medical=3, demolition=3, recruiting=2, communications=3)
    unlimited = ("infantry", "plow", "wire", "mine", "buried mine", "bunker", "trench", "ditch")
    assert war.buys("Red", "9 Thing") == [9 if category in unlimited else 2 if category == "uav" else 5]


def test_a_basket_is_not_an_answer_until_it_is_sent_but_counts_at_the_deadline():
    war = War()
    assert "for 180 at our sample prices, and leaves 570" in war.play("Red", Basket("T-55", 2))
    assert "so far buys 2x T-55" in war.status("Red")
    war.play("Red", Basket("Technical", 3))
    war.play("Red", Basket("T-55 · 90 Points · Tanks", 1))
    war.play("Blue", Basket("M113"))
    war.play("Blue", Basket("M113", 0))
    war.play("Blue", SendList())
    assert war.awaited() == {"Red", "Green"}
    war.to(BATTLE)
    assert war.warlord("Red").inventory == {"T-55": 1, "Technical": 3}
    assert war.warlord("Blue").inventory == {}


def test_the_basket_refuses_what_would_be_ignored():
    war = War()
    assert war.refusal("Red", Basket("Ural")) == "You can buy no Ural. It needs RECRUITING 2."
    assert "only 5x T-55" in war.refusal("Red", Basket("T-55", 6))
    assert "Did you mean" in war.refusal("Red", Basket("T-56"))
    assert out_of_range(0, 999) in war.refusal("Red", Basket("T-55", -1))


def test_a_calculators_rows_without_a_quantity_are_not_bought_but_a_bare_list_is():
    war = War()
    receipt = war.play("Red", Buy(rows=(("T-55", 2), ("T-62", None), ("M113", 0))))
    assert "buys 2x T-55, for 180" in receipt
    assert "2 rows with no quantity" in receipt
    assert "buys 1x T-55, 1x M113, for 130" in war.play("Red", Buy(rows=(("T-55", None), ("M113", None))))


def test_a_list_is_checked_again_when_prices_or_savings_change():
    war = War()
    war.buys("Red", "2 T-55, M113")
    war.load(PRICES, [("t55", 100, "tank")])
    assert "no longer in the price list" in war.told("Red")
    war.give("Red", points=150)
    assert "1 of 2x T-55" in war.told("Red")
    assert "T-55" not in war.told("Blue")
    assert war.to(BATTLE).points("Red") == 50


def test_units_outlive_the_price_list_that_sold_them():
    war = War()
    war.owns("Red", "5 T-55, M113")
    war.load(PRICES, [("t55", 10, "tank")])
    assert war.buys("Red", "t55") == [0]
    war.fight(losses={"Red": Losses(("M113", "T-55"))})
    assert war.warlord("Red").inventory == {"T-55": 4}


def test_the_shop_shows_which_skill_would_unlock_the_rest():
    war = War()
    war.knows("Red", artillery=1)
    assert "Mortars · Mortar technical (45) · M1064 mortar (60)\n" in war.ask("Red", Shop())
    assert "ARTILLERY 1 · Mortar technical (45) · M1064 mortar (60)" in war.ask("Blue", Shop("mortars"))
    assert "ARTILLERY 2 and BLACK MARKET 2 · M109 (280)" in war.ask("Red", Shop("howitzer"))


def test_an_hq_stays_put_while_its_objective_is_held_and_otherwise_goes_to_the_most_valuable():
    war = War()
    war.holds("Red", "Farm", "Mill")
    assert "Your HQ will deploy in Mill" in war.status("Red")
    assert "an objective that Red holds" in war.refusal("Red", PlaceHq("Bluehome"))
    war.play("Red", PlaceHq("farm"))
    assert "Your HQ will deploy in Farm" in war.next_round().status("Red")
    assert "Your HQ will deploy in Mill" in war.fight(takes={"Blue": "Farm"}).next_round().status("Red")
    assert "mobile" in War(battle=1).refusal("Red", PlaceHq("Redhome"))


@settings(max_examples=40)
@given(st.lists(st.tuples(st.sampled_from(SAMPLE.items), st.integers(1, 8)), max_size=10), st.integers(0, 1500))
def test_a_line_buys_what_its_units_would_one_by_one(lines, points):
    whole, single = War(starting_points=points), War(starting_points=points)
    for war in (whole, single):
        war.knows("Red", black_market=1, demolition=2, communications=1, defense=1, recruiting=3)
    whole.buys("Red", ",".join(f"{n}x {item.name}" for item, n in lines))
    single.buys("Red", ",".join(item.name for item, n in lines for _ in range(n)))
    inventory = whole.to(BATTLE).warlord("Red").inventory
    assert inventory == single.to(BATTLE).warlord("Red").inventory
    assert whole.points("Red") == points - sum(SAMPLE.item(name).price * n for name, n in inventory.items())


def test_a_list_that_comes_out_differently_at_the_same_cost_is_shown_anew():
    war = War(starting_points=60)
    assert war.buys("Red", "M1064 mortar, BMP-1") == [0, 1]
    war.knows("Red", artillery=1)
    assert "1x M1064 mortar, for 60" in war.status("Red")


def test_a_list_is_a_sealed_answer_and_one_that_just_fits_is_bought_whole():
    war = War(starting_points=450)
    assert [(verdict.bought, verdict.reason) for verdict in war.verdicts("Red", "5 T-55")] == [(5, "")]
    assert (war.game.sealed, war.awaited()) == (True, {"Blue", "Green"})


def test_only_a_sheet_of_several_rows_with_no_quantity_at_all_needs_a_confirm():
    sheets = [(("T-55", None), ("M113", None)), (("T-55", None),), (("T-55", 1), ("M113", 1))]
    assert [bool(War().effects("Red", Buy(rows=rows)).warning) for rows in sheets] == [True, False, False]


def test_a_changed_quantity_keeps_its_place_and_a_list_has_500_lines_at_most():
    war = War()
    war.buys("Red", "M113, T-55, Fuchs, Tecnical")
    war.play("Red", Basket("T-55", 2))
    assert war.fields("Red", Buy)["units"].prefill == "1x M113\n2x T-55\n1x Fuchs\nTecnical"
    assert [war.fields("Red", Basket, unit=unit)["quantity"].prefill for unit in ("T-55", "T-62")] == [2, 1]
    war.buys("Red", "Wire\n" * 500)
    assert out_of_range(500) in war.refusal("Red", Basket("T-55"))
    assert out_of_range(500) in war.refusal("Red", Buy(rows=(("T-55", 1),) * 501))
    assert out_of_range(500) in war.refusal("Red", Buy("1x T-55 " * 501))


def test_imported_variants_share_a_limit_and_a_new_spelling_is_the_same_unit():
    war = War()
    war.owns("Red", "T-55")
    war.load(PRICES, [("t55", 10, "tank", "Old tank"), ("T-54", 10, "tank", "Old tank")])
    assert war.buys("Red", "2 t55, 3 T-54") == [2, 2]
    assert war.to(BATTLE).warlord("Red").inventory == {"T-55": 3, "T-54": 2}


def test_the_shop_offers_what_the_skills_allow_and_says_what_is_left():
    war = War()
    war.buys("Red", "T-55")
    war.play("Red", Give("Blue", 60))
    fields = war.fields("Red", Basket)
    assert {"T-55", "T-72M1", "Wire"} & set(fields["unit"].options) == {"T-55"}
    assert "You have 600 left" in fields["quantity"].hint


@pytest.mark.parametrize(("items", "cut"), [(100, False), (101, True)])
def test_over_100_items_are_browsed_by_category_and_come_as_a_sheet(items, cut):
    war = War(prices=[(f"Unit {n}", 5, "pc" if n else "tank") for n in range(items)])
    [report] = RULES.queries[Shop](war.game, war.game.viewer(None), Shop())
    assert {bool(report.sheets), *("category" in war.fields("Red", command) for command in (Basket, Shop))} == {cut}
    assert as_text(report).count("Unit ") == (51 if cut else 100)
