"""Conflict resolution: who has the location once the points are counted."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.reports import Report
from engine.rulesets.numbers import battle, stats
from engine.rulesets.numbers.attack import cannot_confront, combatants, refuge
from engine.rulesets.numbers.characters import lose
from engine.rulesets.numbers.checks import check
from engine.rulesets.numbers.land import change_points, dissolve, hand_over, march
from engine.rulesets.numbers.state import THE_WAR, Attack, Fall, NumbersGame, Outcome
from engine.wording import count


def resolve(game: NumbersGame, attack: Attack, effects: Effects) -> None:
    """Settle a battle or a withdrawal, and tell everyone."""
    if outcome := attack.outcome:
        lines = [battle.describe(game, attack, outcome), *_count_losses(game, attack, outcome, effects)]
    else:
        lines = [cannot_confront(game, attack) or f"{game.name(attack.defender)} withdraws without a battle."]
    lines += _settle_the_location(game, attack, effects)
    holder = game.locations[attack.target].owner
    assert holder is not None
    place, attacker, defender = attack.target, game.name(attack.attacker), game.name(attack.defender)
    if holder == attack.defender:
        verdict = f"{defender} holds {place}"
        game.record(THE_WAR, f"{defender} held {place} against {attacker}.")
    else:
        verdict = f"{attacker} takes {place}"
        game.record(THE_WAR, f"{attacker} took {place} from {defender}.")
        lines += _check_the_nation(game, attack, effects)
    game.attack, game.falls = None, [fall for fall in game.falls if game.stands(fall.owner)]
    effects.tell(Report(EVERYONE, f"🏁 {verdict}", lines, colour=game.factions[holder].colour))


def _count_losses(game: NumbersGame, attack: Attack, outcome: Outcome, effects: Effects) -> Iterator[str]:
    reason = f"Destroyed at {attack.target}"
    change_points(game, effects, attack.target, -outcome.destroyed, reason)
    change_points(game, effects, attack.origin, outcome.survivors - attack.points, reason)
    for owner, name in [*outcome.fallen, *outcome.removed]:
        character = game.nations[owner].characters[name]
        if character.card and (owner, name) in outcome.fallen:
            enemy = attack.defender if owner == attack.attacker else attack.attacker
            game.falls.append(Fall(owner, name, enemy, attack.route, circumstances=outcome.circumstances(owner, name)))
        else:
            lose(game, character)
            yield f"{name} of {game.name(owner)} is lost until round {game.round + 2}."


def _settle_the_location(game: NumbersGame, attack: Attack, effects: Effects) -> Iterator[str]:
    place, outcome = attack.target, attack.outcome
    minimum = stats.allowance(game, place).minimum
    remainder = game.locations[place].points if outcome else 0
    survivors = outcome.survivors if outcome else attack.points
    if remainder >= minimum:
        yield f"{place} keeps {count(remainder, 'point')}, and needed {minimum}. Survivors go back to {attack.origin}."
        return
    defenders = game.characters_at(place)
    yield from _fall_back(game, attack, effects)
    if survivors < minimum:
        dice = outcome.dice if outcome else None
        passed, rolled = check(effects, "Holding on", attack.route, stats.cmd(game, place, vacated=True), dice)
        loyalty = "stays loyal" if passed else "goes over to the attacker"
        yield f"Neither side has the {minimum} that it takes, so both leave. {place} {loyalty} ({rolled})."
        if passed:
            return
    attackers = [name for owner, name in combatants(game, attack) if owner == attack.attacker]
    _change_hands(game, attack, effects)
    capital = game.nations[attack.defender].capital
    home = capital if capital and game.locations[capital].owner == attack.defender else None
    for name, character in defenders.items():
        if character.card:
            character.at = home
            yield f"{name} of {game.name(attack.defender)} {f'makes for {home}' if home else 'leaves the map'}."
    if survivors >= minimum:
        remark = march(game, effects, attack.origin, place, survivors)
        for name in attackers:
            game.nations[attack.attacker].characters[name].at = place
        yield f"{game.name(attack.attacker)} marches in with {count(survivors, 'point')}.{remark}"


def _fall_back(game: NumbersGame, attack: Attack, effects: Effects) -> Iterator[str]:
    place, shelter = attack.target, refuge(game, attack)
    points, defender = game.locations[place].points, game.name(attack.defender)
    if points and shelter:
        for character in game.characters_at(place).values():
            character.at = shelter
        remark = march(game, effects, place, shelter, points)
        yield f"{defender} falls back to {shelter} with {count(points, 'point')}.{remark}"
    elif points:
        change_points(game, effects, place, -points, f"Lost at {place}, with nowhere to go")
        yield f"{defender} loses {count(points, 'point')} with nowhere to go."


def _change_hands(game: NumbersGame, attack: Attack, effects: Effects) -> None:
    for place in (attack.target, *game.graph.neighbours[attack.target]):
        if game.locations[place].owner == attack.defender:
            game.locations[place].shaken = True
    hand_over(game, effects, attack.target, attack.attacker, f"The fall of {attack.target}")


def _check_the_nation(game: NumbersGame, attack: Attack, effects: Effects) -> Iterator[str]:
    faction, name = attack.defender, game.name(attack.defender)
    if game.stands(faction) and attack.target == game.nations[faction].capital:
        passed, dice = check(effects, "Capital lost", attack.route, stats.nation_cmd(game))
        yield f"{name} has lost its capital, and {'fights on' if passed else 'collapses'} ({dice})."
        if not passed:
            dissolve(game, effects, faction, "The nation collapsed")
    if not game.stands(faction):
        news = f"💀 {name} is out of the war."
        game.record(THE_WAR, news)
        yield news
