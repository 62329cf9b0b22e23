"""What is the same in every rule set: the views, and the commands common to all campaigns."""

import csv
import io

from bot.campaigns.commands import (
    backdrop,
    battles,
    clock,
    dates,
    emergencies,
    joining,
    lifecycle,
    people,
    preferences,
    progress,
)
from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.channels import SetSideChannel
from bot.campaigns.commands.erasing import Erase
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.practice import Autoplay, Practice
from bot.campaigns.commands.telling import Tell
from bot.campaigns.commands.undo import Undo
from bot.campaigns.replies import Show
from bot.photos import shrink
from engine.audiences import PUBLIC
from engine.rulesets import rule_sets
from engine.waiting import debts_of
from tests.maps.pixels import upload
from tests.support.service_harness import GM, STRANGER, VIEWS

OTHER_VIEWS = ("standings as text", "corrections", "help", "chart", "chronicle")
PICTURE = shrink(upload())
NOT_BY_HAND = ("Tick", "Crash", "Departed", "Rewind")
AFTER_DAMAGE = ("Recover", "Discard")
WHY, WHEN = "Benchmark", "in 3 days"


def names(base=CampaignCommand):
    """Return the common commands that a person can give in a sound campaign."""
    if kinds := base.__subclasses__():
        return {name for kind in kinds for name in names(kind)}
    return {base.__name__} - {*NOT_BY_HAND, *AFTER_DAMAGE} if base.__module__.startswith("bot.") else set()


def views(campaign):
    """Yield a name, a user and a view."""
    yield from ((view, GM if view in ("desk", "corrections") else 1, Show(view)) for view in (*VIEWS, *OTHER_VIEWS))
    yield "history, of this round", 1, Show("history", round=campaign.game.round)
    yield "ledger, of one figure", 1, Show("ledger", figure=campaign.rules.figures(campaign.game)[0].name)
    for place in campaign.rules.places(campaign.game)[:1]:
        yield "board, close up", 1, Show("board", around=place)


def commands(campaign):
    """Yield runs of moves, of which the last is the one to time."""
    figure = next((figure.name for figure in campaign.rules.figures(campaign.game) if not figure.counts), "")
    asking, picture = (STRANGER, joining.Join("Faction 1")), (GM, backdrop.SetBackdrop(PICTURE))
    for command in (
        progress.Resolve(),
        progress.Adjust("Faction 1", figure, 1, WHY),
        progress.ChangeSetting(campaign.rules.length_setting, "60"),
        progress.End(),
        clock.SetPace("48h"),
        clock.MoveDeadline(WHEN),
        clock.Pause(),
        clock.Remind(),
        emergencies.Peek("Faction 1", WHY),
        emergencies.AnswerFor("Faction 1", WHY),
        joining.Seat(STRANGER, "Newcomer", "Faction 1"),
        lifecycle.FullExport(),
        people.Appoint(1, "User 1"),
        people.Dismiss(1),
        people.Retire("Faction 1"),
        Undo(WHY),
        Tell("Faction 1", WHY),
        joining.Found("Outlaws"),
        dates.SetEvents(True),
        *(SetSideChannel(side.name, "<#77>") for side in campaign.game.sides.values()),
    ):
        yield [(GM, command)]
    for command in (
        preferences.Rename("Renamed"),
        preferences.Recolour("black"),
        preferences.SetAlerts("ping"),
        preferences.SetAway(False),
        people.HandOver(STRANGER, "Newcomer"),
        people.Leave(),
    ):
        yield [(1, command)]
    yield from ([asking], [asking, (1, joining.Consider(campaign.desk.serial + 1, "yes"))])
    yield from ([picture], [picture, (GM, backdrop.RemoveBackdrop())])
    yield [(GM, clock.Pause()), (GM, clock.Unpause())]


def battle_commands(campaign):
    """Yield the runs of moves that need a battle."""
    for fixture in campaign.rules.fixtures(campaign.game, PUBLIC)[:1]:
        proposal = fixture.factions[0], dates.ProposeDate(WHEN, fixture.id)
        yield from ([proposal], [proposal, (fixture.factions[-1], dates.AcceptDate(fixture.id))])
        yield from ([(GM, dates.Postpone(fixture.id))], [(GM, battles.Void(WHY, fixture.id))])
        yield [(GM, dates.SetClubNight(WHEN))]
        yield [(fixture.factions[0], battles.Forfeit(fixture.id))]


async def lasting_commands(service):
    """Yield the commands that cannot be taken back, each with its user, having moved to the channel for it."""
    export = (await service.send(GM, lifecycle.FullExport())).files["campaign-full.json"]
    yield 1, Erase()
    service.channel += 1
    yield GM, lifecycle.Move(service.channel, 1, "elsewhere")
    yield GM, lifecycle.Delete()
    yield GM, lifecycle.Restore(export)


async def founding_commands(service, key):
    """Yield the commands that begin campaigns, likewise."""
    service.channel += 1
    yield GM, lifecycle.Create(key, "Another")
    yield 1, joining.Join("Founders")
    for kind in rule_sets()[key].sheets:
        if kind.load:
            csv.writer(sheet := io.StringIO()).writerows([[column.name for column in kind.columns], *kind.example])
            yield GM, Import(kind.name, sheet.getvalue().encode())
    service.channel += 1
    yield GM, Practice(key)
    practice = await service.campaign()
    if debts_of(practice.rules, practice.game, 1):  # The learner may have a bye.
        yield GM, Autoplay()
