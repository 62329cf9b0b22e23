"""The Offence: with no Invasion or Escapade, the Offensive Player attacks or hands the offence over."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.contract import Acts
from engine.effects import Effects
from engine.fields import Pick
from engine.game import Ending, FactionId
from engine.prompts import Default, Prompt, aimed, sole
from engine.refusal import NotAllowed, Refusal
from engine.reports import Report, what_next
from engine.rulesets.nb import trades
from engine.rulesets.nb.commands import Attack, Handover
from engine.rulesets.nb.holds import needed_to_attack, require_spare
from engine.rulesets.nb.payments import pay_toward
from engine.rulesets.nb.state import MUSTER, OFFENCE, TREASURY, Battle, NbGame
from engine.rulesets.nb.targets import find_target, pick_by_strength
from engine.rulesets.nb.victory import winners


def can_attack(game: NbGame, faction: FactionId) -> bool:
    return game.has(faction, TREASURY) >= needed_to_attack(game, faction) and bool(game.targets(faction))


def heirs(game: NbGame) -> list[FactionId]:
    """Return who could be handed the offence, the one that has waited longest first."""
    # Only a correction leaves the receiver unable to attack, and then the offence has to move on.
    if game.handed_over and can_attack(game, game.offensive):
        return []
    queue = [*(faction for faction in game.factions if faction not in game.holders), *game.holders[:-1]]
    return [faction for faction in queue if can_attack(game, faction)]


def prompts(game: NbGame, faction: FactionId) -> Iterator[Prompt]:
    if faction != game.offensive:
        return
    able, undecided, receivers = can_attack(game, faction), game.target is None, heirs(game)
    if able:
        yield Prompt(
            aimed("Attack", game.by_name(game.targets(faction))),
            Attack,
            lambda _: [_target_field(game)],
            target=sole(game.by_name(game.targets(faction))),
            owed="attack" if undecided and not receivers else "",
            revises=not undecided,
        )
    if receivers:
        heir = game.name(receivers[0])
        yield Prompt(
            "Hand over the offence",
            Handover,
            lambda _: [pick_by_strength(game, "to", "Who must attack instead?", receivers)],
            owed=("attack or hand over" if able else "hand over the offence") if undecided else "",
            default=Default(Handover(heir), f"the offence goes to {heir}"),
        )


def _target_field(game: NbGame) -> Pick:
    field = pick_by_strength(game, "target", "Attack whom?", game.targets(game.offensive))
    return field if game.target is None else replace(field, prefill=game.name(game.target))


def acts(game: NbGame) -> Acts:
    return {prompt.label: prompt.command for prompt in prompts(game, game.offensive)}


def attack(game: NbGame, faction: FactionId, command: Attack, effects: Effects) -> str:
    _require_offensive(game, faction, "Attacking")
    target = find_target(game, faction, command.target, "attack")
    require_spare(game, faction, TREASURY, needed_to_attack(game, faction), "An attack, with the smallest army,")
    game.target = target
    effects.note(f"{game.name(faction)} attacks {game.name(target)}.")
    return f"You attack {game.name(target)}, for {TREASURY(game.territories(faction))}."


def hand_over(game: NbGame, faction: FactionId, command: Handover, effects: Effects) -> str:
    _require_offensive(game, faction, "Handing over the offence")
    receiver, receivers = game.find(command.to), heirs(game)
    if not receivers:
        why = "The offence is handed over only once" if game.handed_over else "Nobody else could attack"
        raise Refusal(f"{why}, so you must attack.")
    if receiver not in receivers:
        lack = 'the U" for its fee and an army' if game.targets(receiver) else "a target"
        problem = "You have it already" if receiver == faction else f"{game.name(receiver)} lacks {lack}"
        raise Refusal(f"{problem}. You can hand the offence to {game.names(receivers, 'or')}.")
    game.give_offence(receiver)
    game.handed_over, game.target = True, None
    trades.void_illegal(game, effects)
    event = f"{game.name(faction)} handed the offence to {game.name(receiver)}."
    game.record("The battle", event)
    effects.note(event)
    effects.call(receiver)
    return f"{game.name(receiver)} has the offence, and must attack."


def close(game: NbGame, effects: Effects) -> None:
    """Charge the attacker's fee and open the Muster. If nobody could attack, the campaign is over."""
    attacker, defender = game.offensive, game.target
    if defender is None:
        effects.end(Ending("Nobody is able to attack.", winners(game)))
        return
    game.battle = Battle("Offense", defender, [attacker, defender], attacker)
    pay_toward(game.battle, effects, attacker, TREASURY, game.territories(attacker), "attack")
    game.record("The battle", f"{game.name(attacker)} attacked {game.name(defender)}.")
    joining = " Others may join, for no fee." if len(game.factions) > 2 else ""
    following = f"{game.name(defender)} sets the budget and builds the battlefield.{joining}"
    effects.tell(
        Report(
            EVERYONE,
            f"⚔️ {game.name(attacker)} attacks {game.name(defender)}",
            ["A new territory goes to the winner."],
            [what_next(following)],
            game.factions[attacker].colour,
        )
    )
    effects.open(MUSTER)


def void_illegal(game: NbGame, effects: Effects) -> None:
    attacker = game.offensive
    if game.target and not (can_attack(game, attacker) and game.target in game.targets(attacker)):
        game.target = None
        effects.whisper(attacker, "Your attack is void", "It can no longer be made. Choose again.")


def _require_offensive(game: NbGame, faction: FactionId, activity: str) -> None:
    game.require_step(OFFENCE, activity)
    if faction != game.offensive:
        raise NotAllowed(f"{activity} is for the Offensive Player, who is {game.name(game.offensive)}.")
