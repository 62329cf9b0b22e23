"""The dice that are rolled after deployment: the Preliminary Bombardment, and the Cut Off table."""

from collections.abc import Iterator, Sequence

from engine.audiences import EVERYONE, only_side
from engine.effects import Effects
from engine.fields import Number, dice_field
from engine.game import FactionId
from engine.prompts import Prompt
from engine.refusal import Refusal, require_within
from engine.reports import Line, Report, row
from engine.rulesets.frontline import supply
from engine.rulesets.frontline.briefing import BOMBARDMENT
from engine.rulesets.frontline.commands import Bombard, Deploy
from engine.rulesets.frontline.lookup import engaged, find_army, own_battle, read_throw
from engine.rulesets.frontline.rosters import VEHICLES
from engine.rulesets.frontline.state import ACTION, Army, Battle, FrontlineGame, Unit
from engine.wording import count, listed

MOST_TARGETS = 200
SOME_DICE = ("6 2 5",)
UNSEEN = "If you did not see them thrown, tell the coordinator."


def prompts(game: FrontlineGame, faction: FactionId, battle: Battle, suffix: str) -> Iterator[Prompt]:
    side, subject = game.side_of(faction), {"battle": battle.number}
    if battle.bonuses.get(side) == BOMBARDMENT and not battle.bombardment:
        targets = Number("units", "Attacking units that start on the board", 1, MOST_TARGETS, examples=("3", "5"))
        fields = [targets, *[dice_field("one d6 a unit", SOME_DICE)] * game.settings.table_dice]
        label = f"Roll the bombardment{suffix}"
        yield Prompt(label, Bombard, lambda _: fields, subject, names={"battle": battle.place})
    for army in game.fighting(battle):
        if army.commander == faction and _may_deploy(game, army):
            yield _deploy_prompt(game, army)


def bombard(game: FrontlineGame, faction: FactionId, command: Bombard, effects: Effects) -> str:
    battle = own_battle(game, faction, command.battle, "A bombardment")
    if battle.bonuses.get(game.side_of(faction)) != BOMBARDMENT:
        raise Refusal("That is for a defender who chose the Preliminary Bombardment, once the bonuses are shown.")
    if battle.bombardment:
        raise Refusal(f"The guns have fired already. {battle.bombardment}")
    _require_unreported(battle)
    require_within(command.units, 1, MOST_TARGETS, "The number of attacking units on the board")
    thrown = enumerate(read_throw(game, command.dice, command.units))
    dice = [effects.roll("bombardment", battle.number, EVERYONE, index=index, thrown=die) for index, die in thrown]
    hits = [str(position) for position, die in enumerate(dice, 1) if die == 6]
    which = f", on unit{'s' * (len(hits) > 1)} {listed(hits)} from the defender's left" if hits else ""
    battle.bombardment = f"{_source(command.dice)} {', '.join(map(str, dice))}: {count(len(hits), 'hit')}{which}."
    effects.note(f"Bombardment at {battle.place}. {battle.bombardment}")
    text = f"{battle.bombardment} {UNSEEN}" if command.dice.strip() else battle.bombardment
    for other in game.combatants(battle):
        if other != faction:
            effects.whisper(other, f"💥 Bombardment at {battle.place}", text)
    return battle.bombardment


def deploy(game: FrontlineGame, faction: FactionId, command: Deploy, effects: Effects) -> str:
    """Roll an army's Cut Off dice: for each vehicle, then for each heavy weapon. A high roll is bad."""
    game.require_step(ACTION, "Rolling Cut Off dice")
    armies = engaged(game, faction)
    due = [army for army in armies if _may_deploy(game, army)]
    army = find_army(command.army, due if due and command.army is None else armies)
    if not (hardship := supply.hardship(game, army)):
        raise Refusal(f"{army.name} is in supply, so it has no Cut Off dice to roll.")
    if army.pooled:
        raise Refusal(f"{army.name} has no roster, so roll at the table. {supply.describe(hardship)}")
    if army.number in (battle := game.battles[army.place]).deployed:
        raise Refusal(f"{army.name} has rolled for this battle already. Its dice are under More, My notices.")
    _require_unreported(battle)
    battle.deployed.append(army.number)
    thrown = enumerate(read_throw(game, command.dice, _dice_needed(army, hardship)))

    def fails(needs: int, rolled: list[int]) -> bool:
        if needs in (supply.ALWAYS, supply.NEVER):
            return needs == supply.ALWAYS
        index, die = next(thrown)
        rolled.append(effects.roll("cut off", army.number, only_side(army.side), index=index, thrown=die))
        return rolled[-1] >= needs

    lines: list[Line] = []
    for unit in _vehicles(army):
        dice: list[int] = []
        unit.damage = "immobilized" if fails(hardship.vehicle(unit.damage), dice) else ""
        lines.append(row(unit.name, "Immobilized" if unit.damage else "fully operational", _shown(dice)))
    for unit in army.units:
        if unit.heavy_weapons:
            dice = []
            dry = sum(fails(hardship.heavy_weapons, dice) for _ in range(unit.heavy_weapons))
            lines.append(
                row(unit.name, f"{dry} of {count(unit.heavy_weapons, 'heavy weapon')} out of ammo", _shown(dice))
            )
        if unit.ammunition:
            lines.append(row(unit.name, f"{count(unit.ammunition - unit.spent, 'round')} left"))
    report = Report(only_side(army.side), f"⛽ {army.name} is cut off", lines or ["It has nothing to run short of."])
    effects.tell(report)
    effects.show(report)
    account = f"{army.name} took its Cut Off rolls{', with dice from the table' * bool(command.dice.strip())}."
    effects.note(account)
    for other in game.combatants(battle) if command.dice.strip() else ():
        if game.side_of(other) != army.side:
            effects.whisper(other, f"🎲 Typed dice at {battle.place}", f"{account} {UNSEEN}")
    return f"This is how {army.name} starts the battle. Show it to your opponent."


def _require_unreported(battle: Battle) -> None:
    if battle.outcome:
        raise Refusal(f"Those dice are rolled before the first turn, and a result at {battle.place} is already in.")


def _may_deploy(game: FrontlineGame, army: Army) -> bool:
    rolled = army.number in game.battles[army.place].deployed
    return bool(supply.hardship(game, army)) and not army.pooled and not rolled


def _deploy_prompt(game: FrontlineGame, army: Army) -> Prompt:
    needed = _dice_needed(army, supply.CUT_OFF[army.cut_off]) if game.settings.table_dice else 0
    field = dice_field(f"{needed}, in roster order: vehicles, then heavy weapons", SOME_DICE)
    subject, names = {"army": army.number}, {"army": army.name}
    return Prompt(f"Roll Cut Off dice: {army.name}", Deploy, lambda _: [field] * bool(needed), subject, names=names)


def _vehicles(army: Army) -> list[Unit]:
    return [unit for unit in army.units if unit.moves in VEHICLES]


def _dice_needed(army: Army, hardship: supply.Hardship) -> int:
    needs = [hardship.vehicle(unit.damage) for unit in _vehicles(army)]
    needs += [hardship.heavy_weapons] * sum(unit.heavy_weapons for unit in army.units)
    return sum(supply.ALWAYS < threshold < supply.NEVER for threshold in needs)


def _source(typed: str) -> str:
    return "Dice from the table," if typed.strip() else "Rolled"


def _shown(dice: Sequence[int]) -> str:
    return "🎲 " + ", ".join(map(str, dice)) if dice else ""
