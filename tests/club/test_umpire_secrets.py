"""The paired test of secrets, for an umpire's private deeds."""

import pytest
from msgspec.structs import replace

from bot.campaigns.commands.progress import Adjust
from bot.campaigns.commands.undo import Undo
from engine.game import COORDINATOR
from engine.rulesets.club.commands import PlaceMarker, ReplyToOrders, RollFor, Rule, SendOrders
from tests.support.service_harness import GM
from tests.support.twins import observe, twin_of

pytestmark = pytest.mark.usefixtures("undrawn")
DEEDS = [
    ReplyToOrders(2, 0, "It works.", "Supplies +3"),
    Rule("Basalt: Supplies = 0", "A fire"),
    Rule("Basalt: new Scouts at Crownhold"),
    RollFor("Fortunes", ("Basalt",)),
    Adjust("Basalt", "supplies", 2, "A gift"),
]


async def do(service, deed):
    if isinstance(deed, ReplyToOrders):
        campaign = await service.campaign()
        deed = replace(deed, **campaign.rules.inbox(campaign.game)[0].reply.subject)
    await service.do(GM, deed, None if isinstance(deed, Adjust) else COORDINATOR)


@pytest.mark.parametrize("deed", DEEDS, ids=lambda deed: type(deed).__name__)
async def test_nobody_else_can_tell_that_it_was_done_or_what_an_undo_took_back(service, deed):
    await service.start("umpired", factions=4)
    await service.do(2, SendOrders("Forage"))
    async with twin_of(service) as one, twin_of(service) as other:
        await do(one, deed)
        other.next_interaction = one.next_interaction
        assert await observe(one, 2) == await observe(other, 2)
        assert await one.views(2) != await other.views(2)
        await do(other, Rule("Basalt: Supplies +9"))
        for twin in (one, other):
            await twin.do(GM, Undo("A slip"))
        one.next_interaction = other.next_interaction = max(one.next_interaction, other.next_interaction)
        assert await observe(one, 2) == await observe(other, 2)


async def test_a_correction_under_fog_is_not_posted(service):
    await service.start("umpired", factions=4)
    posts = len((await service.mail()).posts)
    await do(service, PlaceMarker("Basalt", "Army", "Crownhold", reason="A forced march"))
    mail = await service.mail()
    assert len(mail.posts) == posts
    assert mail.letters[2][-1].reply.reports[0].lines[-1] == "Reason: A forced march"
