"""Buttons that name their price, and what the status says of a choice that is missing."""

from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c


def test_sending_all_costs_the_largest_size_that_the_alert_lets_travel(war):
    war.play("Ann", c.Assault("Mill"))
    assert "Send all that can go · 3 Glory" in war.labels("Ann")
    assert "Too large to travel, with Alert 4: Titan." in war.status("Ann")
    assert war.play("Ann", c.SendAll(3)) == "You deploy 6 × Spearman and Ogre, for 3 Glory."


def test_rushing_all_leaves_those_who_fit_in_the_garrison(war):
    war.play("Ann", c.Assault("Mill"))
    war.play("Bob", c.SendAll(3))
    force = war.game.battle.forces[war.ids["Bob"]]
    assert (force.units, force.garrison, force.paid) == ({"Spearman": 6, "Ogre": 1}, ["Spearman"], 3)


def test_the_status_prices_each_sides_whole_force_until_that_side_has_deployed(war):
    war.play("Ann", c.Assault("Mill"))
    defence = ["Rush all that can go · 3 Sacrifice", "Garrison only · free", "Choose my force"]
    assert list(RULES.open_acts(war.game)) == ["Send all that can go · 3 Glory", *defence]
    assert "Ann can field 6 × Spearman and Ogre." in war.status()
    war.play("Ann", c.SendAll(3))
    assert list(RULES.open_acts(war.game)) == defence


def test_a_button_whose_price_has_changed_sends_nobody(war):
    war.give("Ann", glory=2)
    war.play("Ann", c.Assault("Mill"))
    assert "Too large to travel, with the 2 Glory that you have: Ogre and Titan." in war.status("Ann")
    assert "Choose it again" in war.refusal("Ann", c.SendAll(3))


def test_each_of_a_few_cards_has_its_own_fortify_button(war):
    war.resolve()
    assert {"Fortify Keep · 2 Sacrifice", "Fortify Mill · 1 Sacrifice"} <= set(war.labels("Bob"))
