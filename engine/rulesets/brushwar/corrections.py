"""What the coordinator can mend besides figures. The public account of a secret says only that it changed."""

from collections.abc import Iterator

from engine.fields import Field, Flag, Number, Pick, Text, pick_one, read_choice
from engine.game import SETUP, FactionId
from engine.names import LONGEST_LIST, find
from engine.prompts import Answers, Prompt, correction, pick_faction, reason_field
from engine.refusal import Refusal, require_within
from engine.rulesets.brushwar import fates, land, titles, training
from engine.rulesets.brushwar.commands import AdjustUnits, SetAllegiance, SetHq, SetOwner, SetSkill, SetTitle
from engine.rulesets.brushwar.lists import Reader, written
from engine.rulesets.brushwar.skills import EFFECTS, ENGINEER, LOOTING, TOP_LEVEL
from engine.rulesets.brushwar.state import BATTLE, Campaign
from engine.table import Table
from engine.wording import clipped, listed

FREE, ELIMINATED, NOBODY = "Free", "Eliminated", "Nobody"


def prompts(campaign: Campaign) -> Iterator[Prompt]:
    if campaign.step == SETUP:
        return
    anyone = pick_faction(campaign, "faction", "Which faction?")
    whose = pick_faction(campaign, "faction", "Which faction?", campaign.living())

    def faction_or(name: str, label: str, among: list[FactionId], note: str, *words: str) -> Pick:
        return Pick(name, label, dict.fromkeys(words, "") | dict.fromkeys(campaign.by_name(among), note))

    objectives = Pick("objectives", "Which objectives?", land.offered(campaign), many=True)
    owner = faction_or("owner", "Held by", campaign.free(), "", land.NEUTRAL)
    yield correction("Objectives' owner", SetOwner, lambda _: [objectives, owner])
    units = Text("units", "Which units?", LONGEST_LIST, hint="Such as 2x T-55, Wire", examples=("2x T-55", "3 Wire"))
    remove = Flag("remove", "Remove them, instead of adding")
    skill = Pick("skill", "Which skill?", dict.fromkeys(EFFECTS, ""), examples=(ENGINEER, LOOTING))
    level = Number("level", "Level", 0, TOP_LEVEL, examples=("0", "3"))
    if whose.options:
        yield correction("Add or remove units", AdjustUnits, lambda _: [whose, units, remove])
        yield correction("Set a skill", SetSkill, lambda _: [whose, skill, level])
    title = pick_one("title", "Which title?", titles.FEATS)
    holder = faction_or("holder", "Held by", list(campaign.factions), "", NOBODY)
    yield correction("Give a title", SetTitle, lambda _: [title, holder])
    allegiance = faction_or("allegiance", "It is now", campaign.free(), "Its overlord", FREE, ELIMINATED)
    yield correction("Allegiance", SetAllegiance, lambda _: [anyone, allegiance])
    if campaign.step == BATTLE and any(land.hq_sites(campaign, faction) for faction in campaign.living()):
        yield Prompt("Move an HQ", SetHq, lambda answers: _hq_fields(campaign, answers))


def set_owner(campaign: Campaign, actor: FactionId, command: SetOwner, table: Table) -> str:
    objectives = land.find_objectives(campaign, command.objectives)
    owner = find(command.owner, {**campaign.by_name(), land.NEUTRAL: None}, "faction")
    if not objectives:
        raise Refusal("Name at least one objective.")
    if owner is not None and owner not in campaign.free():
        raise Refusal(f"Only a free warlord holds land, and {campaign.name(owner)} is not one.")
    land.hand_over(campaign, objectives, owner)
    land.revalue(campaign, table, "Correction")
    return f"{clipped(listed(objectives), 1000)}: now {f'held by {campaign.name(owner)}' if owner else 'neutral'}."


def adjust_units(campaign: Campaign, actor: FactionId, command: AdjustUnits, table: Table) -> str:
    faction, sign = _living(campaign, command.faction), -1 if command.remove else 1
    names = {name: item.name for name, item in campaign.prices.known.items()}
    units = Reader(names, "in the price list").units([command.units])
    if not units:
        raise Refusal("Name at least one unit, such as 2x T-55.")
    # A refusal would give the inventory away, so a removal stops at none instead.
    changes = [(name, abs(campaign.warlords[faction].stock(name, sign * n))) for name, n in units.items()]
    table.whisper(faction, "Your inventory was corrected", f"{'Removed' if sign < 0 else 'Added'}: {written(changes)}.")
    return f"{campaign.whose(faction)} inventory is corrected, and they are told how."


def set_skill(campaign: Campaign, actor: FactionId, command: SetSkill, table: Table) -> str:
    faction, skill = _living(campaign, command.faction), training.find_skill(command.skill)
    require_within(command.level, 0, TOP_LEVEL, "A level")
    training.set_level(campaign, faction, skill, command.level, table)
    table.whisper(faction, "Your skills were corrected", f"Your {skill} is now {command.level}.")
    return f"{campaign.whose(faction)} skills are corrected, and they are told how."


def set_title(campaign: Campaign, actor: FactionId, command: SetTitle, table: Table) -> str:
    title = read_choice(command.title, titles.FEATS, "title")
    holder = find(command.holder, {**campaign.by_name(), NOBODY: None}, "faction")
    campaign.titles.pop(title, None)
    if holder is None:
        return f"{title} is vacant."
    if not titles.room(campaign, holder):
        raise Refusal(f"{campaign.name(holder)} is already {listed(campaign.titles_of(holder))}. Vacate one first.")
    campaign.titles[title] = holder
    once = titles.FEATS[title].bonus or titles.FEATS[title].skill_points
    return f"{campaign.name(holder)} is {title}." + " Its one-time grant is not paid by this." * bool(once)


def set_allegiance(campaign: Campaign, actor: FactionId, command: SetAllegiance, table: Table) -> str:
    faction = campaign.find(command.faction)
    choices: dict[str, FactionId | str] = {**campaign.by_name(), FREE: FREE, ELIMINATED: ELIMINATED}
    choice = find(command.allegiance, choices, "allegiance")
    warlord, name = campaign.warlords[faction], campaign.name(faction)
    overlord = choice if isinstance(choice, int) else None
    if overlord and (overlord == faction or overlord not in campaign.free()):
        raise Refusal("An overlord must be another free warlord.")
    if choice != FREE and (vassals := campaign.vassals(faction)):
        raise Refusal(f"{name} is the overlord of {campaign.names(vassals)}. Settle their allegiance first.")
    warlord.overlord, warlord.fallen, warlord.reprieved = overlord, False, False
    if choice == FREE:
        return f"{name} is a free warlord."
    land.hand_over(campaign, campaign.land(faction), overlord)
    land.revalue(campaign, table, "Correction")
    if overlord:
        return f"{name} is a vassal of {campaign.name(overlord)}, who holds any land that it had."
    fates.eliminate(campaign, faction, table, f"{name} is eliminated, by a correction.")
    return f"{name} is eliminated, and any land that it had is neutral."


def set_hq(campaign: Campaign, actor: FactionId, command: SetHq, table: Table) -> str:
    campaign.require_step(BATTLE, "Moving a locked HQ")
    faction = _living(campaign, command.faction)
    warlord = campaign.warlords[faction]
    warlord.hq = land.find_hq_site(campaign, faction, command.objective)
    table.whisper(faction, "Your HQ was moved", f"It deploys in {warlord.hq}.")
    return f"{campaign.whose(faction)} HQ is corrected, and they are told how."


def _living(campaign: Campaign, text: str) -> FactionId:
    faction = campaign.find(text)
    if campaign.warlords[faction].fallen:
        raise Refusal(f"{campaign.name(faction)} is eliminated. Correct its allegiance first.")
    return faction


def _hq_fields(campaign: Campaign, answers: Answers) -> Iterator[Field]:
    yield pick_faction(campaign, "faction", "Whose HQ?", (f for f in campaign.living() if land.hq_sites(campaign, f)))
    if "faction" in answers:
        sites = land.hq_sites(campaign, campaign.find(answers["faction"]))
        yield Pick("objective", "Where does it deploy?", land.offered(campaign, sites or None))
        yield reason_field()
