"""Each commander's losses: which units, which is secret, and the totals, which are public."""

from collections.abc import Iterator

from engine.effects import Effects
from engine.fields import Field, Number
from engine.game import COORDINATOR, FactionId
from engine.lists import written
from engine.prompts import Prompt
from engine.refusal import NotAllowed, Refusal, require_within
from engine.rulesets.brushwar import titles
from engine.rulesets.brushwar.commands import Losses, WaiveLosses, named
from engine.rulesets.brushwar.lists import read_own, tick_off
from engine.rulesets.brushwar.state import BATTLE, BrushWarGame, Tally
from engine.wording import clipped, count, listed

LARGEST_COUNT = 9999
IF_SILENT = (
    "Losses have no default. The coordinator can enter them with /gm answer, or go on with /brushwar report waive."
)


def awaited(game: BrushWarGame) -> list[FactionId]:
    """Return those who fought, and have yet to give their losses."""
    battle = game.battle
    return [faction for faction in game.living() if faction not in battle.absent and faction not in battle.tallies]


def prompts(game: BrushWarGame, faction: FactionId) -> Iterator[Prompt]:
    """Ask for losses, with no default: any would let a commander keep a destroyed unit by saying nothing."""
    battle = game.battle
    if faction not in battle.absent:
        owed = "tick off losses" if battle.filed and faction not in battle.tallies else ""
        told = bool(battle.tallies.get(faction))
        label = "Change my losses" if told else "Tick off losses"
        yield Prompt(label, Losses, lambda _: _loss_fields(game, faction), {}, owed, aside=not owed, revises=told)


def coordinator_prompts(game: BrushWarGame) -> Iterator[Prompt]:
    if game.battle.filed and awaited(game):
        yield Prompt("Waive the losses owed", WaiveLosses, aside=True)


def waive(game: BrushWarGame, actor: FactionId, command: WaiveLosses, effects: Effects) -> str:
    game.require_step(BATTLE, "Waiving losses")
    if not (game.battle.filed and (silent := awaited(game))):
        raise Refusal("No losses are owed. They are asked for once the result is reported.")
    if actor != COORDINATOR:
        raise NotAllowed("Only the coordinator can waive losses. Your part is /brushwar losses.")
    game.battle.tallies |= dict.fromkeys(silent)
    effects.warn(
        f"{game.names(silent)} will lose no unit, and earn no title for kills, casualties or caution. "
        "To enter their losses yourself, cancel and use /gm answer.",
        "waive",
        silent,
    )
    effects.note(news := f"The losses of {game.names(silent)} are waived.")
    return news


def tick_off_losses(game: BrushWarGame, faction: FactionId, command: Losses, effects: Effects) -> str:
    warlord, battle = game.acting(faction, BATTLE, "Counting losses"), game.battle
    if faction in battle.absent:
        raise Refusal("You are reported absent from this battle. If you fought, ask the coordinator to report that.")
    require_within(command.kills, 0, LARGEST_COUNT, "Kills")
    require_within(command.personnel, 0, LARGEST_COUNT, "Personnel lost")
    units = read_own(warlord.inventory, named(command.units), "in your inventory")
    vehicles = sum(quantity for name, quantity in units.items() if game.prices.item(name).kind.vehicle)
    # A typed command that leaves the units out has one blank item, where a form or `none` gives no item.
    if command.units == ("",) and warlord.inventory and battle.filed and awaited(game) == [faction]:
        text = "This closes the battle with none of your units destroyed. If any was, cancel and name it."
        effects.warn(text, "no losses")
    battle.tallies[faction] = tally = Tally(units, vehicles, command.personnel, command.kills)
    # The history says only what was ticked off, since the loss of the HQ may be reported later.
    effects.note(f"{game.name(faction)} ticks off {_in_words(tally, [_vehicles(tally)], 'no vehicle')}.")
    return own_losses(game, faction, tally)


def own_losses(game: BrushWarGame, faction: FactionId, tally: Tally) -> str:
    """Return a faction's losses as its commander sees them."""
    units = ["your HQ" * (faction in game.battle.overrun), clipped(written(tally.units.items()), 400)]
    return f"You lost {_in_words(tally, units, 'nothing')}."


def totals(game: BrushWarGame, faction: FactionId, tally: Tally | None) -> str:
    """Return a faction's losses as everybody sees them."""
    if tally is None:
        return f"{game.name(faction)} gave no account."
    units = ["the HQ" * (faction in game.battle.overrun), _vehicles(tally)]
    return f"{game.name(faction)} lost {_in_words(tally, units, 'no vehicle')}."


def _vehicles(tally: Tally) -> str:
    return count(tally.vehicles, "vehicle") if tally.vehicles else ""


def _in_words(tally: Tally, units: list[str], otherwise: str) -> str:
    lost = [part for part in (*units, f"{tally.personnel} personnel" * bool(tally.personnel)) if part]
    return listed(lost or [otherwise]) + f", with {count(tally.kills, 'kill')}" * bool(tally.kills)


def _loss_fields(game: BrushWarGame, faction: FactionId) -> Iterator[Field]:
    told = game.battle.tallies.get(faction) or Tally({}, 0, 0, 0)
    if inventory := game.warlords[faction].inventory:
        yield tick_off("Which units were destroyed?", inventory, told.units)
    # Kills and personnel count toward titles and nothing else.
    destroyer = titles.is_open(game, titles.DESTROYER, faction)
    if destroyer or told.kills:
        hint, examples = "Vehicles and personnel together, from the after-action report", ("0", "4", "12", "40")
        yield Number("kills", "Total kills", 0, LARGEST_COUNT, hint=hint, prefill=told.kills, examples=examples)
    if destroyer or told.personnel or titles.is_open(game, titles.BUTCHER, faction):
        examples = ("0", "5", "30", "120")
        hint = "Your soldiers who died. Kills and personnel count only toward titles"
        yield Number(
            "personnel", "Personnel lost", 0, LARGEST_COUNT, hint=hint, prefill=told.personnel, examples=examples
        )
