"""Each commander's losses: which units, which is secret, and the totals, which are public."""

from collections.abc import Iterator

from engine.fields import Field, Number
from engine.game import FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.brushwar import titles
from engine.rulesets.brushwar.commands import Losses
from engine.rulesets.brushwar.lists import read_own, tick_off, written
from engine.rulesets.brushwar.state import BATTLE, Campaign, Tally
from engine.table import Table
from engine.wording import clipped, count, listed

LARGEST_COUNT = 9999
SILENCE = Default(Losses(kills=None), "no losses, and no title for kills or caution")


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    battle = campaign.battle
    if faction not in battle.absent:
        done = faction in battle.tallies
        owed = "tick off losses" if battle.filed and not done else ""
        label = "Change my losses" if done else "My losses"
        yield Prompt(label, Losses, lambda _: _loss_fields(campaign, faction), {}, owed, SILENCE, aside=not owed)


def tick_off_losses(campaign: Campaign, faction: FactionId, command: Losses, table: Table) -> str:
    warlord, battle = campaign.acting(faction, BATTLE, "Counting losses"), campaign.battle
    if faction in battle.absent:
        raise Refusal("You are reported absent from this battle, so you have no losses to count.")
    if command.kills is None:
        battle.tallies[faction] = None
        return "Nothing is ticked off your inventory."
    require_within(command.kills, 0, LARGEST_COUNT, "Kills")
    require_within(command.personnel, 0, LARGEST_COUNT, "Personnel lost")
    units = read_own(warlord.inventory, command.units, "in your inventory")
    vehicles = sum(quantity for name, quantity in units.items() if campaign.prices.item(name).kind.vehicle)
    battle.tallies[faction] = tally = Tally(units, vehicles, command.personnel, command.kills)
    # The history says only what was ticked off, since the loss of the HQ may be reported later.
    table.note(f"{campaign.name(faction)} ticks off {_in_words(tally, [_vehicles(tally)], 'no vehicle')}.")
    return own_losses(campaign, faction, tally)


def own_losses(campaign: Campaign, faction: FactionId, tally: Tally) -> str:
    """Return a faction's losses as its commander sees them."""
    units = ["your HQ" * (faction in campaign.battle.overrun), clipped(written(tally.units.items()), 400)]
    return f"You lost {_in_words(tally, units, 'nothing')}."


def totals(campaign: Campaign, faction: FactionId, tally: Tally | None) -> str:
    """Return a faction's losses as everybody sees them."""
    if tally is None:
        return f"{campaign.name(faction)} gave no account."
    units = ["the HQ" * (faction in campaign.battle.overrun), _vehicles(tally)]
    return f"{campaign.name(faction)} lost {_in_words(tally, units, 'no vehicle')}."


def _vehicles(tally: Tally) -> str:
    return count(tally.vehicles, "vehicle") if tally.vehicles else ""


def _in_words(tally: Tally, units: list[str], otherwise: str) -> str:
    lost = [part for part in (*units, f"{tally.personnel} personnel" * bool(tally.personnel)) if part]
    return listed(lost or [otherwise]) + f", with {count(tally.kills, 'kill')}" * bool(tally.kills)


def _loss_fields(campaign: Campaign, faction: FactionId) -> Iterator[Field]:
    told = campaign.battle.tallies.get(faction) or Tally({}, 0, 0, 0)
    if inventory := campaign.warlords[faction].inventory:
        yield tick_off("Which units were destroyed?", inventory, told.units)
    # Kills and personnel count toward titles and nothing else.
    destroyer = titles.is_open(campaign, titles.DESTROYER, faction)
    if destroyer:
        hint, examples = "Vehicles and personnel together, from the after-action report", ("0", "4", "12", "40")
        yield Number("kills", "Total kills", 0, LARGEST_COUNT, hint=hint, prefill=told.kills, examples=examples)
    if destroyer or titles.is_open(campaign, titles.BUTCHER, faction):
        examples = ("0", "5", "30", "120")
        yield Number("personnel", "Personnel lost", 0, LARGEST_COUNT, prefill=told.personnel, examples=examples)
