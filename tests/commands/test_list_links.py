"""A faction's link to its list."""

import pytest

LINK = "https://lists.example.com/view?id=7&army=orks"


async def who_is_who(member):
    return (await (await member.choices()).tap("More…")).text


async def test_a_link_is_shown_to_all_until_it_is_cleared(cogs):
    await cogs.set_up()
    await cogs.bob.do("faction list", link=LINK)
    await cogs.ann.do("gm start")
    assert f"Bob's list · {LINK}" in await cogs.eve.do("campaign status")
    form = await (await cogs.bob.tap("My faction…")).tap("Link to my list")
    assert form.prefilled() == {"link": LINK}
    await form.fill(link="")
    assert "'s list" not in await who_is_who(cogs.eve)


@pytest.mark.parametrize("link", ["https://example.com/#/list/orks", "https://example.com/-/orks?from=/home"])
async def test_a_link_with_a_part_that_starts_like_a_command_is_kept_as_it_is(cogs, link):
    await cogs.set_up(players=[cogs.bob])
    await cogs.bob.do("faction list", link=link)
    assert link in await who_is_who(cogs.eve)


async def test_only_its_members_and_the_coordinator_change_a_link(cogs):
    await cogs.set_up()
    assert "not your faction" in await cogs.cat.refusal("faction list", link=LINK, faction="Bob")
    await cogs.bob.do("faction list", link=LINK)
    await cogs.ann.do("faction list", link="none", faction="Bob")
    assert LINK not in await who_is_who(cogs.eve)


@pytest.mark.parametrize(
    "link",
    [
        "[my list](https://example.com)",
        "https://lists.example.com@example.org/",
        "https://ex\u0430mple.com",
        "https://example.com/a @everyone",
        "javascript:alert(1)",
        "https://example.com/" + "é" * 40,
    ],
)
async def test_anything_but_one_plain_address_is_refused(cogs, link):
    await cogs.set_up(players=[cogs.bob])
    await cogs.bob.refusal("faction list", link=link)


async def test_markup_within_an_address_is_encoded(cogs):
    await cogs.set_up()
    await cogs.bob.do("faction list", link="https://example.com/@everyone/[a](b)\u202e")
    assert "https://example.com/%40everyone/%5Ba%5D%28b%29%E2%80%AE" in await who_is_who(cogs.eve)


async def test_a_link_is_erased_with_whoever_gave_it(cogs):
    await cogs.set_up()
    await cogs.bob.do("faction list", link=LINK)
    await cogs.cat.do("faction list", link="https://example.org/cat")
    await cogs.ann.do("gm start")
    await cogs.bob.do("privacy erase", confirm="ERASE")
    listed = await who_is_who(cogs.eve)
    assert LINK not in listed
    assert "https://example.org/cat" in listed
