"""Second thoughts and sore losers, through the real cogs."""

from tests.numbers.test_in_discord import on_the_map
from tests.support.cog_harness import Form
from tests.support.refusals import out_of_range


async def to_orders(cogs):
    """Ann has 25 points at Mill, and Bob has Marrow and his points at Ford."""
    ann, bob, cat = await on_the_map(cogs)
    await ann.do("gm start")
    await ann.do("numbers allocate", location="Mill", points=25)
    await bob.do("numbers allocate", location="Ford", points=20)
    await ann.do("gm resolve")
    await bob.do("numbers character", name="Marrow", warcaster=True)
    assert "You have not deployed Marrow" in await bob.ask("numbers spread")
    await bob.do("numbers deploy", characters="Marrow", location="Ford")
    await ann.do("gm resolve")
    return ann, bob, cat


async def to_battle(cogs):
    ann, bob, cat = await to_orders(cogs)
    await ann.do("numbers order", location="Mill", order="Move Points", to="Ford", points=25)
    await cat.do("numbers queue", build="Citadel")
    await ann.do("gm resolve")
    await bob.do("numbers react", reaction="Confront")
    return ann, bob, cat


async def test_a_loser_who_forfeits_is_answered_with_the_result(cogs):
    ann, bob, _ = await to_battle(cogs)
    await bob.do("battle forfeit")
    await ann.do("numbers result", destroyed=20, survivors=20, fallen="Marrow", stationary="Marrow")
    assert "too late" in await bob.refusal("battle forfeit")
    await bob.do("numbers agree")
    before = await cogs.revisions()
    assert list((await bob.ask("numbers casualty")).fields) == ["grievous", "power"]
    assert await cogs.revisions() == before
    assert "table_dice" in await bob.refusal("numbers casualty", dice="6 6")
    await ann.do("gm set", setting="table_dice", value="on")
    await bob.do("numbers casualty", dice="2 3")
    assert "Marrow of Bob: Death\nThrown at the table: 5, less 1 (stationary)." in "\n".join(cogs.posts())


async def test_a_typed_report_opens_its_form_or_changes_only_what_it_names(cogs):
    ann, bob, _ = await to_battle(cogs)
    assert isinstance(await ann.ask("numbers result"), Form)
    assert "Give both" in await ann.refusal("numbers result", destroyed=3)
    await ann.do("numbers result", destroyed=12, survivors=20, fallen="Marrow", grievous="Marrow")
    assert await bob.complete("numbers result", "stationary", fallen="Marrow") == ["Marrow"]
    changed = await ann.do("numbers result", survivors=3)
    assert "12 points, and has 3 of 25 left. Destroyed: Marrow of Bob. Against Marrow: Grievous Wounds." in changed
    assert (await ann.ask("numbers result")).prefilled() == {"destroyed": "12", "survivors": "3", "fallen": ["Marrow"]}
    assert "Marrow" not in await ann.do("numbers result", fallen="none")


async def test_the_coordinator_changes_the_last_result_and_the_queues_are_played_again(cogs):
    ann, bob, cat = await to_battle(cogs)
    await ann.do("numbers result", destroyed=15, survivors=20)
    await bob.do("numbers agree")
    assert await cogs.figures("locations") == {"Ann": 3, "Bob": 2, "Cat": 2}
    assert "destroyed 2 points, and has 20 of 25 left" in await ann.do("numbers result", destroyed=2, settle=True)
    assert await cogs.figures("locations") == {"Ann": 2, "Bob": 3, "Cat": 2}
    assert "DEF 3" in await cat.do("numbers location", location="Citadel")
    desk = await (await (await ann.choices()).tap("Coordinator")).tap("Corrections")
    assert "Settle the result" in (await desk.tap("Change the last result")).labels


async def test_an_undo_past_a_played_order_is_told_to_every_faction(cogs):
    ann, bob, cat = await to_battle(cogs)
    await ann.do("numbers result", destroyed=5, survivors=20)
    await bob.do("numbers agree")
    await ann.do("gm undo", reason="A peek")
    assert any("Sealed answers have been seen" in letter for letter in cat.inbox())
    assert "frozen" in await ann.refusal("numbers queue", mobilise="Keep")


async def test_a_removed_players_queue_is_not_played(cogs):
    ann, bob, _ = await to_orders(cogs)
    await bob.do("numbers order", location="Ford", order="Move Points", to="Mill", points=20)
    await ann.do("gm people remove", user=bob)
    await ann.do("gm resolve")
    assert "to announce the results" in cogs.status()


async def test_typed_orders_start_from_the_queue(cogs):
    ann, *_ = await to_orders(cogs)
    assert isinstance(await ann.ask("numbers queue"), Form)
    assert "Say how many" in await ann.refusal("numbers order", location="Keep", order="move", to="Mill")
    await ann.do("numbers order", location="Keep", order="move", to="Citadel", points=10, characters="Supreme")
    changed = await ann.do("numbers order", location="Keep", points=12)
    assert "move 12 points and Supreme Commander to Citadel" in changed
    assert (await ann.ask("numbers order", location="keep", order="move")).prefilled()["points"] == "12"
    assert "move 12 points to" in await ann.do("numbers order", location="Keep", characters="none")

    await ann.do("numbers queue", extort="Mill")
    assert "Keep and Mill" not in await ann.do("numbers queue", mobilise="Mill")
    assert "Mill and Keep: Mobilise" in await ann.do("numbers queue", mobilise="Keep")
    assert "Your queue is empty" in await ann.do("numbers queue", clear=True)


async def test_a_typed_character_keeps_the_stats_that_it_leaves_out(cogs):
    ann, *_ = await on_the_map(cogs)
    assert isinstance(await ann.ask("numbers character"), Form)
    await ann.do("numbers character", replaces="Supreme", spd=7, **{"def": 16})
    assert "Vex: not deployed · Warcaster, SPD 7, MAT 6, DEF 16" in await ann.do(
        "numbers character", name="Vex", replaces="Supreme"
    )
    assert out_of_range(3, 50) in await ann.refusal("numbers character", name="Vex", warjack_points=0)
