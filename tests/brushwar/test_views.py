"""Who sees what."""

import pytest

from engine.refusal import Refusal
from engine.reports import as_text, plain
from engine.rulesets.brushwar import RULES
from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.state import BATTLE, SKILLS, TITLES
from tests.brushwar.positions import War


def board(war, name=None):
    sections = RULES.board(war.game, war.game.viewer(war.ids.get(name)))
    return {section.heading: list(map(plain, section.lines)) for section in sections}


def marked(war, name=None):
    sites = RULES.picture(war.game, war.game.viewer(war.ids.get(name)), None).data.sites
    return {objective: list(site.marks) for objective, site in sites.items() if site.marks}


def test_the_board_shows_land_to_all_and_units_to_their_owner():
    war = War()
    war.owns("Red", "T-55")
    assert board(war, "Red")["🔒 Red"] == ["Units · 1x T-55"]
    assert list(board(war)) == ["🔴 Red · 50", "🔵 Blue · 50", "🟢 Green · 50", "Neutral · 1221"]
    assert "🔒 Red" not in board(war, "Blue")


def test_the_map_marks_an_hq_for_those_who_know_it_and_loot_once_it_is_applied():
    war = War()
    war.knows("Red", reconnaissance=3)
    assert (marked(war, "Red"), marked(war)) == ({"Redhome": ["hq"]}, {})
    war.to(BATTLE).play("GM", c.ReportObjectives("Red", ("Mill",), ("Fort",)))
    assert (len(marked(war, "Red")), marked(war, "Blue")) == (3, {"Bluehome": ["hq"]})
    assert marked(war.to(SKILLS), "Red") == {"Fort": ["looted"]}


def test_the_figures_that_are_private_are_points_and_skill_points():
    assert {figure.name for figure in RULES.figures(RULES.state()) if figure.private} == {"points", "skill_points"}


def test_what_holds_a_purse_is_addressed_to_its_owner_alone():
    war = War()
    viewer, public = war.game.viewer(war.ids["Red"]), war.game.viewer(None)
    for query in (c.Shop(), c.Card()):
        report = RULES.queries[type(query)](war.game, viewer, query)[0]
        assert "750 Points" in as_text(report)
        assert not public.may_know(report.audience)
        assert war.ask("GM", query)
        assert "750 Points" not in war.ask("GM", query)


def test_forces_are_for_a_living_faction_and_show_its_list():
    war = War()
    war.buys("Red", "2 T-55, Ural")
    assert "✅ 2x T-55 · 180\n  ⛔ 1x Ural" in war.ask("Red", c.Forces())
    assert "Tanks · 2x T-55" in war.to(BATTLE).ask("Red", c.Forces())
    war.serves("Green", "Eliminated")
    for name in ("GM", "Green"):
        with pytest.raises(Refusal, match="no forces"):
            war.ask(name, c.Forces())


def test_a_card_tells_of_allegiance_and_warns_a_vassal_of_starred_levels():
    war = War()
    for name in ("Red", "Blue"):
        war.knows(name, recruiting=1)
    war.serves("Red", "Blue")
    war.serves("Green", "Eliminated")
    assert "Vassal of Blue" in war.ask("Green", c.Card("Red"))
    assert "Eliminated" in war.ask("Red", c.Card("Green"))
    assert ["*" in war.ask(name, c.Card(name)) for name in ("Red", "Blue")] == [True, False]


def test_the_status_says_who_must_choose_a_fate_and_who_may_claim_a_title():
    war = War().fight({"Red": "Bluehome"})
    assert "Blue has lost the last objective, and can become a vassal of Red" in war.status()
    assert war.to(TITLES).status() == war.status("Green") == "Red may claim The Pillager."
    assert "The Pillager · confederate a warlord · 2 Skill Points" in war.status("Red")
