"""Everything that a person can tap now: the rule set's prompts, and those common to all campaigns."""

from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from bot.campaigns.commands import (
    amending,
    backdrop,
    battles,
    clock,
    dates,
    emergencies,
    importing,
    joining,
    last_battle,
    lifecycle,
    people,
    practice,
    preferences,
    progress,
    telling,
    undo,
)
from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.replies import Button, Caller, Tap, mark_of
from bot.campaigns.screens import arrangements
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing import standing_in
from bot.campaigns.writing.playing import is_standing_in, require_authority, stale
from bot.store.queries import Store
from engine.contract import Fixture
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER, SETUP, FactionId
from engine.inbox import ReplyTo
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.waiting import debts_of, prompts_of

LEADING = (progress.Start, progress.Announce, clock.Unpause, dates.AcceptDate)


def pressing(campaign: Campaign, caller: Caller) -> Iterator[Prompt]:
    """Yield the common prompts that stand beside the step's own."""
    desk, game, faction = campaign.desk, campaign.game, campaign.desk.seats.get(caller.user)
    if game.step == SETUP or caller.user not in desk.coordinators:
        yield joining.Join.prompt(campaign, caller, "Join")
    if game.step == SETUP:
        yield from _import(campaign, caller)
        yield progress.Start.prompt(campaign, caller, "Start", lasting=False)
    if game.step == ANNOUNCEMENT:
        yield Prompt("Post the results", progress.Announce, subject={"story": ""})
        yield replace(progress.Announce.prompt(campaign, caller, "Announce with a story", lasting=False), aside=True)
    elif desk.held:
        yield progress.Resolve.prompt(campaign, caller, "Resolve", lasting=False)
    if desk.paused_at is not None:
        yield clock.Unpause.prompt(campaign, caller, "Resume")
    for request in joining.applications_for(campaign, caller.user).values():
        consider = partial(joining.Consider.prompt, campaign, caller, application=request.number)
        yield consider(
            f"Let {request.applicant} {'join' if request.faction else 'found'} {request.name}", verdict="yes"
        )
        yield consider(f"Decline {request.applicant}", verdict="no")
    fixtures = _own_fixtures(campaign, caller)
    if desk.computers:
        if faction and any(debts_of(campaign.rules, game, actor) for actor in (faction, COORDINATOR)):
            label = "Let the dice decide" if any(fixture.ready for fixture in fixtures) else "Choose for me"
            yield practice.Autoplay.prompt(campaign, caller, label, lasting=False)
        return
    yield from arrangements.date_prompts(campaign, caller, [fixture for fixture in fixtures if not fixture.reported])


def _import(campaign: Campaign, caller: Caller) -> Iterator[Prompt]:
    if any(kind.load for kind in campaign.rules.kinds):
        yield importing.Import.prompt(campaign, caller, "Import a sheet")


def _own_fixtures(campaign: Campaign, caller: Caller) -> list[Fixture]:
    viewer = campaign.viewer(caller.user)
    return [fixture for fixture in campaign.rules.fixtures(campaign.game, viewer) if viewer.faction in fixture.factions]


def for_members(campaign: Campaign, caller: Caller) -> Iterator[Prompt]:
    """Yield what a member needs only now and then."""
    yield preferences.SetAlerts.prompt(campaign, caller, "Alerts")
    if (faction := campaign.desk.seats.get(caller.user)) is None:
        return
    yield preferences.Rename.prompt(campaign, caller, "Rename")
    yield preferences.Recolour.prompt(campaign, caller, "Colour")
    yield preferences.LinkList.prompt(campaign, caller, "Link to my list")
    yield from arrangements.absence_prompts(campaign, caller, faction)
    yield people.Leave.prompt(campaign, caller, "Leave")


def for_fighters(campaign: Campaign, caller: Caller) -> Iterator[Prompt]:
    """Yield the ways out of a member's battles."""
    for fixture in _own_fixtures(campaign, caller):
        if fixture.id in campaign.desk.dates:
            yield dates.Postpone.prompt(campaign, caller, f"Postpone {fixture.title}", battle=fixture.id)
        if not fixture.reported:
            yield battles.Forfeit.prompt(campaign, caller, f"Forfeit {fixture.title}", battle=fixture.id)


def for_coordinators(campaign: Campaign, caller: Caller) -> Iterator[Prompt]:
    """Yield the coordinator's menu."""
    if campaign.game.step != ANNOUNCEMENT and not campaign.desk.held:
        yield progress.Resolve.prompt(campaign, caller, "Resolve", lasting=False)
    labels: dict[type[CampaignCommand], str] = {
        clock.Remind: "Remind",
        telling.Tell: "Send a message",
        progress.ChangeSetting: "Settings",
        backdrop.SetBackdrop: "Map background",
        backdrop.RemoveBackdrop: "Remove the background",
        clock.SetPace: "Pace",
        clock.MoveDeadline: "Deadline",
        **({clock.Pause: "Pause"} if campaign.desk.paused_at is None else {}),
        undo.Undo: "Undo",
        **({progress.Adjust: "Adjust a figure"} if campaign.running else {}),
        emergencies.AnswerFor: "Answer for a player",
        emergencies.Peek: "See as a faction" if campaign.game.has_umpire else "Emergency look",
        **({joining.Found: "Found a faction"} if campaign.game.step in (SETUP, ANNOUNCEMENT) else {}),
        people.Retire: "Retire a faction",
        lifecycle.FullExport: "Full export",
        progress.End: "End the campaign",
    }
    yield from (command.prompt(campaign, caller, label) for command, label in labels.items())
    if campaign.game.step != SETUP:
        yield from _import(campaign, caller)
        yield joining.Join.prompt(campaign, caller, "Join as a player")
    for fixture in campaign.rules.fixtures(campaign.game, campaign.viewer(caller.user)):
        yield battles.Void.prompt(campaign, caller, f"Void {fixture.title}", battle=fixture.id)


COMMON = (pressing, for_members, for_fighters, for_coordinators, arrangements.for_coordinators, amending.amendments)


def is_tucked_away(actor: FactionId, prompt: Prompt) -> bool:
    """Tell whether a rule set's prompt is left off the panel, for More or the coordinator's menu."""
    if issubclass(prompt.command, ReplyTo):
        return True
    return not prompt.owed and (prompt.rare or (prompt.aside and actor == COORDINATOR))


def offered(campaign: Campaign, actor: FactionId) -> list[Prompt]:
    """Return an actor's prompts, but for the sealed answers of a faction that is frozen."""
    game, prompts = campaign.game, list(prompts_of(campaign.rules, campaign.game, actor))
    if actor != COORDINATOR and campaign.is_frozen(actor):
        return [prompt for prompt in prompts if not game.seals(prompt.command)]
    return prompts


def tucked_away(campaign: Campaign, actor: FactionId) -> list[Button]:
    """Return the buttons that an actor's panel leaves off."""
    prompts = (prompt for prompt in offered(campaign, actor) if not issubclass(prompt.command, ReplyTo))
    return [button(campaign, actor, prompt) for prompt in prompts if is_tucked_away(actor, prompt)]


def corrections(campaign: Campaign) -> Iterable[Prompt]:
    return () if campaign.game.step == OVER else campaign.rules.corrections(campaign.game)


def why_not(campaign: Campaign, caller: Caller, prompt: Prompt) -> Refusal | None:
    """Return why a caller cannot use one of the common prompts, if they cannot."""
    return prompt.command.why_not(campaign, caller) if issubclass(prompt.command, CampaignCommand) else None


def buttons(campaign: Campaign, caller: Caller, actor: FactionId | None, prompts: Iterable[Prompt]) -> list[Button]:
    """Return a button for each prompt that the caller can use."""
    return [
        button(campaign, actor, prompt)
        for prompt in prompts
        if actor is not None or not why_not(campaign, caller, prompt)
    ]


def button(campaign: Campaign, actor: FactionId | None, prompt: Prompt) -> Button:
    link = Tap(campaign.id, campaign.desk.opening, actor, prompt.id, mark=mark_of(prompt.target))
    if actor is None:
        leading = prompt.command in LEADING and not prompt.aside
        return Button(prompt.label, link, "go" if leading else "main" if prompt.command is joining.Join else "aside")
    return Button(prompt.label, link, "main" if not prompt.aside else "go" if prompt.owed else "aside")


async def within_reach(
    store: Store, campaign: Campaign, caller: Caller, actor: FactionId | None, kind: str
) -> list[Prompt]:
    """Return an actor's prompts, or the common ones, among which to look for a command of a certain name."""
    if actor is None:
        return [prompt for offers in COMMON for prompt in offers(campaign, caller)]
    if is_standing_in(campaign, caller.user, actor):
        reports = standing_in.prompts(campaign, caller.user, actor)
        if any(prompt.command.__name__ == kind for prompt in reports):
            return reports
    require_authority(campaign, caller.user, actor)
    if actor == COORDINATOR and any(verdict.__name__ == kind for verdict in campaign.rules.verdicts):
        return (await last_battle.find(store, campaign)).prompts
    prompts = list(prompts_of(campaign.rules, campaign.game, actor))
    if actor == COORDINATOR:
        # A correction that is often wanted may be on the coordinator's menu as well.
        ids = {prompt.id for prompt in prompts}
        prompts += [prompt for prompt in corrections(campaign) if prompt.id not in ids]
    return prompts


async def tapped(store: Store, campaign: Campaign, caller: Caller, tap: Tap) -> Prompt:
    """Return the prompt behind a button, or explain why it no longer works."""
    desk = campaign.desk
    prompts = await within_reach(store, campaign, caller, tap.actor, tap.prompt.partition(":")[0])
    prompt = next((prompt for prompt in prompts if prompt.id == tap.prompt), None)
    if tap.opening != desk.opening and not (prompt and prompt.lasting and desk.undone_at <= tap.opening):
        raise stale(campaign)
    if prompt is None:
        raise Refusal("That choice is no longer open: it has been made, or things have changed since.")
    if refusal := why_not(campaign, caller, prompt):
        raise refusal
    return prompt
