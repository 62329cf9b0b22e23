import pytest

from engine.game import ANNOUNCEMENT
from engine.rulesets.brushwar.commands import Card, Fate, Give, Propose, Reply, Transfer, Withdraw
from engine.rulesets.brushwar.state import BATTLE
from tests.brushwar.positions import War
from tests.support.refusals import ambiguous, cannot_afford, out_of_range, wrong_step


@pytest.mark.parametrize(("tax", "gift", "arrives"), [("off", 101, 101), ("on", 100, 75), ("on", 101, 76)])
def test_a_gift_leaves_with_the_purchases_and_arrives_after_the_battle(tax, gift, arrives):
    war = War(gift_tax=tax)
    war.give("Blue", points=0)
    war.play("Red", Give("Blue", 700))
    war.play("Red", Give("Blue", gift))
    assert (war.to(BATTLE).points("Red"), war.points("Blue")) == (750 - gift, 0)
    assert war.to(ANNOUNCEMENT).points("Blue") == 150 + arrives
    assert [f"+{arrives} · Gift from Red" in war.status(name) for name in ("Blue", "Green", None)] == [
        True,
        False,
        False,
    ]
    war.announce()
    assert f"+{arrives} · Gift from Red" in war.told("Blue")
    assert "Gift" not in war.told("Green")


def test_a_gift_and_a_list_share_one_purse():
    war = War(starting_points=200)
    war.buys("Red", "T-55")
    assert cannot_afford(111, "Points", 110) in war.refusal("Red", Give("Blue", 111))
    war.play("Red", Give("Blue", 110))
    assert war.buys("Red", "2 T-55") == [1]
    war.play("Red", Give("Blue", 0))
    assert war.to(BATTLE).warlord("Red").inventory == {"T-55": 2}


def test_a_gift_whose_recipient_is_gone_comes_back():
    war = War(corruption=100)
    war.play("Red", Give("Blue", 60))
    war.fight({"Green": "Bluehome"}).play("Blue", Fate("refuse"))
    assert war.to(ANNOUNCEMENT).points("Red") == 150 + 60


def test_gifts_are_between_free_warlords():
    war = War()
    war.serves("Red", "Blue")
    assert "you are not one" in war.refusal("Red", Give("Green", 5))
    assert "Red is not one" in war.refusal("Green", Give("Red", 5))
    assert "your own faction" in war.refusal("Green", Give("Green", 5))
    assert out_of_range(0, 1000000, -5) in war.refusal("Green", Give("Blue", -5))


def test_a_transfer_to_a_vassal_is_immediate_and_only_between_battles():
    war = War(starting_points=100)
    war.serves("Red", "Blue")
    assert war.buys("Red", "2 T-55") == [1]
    assert "not your vassal" in war.refusal("Red", Transfer("Blue", 5))
    assert cannot_afford(101, "Points", 100) in war.refusal("Blue", Transfer("Red", 101))
    war.play("Blue", Transfer("Red", 80))
    assert (war.points("Red"), war.points("Blue")) == (180, 20)
    assert war.to(BATTLE).warlord("Red").inventory == {"T-55": 2}
    assert wrong_step("Points", "Battle") in war.refusal("Blue", Transfer("Red", 5))


def test_automatic_transfers_are_paid_in_full_or_skipped_in_the_order_set():
    war = War(starting_points=0, victory_points=9999)
    war.to(ANNOUNCEMENT)
    war.admit("Gold")
    war.to("Purchases").give("Blue", points=0)
    for vassal, points in (("Green", 200), ("Red", 100)):
        war.serves(vassal, "Blue")
        war.give(vassal, points=0)
        war.play("Blue", Transfer(vassal, points, automatic=True))
    assert "Green gets" not in war.told("Green")
    war.to(ANNOUNCEMENT)
    assert [war.points(name) for name in ("Blue", "Green", "Red")] == [50, 300, 100]
    assert "Skipped: 100 to Red" in war.status("Blue")
    assert "Skipped" not in war.status("Red")
    war.play("Blue", Transfer("Green", 0, automatic=True))
    assert war.next_round().to(ANNOUNCEMENT).points("Red") == 75 + 100 + 100


def test_an_agreement_is_private_needs_its_partner_and_can_be_broken():
    war = War()
    war.play("Red", Propose("Blue", "No tanks"))
    assert "Offered by Red (no. 1): No tanks" in war.status("Blue")
    assert "No tanks" not in war.status("Green") + war.status() + war.ask("Green", Card("Red"))
    assert "no such offer" in war.refusal("Red", Reply("Blue", "accept"))
    assert "no such offer" in war.refusal("Green", Reply("Red", "accept"))
    war.play("Blue", Reply("Red", "accept"))
    assert "With Blue (no. 1): No tanks" in war.next_round().ask("Red", Card())
    war.play("Blue", Propose("Red", "No drones"))
    assert ambiguous(1, "No tanks", 2, "No drones") in war.refusal("Blue", Reply("Red", "end"))
    war.play("Blue", Reply("Red", "end", 1))
    assert "Blue has ended: No tanks" in war.told("Red")
    assert "No tanks" not in war.told("Green") + war.ask("Green", Card()) + war.ask("Red", Card())
    war.serves("Blue", "Green")
    assert war.game.agreements == []


def test_a_gift_and_a_transfer_rework_the_lists_that_they_touch():
    war = War(starting_points=100)
    war.serves("Green", "Blue")
    war.play("Red", Give("Blue", 50))
    war.buys("Red", "T-55")
    war.buys("Green", "2 T-55")
    assert "buys nothing, and leaves 50 Points" in war.status("Red")
    war.play("Red", Give("Blue", 10))
    assert "buys 1x T-55" in war.status("Red")
    assert out_of_range(1, 1000000, 0) in war.refusal("Blue", Transfer("Green", 0))
    war.play("Blue", Transfer("Green", 80))
    assert "Blue gives you 80 Points" in war.told("Green")
    assert "buys 2x T-55" in war.status("Green")


def test_an_automatic_transfer_can_take_all_and_ends_when_the_vassal_goes():
    war = War(starting_points=0)
    war.serves("Red", "Blue")
    war.play("Blue", Transfer("Red", 200, automatic=True))
    assert (war.to(ANNOUNCEMENT).points("Blue"), war.points("Red")) == (0, 300)
    war.play("Red", Withdraw())
    assert (war.next_round().to(ANNOUNCEMENT).points("Blue"), war.points("Red")) == (200, 0)


def test_two_warlords_have_five_agreements_at_most_each_with_a_number_of_its_own():
    war = War()
    for number in range(5):
        war.play("Red", Propose("Blue", f"Term {number}"))
    assert "Red proposes: Term 4" in war.told("Blue")
    assert out_of_range(5) in war.refusal("Blue", Propose("Red", "Another"))
    assert [agreement.number for agreement in war.game.agreements] == [1, 2, 3, 4, 5]
    assert war.fields("Blue", Reply)["number"].high == 5


def test_an_offer_is_accepted_once_and_outlives_a_third_warlord():
    war = War()
    war.play("Red", Propose("Blue", "No tanks"))
    assert [list(war.fields(name, Reply)["answer"].options) for name in ("Red", "Blue")] == [["end"], ["accept", "end"]]
    war.play("Blue", Reply("Red", "accept"))
    assert "no such offer" in war.refusal("Blue", Reply("Red", "accept"))
    assert "No tanks" not in war.status("Blue")
    war.serves("Green", "Eliminated")
    assert len(war.game.agreements) == 1


def test_diplomacy_is_offered_to_free_warlords_between_battles():
    war, labels = War(), {"Send a gift", "Pay a vassal", "Offer an agreement"}
    war.serves("Red", "Blue")
    offered = {name: labels & set(war.labels(name)) for name in ("Red", "Blue", "Green")}
    assert offered == {"Red": set(), "Blue": labels, "Green": labels - {"Pay a vassal"}}
    assert list(war.fields("Blue", Give)["to"].options) == ["Green"]
    assert not labels & set(war.to(BATTLE).labels("Blue"))
    assert labels - set(war.to(ANNOUNCEMENT).labels("Blue")) == {"Send a gift"}
