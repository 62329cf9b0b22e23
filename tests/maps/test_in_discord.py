"""The map, and the club's own background, through the real cogs."""

import io

import pytest
from PIL import Image

from bot.campaigns.exports.attachments import attach
from bot.campaigns.replies import Reply, Show
from tests.maps.pixels import opened, share_of, upload
from tests.support.refusals import not_allowed
from tests.support.service_harness import GM

MAP = "name,neighbours,kind,owner,x,y\nHive,東京,base,Imperium,200,100\n東京,Camp,,,400,200\nCamp,,base,Orks,600,300\n"
PICTURE = ("club.png", upload())


@pytest.fixture
async def front(cogs):
    await cogs.set_up("frontline", players=cogs.players[:2])
    await cogs.ann.do("gm import", kind="map", file=("map.csv", MAP.encode()))
    await cogs.ann.do("gm start")
    return cogs


async def background_share(message):
    return share_of(opened(await message.attachments[-1].read()), "magenta")


async def test_the_map_comes_with_alt_text_and_a_line_for_a_name_that_cannot_be_drawn(front):
    seen = await front.eve.do("campaign map")
    assert "#1 is 東京" in seen
    assert "a map of 3 places" in seen.message.attachments[0].description
    assert Image.open(io.BytesIO(await seen.file())).width == 1600
    close = await front.eve.do("campaign map", around="hi")
    assert "the map around Hive" in close.message.attachments[0].description
    assert "Did you mean Camp?" in await front.eve.refusal("campaign map", around="Cemp")


async def test_a_background_lies_behind_every_map_until_it_is_taken_away(front):
    receipt = await front.ann.do("map background", picture=PICTURE, coordinates="pixels")
    assert await background_share(receipt.message) > 0.5
    await front.restart()
    await front.ann.do("gm resolve")
    await front.ann.do("gm announce")
    assert await background_share([message for message in front.messages() if message.attachments][-1]) > 0.5
    await front.ann.do("map plain")
    assert await background_share((await front.bob.do("campaign map")).message) == 0
    assert "has no background" in await front.ann.refusal("map plain")


async def test_a_background_is_set_and_removed_by_tapping(front):
    desk = await (await front.ann.choices()).tap("Coordinator")
    assert "Remove the background" not in desk.labels
    assert await background_share((await desk.tap("Map background", picture=[PICTURE])).message) > 0.5
    desk = await (await front.ann.choices()).tap("Coordinator")
    assert await background_share((await desk.tap("Remove the background")).message) == 0


async def test_only_the_coordinator_sets_a_background_and_only_a_picture(front):
    assert not_allowed("coordinator") in await front.bob.refusal("map background", picture=PICTURE)
    assert "cannot read that file" in await front.ann.refusal("map background", picture=("club.png", b"text"))
    too_large = ("club.png", bytes(26 * 2**20))
    assert "the limit is 25" in await front.ann.refusal("map background", picture=too_large)


async def test_a_campaign_without_a_map_takes_no_background(war):
    assert "without a map" in await war.ann.refusal("map background", picture=PICTURE)
    assert "Map background" not in (await (await war.ann.choices()).tap("Coordinator")).labels


@pytest.mark.parametrize("key", ["brushwar", "frontline", "numbers"])
async def test_a_posted_map_is_stored_without_its_graph_and_drawn_as_the_live_one_is(service, key):
    await service.start(key)
    [posted] = [report for post in (await service.mail()).posts for report in post.reply.reports if report.picture]
    assert "graph" not in posted.picture.data
    drawn = await attach(service.store, 1, Reply([posted]))
    assert drawn.files == (await service.ask(GM, Show("board"))).files
