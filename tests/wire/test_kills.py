"""kill -9 at random moments of play. WARROOM_KILLS sets how many times."""

import asyncio
import os
from collections import Counter
from random import Random

from msgspec.structs import replace

from bot.campaigns.replies import Reply
from bot.campaigns.state.campaign import Campaign
from bot.courier.delivery import BURIED
from bot.store.queries import Stored
from bot.ui.messages import messages
from engine.audiences import EVERYONE
from engine.game import ANNOUNCEMENT
from engine.ledger import book
from engine.waiting import can_close, debts
from tests.support.standin.world import text_of, until

KILLS = int(os.environ.get("WARROOM_KILLS", 4))


def next_move(players, campaign, random):
    """Return a command that is likely to move the campaign on, or now and then a correction."""
    game, desk = campaign.game, campaign.desk
    if random.random() < 0.15:
        name = random.choice(list(players.users))
        return players.command(players.ann, "gm adjust", faction=name, figure="bennies", amount=1, reason="A gift")
    if not (owing := debts(campaign.rules, game)):
        return players.command(players.ann, "gm announce")
    faction = random.choice(list(owing))
    user, name = desk.members(faction)[0], game.name(faction)
    moves = {
        "Handover": ("nb attack", {"target": random.choice([rival for rival in players.users if rival != name])}),
        "Battlefield": ("nb battlefield", {"fortification": "0"}),
        "FieldArmy": ("nb army", {"cost": 5}),
        "ResultWithTally": ("nb result", {"winner": "cataclysm"}),
        "Count": ("nb tally", {"survivors": 0}),
        "Agree": ("nb agree", {}),
    }
    command, values = moves.get(owing[faction][0].command.__name__, ("nb pass", {}))
    return players.command(user, command, **values)


async def play(players, random, acknowledged):
    while True:
        move = next_move(players, await players.campaign(), random)
        acknowledged.append((move.id, move))
        if "Confirm" in (await players.discord.ask(move)).buttons:
            confirm = players.tap(int(move.payload["member"]["user"]["id"]), move, "Confirm")
            acknowledged.append((move.id, confirm))
            await players.discord.ask(confirm)


def drawn(report):
    """Return a report as it is once its picture has been drawn, and stands in for its words."""
    return replace(report, photo="picture.png") if report.picture else report


async def check(players, sent):
    campaign, records = await players.campaign(), await players.records()
    revisions = await players.store.revisions(campaign.id)
    assert [exchange.text for _, exchange in sent if exchange.refused] == []
    assert {number for number, exchange in sent if exchange.saved} <= {each.interaction_id for each in revisions}

    books = Counter()
    for revision in revisions:
        game = Campaign.decode(Stored(campaign.id, revision.number, revision.snapshot)).game
        assert book(books, revision.entries) == game.balances()
    assert [revision.number for revision in revisions] == list(range(1, campaign.number + 1))
    assert not can_close(campaign.rules, campaign.game)

    opened = [record.opened for record in records if record.opened]
    assert len(opened) == len(set(opened))

    announced = [[drawn(report) for report in record.reports if report.audience == EVERYONE] for record in records]
    expected = [message for reports in announced if reports for message in messages(Reply(reports))]
    assert list(map(text_of, players.channel.posts())) == [
        text_of({"embeds": [embed.to_dict() for embed in message.embeds]}) for message in expected
    ]
    assert campaign.game.when in players.status()
    is_near_the_foot = players.channel.statuses()[0] in list(players.channel.messages.values())[-BURIED:]
    assert is_near_the_foot or campaign.game.step == ANNOUNCEMENT
    return len(opened)


async def test_kills_lose_nothing_and_repeat_nothing(wire):
    random, bot = Random(9), wire.process()
    await bot.start()
    sent = {await wire.war(end_rounds="off", end_last_standing="off", treasury="5000"): [] for _ in range(2)}
    wire.discord.rest.lag = 0.02

    def saved():
        return sum(exchange.saved for moves in sent.values() for _, exchange in moves)

    for _ in range(KILLS):
        goal = saved() + random.randint(1, 16)
        tasks = [asyncio.create_task(play(players, random, moves)) for players, moves in sent.items()]
        await until(lambda goal=goal, tasks=tasks: saved() >= goal or any(task.done() for task in tasks))
        await asyncio.sleep(random.uniform(0, 0.05))
        await bot.kill()
        for player in tasks:
            assert player.cancel(), player.exception()
        await bot.start()
    for players in sent:
        await players.delivered()
    steps = sum([await check(players, moves) for players, moves in sent.items()])
    posts = sum(len(players.channel.posts()) for players in sent)
    print(f"\n{KILLS} kills, {saved()} commands acknowledged, {steps} steps, {posts} posts, ", end="")
    print(f"{wire.discord.rest.repeats_dropped} repeats dropped by their nonce")
