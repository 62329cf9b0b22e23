"""The order of play: Declaration, Offence, Muster, Battle, Spoils, Announcement."""

from collections.abc import Iterable, Iterator

from engine.effects import Effects
from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP, FactionId
from engine.names import LONGEST_NAME
from engine.prompts import Prompt
from engine.refusal import Refusal, WrongStep
from engine.reports import Line, Strong
from engine.rulesets.nb import awards, battle, claims, declaration, muster, offence, reserve, setup, spoils, trades
from engine.rulesets.nb.commands import Pass
from engine.rulesets.nb.state import BATTLE, DECLARATION, MUSTER, OFFENCE, SPOILS, TERRITORIES, TREASURY, NbGame

PROMPTS = {
    SETUP: setup.prompts,
    DECLARATION: declaration.prompts,
    OFFENCE: offence.prompts,
    MUSTER: muster.prompts,
    BATTLE: battle.prompts,
    SPOILS: spoils.prompts,
}
CLOSINGS = {
    DECLARATION: declaration.close,
    OFFENCE: offence.close,
    MUSTER: muster.close,
    BATTLE: awards.close,
    SPOILS: spoils.close,
}
PASSES = {DECLARATION: declaration.declare_nothing, SPOILS: spoils.convert}


def admit(game: NbGame, faction: FactionId, effects: Effects) -> None:
    game.reserves[faction] = []
    hero = f"Hero of {game.name(faction)}"
    reserve.recruit(game, faction, "Hero", hero if len(hero) <= LONGEST_NAME else "Hero", None)
    if game.step != SETUP:
        _endow(game, faction, effects)


def start(game: NbGame, effects: Effects) -> list[Line]:
    game.endowment = game.settings.starting_treasury
    for faction in game.factions:
        _endow(game, faction, effects)
    lines: list[Line] = [f"Each faction has a home base, a Hero and {TREASURY(game.endowment)}."]
    lines += setup.settle(game, effects)
    if named := game.settings.first_offensive:
        try:
            first = game.find(named)
        except Refusal as refusal:
            raise Refusal(f"The setting first_offensive needs changing. {refusal}") from refusal
    else:
        first, dice = effects.roll_off("first offensive", list(game.factions))
        lines.append(f"Rolled for the first offence: {dice}.")
    game.give_offence(first)
    return lines


def open_round(game: NbGame, effects: Effects) -> list[Line]:
    game.battle = game.target = game.conquered = None
    game.handed_over = False
    effects.open(DECLARATION, sealed=True)
    lines: list[Line] = [
        (Strong(game.name(game.offensive)), " has the offence: the turn to attack. First, everyone declares in secret.")
    ]
    return [*lines, "This is the last round."] if game.round == game.settings.end_rounds else lines


def prompts(game: NbGame, actor: FactionId) -> Iterator[Prompt]:
    if game.step != ANNOUNCEMENT and (actor != COORDINATOR or game.step == BATTLE):
        yield from PROMPTS[game.step](game, actor)
    if game.step in (MUSTER, BATTLE):
        yield from claims.prompts(game, actor)
    if game.step != SETUP and actor != COORDINATOR:
        yield from trades.prompts(game, actor)


def debts(game: NbGame, actor: FactionId) -> Iterable[Prompt]:
    if game.step != DECLARATION:
        return prompts(game, actor)
    return () if actor == COORDINATOR or actor in game.declarations else (declaration.OWED_PASS,)


def take_no_action(game: NbGame, faction: FactionId, command: Pass, effects: Effects) -> str:
    if game.step == OFFENCE and faction == game.offensive:
        raise Refusal("The Offensive Player cannot pass. Attack, or hand the offence over.")
    if game.step == MUSTER:
        return muster.stay_out(game, faction, command.by_default, effects)
    if game.step not in PASSES:
        raise WrongStep(f"There is nothing to pass on in the {game.step} step.")
    return PASSES[game.step](game, faction, effects)


def close(game: NbGame, effects: Effects) -> None:
    CLOSINGS[game.step](game, effects)
    trades.void_illegal(game, effects)


def _endow(game: NbGame, faction: FactionId, effects: Effects) -> None:
    effects.pay(faction, TERRITORIES, 1, "Home base")
    effects.pay(faction, TREASURY, game.endowment or game.settings.starting_treasury, "Starting treasury")
