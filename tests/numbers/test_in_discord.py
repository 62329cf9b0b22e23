"""The Numbers' Game through the real cogs."""

from tests.numbers.positions import GARRISONS, MAP


async def on_the_map(cogs, **settings):
    await cogs.set_up("numbers", "Iron War", cogs.players[:3], **settings)
    await cogs.ann.do("gm import", kind="locations", file=("map.csv", MAP))
    return cogs.players[:3]


async def check_the_end(cogs):
    """Ann took Ford, her Mill rioted, and she paid 18 for Vex."""
    posts = "\n".join(cogs.posts())
    assert "Mill riots at being extorted" in posts
    assert "Ann pays Bob 18, and keeps Vex" in posts
    assert await cogs.figures("eco") == {"Ann": 21, "Bob": 12, "Cat": 10}
    assert "🏆 Ann wins the campaign!" in cogs.posts()[-1]


async def test_a_campaign_by_commands_with_a_riot_a_ransom_and_a_restart(cogs):
    ann, bob, cat = players = await on_the_map(cogs, rounds=2, table_dice="on")
    await ann.do("numbers character", name="Vex", replaces="Supreme", arm=15, **{"def": 16})
    await ann.do("gm start")
    for player, garrisons in zip(players, GARRISONS.values(), strict=True):
        for location, points in garrisons.items():
            await player.do("numbers allocate", location=location, points=points)
        await player.do("numbers done")
    for name in ("Scout", "Cook"):
        await bob.do("numbers character", name=name)
    await bob.do("numbers dismiss", character="Cook")
    await bob.do("numbers deploy", characters="Scout", location="Ford")
    await ann.do("gm resolve")
    assert await ann.complete("numbers order", "order", "e", location="Mill") == [
        "Extort", "Move Points", "Mobilise", "Investigate", "No order",
    ]  # fmt: skip
    assert await ann.complete("numbers order", "to", location="Keep", order="Move Points") == ["Mill", "Citadel"]
    await ann.do("numbers order", location="Mill", order="extort", dice="6 6")
    await ann.do("numbers order", location="Keep", order="move", to="Mill", points=5, characters="Vex")
    await ann.do("numbers secret", location="Farm", secret="A buried warjack")
    await cat.do("numbers queue", investigate="Farm", build="Citadel")
    assert "Only this campaign's coordinator" in await bob.refusal("numbers calamity", location="Mill")
    await ann.do("numbers calamity", location="Citadel", what="A plague")
    await ann.do("gm resolve")
    assert "A buried warjack" in await cat.do("numbers location", location="farm")
    assert "warjack" not in await ann.do("numbers location", location="farm")
    await ann.do("gm announce")
    assert await cogs.figures("pool") == {"Ann": 15 + 8 + 3, "Bob": 36, "Cat": 35 + 2}

    await cat.do("numbers spread")
    await ann.do("gm resolve")
    await ann.do("numbers order", location="Mill", order="Move Points", to="Ford", points=25, characters="Vex")
    await cogs.restart()
    await ann.do("gm resolve")
    await bob.do("numbers react", reaction="Confront", to="Port")
    assert "Vex: Warcaster, SPD 6, MAT 6, DEF 16" in cogs.posts()[-1]
    await ann.do("numbers result", destroyed=20, survivors=25)
    await bob.do("numbers dispute")
    await ann.do("numbers result", destroyed=15, survivors=12, fallen="Vex, Scout")
    await bob.do("numbers agree")
    await ann.do("numbers casualty", stationary=True, power=19, dice="6 5")
    await ann.do("numbers ransom", answer="Pay")
    assert await cogs.figures("pool") == {"Ann": 8, "Bob": 54, "Cat": 37 - 20}
    await ann.do("gm announce")
    await check_the_end(cogs)


async def test_a_campaign_by_taps_with_a_riot_and_a_ransom(cogs):
    ann, bob, cat = players = await on_the_map(cogs, rounds=2, table_dice="on")
    await ann.tap("Name my Warcaster", name="Vex")
    await ann.status().tap("Start")
    await (await ann.status().tap("Add points and finish")).fill(**{"at Mill": 20, "at Keep": 30})
    for player in (bob, cat):
        await player.tap("Spread evenly")
    await bob.tap("Add a character", name="Scout")
    await bob.tap("Deploy", characters=["Scout"], location="Ford")
    for player in players:
        await player.tap("Done")
    await ann.tap("One order", location="Mill", order="Extort", dice="6 6")
    await ann.tap("Move Points", route="Keep → Mill", points=5, characters=["Vex"])
    for player in players:
        await player.tap("Done")
    await (await ann.status().tap("Announce")).fill()

    for player in players:
        await player.tap("Done")
    await ann.tap("Move Points", route="Mill → Ford", points=25, characters=["Vex"])
    for player in players:
        await player.tap("Done")
    await (await bob.status().tap("Confront")).choose("Bastion")
    first_page = await bob.tap("Report result", destroyed=15, survivors=12, fallen=["Vex"], removed=["Scout"])
    await (await first_page.tap("Next", stationary=["Vex"])).confirmed()
    await ann.tap("Agree")
    demand = await ann.tap("Roll for Vex", power=19, dice="6 5")
    assert "Pay: Ann keeps him. Its pool falls to 8, and Bob's rises to 54." in demand
    assert "Refuse: the pools stay at 26 and 36." in demand
    await demand.tap("Pay 18")
    await (await ann.status().tap("Announce")).fill()
    await check_the_end(cogs)


async def test_a_round_of_20_locations_and_no_fight_takes_two_visits_from_each_player(cogs):
    header = "name,neighbours,type,eco,inc,all,owner"
    rows = [f"P{n},P{(n + 1) % 20},military,5,10,5/25/50,{cogs.players[n // 5].actor.name}" for n in range(20)]
    await cogs.set_up("numbers")
    await cogs.ann.do("gm import", kind="locations", file=("map.csv", "\n".join([header, *rows]).encode()))
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm resolve")
    posts, calls = len(cogs.posts()), [len(player.inbox()) for player in cogs.players]
    for player in cogs.players:
        await player.tap("Spread evenly")
    for index, player in enumerate(cogs.players):
        own = [f"P{n}" for n in range(5 * index, 5 * index + 5)]
        form = await player.status().tap("Other orders and finish")
        await (await form.fill(extort=own[:2], mobilise=own[2:4], build=own[4:])).confirmed()
    assert "to announce the results" in cogs.status()
    [played] = cogs.posts()[posts:]
    assert [n for n in range(20) if f" P{n} " not in played] == [], played
    # Dee opened the Orders step, so her receipt called on her.
    assert [len(player.inbox()) for player in cogs.players[1:]] == [calls[1] + 1, calls[2] + 1, calls[3]]


async def test_a_button_that_says_only_other_orders_does_not_finish(cogs):
    ann, *_ = await on_the_map(cogs)
    for command in ("gm start", "gm resolve", "gm resolve"):
        await ann.do(command)
    status = cogs.env.backend.get_message(cogs.channel.id, cogs.status_message().id)
    button = status.components[0]["components"][1]
    button |= {name: button[name].replace(" and finish", "") for name in ("label", "custom_id")}
    assert "Other orders and finish" in (await ann.status().tap("Other orders")).labels
    assert "Give more, or tap Done" in await (await ann.ask("numbers queue")).fill(extort=["Mill"])


async def test_a_generated_map_is_drawn_and_the_rules_keep_ours_apart(cogs):
    await cogs.set_up("numbers")
    await cogs.ann.do("gm start")
    assert (await (await cogs.bob.status().tap("Map")).file()).startswith(b"\x89PNG")
    authors, ours = (await cogs.bob.do("campaign rules")).text.split("Our house rules")
    assert "hostage" in authors
    assert "15 to hold or seize" in await cogs.bob.do("help", term="ALL")
    assert "Withdraw" in ours
    assert "Withdraw" not in authors


async def test_the_desk_corrects_undoes_and_voids(cogs):
    ann, bob, _ = await on_the_map(cogs)
    await ann.do("gm start")
    await ann.do("gm resolve")
    await ann.do("gm resolve")
    await ann.do("numbers order", location="Mill", order="Move Points", to="Ford", points=15)
    await ann.do("gm resolve")
    await ann.do("battle void", reason="No table")
    assert "Ann to give an order" in cogs.status()
    await ann.do("numbers order", location="Mill", order="Move Points", to="Ford", points=15)
    await bob.do("numbers react", reaction="Withdraw")
    assert await cogs.figures("locations") == {"Ann": 3, "Bob": 2, "Cat": 2}
    await ann.do("gm undo", reason="Mistyped", to="Round 1 · Reaction")
    desk = await (await (await ann.choices()).tap("Coordinator")).tap("Corrections")
    await desk.tap("Change a location", location="Fen", change="owner", value="Cat", reason="A treaty")
    assert await cogs.figures("locations") == {"Ann": 2, "Bob": 3, "Cat": 3}
    assert "counted from" in await ann.refusal("gm adjust", faction="Bob", figure="eco", amount=1, reason="Test")


async def test_an_undefended_start_and_more_losses_than_the_battle_held_ask_for_a_second_look(cogs):
    ann, bob, _ = await on_the_map(cogs)
    await ann.do("gm start")
    assert "nothing defends your land" in await (await ann.choices()).tap("Done")
    await ann.do("gm resolve")
    await ann.do("gm resolve")
    await ann.do("numbers order", location="Mill", order="Move Points", to="Ford", points=10)
    await ann.do("gm resolve")
    await bob.do("numbers react", reaction="Confront")
    assert "Bob has to confirm it" in await ann.ask("numbers result", destroyed=11, survivors=1)
    assert "in a battle of only 10 points" in await bob.ask("numbers agree")


async def test_a_maintenance_check_is_thrown_at_the_table_from_under_more(cogs):
    ann, *_ = await on_the_map(cogs, table_dice="on")
    await ann.do("gm start")
    await ann.do("numbers allocate", location="Mill", points=26)
    assert "Mill will check with your 9" in await ann.tap("Throw a Maintenance check", dice="4 5")
    assert "that stands" in await ann.refusal("numbers maintenance", location="mill", dice="1 2")
    await ann.do("gm resolve")
    assert "riots (9 at the table against CMD 8)" in "\n".join(cogs.posts())


async def test_a_maintenance_is_in_the_chronicle_and_takes_no_dice_once_it_has_been_rolled_and_undone(cogs):
    ann, *_ = await on_the_map(cogs, table_dice="on")
    await ann.do("gm start")
    await ann.do("numbers allocate", location="Mill", points=26)
    await ann.do("numbers maintenance", location="Mill", dice="1 1")
    for _ in ("Allocation", "Control", "Orders"):
        await ann.do("gm resolve")
    await ann.do("gm announce")
    page = (await (await ann.do("campaign chronicle")).file()).decode()
    assert "income" in page.partition("Up next: round 2")[2]
    await ann.do("gm undo", reason="Too soon")
    assert "keeps its result" in await ann.refusal("numbers maintenance", location="mill", dice="1 2")


async def test_a_form_for_a_first_move_says_that_it_is_out_of_date_once_another_is_queued(cogs):
    ann, *_ = await on_the_map(cogs)
    await ann.do("gm start")
    for _ in ("Allocation", "Control"):
        await ann.do("gm resolve")
    form = await ann.status().tap("Move Points")
    await ann.do("numbers order", location="Mill", order="Move Points", to="Ford", points=15)
    before = await cogs.revisions()
    assert "Things have changed since that form was opened" in await form.fill(route="Keep → Mill", points=5)
    assert await cogs.revisions() == before
