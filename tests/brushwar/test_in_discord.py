"""Brush War through the real cogs."""

import io

import pytest
import xlsxwriter
from python_calamine import load_workbook

from tests.support.refusals import not_allowed

PRICES = """Our club's Unit Cost Calculator

Category;Name;Price;Notes
tank;T-55;90;
Tank;Leopard 2;1.200;dear
technical;Technical;20;
technical;=1+1;5;
mortar;Mörser;60;
""".encode("utf-8-sig")
OBJECTIVES = b"""name,value,region,x,y
North Farm,50,North,0,0
East Farm,50,East,9,5
West Farm,50,West,-9,5
Dam,150,,0,5
Refinery,500,,0,9
"""


def workbook(rows):
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return file.getvalue()


async def rows_in(seen):
    book = load_workbook(io.BytesIO(await seen.file()))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


async def home_of(cogs, name):
    board = (await (await cogs.eve.do("campaign export")).json())["board"]
    return next(lines[0].split(" (")[0] for heading, lines in board.items() if name in heading)


@pytest.fixture
async def war(cogs):
    """Ann, Bob and Cat on the generated map, with the sample prices, before the first battle."""
    await cogs.set_up("brushwar", "Bush Fire", cogs.players[:3])
    await cogs.ann.do("gm start")
    return cogs


async def correct(cogs, label, **values):
    seen = await (await cogs.ann.do("gm correct")).tap(label, **values, reason="A test")
    assert not seen.refused, seen.text


async def test_the_briefing_is_on_the_status_until_it_is_taken_and_only_for_the_coordinator(war):
    await war.ann.do("gm resolve")
    assert war.ann.status().labels[:2] == ["Take the briefing", "Report the result"]
    before = await war.revisions()
    for member in (war.bob, war.eve):
        assert "Confirm" not in (await member.status().tap("Take the briefing")).labels
    question = await war.ann.status().tap("Take the briefing")
    assert ("the channel will be told" in question, await war.revisions()) == (True, before)
    assert "Briefing for battle 1" in await question.tap("Confirm")
    assert "Take the briefing" not in war.ann.status().labels


async def test_the_shop_says_what_saving_costs_to_one_who_comes_from_the_status(war):
    assert "Corruption takes 25% of what you save" in await war.bob.status().tap("Shop")


async def test_each_dm_of_a_round_asks_for_something_and_the_income_comes_with_the_next_shopping(war):
    for player in (war.bob, war.cat, war.ann):
        await player.do("brushwar buy", units="2 T-55")
    await war.ann.do("brushwar report file", full_hour=False)
    for command, option in (("losses", "units"), ("skill", "learn")):
        for player in (war.bob, war.cat, war.ann):
            await player.do(f"brushwar {command}", **{option: "none"})
    await war.ann.do("gm announce")
    letters = war.bob.inbox()
    assert [letter for letter in letters if "Your move" not in letter] == []
    assert ("+100 · Basic Income" in letters[-1], "Shop" in letters[-1].labels) == (True, True)
    assert "+100 · Basic Income" in await war.bob.tap("📬 My notices")
    assert "2x T-55" in await war.bob.do("campaign ledger", figure="points")


async def test_a_campaign_from_import_to_a_major_victory_with_a_vassal(cogs):
    ann, bob, cat = players = cogs.players[:3]
    await cogs.set_up("brushwar", "Bush Fire", players)
    assert "5 items, at 5 to 1200 Points" in await ann.do("gm import", kind="prices", file=("prices.csv", PRICES))
    assert "5 objectives, worth 800" in await ann.do("gm import", kind="objectives", file=("map.csv", OBJECTIVES))
    await ann.do("gm start")
    cats_home = await home_of(cogs, "Cat")

    assert "Ignored. It needs BLACK MARKET 3" in await bob.dm("brushwar buy", units="2 t55, Leopard 2, =1+1")
    await bob.do("brushwar gift", to="Ann", points=65)
    upload = workbook([("Name", "Quantity"), ("Technical", 7), ("T-55", None), ("morser", 1)])
    assert "5 of 7x Technical" in await cat.do("brushwar buy", file=("list.xlsx", upload))
    last = await ann.ask("brushwar buy", units="T-55 x3")
    assert "Yours is the last answer" in last
    assert "leaves 480 Points" in last
    await last.tap("Confirm")

    assert not_allowed("coordinator") in await bob.refusal("brushwar briefing")
    rows = await rows_in(await ann.do("brushwar briefing"))
    assert ["Bob", "Tanks", "T-55", 2] in rows
    assert ["Bob", "Technicals", "=1+1", 1] in rows
    assert "The briefing is taken" in cogs.posts()[-1]

    await ann.do("brushwar report objectives", faction="Bob", taken=f"Dam, {cats_home}")
    await ann.do("brushwar report hq", warlord="Cat", by="Bob")
    await ann.do("brushwar report file", full_hour=True)
    await ann.do("brushwar losses", units="T-55", kills=2, personnel=3)
    await bob.do("brushwar losses", units="=1+1", kills=9)
    await cat.do("brushwar losses", units="4x Technical", personnel=20)
    await cat.do("brushwar fate", choice="confederate")
    await bob.do("brushwar title", claim="Pillager")
    await bob.do("brushwar skill", learn="Looting, Looting, Artillery")
    await ann.do("brushwar skill", learn="none")
    await cat.do("brushwar skill", learn="none")
    await ann.do("gm announce")
    assert "+65 · Gift from Bob" in ann.inbox()[-1]
    news = cogs.posts()[-1]
    assert "Cat confederates, and is now a vassal of Bob" in news
    assert "Bob is now The Pillager" in news
    assert "The race to 750\nBob leads, with 500 to go" in news
    assert cogs.messages()[-2].attachments
    assert await cogs.figures("rank") == {"Bob": 1, "Cat": 0, "Ann": 0}
    # Of 750, 185 went on units and 65 on the gift. A quarter of 500 is lost, and 100 + 250 + 62 come in.
    assert "787 Points" in await bob.do("brushwar warlord", faction="Bob")
    assert "LOOTING" not in await ann.do("brushwar warlord", faction="Bob")

    board = (await (await bob.do("campaign export")).json())["board"]
    assert board["🔒 Bob"] == ["Units · 2x T-55", "Skills · ARTILLERY 1, LOOTING 2"]

    await bob.do("brushwar transfer", vassal="Cat", points=100)
    await cat.do("brushwar hq", objective="Dam")
    assert "1x Technical" in await cat.do("brushwar forces")
    assert "buys 1x Mörser" in await bob.do("brushwar buy", units="Mörser")
    await ann.do("gm resolve")
    await ann.do("brushwar report objectives", faction="Cat", taken="Refinery")
    await ann.do("brushwar report file", full_hour=False)
    await ann.do("brushwar report waive")
    await ann.do("gm resolve")
    await ann.do("gm announce")
    assert "Bob wins the campaign!" in cogs.posts()[-1]
    assert "Minor victory: Cat." in cogs.posts()[-1]
    assert "LOOTING 2" in await ann.do("brushwar warlord", faction="Bob")


async def test_a_round_can_be_played_by_tapping_alone(war):
    ann, bob, cat = war.players[:3]
    assert "buys 2x T-55, for 180" in await bob.tap("Shop", units=["T-55"], number_t55=2)
    form = await (await cat.dm("brushwar buy")).tap("Paste a list")
    assert "Did you mean Technical" in await (await form.fill(units="3 m113\nTecnical")).tap("Confirm")
    assert (await (await cat.choices()).tap("Edit my list")).prefilled() == {"units": "3x M113\nTecnical"}
    await ann.tap("Send a gift", to="Cat", points=10)
    await ann.tap("Buy nothing")

    prize = await home_of(war, "Neutral")
    await ann.tap("Take the briefing")
    await ann.tap("Report result", captured_2=[prize])
    await ann.tap("Tick off losses")
    await bob.tap("Tick off losses", units=["1x T-55"], kills=3)
    form = await (await bob.choices()).tap("Change my losses")
    assert form.prefilled() == {"units": ["1x T-55"], "kills": "3", "personnel": "0"}
    await cat.tap("Tick off losses", units=["2x M113"])
    await ann.tap("Claim The Cautious")
    await ann.tap("Check the figures", factions=["Ann"])
    for player in (ann, bob, cat):
        await player.tap("Spend 1 Skill Point", once=["FORAGING"])
    await ann.tap("Announce")
    assert f"Bob takes {prize}" in war.posts()[-1]
    assert "Tanks · 1x T-55" in await bob.tap("My forces")
    assert "Your HQ will deploy" in await bob.tap("Place my HQ")
    assert "The Cautious" in await cat.tap("Warlords")


async def test_autocomplete_keeps_the_list_so_far(war):
    assert await war.bob.complete("brushwar add", "unit", "bmp") == ["BMP-1", "BMP-2"]
    assert await war.bob.complete("brushwar buy", "units", "leop") == ["Leopard 1", "Leopard 2"]
    assert await war.bob.complete("brushwar buy", "units", "2x T-55, 3 fuc") == ["2x T-55, 3 Fuchs"]


async def test_a_bad_upload_names_its_rows_and_leaves_the_list_alone(war):
    await war.bob.do("brushwar add", unit="M113", quantity=2)
    why = await war.bob.refusal("brushwar buy", file=("list.csv", b"name,quantity\nT-55,lots\nBMP-1,-2\n"))
    assert "lots" in why
    assert "-2" in why
    assert "either units or a file" in await war.bob.refusal("brushwar buy", units="T-55", file=("a.csv", b"name\nx"))
    assert "buys 2x M113" in await war.bob.do("brushwar send")


async def test_a_shop_of_thousands_asks_for_a_category_and_comes_as_a_sheet(war):
    rows = "".join(f"Unit {n},{n % 150},{'tank' if n else 'wire'}\n" for n in range(2000))
    await war.ann.do("gm import", kind="prices", file=("prices.csv", f"name,price,category\n{rows}".encode()))
    assert len(await rows_in(await war.bob.do("brushwar shop"))) == 2001
    assert "DEFENSE 1 · Unit 0 (0)" in await war.bob.do("brushwar shop", category="wire")
    menu = await (await war.bob.choices()).tap("Shop")
    assert "1x Unit 150" in await (await (await menu.choose("Unit 150")).tap("Use what I chose")).fill()
    assert await war.bob.complete("brushwar add", "unit", "unit 1999") == ["Unit 1999"]
    receipt = await war.bob.do("brushwar buy", units="\n".join(f"Unit {n}" for n in range(1, 501)))
    assert receipt.text.count("x Unit ") >= 500


async def test_agreements_are_offered_accepted_and_ended(war):
    await war.bob.do("brushwar agreement offer", partner="Cat", terms="No drones")
    assert "Bob proposes: No drones" in war.cat.inbox()[-1]
    await war.cat.tap("Agreements", answer="accept")
    await war.cat.tap("Offer an agreement", partner="Bob", terms="No tanks")
    await war.bob.do("brushwar agreement accept", partner="Cat")
    await war.bob.do("brushwar agreement end", partner="Cat", number=1)
    status = await war.cat.do("brushwar warlord")
    assert "With Bob (no. 2): No tanks" in status
    assert "No drones" not in status


async def test_corrections_absence_wounds_and_withdrawal(war):
    ann, bob, cat = war.players[:3]
    await correct(war, "Allegiance", faction="Cat", allegiance="Bob")
    await correct(war, "Set a skill", faction="Bob", skill="ENGINEER", level=3)
    await correct(war, "Add or remove units", faction="Bob", units="4 Wire")
    await correct(war, "Give a title", title="The Butcher", holder="Bob")
    await correct(war, "Objectives' owner", objectives=[await home_of(war, "Bob")], owner="Ann")
    assert "3x Wire" in await bob.do("brushwar remove", units="3 wire")
    await bob.tap("Automatic transfer", points=20)
    await ann.do("gm resolve")
    await ann.tap("HQ destroyed", warlord="Ann")
    await ann.do("brushwar report clear")
    await ann.tap("HQ destroyed", warlord="Bob")
    await ann.do("brushwar report file", absent="Cat")
    await ann.tap("Waive the losses owed")
    await ann.do("brushwar report absentee", vassal="Cat", verdict="spare")
    assert "not both" in await bob.refusal("brushwar skill", learn="Supply", give_up="Engineer")
    assert "lower ENGINEER to 1" in await bob.do("brushwar skill", give_up="Engineer, Engineer")
    await ann.do("gm resolve")
    assert "+20 · Transfer from Bob" in await cat.choices()
    await cat.do("brushwar withdraw")
    assert "Cat withdraws" in war.posts()[-1]


async def test_a_battle_can_be_forfeited_and_voided(war):
    await war.bob.do("brushwar buy", units="T-55")
    await war.ann.do("gm resolve")
    await war.cat.do("battle forfeit")
    assert "Absent: Cat" in war.status()
    await war.ann.do("battle void", reason="The server crashed")
    assert "Refund: 1x T-55 → 750" in await war.bob.do("campaign ledger")


async def test_the_map_shows_the_objectives_and_an_hq_to_its_owner_alone(war):
    await war.ann.do("gm resolve")
    await war.ann.do("brushwar report file", full_hour=True)
    await war.ann.do("brushwar report waive")
    await war.ann.do("gm resolve")
    await war.ann.do("gm announce")
    own, posted = await war.bob.do("campaign map"), await war.bob.do("campaign map", post=True)
    assert "Bob · 50" in posted
    assert f"HQ at {await home_of(war, 'Bob')}" in own.message.attachments[0].description
    assert "HQ" not in war.messages()[-1].attachments[-1].description


async def test_a_calculator_with_no_quantities_asks_before_buying_one_of_everything(war):
    seen = await war.bob.ask("brushwar buy", file=("list.csv", b"name,quantity\nT-55,\nTechnical,"))
    assert "one each of 2 items" in seen
    assert "leaves 640 Points" in await seen.tap("Confirm")
    assert "buys 3x T-55" in await war.bob.do("brushwar buy", file=("list.csv", b"Unit,How many\nT-55,3"))


async def test_the_shop_offers_what_the_skills_allow_and_recalls_a_price_that_the_form_hides(war):
    form = await (await war.bob.choices()).tap("Add one kind")
    assert {"T-55", "T-72M1", "Wire"} & {option["value"] for option in form.fields["unit"]["options"]} == {"T-55"}
    await correct(war, "Set a skill", faction="Bob", skill="BLACK MARKET", level=3)
    await war.bob.do("brushwar add", unit="Technical", quantity=2)
    form = await (await (await war.bob.choices()).tap("Add one kind")).choose("T-72M1")
    assert "180 each. You have 710 left" in str(form.result.modal)


async def test_the_report_asks_what_was_looted_and_who_destroyed_an_hq_on_a_second_page(war):
    await war.ann.do("gm resolve")
    prize = await home_of(war, "Neutral")
    page = await war.ann.tap("Report result", captured_2=[prize], any_looted=True, hq_3=True)
    form = await page.tap("Next")
    assert [option["value"] for option in form.fields["looted"]["options"]] == [prize]
    receipt = await form.fill(looted=[prize], by_3="Bob")
    assert f"Bob loots {prize}" in receipt
    assert "Cat's HQ is destroyed by Bob" in receipt
