"""The sides as they take shape during set-up."""

from collections.abc import Mapping, Sequence

from engine.colours import COLOURS
from engine.game import SETUP, FactionId
from engine.rulesets.frontline.state import Campaign
from engine.rulesets.frontline.theatre import SIDE_NAMES


def side_names(campaign: Campaign) -> Sequence[str]:
    """Return the sides that there are to choose from."""
    if campaign.sides:
        return [side.name for side in campaign.sides.values()]
    return campaign.theatre.sides if "map" in campaign.shelf else SIDE_NAMES[: campaign.settings.sides]


def teams(campaign: Campaign, supposing: Mapping[FactionId, str] | None = None) -> dict[str, list[FactionId]]:
    """Return who would be on each side if the war began now. Whoever has not chosen fills the smallest."""
    wishes = {**campaign.wishes, **(supposing or {})}
    chosen = {name: [f for f in campaign.factions if wishes.get(f) == name] for name in side_names(campaign)}
    for faction in campaign.factions:
        if wishes.get(faction) not in chosen:
            min(chosen.values(), key=len).append(faction)
    return chosen


def colours(names: Sequence[str]) -> dict[str, str]:
    """Return each side's colour: the one that it is named after, or else the first that is free."""
    spare = (colour for colour in COLOURS if colour not in map(str.lower, names))
    return {name: name.lower() if name.lower() in COLOURS else next(spare) for name in names}


def show_colours(campaign: Campaign) -> None:
    """Dress each commander in the colour of the side that they are heading for."""
    if campaign.step == SETUP:
        worn = colours(side_names(campaign))
        for name, team in teams(campaign).items():
            for faction in team:
                campaign.factions[faction].colour = worn[name]
