"""Conflict resolution: who has the location once the points are counted."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.reports import Report
from engine.rulesets.numbers import battle, stats
from engine.rulesets.numbers.attack import cannot_confront, combatants, refuge
from engine.rulesets.numbers.characters import lose
from engine.rulesets.numbers.checks import check
from engine.rulesets.numbers.land import change_points, dissolve, hand_over, march
from engine.rulesets.numbers.state import THE_WAR, Attack, Campaign, Fall, Outcome
from engine.table import Table
from engine.wording import count


def resolve(campaign: Campaign, attack: Attack, table: Table) -> None:
    """Settle a battle or a withdrawal, and tell everyone."""
    if outcome := attack.outcome:
        lines = [battle.describe(campaign, attack, outcome), *_count_losses(campaign, attack, outcome, table)]
    else:
        lines = [cannot_confront(campaign, attack) or f"{campaign.name(attack.defender)} withdraws without a battle."]
    lines += _read_the_table(campaign, attack, table)
    holder = campaign.locations[attack.target].owner
    assert holder is not None
    place, attacker, defender = attack.target, campaign.name(attack.attacker), campaign.name(attack.defender)
    if holder == attack.defender:
        verdict = f"{defender} holds {place}"
        campaign.record(THE_WAR, f"{defender} held {place} against {attacker}.")
    else:
        verdict = f"{attacker} takes {place}"
        campaign.record(THE_WAR, f"{attacker} took {place} from {defender}.")
        lines += _check_the_nation(campaign, attack, table)
    campaign.attack, campaign.falls = None, [fall for fall in campaign.falls if campaign.stands(fall.owner)]
    table.tell(Report(EVERYONE, f"🏁 {verdict}", lines, colour=campaign.factions[holder].colour))


def _count_losses(campaign: Campaign, attack: Attack, outcome: Outcome, table: Table) -> Iterator[str]:
    reason = f"Destroyed at {attack.target}"
    change_points(campaign, table, attack.target, -outcome.destroyed, reason)
    change_points(campaign, table, attack.origin, outcome.survivors - attack.points, reason)
    for owner, name in [*outcome.fallen, *outcome.removed]:
        character = campaign.nations[owner].characters[name]
        if character.card and (owner, name) in outcome.fallen:
            enemy = attack.defender if owner == attack.attacker else attack.attacker
            campaign.falls.append(
                Fall(owner, name, enemy, attack.route, circumstances=outcome.circumstances(owner, name))
            )
        else:
            lose(campaign, character)
            yield f"{name} of {campaign.name(owner)} is lost until round {campaign.round + 2}."


def _read_the_table(campaign: Campaign, attack: Attack, table: Table) -> Iterator[str]:
    place, outcome = attack.target, attack.outcome
    minimum = stats.allowance(campaign, place).minimum
    remainder = campaign.locations[place].points if outcome else 0
    survivors = outcome.survivors if outcome else attack.points
    if remainder >= minimum:
        yield f"{place} keeps {count(remainder, 'point')}, and needed {minimum}. Survivors go back to {attack.origin}."
        return
    defenders = campaign.characters_at(place)
    yield from _fall_back(campaign, attack, table)
    if survivors < minimum:
        dice = outcome.dice if outcome else None
        passed, rolled = check(table, "Holding on", attack.route, stats.cmd(campaign, place, vacated=True), dice)
        loyalty = "stays loyal" if passed else "goes over to the attacker"
        yield f"Neither side has the {minimum} that it takes, so both leave. {place} {loyalty} ({rolled})."
        if passed:
            return
    attackers = [name for owner, name in combatants(campaign, attack) if owner == attack.attacker]
    _change_hands(campaign, attack, table)
    capital = campaign.nations[attack.defender].capital
    home = capital if capital and campaign.locations[capital].owner == attack.defender else None
    for name, character in defenders.items():
        if character.card:
            character.at = home
            yield f"{name} of {campaign.name(attack.defender)} {f'makes for {home}' if home else 'leaves the map'}."
    if survivors >= minimum:
        remark = march(campaign, table, attack.origin, place, survivors)
        for name in attackers:
            campaign.nations[attack.attacker].characters[name].at = place
        yield f"{campaign.name(attack.attacker)} marches in with {count(survivors, 'point')}.{remark}"


def _fall_back(campaign: Campaign, attack: Attack, table: Table) -> Iterator[str]:
    place, shelter = attack.target, refuge(campaign, attack)
    points, defender = campaign.locations[place].points, campaign.name(attack.defender)
    if points and shelter:
        for character in campaign.characters_at(place).values():
            character.at = shelter
        remark = march(campaign, table, place, shelter, points)
        yield f"{defender} falls back to {shelter} with {count(points, 'point')}.{remark}"
    elif points:
        change_points(campaign, table, place, -points, f"Lost at {place}, with nowhere to go")
        yield f"{defender} loses {count(points, 'point')} with nowhere to go."


def _change_hands(campaign: Campaign, attack: Attack, table: Table) -> None:
    for place in (attack.target, *campaign.graph.neighbours[attack.target]):
        if campaign.locations[place].owner == attack.defender:
            campaign.locations[place].shaken = True
    hand_over(campaign, table, attack.target, attack.attacker, f"The fall of {attack.target}")


def _check_the_nation(campaign: Campaign, attack: Attack, table: Table) -> Iterator[str]:
    faction, name = attack.defender, campaign.name(attack.defender)
    if campaign.stands(faction) and attack.target == campaign.nations[faction].capital:
        passed, dice = check(table, "Capital lost", attack.route, stats.nation_cmd(campaign))
        yield f"{name} has lost its capital, and {'fights on' if passed else 'collapses'} ({dice})."
        if not passed:
            dissolve(campaign, table, faction, "The nation collapsed")
    if not campaign.stands(faction):
        news = f"💀 {name} is out of the war."
        campaign.record(THE_WAR, news)
        yield news
