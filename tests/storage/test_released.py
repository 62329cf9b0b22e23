"""What a released Warroom stored opens whole, and plays on to its end."""

import json
import re
import shutil
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from bot.campaigns.commands.lifecycle import Restore
from bot.campaigns.commands.progress import ChangeSetting
from bot.campaigns.commands.undo import Undo
from bot.campaigns.replies import decode_link
from engine.game import OVER
from engine.waiting import debtors
from tests.storage.sql import assert_sql_agrees
from tests.support.service_harness import GM, is_refusal, open_service, text_of

SAMPLES = Path(__file__).parents[1] / "samples" / "format1"
KEYS = ("battlefields", "brushwar", "frontline", "nb", "numbers")
pytestmark = [pytest.mark.usefixtures("undrawn"), pytest.mark.parametrize("key", KEYS)]
each_campaign = pytest.mark.parametrize("name", ["orders", "battle"])


def released(key, name):
    return json.loads((SAMPLES / f"{key}.expected.json").read_text("utf-8"))[name]


def database(key, folder):
    return f"sqlite:///{shutil.copy(SAMPLES / f'{key}.sqlite', folder)}"


def numbers_in(view):
    return Counter(re.findall(r"\d+", json.dumps(view, ensure_ascii=False)))


async def assert_shows(service, then):
    """The books and the story are the same to the letter. A view's wording may change, but it loses no figure."""
    campaign = await service.campaign()
    assert campaign.game.when == then["when"]
    assert set(debtors(campaign.rules, campaign.game)) == set(then["awaited"])
    await assert_sql_agrees(service)
    for user, before in then["seen"].items():
        now = await service.export(int(user))
        assert all(now[part] == before[part] for part in ("standings", "rolls"))
        # Frontline's reserves have since joined the ledger.
        assert [entry for entry in now["ledger"] if not entry["audience"].startswith("side")] == before["ledger"]
        assert now["history"][: len(before["history"])] == before["history"]
        assert before["settings"].items() <= now["settings"].items()
        assert all(numbers_in(before[view]) <= numbers_in(now[view]) for view in ("status", "board"))


async def play_to_the_end(service):
    campaign = await service.campaign()
    await service.do(GM, ChangeSetting(campaign.rules.length_setting, str(campaign.game.round + 2)))
    random = Random(1)
    for _ in range(200):
        await service.play_on(random, 20)
        if (await service.campaign()).game.step == OVER:
            break
    final = await service.export(1)
    assert final["step"] == OVER
    await assert_sql_agrees(service)
    books = Counter()
    for entry in final["ledger"]:
        books[entry["faction"], entry["figure"]] += entry["amount"]
    for figures in final["standings"]:
        faction = figures.pop("faction")
        assert figures == {figure: books[faction, figure] for figure in figures}


@each_campaign
async def test_a_database_opens_with_its_deadline_its_post_and_its_confirm(key, name, tmp_path):
    then = released(key, name)
    async with open_service(database(key, tmp_path), then["channel"]) as service:
        service.next_interaction = 10**13
        await assert_shows(service, then)
        before = await service.campaign()
        assert before.desk.deadline == then["deadline"]
        assert [report.title for post in (await service.mail()).posts for report in post.reply.reports] == then[
            "undelivered"
        ]

        user, confirm = then["confirm"]["user"], decode_link(then["confirm"]["button"])
        reply = await service.confirm(user, await service.campaigns.follow(service.caller(user), confirm))
        assert not is_refusal(reply), text_of(reply)
        assert (await service.campaign()).number > before.number
        await play_to_the_end(service)


@each_campaign
async def test_a_full_export_is_restored(key, name, service):
    await service.do(GM, Restore((SAMPLES / f"{key}-{name}.json").read_bytes()))
    await assert_shows(service, released(key, name))
    await play_to_the_end(service)


async def test_an_undo_goes_back_to_a_round_that_the_release_opened(key, tmp_path):
    async with open_service(database(key, tmp_path), released(key, "battle")["channel"]) as service:
        service.next_interaction = 10**13
        before = await service.campaign()
        await service.do(before.desk.coordinators[0], Undo("A test", to=before.game.this_round))
        after = await service.campaign()
        assert after.game.round == before.game.round
        assert after.game.step != before.game.step
