"""The club's own text, in every rule set."""

import pytest

from bot.campaigns.state.compression import decompress
from engine.rulesets import rule_sets
from tests.support.cog_harness import text_of

RULES = "1. Painted armies only.\n\n# No **proxies**, @everyone\n[Pack](https://example.com)"


async def form_of(member):
    return await (await (await member.choices()).tap("Settings")).choose("house_rules")


async def shown(member):
    """Return the embeds of /campaign rules that are the club's."""
    seen = await member.do("campaign rules")
    embeds = [embed for message in (seen.message, *seen.result.followups) for embed in message.embeds]
    return [embed for embed in embeds if embed.title == "📜 House rules"]


@pytest.mark.parametrize("key", rule_sets())
async def test_house_rules_keep_their_lines_and_stand_apart(cogs, key):
    await cogs.set_up(key, players=[])
    assert not await shown(cogs.eve)
    assert not (await (await form_of(cogs.ann)).fill(value=RULES)).refused
    [embed] = await shown(cogs.eve)
    assert embed.description == (
        "1\\. Painted armies only.\n\n\\# No \\*\\*proxies\\*\\*, @\u200beveryone\n\\[Pack\\](https\\://example.com)"
    )
    assert not embed.fields
    assert (await form_of(cogs.ann)).prefilled() == {"value": RULES}


async def test_a_change_after_the_start_is_posted_and_can_be_undone_or_cleared(cogs):
    await cogs.set_up(house_rules="No allies.")
    await cogs.ann.do("gm start")
    await cogs.ann.tap("Settings", setting="house_rules", value="No proxies.\nNo allies.")
    assert cogs.posts()[-1] == "📜 House rules\nThe house rules have changed.\nNo proxies.\nNo allies."
    await cogs.ann.do("gm undo", reason="Too strict")
    assert [embed.description for embed in await shown(cogs.bob)] == ["No allies."]
    assert "no house rules now" in await (await form_of(cogs.ann)).fill(value="")
    assert not await shown(cogs.bob)
    await cogs.ann.do("gm set", setting="house_rules", value="None of us fields allies.")
    await cogs.ann.do("gm set", setting="house_rules", value="none")
    assert not await shown(cogs.bob)


async def test_house_rules_have_a_limit_and_are_the_coordinators_to_write(cogs):
    await cogs.set_up()
    assert "4000 characters at most" in await cogs.ann.refusal("gm set", setting="house_rules", value="*" * 4001)
    assert "coordinator" in await cogs.bob.refusal("gm set", setting="house_rules", value="Bob wins.")
    await cogs.ann.do("gm set", setting="house_rules", value="§*" * 2000)
    seen = await cogs.bob.do("campaign rules")
    assert "".join(map(text_of, (seen.message, *seen.result.followups))).count("§") == 2000


async def test_house_rules_travel_in_a_clubs_workbook(cogs):
    await cogs.set_up("club", players=[])
    await (await form_of(cogs.ann)).fill(value=RULES)
    workbook = await (await (await cogs.ann.tap("Rulebook")).tap("Workbook")).file()
    await cogs.ann.do("gm set", setting="house_rules", value="none")
    await cogs.ann.do("gm import", kind="rulebook", file=("rulebook.xlsx", workbook))
    assert (await form_of(cogs.ann)).prefilled() == {"value": RULES}


async def test_erasure_takes_a_mention_out_of_the_house_rules_past_and_present(cogs):
    await cogs.set_up(house_rules=f"Ask <@{cogs.bob.id}> for terrain")
    await cogs.ann.do("gm set", setting="house_rules", value=f"Ask <@{cogs.bob.id}> for dice")
    await cogs.bob.do("privacy erase", confirm="ERASE")
    assert [embed.description for embed in await shown(cogs.cat)] == ["Ask Somebody for dice"]
    store = cogs.env.bot.campaigns.store
    revisions = await store.revisions((await store.newest_in(cogs.channel.id)).campaign)
    snapshots = b"".join(decompress(revision.snapshot) for revision in revisions)
    assert b"Ask Somebody for terrain" in snapshots
    assert str(cogs.bob.id).encode() not in snapshots


async def test_an_erasure_that_changes_the_game_does_not_use_up_an_undo(cogs):
    await cogs.set_up("league", pairing="free", house_rules=f"Ask <@{cogs.bob.id}> for terrain")
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm adjust", faction="Cat", figure="points", amount=5, reason="A slip")
    await cogs.bob.do("privacy erase", confirm="ERASE")
    await cogs.ann.do("gm undo", reason="A slip")
    assert (await cogs.figures("points"))["Cat"] == 0
    assert [embed.description for embed in await shown(cogs.cat)] == ["Ask Somebody for terrain"]
