"""What the status, the set-up sheet, the announcement and the queries tell."""

import pytest

from engine import referee
from engine.audiences import PUBLIC
from engine.refusal import Refusal
from engine.reports import as_text
from engine.rulesets.battlefields import RULES
from engine.rulesets.battlefields import commands as c
from tests.battlefields.positions import design, introduce


@pytest.mark.parametrize(
    ("attack", "winner", "facts"),
    [
        (c.Assault("Mill"), "Ann", ("Ann's Assault on Mill", "Ann wins, and conquers Mill")),
        (c.Assault("Mill"), "Nobody", ("It is a draw.",)),
        (c.Escapade("Mill", "Robin"), "Ann", ("Ann's Escapade at Mill", "Ann wins.")),
        (c.Quest("Tomb", "Bob", "Robin"), "Bob", ("Ann's Quest to Tomb", "Bob wins.")),
    ],
)
def test_a_report_is_shown_while_it_waits_and_is_announced(war, attack, winner, facts):
    war.attack("Ann", attack, "Spearman").play("Ann", c.Result(winner, ("2 Spearman",)))
    waiting = war.status()
    war.play("Bob", c.Agree())
    war.resolve()
    announced = war.announce()
    for fact in (*facts, "2 × Spearman lost · +2 Sacrifice", "no casualties · +2 Glory"):
        assert fact in waiting
        assert fact in announced


def test_the_announcement_names_the_facilities_that_stopped_and_no_others(war):
    war.correct(c.GrantFacility, "Mill", "Quarry")
    events = war.assault("Ann", "Mill", "Ann", damage="Sawmill lost, Stable disrupted").status()
    assert ("Sawmill is lost" in events, "Stable is disrupted" in events) == (True, True)
    assert ("Quarry" in events, "escapes" in events) == (False, False)


def test_the_announcement_has_the_pass_and_each_factions_purchases(war):
    war.play("Ann", c.Pass())
    war.play("Cat", introduce("Pit", "Quarry"))
    war.resolve()
    announced = war.announce()
    assert "Ann passed" in announced
    assert "Cat introduced Pit with a Quarry" in announced
    assert war.game.step == "Offensive"


def test_before_deployment_the_sheet_lists_who_may_garrison(war):
    with pytest.raises(Refusal, match="no battle"):
        war.see("Cat", c.ShowSheet())
    war.play("Ann", c.Assault("Mill"))
    attacker, _, defender = war.see("Cat", c.ShowSheet()).rpartition("Yet to deploy")
    assert ("May garrison" in attacker, "May garrison: 6 × Spearman." in defender) == (False, True)


def test_the_sheet_says_where_each_defender_starts_and_what_each_side_is_worth(war):
    war.play("Ann", c.Assault("Mill"))
    war.play("Ann", c.Deploy(("4 Spearman",)))
    assert "Ann deploys 4 × Spearman" in war.status("Bob")
    war.play("Bob", c.Deploy(("Spearman, Ogre",)))
    lines = {line.strip() for line in war.told().split("\n")}
    assert {'4 × Spearman · 1 U" · Size 1', '4 U" in all.', '9 U" in all.'} <= lines
    assert {'6 × Spearman · 1 U" · Size 1 · garrison', 'Ogre · 3 U" · Size 3 · from a map edge'} <= lines


@pytest.mark.parametrize(
    ("attack", "there"),
    [(c.Escapade("Mill", "Robin"), True), (c.Escapade("Tower", "Robin"), False), (c.Assault("Mill"), False)],
)
def test_a_captive_is_on_the_table_only_in_an_escapade_against_the_captor(war, attack, there):
    war.correct(c.AlterLeader, "Ann", "captive", "Bob")
    war.play("Ann", attack)
    assert ("Lord Ann" in war.see("Ann", c.ShowSheet())) == there


def test_a_headquarters_card_shows_who_works_there_its_treasures_and_its_breach(war):
    war.correct(c.AlterLeader, "Bob", "commanders", "1")
    war.correct(c.AlterCard, "Keep", "breach")
    card = war.see("Ann", c.ShowCard("Keep"))
    assert all(fact in card for fact in ("Lord Bob and 1 commander", "3 treasures", "Breach · open"))
    war.correct(c.AlterLeader, "Bob", "captive", "Ann")
    assert "Lord Bob" not in war.see("Ann", c.ShowCard("Keep"))


def test_the_board_lists_each_factions_cards_defenses_and_army(war):
    war.correct(c.AlterCard, "Mill", "fortification", "3")
    war.correct(c.AlterCard, "Mill", "breach")
    [board] = referee.ask(RULES, war.game, PUBLIC, c.ShowCard())
    assert "Weight 1 Wood walls (breached) and 2 Hazard Dice" in as_text(board)
    assert 'Army, 13 U": 6 × Spearman, Ogre and Titan' in as_text(board)
    assert [hand["faction"] for hand in board.picture.data] == ["Ann", "Bob", "Cat"]
    own = war.see("Bob", c.ShowCard())
    assert ("Mill" in own, "Castle" in own) == (True, False)


def test_an_army_lists_what_its_units_are_made_from_and_its_fallen_heroes(war):
    war.correct(c.GrantUnits, "Ann", "Tank", 1, 4, 3, "Steel 2, Vehicles, Gunner")
    army, _, fallen = war.raid("Ann", "Mill", attackers="Robin").see("Bob", c.ShowArmy("Ann")).partition("Fallen")
    assert "Steel 2, Vehicles, Gunner" in army
    assert ("Robin" in army, "Robin" in fallen) == (False, True)
    with pytest.raises(Refusal, match="no faction here"):
        referee.ask(RULES, war.game, PUBLIC, c.ShowArmy())


def test_resources_say_what_would_make_a_material_heavier_until_its_cap(war):
    assert "Wood · Weight 1 · heavier: a Logging Camp would allow it" in war.see("Bob", c.ShowResources())
    war.grant("Bob", "Works", "Blast Furnace", "Drop Forge", "Rolling Mill")
    assert "Steel · Weight 3 · its cap" in war.see("Bob", c.ShowResources())
    assert "2 more types of Facility" in war.to_development().refusal("Ann", design("Wall", "Stone 2"))


def test_development_says_when_only_the_alert_bars_a_new_battlefield(war):
    war.to_development().correct(c.SetAlert, 2)
    assert "only by conquest" not in war.status("Bob")
    war.correct(c.SetAlert, 1)
    assert "only by conquest" in war.status("Bob")


def test_development_keeps_the_rare_choices_off_the_panel(war):
    war.to_development().play("Ann", c.Recruit("Spearman"))
    shown = {prompt.command for prompt in RULES.prompts(war.game, 1) if not prompt.rare}
    assert shown == {c.Recruit, c.Design, c.Introduce, c.Produce, c.Fortify, c.TakeBack, c.Done}


@pytest.mark.parametrize(
    ("attack", "stakes"), [(c.Assault("Mill"), "changes hands"), (c.Escapade("Mill", "Robin"), "keeps the card")]
)
def test_a_declared_attack_says_what_is_at_stake_and_its_calling_off_is_told(war, attack, stakes):
    war.play("Ann", attack)
    assert stakes in war.status()
    war.play("Ann", c.Pass())
    assert "Ann called off the attack on Mill" in war.status()
