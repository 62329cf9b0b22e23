"""A whole campaign with nothing but buttons, selects and forms."""


async def find_an_attack(player):
    """Return the move form of the strongest location on the border, its points, and an enemy next door."""
    sources = (await (await player.choices()).tap("Move Points")).controls[0]["options"]
    for source in sorted(sources, key=lambda option: -int(option["description"].split()[0])):
        form = await (await player.choices()).tap("Move Points", location=source["value"])
        for target in form.fields.get("to", {}).get("options", ()):
            if target["description"].startswith("Attack"):
                return form, int(source["description"].split()[0]), target["value"]
    raise AssertionError("no location borders the enemy")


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

    form, points, target = await find_an_attack(ann)
    await (await (await form.fill(to=target, points=points)).tap("Done")).confirmed()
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
