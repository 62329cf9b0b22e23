"""The paired test under fog. Cat and Dee fight a different war in each twin, out of everybody else's sight.

The map is a road, P0 to P19. The coordinator plays Ann, who is at one end with Bob.
"""

from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from bot.campaigns.commands.battles import Forfeit, Void
from bot.campaigns.commands.dates import Postpone, SetClubNight
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import FullExport
from bot.campaigns.commands.people import Retire
from bot.campaigns.commands.progress import Adjust, Announce, End, Resolve, Start
from bot.campaigns.commands.recovery import Rewind
from bot.campaigns.commands.undo import Undo
from bot.campaigns.replies import Show
from bot.sheets import writer
from bot.sheets.templates import filled_in
from engine.dice import draw
from engine.game import COORDINATOR
from engine.rulesets.club.book import WORKBOOK
from engine.rulesets.club.book.tabs import tabs_of
from engine.rulesets.club.commands import (
    Agree,
    Change,
    Enter,
    FinishOrders,
    Give,
    Move,
    PlaceMarker,
    Result,
    Retreat,
    SendOrders,
    SetOwner,
    Take,
)
from engine.rulesets.club.rulebook import HOLDINGS, FigureRule, Holding, MarkerRule, Rulebook
from engine.rulesets.club.state import ClubGame
from tests.club.campaigns import POINTS, THREE_ONE
from tests.club.test_random_rulebooks import set_up
from tests.storage.test_damage import cut_short
from tests.support.service_harness import GM, STRANGER, is_refusal, open_service, text_of
from tests.support.twins import observe

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("undrawn")]
BOB, CAT, DEE = 2, 3, 4
WATCHERS = (GM, BOB, STRANGER)
SETTINGS = {"steps": "orders, games, spoils", "pairing": "map", "extra_games": "0", "stakes": "claim"}
SETTINGS |= {"fog": "on", "capture": "on", "claim_roll": "2d6", "claim_near": "0", "claim_far": "0"}


def rulebook(owners, cat, dee):
    """Places from P14 on pay dice, and the others a fixed sum."""
    places = [Holding(f"P{n}", neighbours=(f"P{n + 1}",) * (n < 19), figure="Gold") for n in range(20)]
    places = [replace(p, owner=owners.get(p.name, ""), income="d6" if n > 13 else "1") for n, p in enumerate(places)]
    starts = {"Ann": "P0", "Bob": "P2", "Cat": cat, "Dee": dee}
    markers = tuple(MarkerRule("Army", owner, place, 2) for owner, place in starts.items())
    figures = (FigureRule(HOLDINGS, rank=1), replace(POINTS, rank=3), FigureRule("Gold", rank=2))
    return Rulebook(figures, THREE_ONE, holdings=tuple(places), markers=markers)


BOOKS = (rulebook({"P8": "Cat", "P9": "Dee"}, "P10", "P12"), rulebook({"P19": "Cat", "P15": "Cat"}, "P17", "P18"))
SHORTER = Rulebook(holdings=(*BOOKS[0].holdings[:16], replace(BOOKS[0].holdings[16], neighbours=())))
SCRIPT = (
    # Who acts, and what they do in both twins or in each.
    (CAT, Move("Army", "P11"), Move("Army", "P18")),
    (CAT, SendOrders("Onward.")),
    (GM, Move("Army", "P12")),
    (GM, Move("Army", "P1")),
    (BOB, FinishOrders()),
    # They meet halfway, or Dee is attacked where she stands and then has no way back.
    (DEE, Move("Army", "P11"), FinishOrders()),
    (GM, Enter(("Cat",), ("Dee",))),
    (GM, Undo("To see what happens", "Round 1 · Games")),
    (CAT, Result("Dee", "win")),
    (DEE, Agree()),
    (GM, Change("Cat v Dee", score="3-1", reason="Test")),
    (CAT, Take("P9"), Take("P6")),
    (GM, SetOwner("P8", "Cat", reason="Test")),
    (GM, SetOwner("P19", "Nobody", reason="Test")),
    (GM, Adjust("Cat", "gold", -3, "Test")),
    (GM, Announce()),
    (CAT, Give("Dee", holding="P11"), Give("Dee", holding="P15")),
    (CAT, Move("Army", "P9"), Move("Army", "P19")),
    (GM, PlaceMarker("Cat", "Army", "P10", reason="Test")),
    (GM, Import("holdings", writer.write(filled_in(WORKBOOK.parts()[3], tabs_of(SHORTER))))),
    (DEE, Move("Army", "P14"), Move("Army", "P19")),
    (GM, Resolve()),
    (GM, Announce()),
)


async def begin(service, book, income):
    await set_up(service, book, SETTINGS | {"income": income})
    for user, name in zip((GM, BOB, CAT, DEE), ("Ann", "Bob", "Cat", "Dee"), strict=True):
        await service.do(user, Join(name))
    await service.do(GM, Start())


async def seen_in(service):
    seen = await observe(service, CAT, WATCHERS)
    rules = WORKBOOK.export((await service.campaign()).game)
    return seen, msgspec.to_builtins([rules, await service.ask(GM, Show("rulebook"))]), await service.chronicle()


async def compare(one, other, income, script=SCRIPT):
    for twin, book in zip((one, other), BOOKS, strict=True):
        await begin(twin, book, income)
    for user, *commands in script:
        actor = COORDINATOR if isinstance(commands[0], Enter | Change | SetOwner | PlaceMarker) else None
        replies = []
        for twin, command in zip((one, other), commands * 2, strict=False):
            asked = await twin.ask(user, command, actor)
            reply = await twin.confirm(user, asked)
            assert not is_refusal(reply) or command == Move("Army", "P12"), text_of(reply)
            replies.append(msgspec.to_builtins([asked, reply]))
        assert user not in WATCHERS or replies[0] == replies[1], f"They differ in the answer to {commands}"
        assert await seen_in(one) == await seen_in(other), f"They differ after {commands}"


@pytest.mark.parametrize("income", ["each round", "after each game"])
async def test_wars_that_differ_only_in_the_fog_look_the_same_to_a_player_a_playing_coordinator_and_a_spectator(
    service, income
):
    async with open_service() as other:
        await compare(service, other, income)
        games = [(await twin.campaign()).game for twin in (service, other)]
    assert games[0].round == 3
    assert games[0].owners != games[1].owners


async def test_dates_forfeits_voids_and_retirements_give_nothing_away(service):
    script = [
        *(SCRIPT[step] for step in (0, 3, 4, 5)),
        (GM, SetClubNight("tomorrow 19:00 UTC")),
        (DEE, Postpone()),
        (GM, Void("Test")),
        (GM, Undo("Test", "Round 1 · Games")),
        (DEE, Forfeit()),
        (GM, Resolve()),
        (GM, Retire("Cat")),
    ]
    async with open_service() as other:
        await compare(service, other, "after each game", script)
        one, two = [msgspec.to_builtins(await twin.ask(GM, End())) for twin in (service, other)]
    assert one == two


@pytest.mark.parametrize(
    ("part", "leaky"),
    [
        ("markers_seen_by", lambda game, viewer: game.markers),
        ("owners_seen_by", lambda game, viewer: game.owners),
        ("rulebook", property(lambda game: game.written)),
    ],
)
async def test_the_comparison_notices_a_leak(service, monkeypatch, part, leaky):
    monkeypatch.setattr(ClubGame, part, leaky)
    async with open_service() as other:
        with pytest.raises(AssertionError, match="They differ"):
            await compare(service, other, "each round")


async def test_a_restored_backup_rolls_no_more_from_a_secret_seed_that_the_end_may_have_revealed(service, seed_with):
    numbers = count()
    seed_with(lambda _: f"seed {next(numbers)}")
    await begin(service, BOOKS[1], "each round")
    [old] = (await service.campaign()).desk.secret_seeds.values()
    await service.do(GM, Rewind())
    await service.do(GM, Resolve())
    await service.do(GM, Announce())
    export, seeds = await service.export(CAT), (await service.campaign()).desk.secret_seeds
    assert old not in str(export)
    assert len(export["rolls"]) == 2, "Cat's two holdings pay dice"
    assert all(seeds[roll["seed"]] != old for roll in export["rolls"])
    assert all(roll["value"] == draw(seeds[roll["seed"]], roll["name"], 6) for roll in export["rolls"])


async def test_a_recovery_from_damage_rolls_from_a_secret_seed_that_no_lost_revision_gave_away(service, seed_with):
    numbers = count()
    seed_with(lambda _: f"seed {next(numbers)}.")
    await begin(service, BOOKS[1], "each round")
    await service.do(GM, FullExport())
    known = dict((await service.campaign()).desk.secret_seeds)
    await cut_short(service.store)
    await service.do(GM, Undo("Damage"))
    await service.do(GM, Resolve())
    await service.do(GM, Announce())
    export, seeds = await service.export(CAT), (await service.campaign()).desk.secret_seeds
    assert not any(seed in str(export) for seed in [*known.values(), *seeds.values()])
    assert len(export["rolls"]) == 2, "Cat's two holdings pay dice"
    for roll in export["rolls"]:
        assert roll["seed"] not in known
        assert seeds[roll["seed"]] not in known.values()
        assert roll["value"] == draw(seeds[roll["seed"]], roll["name"], 6)


@pytest.mark.parametrize("is_placed", [True, False])
async def test_nobody_else_can_tell_that_a_loser_is_for_the_umpire_to_place(service, is_placed):
    async with open_service() as other:
        twins = (service, other)
        for twin, book in zip(twins, BOOKS, strict=True):
            await set_up(twin, book, SETTINGS | {"umpire": "on", "steps": "orders, games"})
            for user, name in zip((5, BOB, CAT, DEE), ("Ann", "Bob", "Cat", "Dee"), strict=True):
                await twin.do(user, Join(name))
            await twin.do(GM, Start())
        script = [SCRIPT[0], SCRIPT[5], (GM, Resolve()), (CAT, Result("Dee", "win")), (DEE, Agree())]
        for user, *commands in script:
            for twin, command in zip(twins, commands * 2, strict=False):
                await twin.do(user, command)

        async def assert_alike():
            service.next_interaction = other.next_interaction = max(twin.next_interaction for twin in twins)
            assert await observe(service, CAT, (BOB, STRANGER)) == await observe(other, CAT, (BOB, STRANGER))

        await assert_alike()
        assert any("no way back" in text_of(letter.reply) for letter in (await other.mail()).letters[GM])
        if is_placed:
            await other.do(GM, Retreat(DEE, "Army", "P14"), COORDINATOR)
            await service.do(GM, PlaceMarker("Dee", "Army", "P14", reason="Test"), COORDINATOR)
        for twin in twins:
            await twin.do(GM, Announce())
        await assert_alike()
