"""Forms of several pages, and choices too long for one menu."""


async def armoury(club):
    """Ann is in the Muster with 60 Specialists."""
    await club.set_up(players=[club.ann, club.bob], first_offensive="Ann")
    for number in range(60):
        await club.ann.do("nb reserve add", kind="Specialist", name=f"Unit {number:02}")


async def test_one_of_many_is_picked_from_a_paged_menu(club):
    await armoury(club)
    menu = await (await club.ann.choices()).tap("Remove a unit")
    assert "page 1 of 3" in menu
    assert "Unit 57 has left" in await (await menu.tap("◀ Back")).choose("Unit 57")
    assert len(await club.ann.complete("nb reserve remove", "unit")) == 25
    assert await club.ann.complete("nb reserve remove", "unit", "59") == ["Unit 59"]


async def test_several_of_many_are_gathered_across_pages_and_a_restart(club):
    await armoury(club)
    await club.ann.do("gm start")
    await club.ann.do("nb invade", target="Bob", budget=10)
    await club.ann.do("gm resolve")
    menu = await (await club.ann.choices()).tap("Field an army", cost=2)
    menu = await (await menu.choose("Unit 01", "Unit 02")).tap("On ▶")
    await club.restart()
    menu = await (await (await menu.choose("Unit 30")).tap("◀ Back")).choose("Unit 02")
    assert 'You field 4 U" with Unit 30 and Unit 02' in await menu.tap("Next")


async def test_a_field_can_depend_on_an_earlier_one(war):
    form = await (await war.ann.do("gm correct")).tap("Change a unit", faction="Cat")
    assert "unit" not in form.fields, "Cat has only her Hero, so that is not asked"
    await form.fill(change="name", value="Rex", reason="As painted")
    assert "Cat's Hero of Cat is now Cat's Rex" in war.posts()[-1]


async def test_a_form_of_six_fields_takes_two_pages(war):
    first = await (await war.ann.do("gm correct")).tap("Add a unit", faction="Bob", kind="MOC", name="Raft", size=2)
    await first.tap("Next", reason="Left off")
    assert 'Bob has Raft: MOC, size 2"' in war.posts()[-1]


async def test_two_players_can_have_the_same_form_open(war):
    forms = [await (await player.choices()).tap("Bid") for player in (war.bob, war.cat)]
    assert "You bid 1" in await forms[0].fill(bennies=1)
    assert "You bid 2" in await forms[1].fill(bennies=2)


async def test_a_form_with_nothing_to_choose_says_so(club):
    await club.set_up(players=[])
    desk = await (await club.ann.choices()).tap("Coordinator")
    assert "nothing to choose from" in await desk.tap("Retire a faction")


async def test_a_lone_choice_is_a_menu_which_can_be_left(war):
    menu = await (await (await war.ann.choices()).tap("Coordinator")).tap("Settings", setting="offensive_may_bid")
    assert [option["value"] for option in menu.controls[0]["options"]] == ["on", "off"]
    assert not any(option.get("default") for option in menu.controls[0]["options"])
    before = await war.revisions()
    assert "Invade" in (await menu.tap("Cancel")).labels
    assert await war.revisions() == before
