"""Before a battle: its briefing, and the sealed bonuses."""

from collections.abc import Iterator

from engine.audiences import EVERYONE, only_side
from engine.effects import Effects
from engine.fields import Pick, read_choice
from engine.game import FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report, row
from engine.rulesets.frontline import supply, weather
from engine.rulesets.frontline.commands import Bonus
from engine.rulesets.frontline.lookup import own_battle
from engine.rulesets.frontline.state import Battle, FrontlineGame, SideId, Works
from engine.wording import count, listed

BOMBARDMENT = "Preliminary Bombardment"
DEFENDERS_BONUSES = {
    "Extra 500 points": "500 more points for your army, in this battle only",
    BOMBARDMENT: "Each attacking unit on the board takes a S9 AP2 Ordnance blast on a 6",
}
ATTACKERS_BONUSES = {
    "Airstrike": "Three Heavy Bombs (S6 AP4 Heavy 1 Blast) hit one enemy unit on the board",
    "Recon Move": "One Troops choice may make a Scout move",
}
BONUSES = DEFENDERS_BONUSES | ATTACKERS_BONUSES


def headline(game: FrontlineGame, battle: Battle) -> str:
    if len(battle.sides) < 2:
        return battle.place
    if not battle.defender:
        return f"{battle.place}: {game.side_names(battle.sides)} meet"
    attackers = game.side_names(side for side in battle.sides if side != battle.defender)
    return f"{battle.place}: {game.side_name(battle.defender)} defends against {attackers}"


def terms(game: FrontlineGame, battle: Battle, reader: SideId | None) -> Iterator[Line]:
    """Yield what the players need at the table, besides the weather. Only the reader's own points are secret."""
    armies = game.fighting(battle)
    for side in battle.sides:
        yield row(game.flag(side), listed(game.title(army) for army in armies if army.side == side))
    yield f"A full army is {game.settings.army_points} points. Each fights with the units that it has left."
    if points := sum(army.points for army in armies if army.side == reader):
        yield f"🔒 Your side brings {points} points, before any bonus."
    if battle.defender:
        yield f"{game.side_name(battle.defender)} defends, sets up first and has the first turn."
    else:
        yield "A meeting engagement: play it by the rulebook, with no bonuses."
    if works := game.works.get(battle.place):
        holder = game.side_name(battle.defender or game.owner(battle.place))
        yield f"Works, held by {holder}: {describe_works(works)}."
    for side, bonus in sorted(battle.bonuses.items()):
        yield row(f"{game.side_name(side)}: {bonus}", BONUSES[bonus])
    if battle.bombardment:
        yield f"💥 {battle.bombardment}"
    for army in armies:
        if hardship := supply.hardship(game, army):
            yield row(f"⛽ {army.name}", f"cut off {count(army.cut_off, 'week')}", supply.describe(hardship))


def briefing(game: FrontlineGame, battle: Battle, reader: SideId | None) -> Report:
    sky = weather.CHART[game.weather]
    forecast = [" ".join([f"{sky}.", *weather.in_battle(sky)])] * game.settings.weather
    lines = [*forecast, *terms(game, battle, reader)]
    for side in choosing(battle):
        lines.append(f"{game.side_name(side)} chooses in secret: {listed(_offered(battle, side), 'or')}.")
    audience = only_side(reader) if reader and reader in battle.sides else EVERYONE
    return Report(audience, f"⚔️ The battle of {battle.place}", lines, colour="red")


def describe_works(works: Works) -> str:
    lengths = listed(f'{inches}"' for inches in works.obstacles)
    parts = [f"{lengths} of tank traps, wire or trenches"] * bool(works.obstacles)
    return "; ".join(parts + [count(works.bunkers, "bunker")] * bool(works.bunkers)) or "none"


def choosing(battle: Battle) -> list[SideId]:
    """Return the sides whose bonus has yet to be shown."""
    if not battle.defender or battle.outcome:
        return []
    return [side for side in battle.sides if side not in battle.bonuses]


def prompts(
    game: FrontlineGame, faction: FactionId, battle: Battle, suffix: str, wait: Default | None
) -> Iterator[Prompt]:
    """Offer a side its bonus, which is owed only while the battle can `wait` by default."""
    side, subject = game.side_of(faction), {"battle": battle.number}
    if side in choosing(battle):
        label, names = "Your bonus, sealed until all have chosen", {"battle": battle.place}
        pick = Pick("bonus", label, _offered(battle, side), prefill=battle.picks.get(side))
        if side in battle.picks:
            label = f"Change my bonus{suffix}"
            yield Prompt(label, Bonus, lambda _: [pick], subject, aside=True, revises=True, names=names)
        else:
            owed = f"choose a bonus for {battle.place}" if wait else ""
            yield Prompt(f"Choose a bonus{suffix}", Bonus, lambda _: [pick], subject, owed, wait, names=names)


def choose_bonus(game: FrontlineGame, faction: FactionId, command: Bonus, effects: Effects) -> str:
    battle, side = own_battle(game, faction, command.battle, "Choosing a bonus"), game.side_of(faction)
    if not battle.defender:
        raise Refusal(f"{battle.place} is a meeting engagement, which has no bonuses.")
    if side not in choosing(battle):
        raise Refusal(f"It is too late to choose a bonus for {battle.place}.")
    battle.picks[side] = bonus = read_choice(command.bonus, _offered(battle, side), "bonus")
    use = " Once the armies are deployed, tap Roll the bombardment under My choices." * (bonus == BOMBARDMENT)
    if not show_bonuses(game, battle, effects):
        return f"You take the {bonus}. It is sealed until every side has chosen.{use}"
    effects.call(*(other for other in game.combatants(battle) if other != faction))
    return f"You take the {bonus}, and the bonuses are shown.{use}"


def show_bonuses(game: FrontlineGame, battle: Battle, effects: Effects) -> bool:
    """Show the bonuses together, if every side has chosen, and tell whether they were."""
    if not battle.picks or not set(choosing(battle)) <= battle.picks.keys():
        return False
    battle.bonuses, battle.picks = battle.bonuses | battle.picks, {}
    effects.revealed = True
    shown = (f"{game.side_name(side)} has the {bonus}." for side, bonus in sorted(battle.bonuses.items()))
    effects.note(f"At {battle.place}: {' '.join(shown)}")
    return True


def _offered(battle: Battle, side: SideId) -> dict[str, str]:
    return DEFENDERS_BONUSES if side == battle.defender else ATTACKERS_BONUSES
