"""Finding the army, battle or side that a command means, and reading dice from the table."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from engine.fields import Field, Pick, read_dice
from engine.game import COORDINATOR, FactionId
from engine.names import find
from engine.refusal import Ambiguous, Refusal
from engine.rulesets.frontline.commands import Named
from engine.rulesets.frontline.state import ACTION, Army, Battle, Draft, FrontlineGame, SideId
from engine.settings import require_table_dice
from engine.wording import listed

A = TypeVar("A", Army, Draft)


def find_army(named: Named, armies: Sequence[A]) -> A:
    """Return one of some armies. If there is only one, it need not be named."""
    if not armies:
        raise Refusal("You have no army that can do that.")
    if named is None and len(armies) > 1:
        raise Ambiguous(f"Say which army: {listed((army.name for army in armies), 'or')}.")
    if isinstance(named, int):
        named = next((army.name for army in armies if isinstance(army, Army) and army.number == named), str(named))
    return armies[0] if named is None else find(named, {army.name: army for army in armies}, "army")


def army_field(armies: Sequence[A]) -> Iterator[Field]:
    """Ask which army, if there is a choice."""
    # Left to the form, a lone army would still be asked for after a button such as Dig in, which does not name it.
    if len(armies) > 1:
        yield Pick("army", "Which army?", {army.name: _whereabouts(army) for army in armies})


def find_battle(named: Named, battles: Iterable[Battle]) -> Battle:
    """Return one of some battles, which go by their territories."""
    places = {battle.place: battle for battle in battles}
    if not places:
        raise Refusal("You have no battle to fight just now.")
    if named is None and len(places) > 1:
        raise Ambiguous(f"There are {len(places)} battles. Say which, with the battle option.")
    if isinstance(named, int):
        named = next((place for place, battle in places.items() if battle.number == named), str(named))
    return next(iter(places.values())) if named is None else find(named, places, "battle")


def battles_of(game: FrontlineGame, actor: FactionId) -> list[Battle]:
    """Return the battles in which a commander has an army. The coordinator has a say in all."""
    if actor == COORDINATOR:
        return list(game.battles.values())
    places = dict.fromkeys(army.place for army in engaged(game, actor))
    return [game.battles[place] for place in places]


def own_battle(game: FrontlineGame, actor: FactionId, named: Named, activity: str) -> Battle:
    game.require_step(ACTION, activity)
    return find_battle(named, battles_of(game, actor))


def armies_in_battle(game: FrontlineGame, faction: FactionId) -> list[Army]:
    """Return a commander's armies that are in a battle, though they may have forfeited it."""
    armies = game.armies
    return [armies[n] for battle in game.battles.values() for n in battle.armies if armies[n].commander == faction]


def engaged(game: FrontlineGame, faction: FactionId) -> list[Army]:
    """Return a commander's armies that have a battle to fight."""
    armies = armies_in_battle(game, faction)
    return [army for army in armies if army.number not in game.battles[army.place].forfeited]


def sides_by_name(game: FrontlineGame, sides: Iterable[SideId] | None = None) -> dict[str, SideId]:
    return {game.side_name(side): side for side in (game.sides if sides is None else sides)}


def read_throw(game: FrontlineGame, text: str, number: int) -> Sequence[int | None]:
    """Return so many dice as thrown at the table or, if none were given, a None for each."""
    if text.strip():
        require_table_dice(game.settings.table_dice)
    return read_dice(text, number, "a list of dice from 1 to 6, such as 4 2 6") or [None] * number


def _whereabouts(army: Army | Draft) -> str:
    return f"At {army.place}{' · has its order' * bool(army.order)}" if isinstance(army, Army) else ""
