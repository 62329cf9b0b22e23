"""Before a commander has a side: wishing for one, and drafting armies."""

from collections import Counter
from collections.abc import Iterator

from engine.fields import Field, Pick, Text, read_choice
from engine.game import SETUP, FactionId
from engine.prompts import Form, Prompt
from engine.refusal import Refusal
from engine.rulesets.frontline import rosters
from engine.rulesets.frontline.commands import AddArmy, ChooseSide, DropArmy, Muster
from engine.rulesets.frontline.ground import MOST_ARMIES, name_army
from engine.rulesets.frontline.lookup import army_field, find_army
from engine.rulesets.frontline.sides import show_colours, side_names, teams
from engine.rulesets.frontline.state import Campaign, Draft
from engine.table import Table
from engine.wording import count


def admit(campaign: Campaign, faction: FactionId, table: Table) -> None:
    """Give a new commander a ready army, of each class in turn so that neighbours on the list match."""
    classes = list(rosters.SPEED)
    kind = classes[(1 + (len(campaign.factions) - 1) // 2) % len(classes)]
    campaign.drafts[faction] = [Draft(name_army(campaign, faction), ready=kind)]
    show_colours(campaign)


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    drafts, most = campaign.drafts[faction], Counter(dict.fromkeys(rosters.SLOTS, campaign.settings.army_points))
    sole = drafts[0] if len(drafts) == 1 else Draft("")
    kind, name = rosters.class_field(prefill=sole.ready or sole.pooled), name_field(sole.name)

    def roster(*fields: Field) -> Form:
        return lambda _: [*army_field(drafts), *fields]

    yield Prompt("Choose a side", ChooseSide, lambda _: [_side_field(campaign, faction)])
    yield Prompt("Take a ready army", Muster, roster(kind, name), {"by": "class"})
    yield Prompt("Type my roster", Muster, roster(rosters.units_field("Its units"), name), {"by": "units"}, aside=True)
    by_slot = roster(kind, *rosters.slot_fields(most, "points"))
    yield Prompt("Give points per slot", Muster, by_slot, {"by": "points"}, rare=True)
    if campaign.step == SETUP and len(drafts) < MOST_ARMIES:
        yield Prompt("Add an army", AddArmy, lambda _: [rosters.class_field(), name_field()], rare=True)
    if len(drafts) > 1:
        yield Prompt("Drop an army", DropArmy, lambda _: army_field(drafts), rare=True)


def choose_side(campaign: Campaign, faction: FactionId, command: ChooseSide, table: Table) -> str:
    if faction not in campaign.drafts:
        raise Refusal("You are on a side already, and know its secrets. Only the coordinator can move you.")
    campaign.wishes[faction] = side = read_choice(command.side, side_names(campaign), "side")
    show_colours(campaign)
    table.note(f"{campaign.name(faction)} chooses {side}.")
    if campaign.step == SETUP:
        return f"You will fight for {side}. Sides are fixed when the campaign starts."
    return f"You ask to fight for {side}. The coordinator decides."


def muster(campaign: Campaign, faction: FactionId, command: Muster, table: Table) -> str:
    drafts = _drafts(campaign, faction)
    old = draft = find_army(command.army, drafts)
    if command.units or command.rows or rosters.read_pools(command) or not (command.kind or command.name):
        draft = rosters.read_army(command, old.name, campaign.settings.army_points)
    elif command.kind:
        draft = Draft(old.name, ready=rosters.find_class(command.kind))
    if command.name:
        draft.name = name_army(campaign, faction, command.name, renaming=old.name)
    drafts[drafts.index(old)] = draft
    return f"{draft.name}: {describe(campaign, draft)}. Only your side will see its roster."


def add_army(campaign: Campaign, faction: FactionId, command: AddArmy, table: Table) -> str:
    campaign.require_step(SETUP, "Adding an army")
    drafts = campaign.drafts[faction]
    if len(drafts) >= MOST_ARMIES:
        raise Refusal(f"A commander can have {MOST_ARMIES} armies at most.")
    drafts.append(Draft(name_army(campaign, faction, command.name), ready=rosters.find_class(command.kind)))
    table.note(_strength(campaign, faction))
    return f"{drafts[-1].name} joins you: {describe(campaign, drafts[-1])}."


def drop_army(campaign: Campaign, faction: FactionId, command: DropArmy, table: Table) -> str:
    drafts = _drafts(campaign, faction)
    if len(drafts) == 1:
        raise Refusal("That is your only army, and a commander starts with at least one.")
    drafts.remove(draft := find_army(command.army, drafts))
    table.note(_strength(campaign, faction))
    return f"{draft.name} is disbanded."


def describe(campaign: Campaign, draft: Draft) -> str:
    if draft.ready:
        return f"the ready {draft.ready} army, of {campaign.settings.army_points} points"
    return f"{rosters.army_class(draft)}, {rosters.total_points(draft.units)} points"


def name_field(prefill: str = "") -> Text:
    return Text("name", "The army's name", required=False, prefill=prefill, examples=("The Old Guard", "Iron Fist"))


def _drafts(campaign: Campaign, faction: FactionId) -> list[Draft]:
    if faction not in campaign.drafts:
        raise Refusal("Your armies have taken the field. Reinforce them, or ask the coordinator to correct a roster.")
    return campaign.drafts[faction]


def _strength(campaign: Campaign, faction: FactionId) -> str:
    return f"{campaign.name(faction)} has {count(len(campaign.drafts[faction]), 'army', 'armies')}."


def _side_field(campaign: Campaign, faction: FactionId) -> Field:
    lineup = {sheet.name: campaign.commanders(side) for side, sheet in campaign.sides.items()} or teams(campaign)
    notes = {name: f"With {campaign.names(f for f in team if f != faction)}" for name, team in lineup.items()}
    return Pick("side", "Which side?", notes)
