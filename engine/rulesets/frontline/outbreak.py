"""The start of the war: sides are fixed, the map is drawn, and the armies go to their bases."""

from collections import Counter

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import FactionId, Side
from engine.refusal import Refusal
from engine.reports import Line, row
from engine.rulesets.frontline import scenario, theatre
from engine.rulesets.frontline.ground import field_army, free_bases
from engine.rulesets.frontline.rosters import describe_units, total_points
from engine.rulesets.frontline.sides import colours, side_names, teams
from engine.rulesets.frontline.state import Draft, FrontlineGame, SideId
from engine.rulesets.frontline.victory import recount
from engine.wording import listed

PLACES_PER_SIDE = 12
PLACES_PER_ARMY = 3
CROWD = 8
"""So many commanders would march from one base as one column, so they start along a generated map's front."""


def plays_the_scenario(game: FrontlineGame) -> bool:
    """Tell whether the war would be fought on the ready map."""
    sides = sum(map(bool, teams(game).values()))
    return "map" not in game.shelf and game.settings.map_size is None and sides <= 2 and len(game.factions) < CROWD


def start(game: FrontlineGame, effects: Effects) -> list[Line]:
    manned = {name: team for name, team in teams(game).items() if team}
    if len(manned) < 2:
        raise Refusal(f"Everybody has chosen {next(iter(manned))}. Somebody has to take another side.")
    if len({len(drafts) for drafts in game.drafts.values()}) > 1:
        armies = {name: sum(len(game.drafts[faction]) for faction in team) for name, team in manned.items()}
        strengths = listed(f"{name} {number}" for name, number in armies.items())
        effects.warn(
            f"Some commanders have taken more armies than others. The sides have: {strengths}.", "uneven", armies
        )
    worn = colours(side_names(game))
    if "map" in game.shelf:
        numbers = [game.theatre.sides.index(name) + 1 for name in manned]
    else:
        effects.shelve("map", _draw_map(game, len(manned), effects))
        numbers = list(range(1, len(manned) + 1))
    game.owners = {place: side for place, side in game.theatre.owners.items() if side in numbers}
    for side, (name, team) in zip(numbers, manned.items(), strict=True):
        game.sides[side] = Side(name, worn[name])
        for faction in team:
            enlist(game, faction, side, effects)
        _man_posts(game, side)
    recount(game, effects, "The homeland")
    return [row(game.flag(side), game.names(game.commanders(side))) for side in game.sides]


def enlist(game: FrontlineGame, faction: FactionId, side: SideId, effects: Effects) -> None:
    """Put a commander on a side, and any armies that they have drafted at its bases in turn."""
    profile = game.factions[faction]
    profile.side, profile.colour = side, game.sides[side].colour
    game.wishes.pop(faction, None)
    for army in game.armies_of(faction):
        army.side = side
    bases, crowds = free_bases(game, side), Counter(army.place for army in game.armies.values())
    drafts = game.drafts.pop(faction, [])
    for draft in drafts if bases else []:
        _fit(game, faction, draft, effects)
        crowds[field_army(game, faction, draft, min(bases, key=crowds.__getitem__)).place] += 1


def _man_posts(game: FrontlineGame, side: SideId) -> None:
    """Spread a side's armies over any posts. Neighbours on its list share one, since their ready armies differ."""
    posts, armies = [post for post in game.theatre.posts if game.owners.get(post) == side], game.armies_on(side)
    for number, army in enumerate(armies if posts else (), 1):
        army.place = posts[(number * len(posts) - 1) // len(armies)]


def _draw_map(game: FrontlineGame, sides: int, effects: Effects) -> theatre.Theatre:
    if plays_the_scenario(game):
        return scenario.theatre()
    armies = sum(map(len, game.drafts.values()))
    size = game.settings.map_size or max(PLACES_PER_SIDE * sides, PLACES_PER_ARMY * armies)
    spread = -(-armies // sides) if len(game.factions) >= CROWD else 0
    return theatre.generate(size, sides, effects.roll("map", "coast", EVERYONE, sides=1000), spread)


def _fit(game: FrontlineGame, faction: FactionId, draft: Draft, effects: Effects) -> None:
    """Trim a roster from before army_points was lowered. To refuse the start would give it away."""
    limit = game.settings.army_points
    if total_points(draft.units) <= limit:
        return
    while len(draft.units) > 1 and total_points(draft.units) > limit:
        draft.units.pop()
    draft.units[0].points = min(draft.units[0].points, limit)
    text = f"Armies now have {limit} points at most, so {draft.name} has only {describe_units(draft.units)}."
    effects.whisper(faction, "Your roster was too large", text)
