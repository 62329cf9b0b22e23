"""What a newcomer can do and understand from Frontline's screens alone."""

from engine.rulesets.frontline import RULES
from engine.rulesets.frontline.commands import AgreeWithLosses, Bonus, Result, ShowBriefing
from tests.frontline.positions import assault


def acts(front):
    return list(RULES.open_acts(front.game))


def test_the_status_follows_a_battle_from_bonus_to_losses():
    front = assault()
    assert acts(front) == ["Choose a bonus"]
    front.play("Ann", Bonus("Airstrike"))
    front.play("Bob", Bonus("Extra 500 points"))
    assert acts(front) == ["Report the result"]
    front.play("Ann", Result("Blue"))
    assert acts(front) == ["Agree and enter losses", "Enter losses"]


def test_an_agreement_with_losses_shows_the_report_and_is_refused_whole_if_that_has_changed():
    front = assault().decide("Blue", "Ann")
    prompt = front.prompt("Bob", "Agree and enter losses")
    report, way_out = prompt.notes({})
    assert report == "You agree to the report of the battle of C: Blue wins."
    assert "Dispute" in way_out
    front.play("Ann", Result("Red"))
    assert "The report has changed" in front.refusal("Bob", prompt.build({"destroyed": ["Veterans"]}))
    assert not front.game.battles["C"].tallies


def test_a_report_says_who_fights_for_each_side():
    assert assault().fields("Ann", "Report result")["winner"].options == {"Red": "Ann", "Blue": "Bob", "Draw": ""}


def test_whoever_takes_the_bombardment_is_told_how_to_roll_it():
    front = assault()
    assert "bombardment" not in front.play("Ann", Bonus("Airstrike"))
    assert "tap Roll the bombardment" in front.play("Bob", Bonus("Preliminary"))
    assert "Roll the bombardment" in front.labels("Bob")


def test_nobody_agrees_to_their_own_report_by_entering_losses():
    front = assault().decide("Red", "Ann")
    assert "your own report" in front.refusal("Ann", AgreeWithLosses(result=1))


def test_a_briefing_gives_the_size_of_the_game_and_only_the_readers_points():
    front = assault()
    own = f"Your side brings {front.army('Ann').points} points"
    assert "A full army is 1500 points" in front.briefing()
    assert "brings" not in front.briefing()
    assert own in front.ask("Ann", ShowBriefing())


async def test_a_week_from_the_status_message(cogs, fours):
    ann, bob = cogs.ann, cogs.bob
    await cogs.set_up("frontline", players=[ann, bob])
    await ann.do("gm start")
    assert "Bob Army cannot reinforce: it is at full strength" in await bob.status().tap("Reinforce")
    assert "airborne army" in await bob.do("help", term="LZ")
    await ann.status().tap("Move", to="Glass Plain")
    await bob.tap("Move", to="Salt Marsh")
    await ann.do("gm announce")
    assert "Glass Plain → Salt Marsh" in await ann.tap("Choose a route", to="Salt Marsh")
    await bob.tap("Hold")
    await ann.do("frontline result", winner="Red")
    receipt = await bob.status().tap("Agree and enter losses", destroyed=["Battle Tank"])
    assert "You confirm: Red wins at Salt Marsh. Bob Army: loses Battle Tank (200 points)" in receipt
