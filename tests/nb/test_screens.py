"""What a newcomer can do and understand from NB's screens alone."""

from engine.rulesets.nb import RULES
from engine.rulesets.nb.commands import Battlefield, Count, FieldArmy
from tests.nb.positions import attacking, declare, declaring, fight, form, leading, muster


def acts(game):
    return list(RULES.open_acts(game.game))


def test_the_status_offers_only_what_the_muster_still_waits_for():
    game = attacking()
    assert acts(game) == ["Build the battlefield"]
    game.play("Bob", Battlefield(10))
    assert acts(game) == ["Field an army", "Stay out"]
    for name in ("Cat", "Dee"):
        game.play(name, FieldArmy(1))
    assert acts(game) == ["Field an army"]


def test_the_status_offers_an_upgrade_only_if_somebody_could_buy_it():
    survived = fight(muster(attacking(), "1", Ann=1, Bob=1), "Ann", Ann=Count(1))
    wiped_out = fight(muster(attacking(), "1", Ann=1, Bob=1), "Ann", Ann=0)
    assert acts(survived) == ["Train Specialists", 'Turn my Loot into U"']
    assert acts(wiped_out) == ['Turn my Loot into U"']


def test_an_army_brings_a_battlefield_only_for_a_host_who_has_built_none():
    game = declare(declaring(), Ann="Bob")
    game.play("Bob", Battlefield(10))
    assert "for the host to build" in game.refusal("Cat", FieldArmy(5, fortification="9"))
    assert "Join the battle" in leading(game, "Cat")
    assert "fortification" not in form(game, "Bob", "Field an army")


async def test_a_defender_whose_budget_is_set_builds_and_fields_in_one_form(war):
    await war.ann.do("nb invade", target="Bob", budget=15)
    await war.ann.do("gm resolve")
    assert war.bob.status().labels[:2] == ["Field an army", "Stay out"]
    assert (await war.bob.status().tap("Field an army", fortification="lots", cost=11)).refused
    assert "Bob to build the battlefield" in war.status()
    receipt = await war.bob.status().tap("Field an army", fortification="3x1, 1x2", cost=11)
    assert "puts 5 Loot on it. You field 11" in receipt
    assert "You stay out" in await war.cat.status().tap("Stay out")


async def test_a_stray_tap_on_stay_out_does_not_withdraw_an_army(war):
    await war.ann.do("nb invade", target="Bob", budget=15)
    await war.ann.do("gm resolve")
    await war.cat.status().tap("Field an army", cost=5)
    before = await war.revisions()
    assert "Withdraw my army" in (await war.cat.status().tap("Stay out")).labels
    assert await war.revisions() == before


async def test_a_missing_bid_says_why_and_its_words_can_be_looked_up(cogs):
    await cogs.set_up(first_offensive="Ann")
    await cogs.ann.do("gm start")
    assert "Bid" not in cogs.bob.status().labels
    assert "you have no Bennies" in await cogs.bob.choices()
    assert "The Offensive Player cannot bid" in await cogs.ann.choices()
    assert "What I Say Goes" in await cogs.bob.do("help", term="wisg")
    assert "A minifig costs 1" in await cogs.bob.do("help", term='U"')
    assert "bonus die" in await cogs.bob.do("help", term="Bennies")
