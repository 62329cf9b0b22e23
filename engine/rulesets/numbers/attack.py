"""An attack, up to the battle: the defender's reaction, and the briefing."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.fields import Field, Pick
from engine.game import FactionId
from engine.names import find
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, row
from engine.rulesets.numbers import stats
from engine.rulesets.numbers.characters import describe_card
from engine.rulesets.numbers.checks import check, odds, offer_throw, read_throw
from engine.rulesets.numbers.commands import React
from engine.rulesets.numbers.state import BATTLE, CHILL_OUT, LOCATIONS, REACTION, Attack, Campaign, Order, Throw
from engine.table import Table
from engine.wording import count, listed


def launch(campaign: Campaign, attacker: FactionId, defender: FactionId, order: Order) -> None:
    campaign.attacks += 1
    campaign.attack = Attack(
        campaign.attacks, attacker, defender, order.location, order.to, order.points, order.characters
    )
    campaign.attack.began_war, campaign.at_war = not campaign.at_war, True


def ask_for_reaction(campaign: Campaign, attack: Attack, table: Table) -> None:
    """Open the Reaction. A defender with nothing to choose is not asked."""
    table.open(REACTION)
    has_choice = campaign.locations[attack.target].points and len(refuges(campaign, attack)) > 1
    if cannot_confront(campaign, attack) and not has_choice:
        check_riot(campaign, attack, table)
        attack.reaction = "Withdraw"


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    attack = campaign.attack
    if attack is None or attack.reaction or actor != attack.defender:
        return
    owed = f"react to the attack on {attack.target}"

    def form(_: object) -> Iterator[Field]:
        return _fields(campaign, attack)

    if cannot_confront(campaign, attack):
        default = None if is_vital(campaign, attack) else Default(React("Withdraw"), "the points withdraw")
        yield Prompt("Withdraw", React, form, {"reaction": "Withdraw"}, owed, default)
    else:
        default = Default(React("Confront"), "the attack is confronted")
        yield Prompt("Confront", React, form, {"reaction": "Confront"}, owed, default)
        yield Prompt("Withdraw", React, form, {"reaction": "Withdraw"})


def react(campaign: Campaign, faction: FactionId, command: React, table: Table) -> str:
    campaign.require_step(REACTION, "Reacting")
    attack = campaign.attack
    if attack is None or attack.reaction or faction != attack.defender:
        raise Refusal("No attack is waiting for your reaction.")
    confronts = find(command.reaction, {"Confront": True, "Withdraw": False}, "reaction")
    if confronts and (reason := cannot_confront(campaign, attack)):
        raise Refusal(f"{reason} Withdraw instead.")
    location, options = campaign.locations[attack.target], refuges(campaign, attack)
    dice = read_throw(campaign, command.dice)
    if command.to:
        attack.refuge = campaign.find_location(command.to)
        if attack.refuge not in options:
            ways = listed(options, "or") if options else "nowhere"
            raise Refusal(f"Points fall back to an adjacent location of yours. From {attack.target}, that is {ways}.")
    if dice and not location.riot:
        raise Refusal(f"{attack.target} is not rioting and makes no check now, so leave the dice out.")
    if not confronts:
        note_withdrawal(campaign, attack, table)
    check_riot(campaign, attack, table, dice)
    attack.reaction = "Confront" if confronts else "Withdraw"
    table.note(f"{campaign.name(faction)} reacts at {attack.target}: {attack.reaction}.")
    return "You confront them. To the table!" if confronts else f"You withdraw from {attack.target}."


def note_withdrawal(campaign: Campaign, attack: Attack, table: Table) -> None:
    """Note what leaving costs the defender."""
    if loss := stranded(campaign, attack, campaign.locations[attack.target].points):
        table.note_loss(attack.defender, loss)
    if not is_vital(campaign, attack):
        return
    falls = attack.points >= stats.allowance(campaign, attack.target).minimum or stats.is_wild(campaign, attack.target)
    fall = f"{attack.target} will fall, and" if falls else f"If {attack.target} falls,"
    fate = "you will be out of the war"
    if campaign.has(attack.defender, LOCATIONS) > 1:
        fate = f"you may be out of the war: your nation checks its CMD ({odds(stats.nation_cmd(campaign))} to pass)"
    table.note_loss(attack.defender, f"{fall} {fate}.")


def stranded(campaign: Campaign, attack: Attack, points: int) -> str:
    """Return what is lost if so many of the defender's points fall back, if any are."""
    place = refuge(campaign, attack)
    room = stats.room(campaign, place) if place else 0
    why = f"{place} has room for {room}" if place else "There is nowhere to withdraw to"
    return f"{why}, so {count(points - room, 'point')} will be lost." if points > room else ""


def check_riot(campaign: Campaign, attack: Attack, table: Table, thrown: Throw = None) -> None:
    """Let a rioting location close ranks against its attacker."""
    place, location = attack.target, campaign.locations[attack.target]
    if location.riot:
        passed, dice = check(table, "Riot under attack", attack.route, stats.cmd(campaign, place), thrown)
        location.riot = not passed
        news = f"Under attack, {place} {'ends its riot' if passed else 'riots on'} ({dice})."
        table.tell(Report(EVERYONE, f"🔥 The riot at {place}", [news]))


def open_battle(campaign: Campaign, attack: Attack, table: Table) -> None:
    table.open(BATTLE)
    report = briefing(campaign, attack)
    report.sections = [Section("Next", ["Play the game, then either of you reports the points destroyed and left."])]
    table.tell(report)


def briefing(campaign: Campaign, attack: Attack) -> Report:
    """Return what the two sides need at the table."""
    return Report(EVERYONE, f"⚔️ {title(campaign, attack)}", list(_terms(campaign, attack)), colour="red")


def _terms(campaign: Campaign, attack: Attack) -> Iterator[Line]:
    place, location = attack.target, campaign.locations[attack.target]
    yield f"A battle of {count(attack.points, 'point')}."
    forces = {
        attack.attacker: f"attacks from {attack.origin} with {attack.points}",
        attack.defender: f"has {location.points} at {place}",
    }
    present = combatants(campaign, attack)
    for faction, force in forces.items():
        yield row(campaign.banner(faction), force)
        for owner, name in present:
            if owner == faction:
                yield f"👤 {name}: {describe_card(campaign, campaign.nations[faction].characters[name])}"
    walls = stats.WALLS_PER_DEF * stats.defence(campaign, place)
    yield f"The defender may place {walls or 'no'} walls or trenches."
    if location.features:
        yield f"Special features: {listed(location.features)}."
    yield f"It takes {count(stats.allowance(campaign, place).minimum, 'point')} to hold {place}, or to take it."


def combatants(campaign: Campaign, attack: Attack) -> list[tuple[FactionId, str]]:
    """Return the characters who may fight, each with its nation."""
    marching = [name for name in campaign.characters_at(attack.origin) if name in attack.characters]
    return [
        *((attack.attacker, name) for name in marching),
        *((attack.defender, name) for name in campaign.characters_at(attack.target)),
    ]


def title(campaign: Campaign, attack: Attack) -> str:
    return f"{campaign.whose(attack.attacker)} attack on {attack.target}"


def cannot_confront(campaign: Campaign, attack: Attack) -> str:
    """Return why the defender cannot give battle, if it cannot."""
    location = campaign.locations[attack.target]
    if location.effect == CHILL_OUT:
        return f"{attack.target} is chilling out, and cannot Confront."
    return "" if location.points else f"{attack.target} has no points with which to Confront."


def describe_reactions(campaign: Campaign, attack: Attack) -> str:
    """Spell out the defender's choice."""
    if reason := cannot_confront(campaign, attack):
        return reason
    minimum = stats.allowance(campaign, attack.target).minimum
    confront = f"Confront gives battle, and it takes {count(minimum, 'surviving point')} to hold."
    if attack.points >= minimum:
        return f"{confront} Withdraw gives {attack.target} to the attacker."
    return f"{confront} After Withdraw the attackers are too few to stay, and {by_check(campaign, attack)}."


def by_check(campaign: Campaign, attack: Attack) -> str:
    """Return what becomes of a location that both sides leave."""
    cmd = stats.cmd(campaign, attack.target, vacated=True)
    if cmd is None:
        return f"{attack.target}, being wild, goes to {campaign.name(attack.attacker)}"
    return f"{campaign.name(attack.defender)} keeps {attack.target} by a CMD check ({odds(cmd)})"


def is_vital(campaign: Campaign, attack: Attack) -> bool:
    """Tell whether losing the location could put the defender out of the war."""
    return attack.target == campaign.nations[attack.defender].capital or campaign.has(attack.defender, LOCATIONS) == 1


def refuges(campaign: Campaign, attack: Attack) -> list[str]:
    """Return where the defender's points can fall back to, roomiest first."""
    near = campaign.graph.neighbours[attack.target]
    own = [place for place in near if campaign.locations[place].owner == attack.defender]
    return sorted(own, key=lambda place: -stats.room(campaign, place))


def refuge(campaign: Campaign, attack: Attack) -> str | None:
    """Return where the defender's points will fall back to, if they can."""
    options = refuges(campaign, attack)
    return attack.refuge if attack.refuge in options else next(iter(options), None)


def _fields(campaign: Campaign, attack: Attack) -> Iterator[Field]:
    if len(options := refuges(campaign, attack)) > 1:
        notes = {place: f"room for {stats.room(campaign, place)}" for place in options}
        yield Pick("to", "If your points fall back, where to?", notes, prefill=options[0])
    if campaign.locations[attack.target].riot:
        yield from offer_throw(campaign, f"Dice to end the riot ({odds(stats.cmd(campaign, attack.target))} to pass)")
