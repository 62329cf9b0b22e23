"""Choosing whom to fight, and for how much."""

from collections.abc import Iterable

from engine.fields import Pick
from engine.game import FactionId
from engine.refusal import Refusal, require_within
from engine.rulesets.nb.state import TERRITORIES, TREASURY, Battle, NbGame
from engine.wording import possessive


def find_target(game: NbGame, faction: FactionId, text: str, verb: str) -> FactionId:
    """Return the rival that text names, if it can be attacked or invaded."""
    target = game.find(text)
    if target not in game.targets(faction):
        problem = "That is your own faction" if target == faction else f"{game.name(target)} has no land"
        raise Refusal(f"{problem}. You can {verb} {game.names(game.targets(faction), 'or')}.")
    return target


def require_budget(game: NbGame, budget: int) -> None:
    require_within(budget, 1, game.settings.max_budget, 'The U" budget')


def pick_by_strength(game: NbGame, name: str, label: str, factions: Iterable[FactionId], hint: str = "") -> Pick:
    """Return a field that offers factions, each with its strength."""
    notes = {
        called: f"{TERRITORIES(game.territories(faction))} · {TREASURY(game.has(faction, TREASURY))}"
        for called, faction in game.by_name(factions).items()
    }
    return Pick(name, label, notes, hint=hint)


def battle_title(game: NbGame, battle: Battle) -> str:
    host = game.name(battle.host)
    if battle.attacker is None:
        return f"{possessive(host)} Escapade"
    return f"{game.whose(battle.attacker)} {battle.kind_name} against {host}"
