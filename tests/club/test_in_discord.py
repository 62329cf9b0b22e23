"""The club's campaigns, played through the real cogs. Their figures are worked out from each campaign's rules."""

import re

import pytest

from tests.bot.test_story import photo
from tests.support.cog_harness import Form


async def found(cogs, template, players=None):
    workbook = await (await cogs.ann.do("template", kind=template)).file()
    await cogs.set_up("club", players=players)
    await cogs.ann.do("gm import", kind="rulebook", file=("rulebook.xlsx", workbook))
    await cogs.ann.do("gm start")


async def fight(reporter, opponent, outcome="win", theirs="", **more):
    await reporter.do("club result", opponent=opponent.actor.name, outcome=outcome, **more)
    return await opponent.do("club agree", **({"ticks": theirs} if theirs else {}))


async def game_of(cogs):
    campaigns = cogs.env.bot.campaigns
    return (await campaigns.writer.load((await campaigns.store.newest_in(cogs.channel.id)).campaign)).game


async def pairs(cogs, members):
    game, named = await game_of(cogs), {member.actor.name: member for member in members}
    return [([named[game.name(faction)] for faction in battle.seats], battle.drawn) for battle in game.pending]


async def test_a_game_is_reported_in_one_form_with_its_photo_and_agreed_in_one_tap(cogs):
    await found(cogs, "narrative")
    form = await (await cogs.bob.status().tap("My choices")).tap("Report a win")
    assert list(form.fields) == ["opponent", "score", "ticks", "photo", "story"]
    receipt = await form.fill(
        opponent="Cat", score="12-7", ticks=["Warzone"], photo=[photo()], story="@everyone **Ha**"
    )
    assert "Cat has to confirm it" in receipt
    letter = cogs.cat.inbox()[-1]
    assert "Bob reports: Bob beat Cat 12–7. Bob ticks Warzone." in letter
    assert "✅" in await letter.tap("Agree")
    post = [message for message in cogs.messages() if not message.components][-1]
    assert "Bob beat Cat 12–7\n@everyone **Ha**" in cogs.posts()[-1]
    assert ("+4 Points" in cogs.posts()[-1], bool(post.attachments)) == (True, True)
    assert "1 · Bob · 4 Points" in cogs.status()


async def test_a_paired_game_needs_no_opponent_named_and_a_dispute_goes_to_the_coordinator(cogs):
    await found(cogs, "escalation")
    await cogs.ann.tap("Pair two factions", first="Bob", second="Cat")
    await cogs.ann.do("club pair", first="Ann", second="Dee")
    form = await cogs.bob.inbox()[-1].tap("Report a loss")
    assert list(form.fields) == ["score", "ticks", "photo", "story"]
    await form.fill(score="3-9")
    await cogs.cat.inbox()[-1].tap("Dispute")
    preview = await cogs.ann.inbox()[-1].tap("Settle Bob v Cat", result="A draw", score="9-9")
    assert "Bob: +2 Points" in preview
    await preview.tap("Confirm")
    assert await cogs.figures("points") == {"Ann": 0, "Bob": 2, "Cat": 2, "Dee": 0}


async def test_a_game_of_three_rounds_ago_is_changed_by_taps(cogs):
    await cogs.set_up("league", pairing="free", extra_games=1)
    await cogs.ann.do("gm start")
    await fight(cogs.bob, cogs.cat, score="12-7")
    await fight(cogs.ann, cogs.dee)
    for _ in range(3):
        await cogs.ann.do("gm announce")
    await fight(cogs.bob, cogs.dee, "draw")
    menu = await (await (await cogs.ann.choices()).tap("Coordinator…")).tap("Change a game")
    form = await (await menu.choose("Round 1")).choose("Bob v Cat")
    assert form.prefilled() == {"result": ["Bob won"], "score": "12-7"}
    preview = await form.fill(result="Cat won", score="7-12", reason="Entered the wrong way round")
    assert "Bob: −2 Points\nCat: +2 Points" in preview
    assert (await cogs.figures("points"))["Bob"] == 3
    await preview.tap("Confirm")
    assert await cogs.figures("points") == {"Ann": 2, "Bob": 1, "Cat": 2, "Dee": 1}
    assert "Change a game" in (await cogs.ann.do("gm correct")).labels
    assert "Cat beat Bob 12–7" in await cogs.eve.do("club games", round=1)
    assert await cogs.ann.complete("club change", "game", round="1") == ["Bob v Cat", "Ann v Dee"]
    await cogs.ann.do("club change", round="1", game="ann v dee", result="void", reason="Never played")
    assert (await cogs.figures("points"))["Ann"] == 0
    assert await cogs.bob.refusal("club change", round="1", game="Bob v Cat", result="Bob", reason="Mine")


async def test_the_forms_work_past_twenty_five_opponents(cogs):
    crowd = [cogs.add(f"Warband {number:02}") for number in range(30)]
    await found(cogs, "narrative", crowd)
    menu = await (await crowd[0].choices()).tap("Report a draw")
    form = await (await menu.tap("More options")).choose("Warband 29")
    assert isinstance(form, Form)
    await form.fill(score="1-1")
    await crowd[29].inbox()[-1].tap("Agree, with ticks", ticks=["Report", "Story"])
    await cogs.ann.do("club enter", winners="Warband 28", losers="Warband 27, Warband 26")
    points = await cogs.figures("points")
    assert {name: value for name, value in points.items() if value} == {"Warband 29": 2, "Warband 28": 2}


async def test_an_escalation_league(cogs):
    ann, bob, cat, dee = cogs.players
    await found(cogs, "escalation")
    for number in range(1, 10):
        assert f"{(500, 1000, 1500)[(number - 1) // 3]} points" in cogs.status()
        rival, *others = [(bob, cat, dee), (cat, bob, dee), (dee, bob, cat)][number % 3]
        await ann.do("club pair", pairs=f"Ann v {rival.actor.name}, {' v '.join(p.actor.name for p in others)}")
        await fight(rival, ann, "loss", ticks="List challenge")
        await fight(*others, "draw", theirs="List challenge")
        await ann.do("gm announce")
    # Ann wins nine. Each other loses three with the challenge (6), and draws six (12). The second of a draw ticks.
    assert await cogs.figures("points") == {"Ann": 27, "Bob": 18, "Cat": 21, "Dee": 24}
    assert "Ann wins the campaign" in "".join(cogs.posts())


async def test_a_narrative_league(cogs):
    ann, bob, cat, dee = cogs.players
    await found(cogs, "narrative")
    await ann.do("gm pace", schedule="14d")
    deadline = re.search(r"<t:\d+", cogs.status())[0]
    await ann.do("gm tell", faction="Cat", text="No tanks this round.")
    assert ["No tanks" in await player.history() for player in (cat, bob)] == [True, False]
    await cogs.env.advance_time(10 * 86400)
    await fight(bob, cat, ticks="Warzone, Report, Story", theirs="Warzone")
    await fight(dee, bob, ticks="Report", theirs="Story, Report")
    await cat.do("club tick", ticks="Story")
    await ann.do("club result", opponent="Dee", outcome="win")
    assert deadline in cogs.status(), "a report does not make the round longer"
    await cogs.env.advance_time(4 * 86400 + 1)
    assert await cogs.figures("points") == {"Ann": 2, "Bob": 7, "Cat": 3, "Dee": 3}
    await ann.do("gm announce")
    await fight(bob, ann, "draw", ticks="Story")
    assert (await cogs.figures("points"))["Bob"] == 8


@pytest.mark.slow
async def test_a_gang_war(cogs, monkeypatch):
    monkeypatch.setattr("engine.dice.Dice.draw", lambda self, name, sides: 5)
    gangs = [cogs.add(f"Gang {letter}") for letter in "ABCDEFGHIJKLMN"]
    await found(cogs, "gangs", gangs)
    game = await game_of(cogs)
    assert set((await cogs.figures("holdings")).values()) == {3}
    credits = dict.fromkeys(game.by_name(), 100)
    reputation, cards = dict.fromkeys(credits, 1), {name: game.holdings_of(f) for name, f in game.by_name().items()}

    def settle(winner, loser):
        """Every die is a 5: a paying card gives 50, and an injury of 55 needs a doctor, at 50."""
        reputation[winner] += 2
        credits[loser] = max(0, credits[loser] - 50)
        for name in (winner, loser):
            credits[name] += 50 * sum(bool(re.search("still|scrapyard|pit|market", card)) for card in cards[name])

    drawn = await pairs(cogs, gangs)
    assert len({card for _, two in drawn for card in two}) == 14
    for (winner, loser), (left, pick) in drawn:
        await fight(loser, winner, "loss")
        await winner.do("club take", holding=pick)
        settle(winner.actor.name, loser.actor.name)
        cards[winner.actor.name].append(pick)
        cards[loser.actor.name].append(left)
    first, second = (pair[0] for pair, _ in drawn[:2])
    await fight(first, second)
    settle(first.actor.name, second.actor.name)
    assert "earns you nothing" in await fight(first, second, "loss")
    await first.do("club spend", figure="credits", amount=30, reason="A stub gun")
    credits[first.actor.name] -= 30
    assert (await cogs.figures("credits"), await cogs.figures("reputation")) == (credits, reputation)
    assert set((await cogs.figures("holdings")).values()) == {4}
    assert "Injuries 55: Needs a doctor." in cogs.posts()[-2]
    assert "only an award" in await first.refusal("club roll", table="Injuries")
    await cogs.ann.do("club roll", table="Injuries", **{"for": "everyone"})
    board = await first.do("club holdings")
    assert board.message.attachments


async def test_a_war_for_territory(cogs):
    await cogs.set_up("territories", claim_roll="off")
    await cogs.ann.do("gm start")
    [((winner, loser), _), (others, _)] = await pairs(cogs, cogs.players)
    await fight(winner, loser)
    await fight(*others, "draw")
    game = await game_of(cogs)
    place = game.holdings_of(game.find(loser.actor.name))[0]
    assert place in await winner.complete("club take", "holding", place[:4])
    await winner.tap("Try for a holding", holding=place)
    held = await cogs.figures("holdings")
    assert (held[winner.actor.name], held[loser.actor.name]) == (3, 1)
    await cogs.ann.do("gm announce")
    assert (await winner.do("campaign map")).message.attachments


async def test_ending_early_does_not_tell_who_leads_in_a_secret_figure(cogs):
    await cogs.set_up("league")
    figures = b"name,seen by,rank\nPlot,owner,1\nPoints,everyone,2\n"
    await cogs.ann.do("gm import", kind="figures", file=("figures.csv", figures))
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm adjust", faction="Cat", figure="plot", amount=1, reason="A scheme")
    question = await cogs.ann.ask("gm end")
    assert "Cat" not in question
    await question.tap("Confirm")
    assert "Cat wins the campaign" in "".join(cogs.posts())


async def test_a_player_who_is_away_is_not_paired(cogs):
    await cogs.set_up("league")
    await cogs.cat.do("faction away", away=True)
    await cogs.ann.do("gm start")
    assert "Away, and not paired: Cat." in cogs.posts()[-1]
    assert sorted((await cogs.figures("points")).values()) == [0, 0, 0, 2]


async def test_a_report_with_ticks_and_a_stake_still_has_room_for_its_story(cogs):
    await cogs.set_up("league", extra_games=1, stakes="named", pairing="by hand")
    await cogs.ann.do("gm import", kind="holdings", file=("holdings.csv", b"name\nMill\nFord"))
    await (await cogs.ann.do("club rulebook")).tap("Add a tick", name="Painted army")
    await cogs.ann.do("gm start")
    form = await (await (await (await cogs.bob.choices()).tap("Report an extra game")).choose("Cat")).choose("win")
    assert list(form.fields) == ["score", "ticks", "stake", "photo", "story"]
    await form.fill(stake="Mill", story="The miller fled.")
    await cogs.cat.do("club agree")
    assert "The miller fled." in cogs.posts()[-1]
    assert "Bob takes Mill." in cogs.posts()[-1]


@pytest.mark.usefixtures("undrawn")
@pytest.mark.parametrize("by_deadline", [False, True])
async def test_a_challenge_that_is_not_ruled_on_strikes_the_tick_before_it_wins_the_campaign(cogs, by_deadline):
    await cogs.set_up("league", players=[cogs.bob, cogs.cat], rounds=1)
    await (await cogs.ann.do("club rulebook")).tap("Add a tick", name="Painted army", amount="5")
    await cogs.ann.do("gm pace", schedule="48h")
    await cogs.ann.do("gm start")
    await fight(cogs.bob, cogs.cat, theirs="Painted army")
    await cogs.bob.tap("Challenge Cat's ticks")
    if by_deadline:
        await cogs.env.advance_time(4 * 86400)
    else:
        question = await cogs.ann.ask("gm announce")
        assert "Cat's challenged ticks are struck" in question
        await question.tap("Confirm")
    assert "Bob wins the campaign" in "".join(cogs.posts())


async def test_a_change_can_leave_the_result_out_and_queries_a_score_left_the_wrong_way_round(cogs):
    await found(cogs, "narrative")
    await fight(cogs.bob, cogs.cat, score="12-7")
    change = {"round": "1", "game": "Bob v Cat", "reason": "A slip"}
    await cogs.ann.do("club change", ticks="Cat: Story", **change)
    assert await cogs.figures("points") == {"Ann": 0, "Bob": 2, "Cat": 1, "Dee": 0}
    preview = await cogs.ann.ask("club change", result="Cat won", score="12-7", **change)
    assert "The score has Bob ahead" in preview
    await preview.tap("Confirm")
    await cogs.ann.do("club change", ticks="none", **change)
    assert await cogs.figures("points") == {"Ann": 0, "Bob": 0, "Cat": 2, "Dee": 0}


@pytest.mark.slow
async def test_twelve_games_are_reported_and_agreed_on_one_night(cogs):
    crowd = [cogs.add(f"Warband {number:02}") for number in range(24)]
    await cogs.set_up("league", players=crowd)
    await cogs.ann.do("gm start")
    games = [pair for pair, _ in await pairs(cogs, crowd)]
    for winner, _ in games:
        await winner.inbox()[-1].tap("Report a win", score="12-7")
    for _, loser in games:
        await loser.inbox()[-1].tap("Agree")
    assert sum(post.startswith("⚔️") for post in cogs.posts()) == 12
    assert await cogs.figures("points") == {
        player.actor.name: points for pair in games for player, points in zip(pair, (2, 0), strict=True)
    }
