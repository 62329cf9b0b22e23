"""The Battle: one side reports, the other confirms or disputes, and the coordinator can settle it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from engine.contract import Acts
from engine.effects import Effects
from engine.fields import Field, Number, Pick
from engine.game import COORDINATOR, FactionId
from engine.hearing import Hearing, Peril
from engine.names import find_all, key
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal, require_within
from engine.rulesets.numbers import stats
from engine.rulesets.numbers.attack import by_check, combatants, is_vital, stranded
from engine.rulesets.numbers.checks import offer_throw, read_throw
from engine.rulesets.numbers.commands import Agree, Dispute, Result
from engine.rulesets.numbers.state import BATTLE, CIRCUMSTANCES, Attack, NumbersGame, Outcome
from engine.wording import count, listed

Combatant = tuple[FactionId, str]
QUESTIONS = {
    "fallen": "Characters destroyed",
    "removed": "Characters removed from play",
    "stationary": "Who was stationary when destroyed?",
    "grievous": "Who fell to Grievous Wounds?",
    "overpowered": "Who fell to P&S 4 or more over his ARM?",
}


def prompts(game: NumbersGame, actor: FactionId) -> Iterator[Prompt]:
    attack = game.attack
    if attack is None or attack.reaction != "Confront":
        return
    if actor == COORDINATOR or (actor in (attack.attacker, attack.defender) and not _is_final(attack)):
        yield from _hearing(game, attack).prompts(actor, partial(_fields, game, attack), Result, Agree, Dispute)


def acts(game: NumbersGame) -> Acts:
    return _hearing(game, game.attack).acts(Agree, Dispute) if game.attack else {}


def report(game: NumbersGame, actor: FactionId, command: Result, effects: Effects) -> str:
    attack = _battle_of(game, actor, "Reporting a result")
    earlier, outcome = attack.outcome, _read(game, attack, actor, command)
    if earlier and actor == attack.defender:
        # The check is the defender's own, so adding its dice contradicts nobody.
        earlier.dice = earlier.dice or outcome.dice
    receipt = _hearing(game, attack).report(outcome, effects)
    if attack.outcome is outcome and actor == attack.defender and (danger := _danger(game, attack, outcome)):
        effects.warn(danger, "fatal")
    return receipt


def agree(game: NumbersGame, faction: FactionId, command: Agree, effects: Effects) -> str:
    attack = _battle_of(game, faction, "Confirming a result")
    return _hearing(game, attack).agree(faction, command.result, effects)


def dispute(game: NumbersGame, faction: FactionId, command: Dispute, effects: Effects) -> str:
    attack = _battle_of(game, faction, "Disputing a result")
    return _hearing(game, attack).dispute(faction, command.result, effects)


def describe(game: NumbersGame, attack: Attack, outcome: Outcome) -> str:
    account = (
        f"{game.name(attack.attacker)} destroyed {count(outcome.destroyed, 'point')}, "
        f"and has {outcome.survivors} of {attack.points} left."
    )
    for fate, characters in (("Destroyed", outcome.fallen), ("Removed from play", outcome.removed)):
        if characters:
            account += f" {fate}: {listed(f'{name} of {game.name(owner)}' for owner, name in characters)}."
    for owner, name in _warcasters(game, outcome.fallen):
        if penalties := [CIRCUMSTANCES[each] for each in outcome.circumstances(owner, name)]:
            account += f" Against {name}: {listed(penalties)}."
        else:
            account += f" Against {name}: none of {listed(CIRCUMSTANCES.values(), 'or')}."
    if outcome.dice:
        account += f" The defender's check, if one is due: {sum(outcome.dice)}, thrown at the table."
    return account


def foresee(game: NumbersGame, attack: Attack, outcome: Outcome) -> Iterator[str]:
    """Say what a report will do if it stands, and whose word it still needs."""
    report = f"{game.whose(outcome.reporter)} {'disputed ' * bool(outcome.disputers)}report"
    yield f"If {report} stands, {_fate(game, attack, outcome)}."
    if not _holds(game, attack, outcome):
        if loss := stranded(game, attack, game.locations[attack.target].points - outcome.destroyed):
            yield f"{game.name(attack.defender)} falls back. {loss}"
        if (excess := outcome.survivors - stats.allowance(game, attack.target).cap) > 0:
            yield f"Its cap costs {game.name(attack.attacker)} {count(excess, 'point')}."
    if victims := dict.fromkeys(peril.victim for peril in _hearing(game, attack).unaccepted(outcome)):
        yield f"No deadline makes it stand: {game.names(victims)} or the coordinator has to accept it."
        yield "The coordinator uses /numbers result settle:True."


def _fate(game: NumbersGame, attack: Attack, outcome: Outcome) -> str:
    if _holds(game, attack, outcome):
        return f"{game.name(attack.defender)} holds {attack.target}"
    if outcome.survivors >= stats.allowance(game, attack.target).minimum:
        return f"{game.name(attack.attacker)} takes {attack.target}"
    return f"both sides leave, and {by_check(game, attack)}"


def _holds(game: NumbersGame, attack: Attack, outcome: Outcome) -> bool:
    remainder = game.locations[attack.target].points - outcome.destroyed
    return remainder >= stats.allowance(game, attack.target).minimum


def _hearing(game: NumbersGame, attack: Attack) -> Hearing[Outcome]:
    return Hearing(
        game,
        attack,
        parties=(attack.attacker, attack.defender),
        describe=lambda outcome: [describe(game, attack, outcome)],
        alike=lambda first, second: _facts(first) == _facts(second) and second.dice in (None, first.dice),
        perils=partial(_perils, game, attack),
    )


def _perils(game: NumbersGame, attack: Attack, outcome: Outcome) -> Iterator[Peril]:
    """Yield whatever is too grave or too unlikely to be taken on a rival's word."""
    if danger := _danger(game, attack, outcome):
        yield Peril(attack.defender, danger, ("fatal",))
    fielded = min(attack.points, game.locations[attack.target].points)
    if outcome.destroyed > attack.points:
        size = count(attack.points, "point")
        text = f"That is {outcome.destroyed} destroyed, in a battle of only {size}."
        yield Peril(attack.defender, text, ("too many", attack.points))
    elif (outcome.destroyed, outcome.survivors) == (fielded, attack.points):
        yield Peril(attack.defender, "That wipes out the defenders, without the loss of a point.", ("rout",))
    elif not (outcome.destroyed or outcome.survivors):
        yield Peril(attack.attacker, "That wipes out the attackers, without the loss of a point.", ("rout",))
    for owner, name in _warcasters(game, outcome.removed):
        yield Peril(owner, f"{name} is lost without a roll.", ("removed", name))
    for owner, name in outcome.fallen:
        if len(outcome.circumstances(owner, name)) == len(CIRCUMSTANCES):
            yield Peril(owner, f"{name} rolls with every penalty.", ("penalties", name))


def _danger(game: NumbersGame, attack: Attack, outcome: Outcome) -> str:
    fatal = is_vital(game, attack) and not _holds(game, attack, outcome)
    return f"That could put {game.name(attack.defender)} out of the war." if fatal else ""


def _warcasters(game: NumbersGame, among: Iterable[Combatant]) -> list[Combatant]:
    return [(owner, name) for owner, name in among if game.nations[owner].characters[name].card]


def _is_final(attack: Attack) -> bool:
    return attack.outcome is not None and attack.outcome.confirmed


def _facts(outcome: Outcome) -> tuple[object, ...]:
    return outcome.destroyed, outcome.survivors, *(getattr(outcome, field) for field in QUESTIONS)


def _battle_of(game: NumbersGame, actor: FactionId, activity: str) -> Attack:
    game.require_step(BATTLE, activity)
    attack = game.attack
    if attack is None or attack.reaction != "Confront":
        raise Refusal("That battle will not be fought.")
    _hearing(game, attack).require_party(actor, activity)
    if actor != COORDINATOR and attack.outcome and attack.outcome.confirmed:
        raise Refusal(f"The result is final: {describe(game, attack, attack.outcome)}")
    return attack


def _roll_call(game: NumbersGame, attack: Attack) -> dict[str, Combatant]:
    """Return the characters in the battle, under names that tell namesakes apart."""
    present = combatants(game, attack)
    bearers = Counter(key(name) for _, name in present)
    return {
        name if bearers[key(name)] == 1 else f"{name} of {game.name(owner)}": (owner, name) for owner, name in present
    }


def _named(answer: str | Iterable[str] | None, present: dict[str, Combatant]) -> list[Combatant]:
    """Return the characters in a list, which autocomplete gives as one text."""
    return sorted(find_all([answer] if isinstance(answer, str) else answer or (), present, "character in this battle"))


def _read(game: NumbersGame, attack: Attack, actor: FactionId, command: Result) -> Outcome:
    garrison, present = game.locations[attack.target].points, _roll_call(game, attack)
    if command.destroyed is None or command.survivors is None:
        raise Refusal("Give both the defending points destroyed and the attacking points left.")
    require_within(command.destroyed, 0, garrison, f"The points destroyed at {attack.target}")
    require_within(command.survivors, 0, attack.points, "The attacker's surviving points")
    named = {field: _named(getattr(command, field), present) for field in QUESTIONS}
    named["fallen"] = [character for character in named["fallen"] if character not in named["removed"]]
    rolling = _warcasters(game, named["fallen"])
    if others := {
        name: None for field in CIRCUMSTANCES for owner, name in named[field] if (owner, name) not in rolling
    }:
        raise Refusal(f"Penalties are for the roll of a destroyed Warcaster, which leaves out {listed(others)}.")
    outcome = Outcome(command.destroyed, command.survivors, dice=read_throw(game, command.dice), reporter=actor)
    return replace(outcome, **named)


def _fields(game: NumbersGame, attack: Attack, answers: Answers) -> Iterator[Field]:
    garrison, present = game.locations[attack.target].points, _roll_call(game, attack)
    earlier = attack.outcome
    destroyed, survivors = (earlier.destroyed, earlier.survivors) if earlier else (None, None)
    defending, attacking = (
        f"Of {game.whose(attack.defender)} {garrison}",
        f"Of {game.whose(attack.attacker)} {attack.points}",
    )
    yield Number("destroyed", "Defending points destroyed", 0, garrison, hint=defending, prefill=destroyed)
    yield Number("survivors", "Attacking points left", 0, attack.points, hint=attacking, prefill=survivors)
    yield from _pick_characters(game, ("fallen", "removed"), present, earlier)
    if not stats.is_wild(game, attack.target):
        yield from offer_throw(game, "Defender's check, if both fall short", earlier.dice if earlier else None)
    fallen, removed = (_named(answers.get(fate), present) for fate in ("fallen", "removed"))
    rolling = _warcasters(game, (character for character in fallen if character not in removed))
    warcasters = {label: character for label, character in present.items() if character in rolling}
    yield from _pick_characters(game, CIRCUMSTANCES, warcasters, earlier)


def _pick_characters(
    game: NumbersGame, fields: Iterable[str], among: dict[str, Combatant], earlier: Outcome | None
) -> Iterator[Pick]:
    notes = {label: game.name(owner) for label, (owner, _) in among.items()}
    for field in fields if among else ():
        reported = [label for label, character in among.items() if earlier and character in getattr(earlier, field)]
        yield Pick(field, QUESTIONS[field], notes, many=True, required=False, prefill=reported)
