"""Nobody gains by a forfeit, by silence, or by figures that only they have given."""

import pytest

from engine.game import ANNOUNCEMENT
from engine.refusal import Refusal
from engine.rulesets.brushwar import commands as c
from engine.rulesets.brushwar.state import BATTLE, SKILLS, TITLES
from tests.brushwar.positions import War
from tests.support.refusals import not_allowed


@pytest.fixture
def war():
    """Red has two tanks in a battle that awaits its report."""
    war = War(corruption=100)
    war.owns("Red", "2 T-55")
    return war.to(BATTLE)


@pytest.mark.parametrize(
    "report",
    [
        [c.FileReport(fought="Red")],
        [c.FileReport(), c.FileReport(fought="Red")],
        [c.ReportObjectives("Red", ("Fort",)), c.FileReport()],
        [c.FileReport(), c.ReportHq("Blue", "Red")],
    ],
)
def test_the_report_can_say_that_a_forfeiter_fought_and_its_losses_then_count(war, report):
    war.offer_forfeit("Red")
    assert "reported absent" in war.refusal("Red", c.Losses())
    for command in report:
        war.play("GM", command)
    assert "Red" in war.awaited()
    war.play("Red", c.Losses(("T-55",)))
    assert "Red forfeited, yet fought" in war.to(ANNOUNCEMENT).announce()
    assert war.warlord("Red").inventory == {"T-55": 1}


def test_a_forfeit_does_not_erase_losses_that_were_ticked_off(war):
    war.play("Red", c.Losses(("2 T-55",)))
    war.offer_forfeit("Red")
    assert "Red ticked off losses" in war.warning("GM", c.FileReport())
    war.play("GM", c.FileReport(fought="Red"))
    assert war.to(ANNOUNCEMENT).warlord("Red").inventory == {}


@pytest.mark.parametrize("entry", [c.ReportObjectives("Blue", ("Fort",)), c.ReportHq("Red", "Blue")])
def test_it_is_too_late_to_forfeit_once_the_report_has_begun(war, entry):
    war.play("GM", entry)
    with pytest.raises(Refusal, match="too late"):
        war.offer_forfeit("Red")


def test_only_a_vassal_is_warned_that_a_forfeit_eliminates_it(war):
    war.serves("Green", "Blue")
    assert (war.forfeit_losses("Red"), "is eliminated" in war.forfeit_losses("Green")) == ("", True)


@pytest.mark.parametrize("withdraws_first", [False, True])
def test_a_vassal_cannot_withdraw_its_destroyed_hq_or_its_captures_out_of_the_report(war, withdraws_first):
    war.serves("Green", "Blue")
    war.play("GM", c.ReportObjectives("Green", ("Fort",)))
    moves = [("GM", c.ReportHq("Green", "Red")), ("Green", c.Withdraw())]
    for move in reversed(moves) if withdraws_first else moves:
        war.play(*move)
    assert war.to(TITLES).labels("Red")[0] == "Claim The Executioner"
    assert "Fort" in war.land("Blue")


def test_silence_does_not_settle_losses(war):
    war.play("GM", c.FileReport())
    assert (war.resolve(), war.game.step, war.awaited()) == ([], BATTLE, {"Red", "Blue", "Green"})


def test_only_the_coordinator_waives_losses_and_that_earns_no_title(war):
    assert "No losses are owed" in war.refusal("Red", c.WaiveLosses())
    war.play("GM", c.FileReport())
    assert not_allowed("coordinator") in war.refusal("Red", c.WaiveLosses())
    assert "Red, Blue and Green will lose no unit" in war.warning("GM", c.WaiveLosses())
    war.play("GM", c.WaiveLosses())
    assert war.game.step == SKILLS


@pytest.mark.parametrize(
    ("title", "losses"),
    [("Cautious", c.Losses()), ("Destroyer", c.Losses(kills=9999)), ("Butcher", c.Losses(personnel=9999))],
)
@pytest.mark.parametrize(("word", "given"), [(None, False), (c.Vouch(), False), (c.Vouch("Red"), True)])
def test_a_title_from_ones_own_figures_needs_the_coordinators_word(war, title, losses, word, given):
    war.fight(losses={"Red": losses})
    assert "only if the coordinator confirms" in war.play("Red", c.Claim(title))
    assert war.awaited() == {"The coordinator"}
    assert not_allowed("coordinator") in war.refusal("Red", c.Vouch("Red"))
    assert "Only the figures of Red" in war.refusal("GM", c.Vouch("Blue"))
    if word:
        war.play("GM", word)
    assert ("were not confirmed" in war.to(ANNOUNCEMENT).announce()) != given
    assert bool(war.game.titles) == given


def test_an_unconfirmed_larger_feat_does_not_beat_a_confirmed_one(war):
    war.fight(losses={"Red": c.Losses(kills=9999), "Blue": c.Losses(kills=10)}, full_hour=False)
    war.play("GM", c.Vouch("Blue"))
    for name in ("Red", "Blue"):
        war.play(name, c.Claim("Destroyer"))
    assert war.game.titles == {"The Destroyer": war.ids["Blue"]}


def test_a_title_from_the_coordinators_report_needs_no_check(war):
    war.fight(overruns={"Blue": "Red"})
    assert war.awaited() == {"Red"}
    assert "none to check" in war.refusal("Red", c.Vouch("Red"))
