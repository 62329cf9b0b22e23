"""The order of play: Maintenance, Control, Orders, and the Activation with its fights."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP, Ending, FactionId
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report
from engine.rulesets.numbers import (
    activation,
    attack,
    battle,
    characters,
    conflict,
    control,
    enlisting,
    maintenance,
    order_forms,
    queues,
    secrets,
    warcasters,
)
from engine.rulesets.numbers.commands import Briefing, Done, Inspect
from engine.rulesets.numbers.state import (
    ACTIVATION,
    AFTERMATH,
    ALLOCATION,
    BATTLE,
    CONTROL,
    ECO,
    ORDERS,
    QUEUE_STEPS,
    REACTION,
    Campaign,
)
from engine.rulesets.numbers.stats import pick_location
from engine.standings import leaders
from engine.table import Table
from engine.wording import count

PROMPTS = {
    ALLOCATION: (control.prompts, enlisting.prompts, maintenance.prompts),
    CONTROL: (control.prompts, characters.prompts, enlisting.prompts),
    REACTION: (attack.prompts, order_forms.prompts),
    BATTLE: (battle.prompts, order_forms.prompts),
    AFTERMATH: (warcasters.prompts, order_forms.prompts),
    ANNOUNCEMENT: (maintenance.prompts,),
}


def open_round(campaign: Campaign, table: Table) -> list[Line]:
    for nation in campaign.nations.values():
        nation.queue, nation.by_turns = [], False
    for location in campaign.locations.values():
        location.acted = False
    if newcomers := [faction for faction in campaign.standing() if campaign.nations[faction].newcomer]:
        _open_to_all(campaign, table, ALLOCATION)
        return [f"{campaign.names(newcomers)}: place your starting pool on the map."]
    return _open_control(campaign, table)


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    if campaign.step == SETUP:
        yield from enlisting.prompts(campaign, actor) if actor != COORDINATOR else ()
    elif actor == COORDINATOR:
        yield from battle.prompts(campaign, actor) if campaign.step == BATTLE else ()
        yield from secrets.prompts(campaign)
    else:
        for offers in PROMPTS.get(campaign.step, (order_forms.prompts,)) if campaign.stands(actor) else ():
            yield from offers(campaign, actor)
        if campaign.attack:
            yield Prompt("Briefing", Briefing, aside=True, lasting=True)
        yield Prompt(
            "Look at a location",
            Inspect,
            lambda _: [pick_location(campaign, "Which location?", campaign.locations)],
            aside=True,
            lasting=True,
            rare=campaign.step not in (CONTROL, ORDERS, ACTIVATION),
        )


def done(campaign: Campaign, faction: FactionId, command: Done, table: Table) -> str:
    if campaign.step in (SETUP, ANNOUNCEMENT) or not campaign.stands(faction):
        raise Refusal("You have nothing to finish just now.")
    if campaign.step in QUEUE_STEPS:
        return queues.finish(campaign, faction, command.by_turns, table)
    if command.by_turns:
        campaign.require_step(ORDERS, "Asking to play turn by turn")
    return control.finish(campaign, faction, table)


def close(campaign: Campaign, table: Table) -> None:
    if campaign.step == ALLOCATION:
        for faction in campaign.standing():
            campaign.nations[faction].newcomer = False
        table.tell(Report(EVERYONE, f"🏛️ Round {campaign.round}: Maintenance", _open_control(campaign, table)))
    elif campaign.step == CONTROL:
        characters.mark_fielded(campaign)
        _open_to_all(campaign, table, ORDERS)
        campaign.turns = activation.turn_order(campaign)
    elif campaign.attack and campaign.step == REACTION and campaign.attack.reaction == "Confront":
        attack.open_battle(campaign, campaign.attack, table)
    else:
        if campaign.attack:
            conflict.resolve(campaign, campaign.attack, table)
        campaign.falls = [fall for fall in campaign.falls if not fall.settled]
        if campaign.falls:
            table.open(AFTERMATH)
        else:
            activation.play_on(campaign, table)


def rank(campaign: Campaign, faction: FactionId) -> tuple[int, int]:
    return campaign.stands(faction), campaign.has(faction, ECO)


def ending(campaign: Campaign) -> Ending | None:
    if len(standing := campaign.standing()) <= 1:
        return Ending("Only one nation is left standing." if standing else "No nation is left standing.", standing)
    if campaign.round >= campaign.settings.rounds:
        why = f"The campaign has run its {count(campaign.settings.rounds, 'round')}. The highest base ECO wins."
        return Ending(why, leaders(campaign, rank))
    return None


def _open_control(campaign: Campaign, table: Table) -> list[Line]:
    _open_to_all(campaign, table, CONTROL)
    return [*maintenance.maintain(campaign, table), "Now everyone adds points from the pool and deploys characters."]


def _open_to_all(campaign: Campaign, table: Table, step: str) -> None:
    for nation in campaign.nations.values():
        nation.done = False
    for location in campaign.locations.values():
        location.added = 0
    table.open(step, sealed=step == ORDERS)
