"""Making and changing a rulebook through the real cogs."""

import pytest

from bot.sheets import kinds, reader
from engine.rulesets.club.book.ready import EXAMPLES, READY
from engine.rulesets.club.book.tabs import rulebook_of

pytestmark = pytest.mark.usefixtures("undrawn")
FIGURES = "name,start,seen by,rank\nPoints,4,,1\nGold,7,owner,"


def csv(text):
    return ("tab.csv", text.encode())


async def workbook(cogs):
    return await (await cogs.ann.do("club rulebook")).file()


async def exported(cogs):
    reading = reader.read(await workbook(cogs), kinds()["rulebook"])
    assert not reading.problems
    return rulebook_of(reading.tabs), {row.cells["setting"]: row.cells["value"] for row in reading.tabs["settings"]}


async def next_round(cogs):
    """Pass over a round of a campaign in which nobody plays."""
    await cogs.ann.do("gm announce")


@pytest.fixture
async def club(cogs):
    await cogs.set_up("club")
    await cogs.ann.do("gm import", kind="figures", file=csv(FIGURES))
    await cogs.ann.do("gm import", kind="holdings", file=csv("name,owner\nMill,Bob\nFord,"))
    await cogs.ann.do("gm start")
    return cogs


async def test_an_organiser_makes_a_league_their_own_by_taps(cogs):
    seen = await (await cogs.ann.do("gm create", ruleset="league", name="Winter League")).tap("Rulebook")
    seen = await seen.tap("Win: 2 Points", amount="3")
    assert "A win earns 3 Points." in seen
    seen = await seen.tap("Add a tick", name="Painted army")
    assert "Painted army: 1 Point" in seen.labels
    for player in cogs.players:
        await player.do("campaign join", faction=player.actor.name)
    assert not (await (await seen.tap("Start")).confirmed()).refused
    rules = await cogs.bob.do("campaign rules")
    for sentence in ("A win earns 3 Points.", "A draw earns 1 Point.", "Ticking “Painted army” earns 1 Point."):
        assert sentence in rules


async def test_figures_awards_and_rounds_are_added_renamed_and_removed_by_taps(cogs):
    await cogs.set_up("club")
    seen = await (await cogs.ann.do("club rulebook")).tap(
        "Figures…", figure="Add a figure", name="Gold", start="10", each_round="-D3"
    )
    seen = await (await seen.choose("everyone")).tap("Add an award", when="round", amount="2", figure="Gold")
    seen = await (await seen.tap("Figures…", figure="Points", name="Glory")).choose("everyone")
    seen = await seen.tap("A round's text", round="Round 1", title="Ambush", text="500 points.\n=No tanks")
    seen = await seen.tap("Remove…", rule="Draw: 1 Glory")
    book, _ = await exported(cogs)
    assert [(rule.name, rule.start, rule.each_round) for rule in book.figures] == [
        ("Glory", "0", "0"),
        ("Gold", "10", "-d3"),
    ]
    assert [(award.when, award.figure, award.amount) for award in book.awards] == [
        ("win", "Glory", "2"),
        ("round", "Gold", "2"),
    ]
    assert "Ambush" not in await cogs.bob.do("campaign rules")
    await cogs.ann.do("gm start")
    assert "500 points.\n=No tanks" in "\n".join(cogs.posts())


async def test_a_bad_answer_is_refused_and_can_be_edited(cogs):
    await cogs.set_up("league")
    seen = await (await cogs.ann.do("club rulebook")).tap("Win", amount="three")
    assert seen.refused
    assert "I cannot read “three” as an amount." in seen
    assert "A win earns 3 Points." in await seen.tap("Edit my answer", amount="3")


async def test_an_old_button_changes_no_other_award(cogs):
    await cogs.set_up("league")
    old = await cogs.ann.do("club rulebook")
    await (await cogs.ann.do("club rulebook")).tap("Remove…", rule="Win: 2 Points")
    assert (await old.tap("Win")).refused


async def test_only_a_club_campaigns_coordinator_opens_the_rulebook(cogs):
    await cogs.set_up("league")
    assert "/campaign rules" in await cogs.bob.refusal("club rulebook")
    await cogs.ann.do("gm delete")
    await cogs.set_up("nb")
    assert "another rule set" in await cogs.ann.refusal("club rulebook")


@pytest.mark.parametrize("key", READY | EXAMPLES)
async def test_each_example_comes_from_its_template_and_starts(cogs, key):
    example = (READY | EXAMPLES)[key]
    await cogs.set_up("club")
    template = await (await cogs.bob.do("template", kind=key)).file()
    await cogs.ann.do("gm import", kind="rulebook", file=("mine.xlsx", template))
    book, settings = await exported(cogs)
    assert book == example.rulebook
    assert example.settings.items() <= settings.items()
    await cogs.ann.do("gm start")


async def test_next_season_takes_this_seasons_workbook_before_its_owners_join(club):
    await club.ann.do("gm set", setting="teams", value="Order, Chaos")
    await club.ann.do("gm end")
    before, file = await exported(club), await workbook(club)
    await club.ann.do("gm create", ruleset="territories", name="Next season")
    assert "Not here yet: Bob." in await club.ann.do("gm import", kind="rulebook", file=("last.xlsx", file))
    assert await exported(club) == before
    for player in (club.cat, club.dee):
        await player.do("campaign join", faction=player.actor.name)
    await club.ann.do("gm start")
    assert await club.figures("holdings") == {"Cat": 0, "Dee": 0}


async def test_a_bad_rulebook_is_refused_whole(club):
    refusal = await club.ann.refusal(
        "gm import", kind="awards", file=csv("when,figure,amount\nwin,Fame,1\nloss,Gold,dd")
    )
    assert "Tab awards, row 2, column figure: There is no figure called “Fame”." in refusal
    assert "Tab awards, row 3, column amount" in refusal


async def test_a_change_in_play_is_previewed_announced_and_undoable(club):
    preview = await (await club.ann.do("club rulebook")).tap("Win", amount="5")
    change = "From round 2:\nA win earns 5 Points. (Before: A win earns 2 Points.)"
    assert change in preview
    await preview.tap("Confirm")
    assert change in club.posts()[-1]
    assert "What pays\nA win earns 2 Points." in await club.bob.do("campaign rules")
    await club.ann.do("gm undo", reason="Too soon")
    assert "5 Points" not in await club.bob.do("campaign rules")
    await (await (await club.ann.do("club rulebook")).tap("Win", amount="5")).tap("Confirm")
    await club.restart()
    await next_round(club)
    assert "What pays\nA win earns 5 Points." in await club.bob.do("campaign rules")


async def test_figures_come_and_go_as_the_next_round_opens_and_an_undo_brings_them_back(club):
    await club.ann.do("gm import", kind="awards", file=csv("when,figure,amount"))
    preview = await club.ann.ask("gm import", kind="figures", file=csv("name,start\nFame,3"))
    assert "These factions lose their Points: Ann 4, Bob 4, Cat 4 and Dee 4." in preview
    assert "Factions lose whatever Gold they have." in preview
    await preview.tap("Confirm")
    assert set((await club.figures("points")).values()) == {4}
    await next_round(club)
    assert set((await club.figures("fame")).values()) == {3}
    for view in ("ledger", "history", "standings", "chronicle"):
        await club.bob.do(f"campaign {view}")
    await club.ann.do("gm undo", reason="Too soon")
    assert set((await club.figures("points")).values()) == {4}


async def test_a_secret_figures_lines_stay_secret_under_a_public_one_of_its_name(club):
    await club.ann.do("gm import", kind="figures", file=csv("name\nPoints"))
    await next_round(club)
    await club.ann.do("gm import", kind="figures", file=csv("name,start\nPoints,\nGold,1"))
    await next_round(club)
    assert "7" not in await club.cat.do("campaign ledger", faction="Bob", figure="gold")


async def test_the_loss_of_a_secret_figure_reads_the_same_whatever_it_holds(club):
    previews = []
    for _ in range(2):
        previews.append((await club.ann.ask("gm import", kind="figures", file=csv("name\nPoints"))).text)
        for player in club.players:
            await club.ann.do("gm adjust", faction=player.actor.name, figure="gold", amount=-7, reason="Test")
    assert previews[0] == previews[1]


async def test_a_holding_that_goes_is_named_with_its_owner_and_a_new_one_finds_its_own(club):
    preview = await club.ann.ask("gm import", kind="holdings", file=csv("name,owner\nFord,Dee\nKeep,Cat"))
    assert "These holdings are lost: Bob's Mill." in preview
    await preview.tap("Confirm")
    assert await club.figures("holdings") == {"Ann": 0, "Bob": 1, "Cat": 0, "Dee": 0}
    await next_round(club)
    assert await club.figures("holdings") == {"Ann": 0, "Bob": 0, "Cat": 1, "Dee": 0}


async def test_an_import_rewrites_no_round_that_has_opened(club):
    await club.ann.do("gm import", kind="rounds", file=csv("round,title\n1,Rewritten\n2,Surprise"))
    assert not any("Surprise" in post for post in club.posts())
    assert [rule.title for rule in (await exported(club))[0].rounds] == ["Surprise"]


async def test_a_confirm_is_checked_against_the_rulebook_as_it_is_by_then(club):
    preview = await club.ann.ask("gm import", kind="awards", file=csv("when,figure,amount\nwin,Gold,1"))
    await club.ann.do("gm import", kind="figures", file=csv("name\nPoints"))
    assert "There is no figure called “Gold”." in await preview.tap("Confirm")


async def test_an_undo_to_when_a_figure_was_public_shows_nothing_of_it_since(club):
    await club.ann.do("gm import", kind="figures", file=csv("name,each round,seen by\nPoints,73,owner"))
    await next_round(club)
    await club.ann.do("gm undo", reason="Too soon")
    assert "73" in await club.bob.do("campaign ledger", figure="points")
    assert "73" not in await club.cat.do("campaign ledger", faction="Bob", figure="points")


async def test_a_figure_that_is_added_or_removed_by_taps_leaves_the_markers_alone(cogs):
    await cogs.set_up("territories")
    await cogs.ann.do("gm import", kind="markers", file=csv("name\nArmy"))
    seen = await (await cogs.ann.do("club rulebook")).tap("Figures…", figure="Add a figure", name="Gold")
    await (await seen.choose("everyone")).tap("Remove…", rule="The figure Gold")
    book, _ = await exported(cogs)
    assert ([rule.name for rule in book.figures], len(book.markers)) == (["holdings", "Glory"], 1)


@pytest.mark.parametrize("name", ["Place", "Faction", "Team"])
async def test_no_figure_takes_the_heading_of_another_column_of_the_exported_standings(club, name):
    refusal = await club.ann.refusal("gm import", kind="figures", file=csv(f"name\nPoints\n{name}"))
    assert f"row 3, column name: “{name}” has its own meaning" in refusal


async def test_players_read_the_rules_without_the_settings_names_unless_one_is_about_to_change(cogs):
    await cogs.set_up("league")
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm set", setting="pairing", value="random")
    rules = await cogs.bob.do("campaign rules")
    assert "claim_near" not in rules
    assert "(random from next round)" in rules
    assert "claim_near" in await cogs.ann.do("campaign rules")


async def test_a_resolve_that_leaves_a_game_unreported_does_not_say_that_the_round_moves_on(cogs):
    await cogs.set_up("league")
    await cogs.ann.do("gm start")
    await (await cogs.bob.status().tap("Report a win")).fill()
    await cogs.ann.do("gm resolve")
    [post] = [post for post in cogs.posts() if "⏩" in post]
    assert "moves on" not in post
    assert "The step stays open for" in post
