"""The chart and the chronicle."""

import io
from html import escape
from random import Random

import pytest
from PIL import Image

from bot import pictures
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Adjust, End, Start
from bot.campaigns.replies import Show
from engine import referee
from engine.audiences import PUBLIC
from engine.charts import chart
from engine.game import ANNOUNCEMENT, Ending
from engine.names import LONGEST_NAME
from engine.reports import as_text
from engine.rulesets import rule_sets
from engine.rulesets.brushwar.commands import Basket
from tests.nb.positions import attacking, declaring, fight, finish_round, muster
from tests.support.browser import needs_chromium, phone
from tests.support.scenes import to_announcement
from tests.support.service_harness import GM, text_of

HOSTILE = "<img src=x onerror=\"document.title='owned'\"></p><script>document.title='owned'</script>" + "w" * 200


def photo():
    output = io.BytesIO()
    Image.radial_gradient("L").resize((1200, 800)).save(output, "PNG")
    return "table.png", output.getvalue()


def test_the_chart_has_each_figure_after_each_round_and_a_late_joiner_from_its_arrival():
    game = fight(muster(attacking(), Ann=5, Bob=5), "Ann")
    game.admit("Eve")
    finish_round(game)
    fight(muster(attacking(game), Ann=5, Bob=5), "Ann")
    data = chart(game.rules, game.game).data
    assert (data.last_round, list(data.plots)) == (2, ["Territories", "Treasury", "Bennies"])
    assert {curve.name: curve.values for curve in data.plots["Treasury"]} == {
        "Ann": [80, 76, 71],
        "Bob": [80, 75, 70],
        "Cat": [80, 80, 80],
        "Dee": [80, 80, 80],
        "Eve": [80, 80],
    }


def test_a_chart_draws_any_name_or_gives_it_a_number():
    game = declaring([r"$\frac$ _x", "龍", "Ωμέγα"], first_offensive="龍")
    assert pictures.draw(chart(game.rules, game.game), None).notes == ["#1 is 龍"]


@pytest.mark.parametrize("length", [8, 13, 22, LONGEST_NAME])
def test_a_charts_legend_keeps_the_widest_names_within_the_picture(length):
    names = [letter.ljust(length, "W") for letter in "ABC"]
    game = declaring(names, first_offensive=names[0])
    image = Image.open(io.BytesIO(pictures.draw(chart(game.rules, game.game), None).content)).convert("RGB")
    for left in (0, image.width - 4):
        assert len(image.crop((left, 0, left + 4, 120)).getcolors()) == 1


@pytest.mark.parametrize("key", rule_sets())
async def test_a_chart_is_near_enough_square_to_fill_a_message(service, key):
    await service.start(key)
    picture = (await service.ask(1, Show("chart"))).reports[0].picture
    image = Image.open(io.BytesIO(pictures.draw(picture, None).content))
    assert image.height <= 1.2 * image.width


@pytest.mark.parametrize("key", rule_sets())
async def test_the_end_brings_the_winner_the_chart_of_public_figures_and_any_map(service, key):
    await service.start(key)
    await service.do(GM, End())
    campaign, last = await service.campaign(), (await service.mail()).posts[-1].reply
    assert last.reports[0].title.startswith("🏆")
    assert len(last.reports[0].picture.data["plots"]) == sum(
        f.in_standings and not f.private for f in campaign.rules.figures(campaign.game)
    )
    has_board = campaign.rules.picture(campaign.game, PUBLIC, None) is not None
    assert sum(report.picture is not None for report in last.reports) == 2 + has_board


@pytest.mark.parametrize("key", rule_sets())
async def test_ending_a_campaign_first_posts_a_round_that_is_played_out(service, key):
    await service.start(key)
    random = Random(1)
    while (game := (await service.campaign()).game).step != ANNOUNCEMENT:
        await service.play_on(random, 1)
    await service.do(GM, End())
    page = await service.chronicle()
    assert page.index(f"{game.this_round}: the results") < page.index("🏆")
    assert all(escape(event) in page for events in game.events.values() for event in events)


def test_a_campaign_cut_short_tells_who_won_its_last_battle():
    game = fight(muster(attacking(), Ann=5, Bob=5, Cat=5), "Ann")
    assert game.game.step == "Spoils"
    game.do(lambda effects: referee.cut_short(game.rules, effects, Ending("Enough.", [1])))
    results, end, _ = game.reports[-3:]
    assert (results.title, "Ann won" in as_text(results)) == ("📯 Round 1, as far as it was played", True)
    assert end.title == "🏆 Ann wins the campaign!"


async def test_ending_a_round_in_which_nothing_has_happened_says_so_and_posts_no_results(service):
    await service.start("nb")
    assert "Round 1 · Declaration is left unfinished." in text_of(await service.ask(GM, End()))
    await service.do(GM, End())
    assert "📯" not in await service.chronicle()


async def test_the_last_chronicle_has_secrets_that_nobody_was_ever_sent(service):
    await service.start("frontline")
    assert "mechanized, " not in await service.chronicle()
    await service.do(GM, End())
    assert "mechanized, " in await service.chronicle()


async def test_the_chart_is_attached_with_alt_text(war):
    [image] = (await war.eve.do("campaign chart")).message.attachments
    assert Image.open(io.BytesIO(await image.read())).width == 900
    assert "Bennies: Ann 0, Bob 3, Cat 3 and Dee 0." in image.description


async def test_the_chronicle_leaves_out_what_was_undone_and_holds_secrets_only_at_the_end(war):
    await to_announcement(war)
    await war.ann.do("gm announce", story="A first draft")
    await war.ann.do("gm undo", reason="Test")
    await war.ann.do("gm announce", story="The final word")
    await war.bob.do("nb bid", bennies=2)
    page = (await (await war.bob.do("campaign chronicle")).file()).decode()
    assert ("The final word" in page, "A first draft" in page, "You bid" in page) == (True, False, False)
    assert 'id="round-2"' not in page
    await war.ann.do("gm end")
    assert "sealed answer: <b>bid 2 Bennies" in (await (await war.eve.status().tap("Chronicle")).file()).decode()


async def test_a_chronicle_too_large_for_discord_loses_pictures_not_words(war, monkeypatch):
    await to_announcement(war)
    await war.ann.do("gm announce", story="The story", photo=photo())
    monkeypatch.setattr("bot.campaigns.exports.chronicle.LARGEST_FILE", 9000)
    page = await (await war.bob.do("campaign chronicle")).file()
    assert (len(page) <= 9000, b"The story" in page, b"is left out" in page) == (True, True, True)


@needs_chromium
async def test_in_a_browser_the_chronicle_fits_a_phone_fetches_nothing_and_keeps_text_as_text(war, tmp_path):
    await to_announcement(war)
    await war.ann.do("gm announce", story=HOSTILE, photo=photo())
    await war.ann.do("gm end")
    path = tmp_path / "chronicle.html"
    path.write_bytes(await (await war.eve.do("campaign chronicle")).file())
    async with phone() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        await page.goto(path.as_uri())
        assert await page.title() == "Brik War"
        assert HOSTILE in await page.inner_text("body")
        assert await page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1200, 960, 900, 960]
        assert await page.evaluate("document.documentElement.scrollWidth") == 420
        assert requests == [path.as_uri()]
        await page.screenshot(path=tmp_path / "chronicle.png", full_page=True)


@pytest.mark.parametrize(("key", "title"), [("brushwar", "Objective value"), ("numbers", "ECO"), ("nb", "Treasury")])
async def test_the_chart_and_the_ledger_head_a_figure_as_players_spell_it(service, key, title):
    await service.start(key)
    campaign = await service.campaign()
    assert title in chart(campaign.rules, campaign.game).data.plots
    assert f"{title}: now" in text_of(await service.ask(GM, Show("ledger", figure=title)))


async def test_at_the_end_each_secret_says_whose_it_is(service):
    await service.start("brushwar", factions=2)
    for user, name in enumerate(("Amber", "Basalt"), 1):
        await service.do(user, Basket(unit="T-55", quantity=1))
        await service.do(GM, Adjust(name, "points", -700, "A fine"))
    await service.do(GM, End())
    page = await service.chronicle()
    history = "".join([text_of(await service.ask(1, Show("history", page=number))) for number in range(3)])
    for name in ("Amber", "Basalt"):
        assert f"{name}: 🧾 Your list now" in page
        assert f"{name}: 🧾 Your list now" in history


async def test_a_receipts_advice_is_shown_and_not_kept(service):
    await service.start("brushwar")
    assert "Shop on, or tap Send my list." in text_of(await service.do(1, Basket(unit="T-55", quantity=1)))
    await service.do(GM, End())
    page = await service.chronicle()
    assert ("1x T-55" in page, "tap Done" in page, "/campaign chronicle" in page) == (True, False, False)


async def test_the_chart_of_a_campaign_from_paper_begins_with_the_figures_entered(service):
    for move in ((GM, Create("nb", "Paper")), (1, Join("Ann")), (2, Join("Bob")), (GM, Start(5))):
        await service.do(*move)
    await service.do(GM, Adjust("Ann", "treasury", -30, "From paper"))
    reply = await service.ask(1, Show("chart"))
    assert [curve.values for curve in reply.reports[0].picture.data.plots["Treasury"]] == [[50], [80]]
