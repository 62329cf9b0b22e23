"""Before a commander has a side: wishing for one, and drafting armies."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from engine.army_lists import read_app_text
from engine.fields import Field, Pick, Text, read_choice
from engine.game import SETUP, FactionId
from engine.prompts import Answers, Prompt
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
    drafts = campaign.drafts[faction]
    pooled = all(draft.pooled for draft in drafts)

    def roster(label: str, by: str, fields: Callable[[Draft, Answers], Iterable[Field]], *, rare: bool) -> Prompt:
        def form(answers: Answers) -> Iterator[Field]:
            yield from army_field(drafts)
            if len(drafts) == 1 or "army" in answers:
                yield from fields(find_army(answers.get("army"), drafts), answers)

        return Prompt(label, Muster, form, {"by": by}, aside=by == "units", rare=rare, revises=True, about=("army",))

    yield Prompt("Choose a side", ChooseSide, lambda _: [_side_field(campaign, faction)], revises=True)
    yield roster("Take a ready army", "class", _ready_fields, rare=pooled)
    yield roster("Type my roster", "units", _unit_fields, rare=pooled)
    yield roster("Give points per slot", "points", partial(_point_fields, campaign), rare=not pooled)
    if campaign.step == SETUP and len(drafts) < MOST_ARMIES:
        yield Prompt("Add an army", AddArmy, lambda _: [rosters.class_field(), name_field()], rare=True)
    if len(drafts) > 1:
        yield Prompt("Drop an army", DropArmy, lambda _: army_field(drafts), rare=True)


def choose_side(campaign: Campaign, faction: FactionId, command: ChooseSide, table: Table) -> str:
    if faction not in campaign.drafts:
        raise Refusal("You are on a side already, and know its secrets. Only the coordinator can move you.")
    side = read_choice(command.side, side_names(campaign), "side")
    moved = _displaced(campaign, faction, side) if campaign.step == SETUP else {}
    campaign.wishes[faction] = side
    for other, name in moved.items():
        table.whisper(other, f"You are now on {name}", "That keeps the sides even. To stay put, choose a side.")
    show_colours(campaign)
    table.note(f"{campaign.name(faction)} chooses {side}.")
    if campaign.step == SETUP:
        return " ".join([f"You will fight for {side}.", *_moves(campaign, moved), "Sides are fixed at the start."])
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
    if command.rows or read_app_text(command.units):
        table.advice = "To change a unit's slot, movement or heavy weapons, tap Type my roster."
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


def _ready_fields(draft: Draft, answers: Answers) -> list[Field]:
    return [rosters.class_field(prefill=draft.ready, required=bool(draft.ready)), name_field(draft.name)]


def _unit_fields(draft: Draft, answers: Answers) -> list[Field]:
    units = rosters.units_field("Its units", required=False, standing=[] if draft.pooled else draft.units)
    return [units, name_field(draft.name)]


def _point_fields(campaign: Campaign, draft: Draft, answers: Answers) -> list[Field]:
    # A typed command that gives units, or a class alone, asks for another kind of roster.
    switched = answers.keys() & {"units", "rows", "kind"} and answers.keys().isdisjoint(rosters.SLOTS.values())
    standing = rosters.by_slot(draft.units if draft.pooled and not switched else [])
    most = Counter(dict.fromkeys(rosters.SLOTS, campaign.settings.army_points)) | standing
    return [rosters.class_field(prefill=draft.pooled or draft.ready), *rosters.slot_fields(most, "points", standing)]


def _side_field(campaign: Campaign, faction: FactionId) -> Field:
    """Offer each side, with whom it would hold once it had been chosen."""
    notes = {sheet.name: f"With {campaign.names(campaign.commanders(side))}" for side, sheet in campaign.sides.items()}
    for side in () if notes else side_names(campaign):
        mates = campaign.names(other for other in teams(campaign, {faction: side})[side] if other != faction)
        notes[side] = " ".join([f"With {mates}.", *_moves(campaign, _displaced(campaign, faction, side))])
    return Pick("side", "Which side?", notes, prefill=campaign.wishes.get(faction))


def _displaced(campaign: Campaign, faction: FactionId, side: str) -> dict[FactionId, str]:
    """Return the new sides of the commanders who, having chosen none, would be moved by one's choice."""
    before, after = teams(campaign), teams(campaign, {faction: side})
    return {other: name for name, team in after.items() for other in team if other not in (faction, *before[name])}


def _moves(campaign: Campaign, moved: dict[FactionId, str]) -> list[str]:
    return [f"{campaign.name(other)} moves to {side}." for other, side in moved.items()]
