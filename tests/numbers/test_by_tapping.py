"""A whole campaign with nothing but buttons, selects and forms."""

from tests.support.cog_harness import Form


async def attack(player):
    """Send all of a border location's points at the enemy next door. Return the receipt, the points and the target."""
    first = await player.status().tap("Move Points")
    if isinstance(first, Form):
        route = next(option["value"] for option in first.fields["route"]["options"] if is_attack(option))
        source, target = route.split(" → ")
        points = int(first.text.partition(f"{source} can send ")[2].partition(",")[0])
        return await first.fill(route=route, points=points), points, target
    for source in sorted(first.controls[0]["options"], key=lambda option: -int(option["description"].split()[0])):
        form = await player.status().tap("Move Points", location=source["value"])
        for target in filter(is_attack, form.fields.get("to", {}).get("options", ())):
            points = int(source["description"].split()[0])
            return await form.fill(to=target["value"], points=points), points, target["value"]
    raise AssertionError("no location borders the enemy")


def is_attack(option):
    return option["description"].startswith("Attack")


async def test_a_campaign_on_a_generated_map_is_played_from_creation_to_its_winner(cogs):
    ann, bob = players = cogs.players[:2]
    await ann.do("gm create", ruleset="numbers", name="Iron War")
    for player in players:
        await (await player.status().tap("Join")).fill()
    for setting, value in {"rounds": 1, "starting_locations": 5, "starting_pool": 100}.items():
        desk = await (await ann.choices()).tap("Coordinator")
        await desk.tap("Settings", setting=setting, value=value)
    await ann.tap("Name my Warcaster", name="Vex", profile="6 7 16 14", hp=17)
    await ann.status().tap("Start")
    for player in players * 2:
        await player.tap("Spread evenly")

    receipt, points, target = await attack(ann)
    await (await receipt.tap("Done")).confirmed()
    await bob.tap("Done")
    await bob.tap("Confront")
    assert f"A battle of {points} points" in await ann.tap("Briefing")
    form = await (await bob.choices()).tap("Report")
    garrison = form.fields["destroyed"]["placeholder"].split()[-1]
    await (await form.fill(destroyed=garrison, survivors=points)).confirmed()
    await ann.tap("Agree")
    await (await ann.status().tap("Announce")).fill()

    posts = "\n".join(cogs.posts())
    assert f"Ann took {target} from Bob" in posts
    assert "🏆 Ann wins the campaign!" in posts
