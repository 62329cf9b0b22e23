"""Every general command, at every step from set-up to the end, gives a receipt or a refusal and never an incident."""

from contextlib import suppress
from random import Random

import pytest

from bot.campaigns.commands import (
    amending,
    backdrop,
    battles,
    channels,
    clock,
    dates,
    emergencies,
    joining,
    lifecycle,
    people,
    preferences,
    progress,
    recovery,
)
from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.erasing import Erase
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.practice import Autoplay
from bot.campaigns.commands.telling import Tell
from bot.campaigns.commands.undo import Undo
from bot.campaigns.replies import Show
from engine.audiences import PUBLIC
from engine.fields import DICE
from engine.game import OVER
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from engine.selfplay import NAMES, random_command
from engine.waiting import prompts_of
from tests.support.service_harness import GM, STRANGER, VIEWS, is_refusal, text_of

pytestmark = pytest.mark.usefixtures("undrawn")
BLANK_PICTURE = b"P1 1 1 0"


def general_commands(campaign, random):
    """Return one of each, about a faction chosen at random."""
    rules, user = campaign.rules, random.randint(1, 3)
    name, setting = NAMES[user - 1], random.choice(rules.settings(campaign.game))
    figure = random.choice(rules.figures(rules.state())).name
    return [
        *(Show(view) for view in (*VIEWS, "corrections", "result", "chart", "help")),
        backdrop.SetBackdrop(BLANK_PICTURE),
        backdrop.RemoveBackdrop(),
        amending.ChangeRule("Nothing"),
        dates.ProposeDate("in 2 days"),
        dates.AcceptDate(),
        dates.Postpone(),
        dates.SetClubNight("in 3 days"),
        dates.SetEvents(True),
        channels.SetSideChannel(name, "<#77>"),
        battles.Forfeit(),
        battles.Forfeit(faction=name),
        battles.Void("Snow"),
        clock.SetPace("48h"),
        clock.MoveDeadline("+1 day"),
        clock.Pause(),
        clock.Unpause(),
        clock.Remind(),
        progress.ChangeSetting(setting.field.name, random.choice(setting.choices() or ["1"])),
        progress.Start(),
        progress.Start(3),
        progress.Resolve(),
        progress.Announce("A story"),
        progress.Adjust(random.choice([name, "everyone"]), figure, random.choice((-1, 2)), "A miscount"),
        progress.End(),
        emergencies.Peek(name, "Test"),
        emergencies.AnswerFor(name, "Test"),
        Erase(),
        Import(rules.sheets[0].name if rules.sheets else "map", b"name\n"),
        joining.Join("Newcomers"),
        joining.Found("Outlaws"),
        joining.Consider(1, "yes"),
        joining.Seat(STRANGER, "Stranger", random.choice([name, "Newcomers"])),
        lifecycle.FullExport(),
        lifecycle.Move(2, 1, "elsewhere"),
        lifecycle.Delete(),
        people.Leave(),
        people.HandOver(STRANGER, "Stranger"),
        people.Dismiss(user),
        people.Departed(user),
        people.Retire(name),
        people.Appoint(user, "Deputy"),
        Autoplay(),
        preferences.Rename("Renamed"),
        preferences.Recolour("black"),
        preferences.SetAway(True),
        preferences.SetAlerts("ping"),
        preferences.LinkList("https://example.com/list"),
        Tell(random.choice([name, "everyone"]), "A word"),
        Undo("A slip"),
        Undo("A slip", to="1"),
    ]


async def try_each(service, random):
    """Give each command to a copy of the campaign as it stands, and then one more on top of whatever was taken."""
    campaign, store = await service.campaign(), service.store
    stored = campaign.listing, await store.revisions(campaign.id), await store.files(campaign.id), None
    commands = general_commands(campaign, random)
    for command in commands:
        for user in (GM, random.randint(1, 3)):
            reply = await service.send(user, command)
            assert reply.reports
            assert "incident" not in text_of(reply), f"{command} in {campaign.game.when}"
            if is_refusal(reply) or isinstance(command, Show):
                continue
            if await store.newest_in(service.channel):
                await service.mail()
                following = random.choice(commands)
                reply = await service.send(GM, following)
                assert "incident" not in text_of(reply), f"{command}, then {following}, in {campaign.game.when}"
            await store.delete(campaign.id)
            campaign.id = await store.create(*stored, campaign.number)


async def seek_battle(service, random):
    """Make a move as the computer would in practice or, failing that, any move."""
    campaign, faction = await service.campaign(), random.randint(1, 3)
    rules, game = campaign.rules, campaign.game
    owed = [prompt for prompt in prompts_of(rules, game, faction) if prompt.owed or not prompt.aside]
    for leaning in rules.leanings(game, faction, game.rivals(faction)) if owed else ():
        for prompt in filter(leaning.fits, owed):
            with suppress(Refusal):
                command = random_command(prompt, random, {DICE: None, **leaning.answers})
                if not is_refusal(await service.send(faction, command)):
                    return
    await service.play_on(random, 1)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("key", rule_sets())
async def test_no_general_command_meets_a_fault(service, key, seed):
    random, seen = Random(seed), set()
    await service.do(GM, lifecycle.Create(key, "Test"))
    for user in (1, 2, 3):
        await try_each(service, random)
        await service.do(user, joining.Join(NAMES[user - 1]))
    if key != "umpired":
        await service.do(GM, people.Appoint(1, "Deputy"))
    for setting in {rule_sets()[key].length_setting: "10", **rule_sets()[key].practice_settings}.items():
        await service.do(GM, progress.ChangeSetting(*setting))
    await try_each(service, random)
    await service.do(GM, progress.End())
    await try_each(service, random)
    await service.do(GM, Undo("Too soon"))
    await service.do(GM, progress.Start())
    while OVER not in {step for step, *_ in seen}:
        campaign = await service.campaign()
        moment = (
            campaign.game.step,
            *(fixture.reported for fixture in campaign.rules.fixtures(campaign.game, PUBLIC)[:1]),
        )
        if moment not in seen:
            seen.add(moment)
            await try_each(service, random)
        await seek_battle(service, random)
    assert any(len(moment) > 1 for moment in seen), "no battle came about"


async def test_no_general_command_is_left_out(service):
    def kinds(base):
        return {kind for child in base.__subclasses__() for kind in (child, *kinds(child)) if "apply" in vars(kind)}

    await service.start("nb")
    tried = set(map(type, general_commands(await service.campaign(), Random(0))))
    ours = {kind for kind in kinds(CampaignCommand) if not kind.__module__.startswith("tests.")}
    assert ours - tried == {clock.Crash, clock.Tick, recovery.Recover, recovery.Rewind}
