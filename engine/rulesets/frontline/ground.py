"""Who stands where: putting armies on the map, taking territory, and the battles that come of meeting."""

from collections.abc import Collection, Iterable, Mapping

from engine.names import LONGEST_NAME, clean, numbered, same
from engine.refusal import Refusal
from engine.rulesets.frontline import scenario
from engine.rulesets.frontline.state import NOBODY, Army, ArmyId, Battle, Draft, FrontlineGame, SideId
from engine.wording import listed

MOST_ARMIES = 12
"""For one commander."""
TAKEN = "Taken without a battle"


def name_army(game: FrontlineGame, faction: int, text: str = "", renaming: str = "") -> str:
    """Return the name asked for, unless it is taken, or else make one from the commander's."""
    taken = [name for name in _army_names(game) if name != renaming]
    if not text:
        return numbered(f"{game.name(faction)[: LONGEST_NAME - 8].strip()} Army", taken)
    name = clean(text, "An army's name")
    if other := same(name, taken):
        raise Refusal(f"There is already an army called {other}. Choose another name.")
    return name


def field_army(game: FrontlineGame, faction: int, draft: Draft, place: str) -> Army:
    """Put an army on the map."""
    game.armies_raised = number = game.armies_raised + 1
    units = scenario.roster(draft.ready, game.settings.army_points) if draft.ready else draft.units
    name = numbered(draft.name, [army.name for army in game.armies.values()])
    game.armies[number] = army = Army(number, name, faction, game.side_of(faction), place, units, draft.pooled)
    return army


def free_bases(game: FrontlineGame, side: SideId) -> list[str]:
    """Return the bases at which a side can put a new army: those that it holds and is not fighting for."""
    return [base for base in game.bases(side) if base not in game.battles]


def sides_at(armies: Iterable[Army]) -> dict[str, set[SideId]]:
    """Return the sides that some armies put in each territory."""
    present: dict[str, set[SideId]] = {}
    for army in armies:
        present.setdefault(army.place, set()).add(army.side)
    return present


def hand_over(game: FrontlineGame, place: str, side: SideId) -> None:
    """Give a territory a new owner. Its works stay, and its LZ is lost."""
    if game.owner(place) != side:
        game.landing_zones.pop(place, None)
        game.owners[place] = side
        if side == NOBODY:
            del game.owners[place]


def occupy(game: FrontlineGame) -> None:
    """Give each territory without a battle to the armies in it."""
    for army in game.armies.values():
        if army.place not in game.battles:
            hand_over(game, army.place, army.side)


def record_gains(game: FrontlineGame, before: Mapping[str, SideId], fought: Collection[str] = ()) -> None:
    """Record who has taken what from whom since the owners were as `before`, but for the fields of battles."""
    gains: dict[tuple[SideId, SideId], list[str]] = {}
    for place, side in game.owners.items():
        if before.get(place) != side and place not in fought:
            kind = game.theatre.kind(place)
            named = place if kind == "plain" else f"{place} (a {kind})"
            gains.setdefault((side, before.get(place, NOBODY)), []).append(named)
    for (side, loser), places in sorted(gains.items()):
        source = f" from {game.side_name(loser)}" if loser else ""
        game.record(TAKEN, f"{game.flag(side)} takes {listed(places)}{source}.")


def engage(game: FrontlineGame, holding: Collection[ArmyId] = ()) -> list[Battle]:
    """Keep one battle wherever enemies stand together, and return those that are new or have been joined.

    A new battle is defended by the side of any army in it that is `holding`. An old one keeps its roles.
    """
    stacks: dict[str, list[Army]] = {}
    for army in game.armies.values():
        stacks.setdefault(army.place, []).append(army)
    earlier, game.battles, joined = game.battles, {}, []
    for place, armies in stacks.items():
        if len(armies) == 1 or len({army.side for army in armies}) == 1:
            continue
        if (battle := earlier.get(place)) is None:
            game.battles_begun += 1
            defender = next((army.side for army in armies if army.number in holding), NOBODY)
            battle = Battle(game.battles_begun, place, defender)
        game.battles[place] = battle
        if _line_up(battle, armies):
            joined.append(battle)
    return joined


def _line_up(battle: Battle, armies: list[Army]) -> bool:
    """Bring a battle into line with the armies that are there, and tell whether any of them is new to it."""
    numbers = [army.number for army in armies]
    joined, earlier_sides = not set(numbers) <= set(battle.armies), set(battle.sides)
    battle.armies = numbers
    battle.forfeited = [number for number in battle.forfeited if number in numbers]
    battle.sides = sorted({army.side for army in armies if army.number not in battle.forfeited})
    if battle.defender not in battle.sides:
        battle.defender, battle.picks, battle.bonuses = NOBODY, {}, {}
    named = {battle.outcome.winner, *battle.outcome.sides.values()} if battle.outcome else set()
    # A report outlasts the arrival of a team-mate, or a loser could march one in to have the battle again.
    if set(battle.sides) - earlier_sides or not named <= {NOBODY, *battle.sides}:
        battle.outcome, battle.unfought, battle.tallies, battle.retreats = None, "", {}, {}
    if len(battle.sides) < 2:
        battle.end_unfought("forfeit", next(iter(battle.sides), NOBODY))
    return joined


def _army_names(game: FrontlineGame) -> list[str]:
    drafts = (draft for drafts in game.drafts.values() for draft in drafts)
    return [*(army.name for army in game.armies.values()), *(draft.name for draft in drafts)]
