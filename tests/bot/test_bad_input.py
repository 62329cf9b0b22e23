"""Bad input gets a private, specific refusal or stays harmless text, and changes nothing."""

import discord
import pytest

from bot.campaigns.commands.progress import Announce, Resolve
from bot.campaigns.replies import Look, Resume, Show, Tap, decode_link
from tests.support.refusals import cannot_afford, not_allowed, not_found, out_of_range, unreadable, wrong_step
from tests.support.service_harness import GM, STRANGER, is_refusal, text_of


@pytest.mark.parametrize(
    ("who", "command", "options", "why"),
    [
        ("bob", "nb bid", {"bennies": 4}, cannot_afford(4, "Bennies", 3)),
        ("bob", "nb army", {"cost": 4}, wrong_step("Muster", "Declaration")),
        ("bob", "nb invade", {"target": "Kat"}, "Did you mean Cat?"),
        ("bob", "nb invade", {"target": "x" * 200}, "There is no faction called"),
        ("bob", "gm resolve", {}, not_allowed("coordinator")),
        ("bob", "campaign join", {"faction": "Second"}, "You already play Bob"),
        ("bob", "roll", {"dice": "2d6+"}, unreadable("2d6+")),
        ("eve", "nb pass", {}, not_allowed("/campaign join")),
        ("eve", "campaign join", {"faction": "x" * 200}, out_of_range(32, 200)),
        ("eve", "gm create", {"ruleset": "nb", "name": "Mine"}, "Brik War is being played here"),
        ("ann", "gm start", {}, "already started"),
        ("ann", "gm set", {"setting": "max_budget", "value": "lots"}, unreadable("lots")),
        ("ann", "gm set", {"setting": "max_budget", "value": "0"}, out_of_range(1, 10000)),
        ("ann", "gm set", {"setting": "invasion_fee", "value": "maybe"}, unreadable("maybe")),
        ("ann", "gm set", {"setting": "end_round", "value": "-1"}, out_of_range("end_rounds")),
        ("ann", "gm adjust", {"faction": "Bob", "figure": "gold", "amount": 1, "reason": "x"}, not_found("gold")),
    ],
)
async def test_a_bad_command_is_refused(war, who, command, options, why):
    assert why in await getattr(war, who).refusal(command, **options)


async def test_an_overlong_story_is_refused(service):
    await service.start("nb")
    assert out_of_range(2000, 2001) in text_of(await service.send(GM, Announce("x" * 2001)))


async def test_without_a_campaign_the_way_to_one_is_given(cogs):
    assert "/gm create" in await cogs.bob.refusal("todo")
    assert "/campaign join" in await cogs.bob.dm("nb pass")
    assert "lives in a server" in await cogs.bob.dm("gm create", ruleset="nb", name="Mine")
    assert not_found("chess") in await cogs.bob.refusal("gm create", ruleset="chess", name="Mine")
    assert "nb" in await cogs.bob.complete("gm create", "ruleset")


async def test_a_campaign_is_not_created_where_it_cannot_post(cogs):
    bare = cogs.guild.create_text_channel(
        "bare", overwrites={cogs.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    )
    assert "I need Embed Links" in await cogs.ann.ask("gm create", channel=bare, ruleset="nb", name="Mine")


async def test_a_strangers_taps_change_nothing(cogs):
    await cogs.set_up()
    before = await cogs.revisions()
    assert "Only this campaign's coordinator" in await cogs.eve.status().tap("Start")
    assert "You already play Bob" in await cogs.bob.status().tap("Join")
    assert await cogs.revisions() == before
    await cogs.ann.do("gm start")
    assert (await cogs.eve.choices()).labels == ["Join", "More…"]


async def test_a_stale_button_or_form_explains_itself(war):
    panel, form = await war.dee.choices(), await (await war.bob.choices()).tap("Bid")
    question = await war.ann.ask("gm resolve")
    await war.ann.do("gm resolve")
    before = await war.revisions()
    for seen in (await panel.tap("Pass"), await form.fill(bennies=1), await question.tap("Confirm")):
        assert "has since closed, so nothing was changed. It is now Round 1 · Offence" in seen
    assert await war.revisions() == before


async def test_a_refused_form_can_be_edited_without_typing_it_again(war):
    refusal = await (await war.bob.choices()).tap("Invade", target="Cat", budget="ten")
    assert unreadable("ten") in refusal
    form = await refusal.tap("Edit my answer")
    assert form.prefilled() == {"target": ["Cat"], "budget": "ten"}
    assert "You invade Cat, with a budget of 10" in await form.fill(budget=10)


async def test_mentions_and_markup_in_names_stay_text(cogs):
    names = ["@everyone", f"<@{cogs.eve.id}>", "**[x](http://a.b)**", "# `_|| 1."]
    await cogs.ann.do("gm create", ruleset="nb", name="@here")
    for player, name in zip(cogs.players, names, strict=True):
        await player.do("campaign join", faction=name)
    await cogs.ann.do("gm start")
    assert all(name in cogs.posts()[-1] for name in names)
    for message in cogs.messages():
        raw = str([embed.to_dict() for embed in message.embeds])
        assert not any(markup in raw for markup in ("@everyone", "@here", names[1], "[x](", "http://"))
        stored = cogs.env.backend.get_message(cogs.channel.id, message.id)
        assert not stored.ping_user_ids
        assert not stored.mention_everyone
    assert "You invade @everyone" in await cogs.bob.tap("Invade", target="@everyone")


async def test_a_forged_link_grants_nothing(service):
    await service.start("nb")
    campaign = await service.campaign()
    question = await service.ask(GM, Resolve())
    opening, draft = campaign.desk.opening, question.buttons[0].link.draft
    for user, link in (
        (1, Tap(campaign.id, opening, 2, "Pass")),
        (GM, Tap(campaign.id, opening, 2, "Pass")),
        (1, Tap(campaign.id, opening, 0, "SetOffensive")),
        (1, Tap(campaign.id, opening, None, "Resolve")),
        (1, Resume(campaign.id, draft)),
        (GM, Look(campaign.id, Show("choices", faction=2))),
        (2, Look(campaign.id, Show("history", post=True))),
        (STRANGER, Look(campaign.id, Show("desk"))),
        (1, Look(campaign.id + 1, Show("choices"))),
    ):
        assert is_refusal(await service.campaigns.follow(service.caller(user), link))
    service.channel = 99
    assert "not part of" in text_of(await service.campaigns.follow(service.caller(STRANGER), Look(1, Show("history"))))
    assert (await service.campaigns.writer.load(campaign.id)).number == campaign.number
    assert [decode_link(text) for text in ("", "[]", '["resume",1,-1]', f'["resume",{2**63},1]')] == [None] * 4
