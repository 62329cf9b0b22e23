"""What the coordinator can mend besides figures. The public account of a secret says only that it changed."""

from collections.abc import Iterator

from engine.effects import Effects
from engine.fields import Field, Flag, Number, Pick, TextList, pick_one, read_choice
from engine.game import SETUP, FactionId
from engine.lists import written
from engine.names import find
from engine.prompts import Answers, Prompt, correction, pick_faction, reason_field
from engine.refusal import Refusal, require_within
from engine.rulesets.brushwar import fates, land, titles, training
from engine.rulesets.brushwar.commands import AdjustUnits, SetAllegiance, SetHq, SetOwner, SetSkill, SetTitle
from engine.rulesets.brushwar.lists import UnitReader
from engine.rulesets.brushwar.skills import EFFECTS, ENGINEER, LOOTING, TOP_LEVEL
from engine.rulesets.brushwar.state import BATTLE, BrushWarGame
from engine.wording import clipped, listed

FREE, ELIMINATED, NOBODY = "Free", "Eliminated", "Nobody"


def prompts(game: BrushWarGame) -> Iterator[Prompt]:
    if game.step == SETUP:
        return
    anyone = pick_faction(game, "faction", "Which faction?")
    whose = pick_faction(game, "faction", "Which faction?", game.living())

    def faction_or(name: str, label: str, among: list[FactionId], note: str, *words: str) -> Pick:
        return Pick(name, label, dict.fromkeys(words, "") | dict.fromkeys(game.by_name(among), note))

    objectives = Pick("objectives", "Which objectives?", land.offered(game), many=True)
    owner = faction_or("owner", "Held by", game.free(), "", land.NEUTRAL)
    yield correction("Objectives' owner", SetOwner, lambda _: [objectives, owner])
    units = TextList(
        "units", "Which units?", suggestions=list(game.prices.on_sale.values()), hint="Such as 2x T-55, Wire"
    )
    remove = Flag("remove", "Remove them, instead of adding")
    skill = Pick("skill", "Which skill?", dict.fromkeys(EFFECTS, ""), examples=(ENGINEER, LOOTING))
    level = Number("level", "Level", 0, TOP_LEVEL, examples=("0", "3"))
    if whose.options:
        yield correction("Add or remove units", AdjustUnits, lambda _: [whose, units, remove])
        yield correction("Set a skill", SetSkill, lambda _: [whose, skill, level])
    title = pick_one("title", "Which title?", titles.FEATS)
    holder = faction_or("holder", "Held by", list(game.factions), "", NOBODY)
    yield correction("Give a title", SetTitle, lambda _: [title, holder])
    allegiance = faction_or("allegiance", "It is now", game.free(), "Its overlord", FREE, ELIMINATED)
    yield correction("Allegiance", SetAllegiance, lambda _: [anyone, allegiance])
    if game.step == BATTLE and any(land.hq_sites(game, faction) for faction in game.living()):
        yield Prompt("Move an HQ", SetHq, lambda answers: _hq_fields(game, answers))


def set_owner(game: BrushWarGame, actor: FactionId, command: SetOwner, effects: Effects) -> str:
    objectives = land.find_objectives(game, command.objectives)
    owner = find(command.owner, {**game.by_name(), land.NEUTRAL: None}, "faction")
    if not objectives:
        raise Refusal("Name at least one objective.")
    if owner is not None and owner not in game.free():
        raise Refusal(f"Only a free warlord holds land, and {game.name(owner)} is not one.")
    land.hand_over(game, objectives, owner)
    land.revalue(game, effects, "Correction")
    return f"{clipped(listed(objectives), 1000)}: now {f'held by {game.name(owner)}' if owner else 'neutral'}."


def adjust_units(game: BrushWarGame, actor: FactionId, command: AdjustUnits, effects: Effects) -> str:
    faction, sign = _living(game, command.faction), -1 if command.remove else 1
    units = UnitReader(item.name for item in game.prices.known.values()).units([command.units])
    if not units:
        raise Refusal("Name at least one unit, such as 2x T-55.")
    # A refusal would give the inventory away, so a removal stops at none instead.
    changes = [(name, abs(game.warlords[faction].stock(name, sign * n))) for name, n in units.items()]
    effects.whisper(
        faction, "Your inventory was corrected", f"{'Removed' if sign < 0 else 'Added'}: {written(changes)}."
    )
    return f"{game.whose(faction)} inventory is corrected, and they are told how."


def set_skill(game: BrushWarGame, actor: FactionId, command: SetSkill, effects: Effects) -> str:
    faction, skill = _living(game, command.faction), training.find_skill(command.skill)
    require_within(command.level, 0, TOP_LEVEL, "A level")
    training.set_level(game, faction, skill, command.level, effects)
    effects.whisper(faction, "Your skills were corrected", f"Your {skill} is now {command.level}.")
    return f"{game.whose(faction)} skills are corrected, and they are told how."


def set_title(game: BrushWarGame, actor: FactionId, command: SetTitle, effects: Effects) -> str:
    title = read_choice(command.title, titles.FEATS, "title")
    holder = find(command.holder, {**game.by_name(), NOBODY: None}, "faction")
    game.titles.pop(title, None)
    if holder is None:
        return f"{title} is vacant."
    if not titles.room(game, holder):
        raise Refusal(f"{game.name(holder)} is already {listed(game.titles_of(holder))}. Vacate one first.")
    game.titles[title] = holder
    once = titles.FEATS[title].bonus or titles.FEATS[title].skill_points
    return f"{game.name(holder)} is {title}." + " Its one-time grant is not paid by this." * bool(once)


def set_allegiance(game: BrushWarGame, actor: FactionId, command: SetAllegiance, effects: Effects) -> str:
    faction = game.find(command.faction)
    choices: dict[str, FactionId | str] = {**game.by_name(), FREE: FREE, ELIMINATED: ELIMINATED}
    choice = find(command.allegiance, choices, "allegiance")
    warlord, name = game.warlords[faction], game.name(faction)
    overlord = choice if isinstance(choice, int) else None
    if overlord and (overlord == faction or overlord not in game.free()):
        raise Refusal("An overlord must be another free warlord.")
    if choice != FREE and (vassals := game.vassals(faction)):
        raise Refusal(f"{name} is the overlord of {game.names(vassals)}. Settle their allegiance first.")
    warlord.overlord, warlord.fallen, warlord.reprieved = overlord, False, False
    if choice == FREE:
        return f"{name} is a free warlord."
    land.hand_over(game, game.land(faction), overlord)
    land.revalue(game, effects, "Correction")
    if overlord:
        return f"{name} is a vassal of {game.name(overlord)}, who holds any land that it had."
    fates.eliminate(game, faction, effects, f"{name} is eliminated, by a correction.")
    return f"{name} is eliminated, and any land that it had is neutral."


def set_hq(game: BrushWarGame, actor: FactionId, command: SetHq, effects: Effects) -> str:
    game.require_step(BATTLE, "Moving a locked HQ")
    faction = _living(game, command.faction)
    warlord = game.warlords[faction]
    warlord.hq = land.find_hq_site(game, faction, command.objective)
    effects.whisper(faction, "Your HQ was moved", f"It deploys in {warlord.hq}.")
    return f"{game.whose(faction)} HQ is corrected, and they are told how."


def _living(game: BrushWarGame, text: str) -> FactionId:
    faction = game.find(text)
    if game.warlords[faction].fallen:
        raise Refusal(f"{game.name(faction)} is eliminated. Correct its allegiance first.")
    return faction


def _hq_fields(game: BrushWarGame, answers: Answers) -> Iterator[Field]:
    yield pick_faction(game, "faction", "Whose HQ?", (f for f in game.living() if land.hq_sites(game, f)))
    if "faction" in answers:
        sites = land.hq_sites(game, game.find(answers["faction"]))
        yield Pick("objective", "Where does it deploy?", land.offered(game, sites or None))
        yield reason_field()
