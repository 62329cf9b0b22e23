"""An attack, up to the battle: the defender's reaction, and the briefing."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.contract import Acts
from engine.effects import Effects
from engine.fields import Field, Pick, note
from engine.game import FactionId
from engine.names import find
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report, row, what_next
from engine.rulesets.numbers import stats
from engine.rulesets.numbers.characters import describe_card
from engine.rulesets.numbers.checks import check, odds, offer_throw, read_throw
from engine.rulesets.numbers.commands import React
from engine.rulesets.numbers.state import BATTLE, CHILL_OUT, LOCATIONS, REACTION, Attack, NumbersGame, Order, Throw
from engine.wording import count, listed


def launch(game: NumbersGame, attacker: FactionId, defender: FactionId, order: Order) -> None:
    game.attacks += 1
    game.attack = Attack(game.attacks, attacker, defender, order.location, order.to, order.points, order.characters)
    game.attack.began_war, game.at_war = not game.at_war, True


def ask_for_reaction(game: NumbersGame, attack: Attack, effects: Effects) -> None:
    """Open the Reaction. A defender with nothing to choose is not asked."""
    effects.open(REACTION)
    has_choice = game.locations[attack.target].points and len(refuges(game, attack)) > 1
    if cannot_confront(game, attack) and not has_choice:
        check_riot(game, attack, effects)
        attack.reaction = "Withdraw"


def acts(game: NumbersGame) -> Acts:
    can_confront = game.attack and not cannot_confront(game, game.attack)
    return dict.fromkeys(["Confront", "Withdraw"] if can_confront else ["Withdraw"], React)


def prompts(game: NumbersGame, actor: FactionId) -> Iterator[Prompt]:
    attack = game.attack
    if attack is None or attack.reaction or actor != attack.defender:
        return
    owed = f"react to the attack on {attack.target}"

    def form(_: object) -> Iterator[Field]:
        return _fields(game, attack)

    if cannot_confront(game, attack):
        default = None if is_vital(game, attack) else Default(React("Withdraw"), "the points withdraw")
        yield Prompt("Withdraw", React, form, {"reaction": "Withdraw"}, owed, default)
    else:
        default = Default(React("Confront"), "the attack is confronted")
        yield Prompt("Confront", React, form, {"reaction": "Confront"}, owed, default)
        yield Prompt("Withdraw", React, form, {"reaction": "Withdraw"})


def react(game: NumbersGame, faction: FactionId, command: React, effects: Effects) -> str:
    game.require_step(REACTION, "Reacting")
    attack = game.attack
    if attack is None or attack.reaction or faction != attack.defender:
        raise Refusal("No attack is waiting for your reaction.")
    confronts = find(command.reaction, {"Confront": True, "Withdraw": False}, "reaction")
    if confronts and (reason := cannot_confront(game, attack)):
        raise Refusal(f"{reason} Withdraw instead.")
    location, options = game.locations[attack.target], refuges(game, attack)
    dice = read_throw(game, command.dice)
    if command.to:
        attack.refuge = game.find_location(command.to)
        if attack.refuge not in options:
            ways = listed(options, "or") if options else "nowhere"
            raise Refusal(f"Points fall back to an adjacent location of yours. From {attack.target}, that is {ways}.")
    if dice and not location.riot:
        raise Refusal(f"{attack.target} is not rioting and makes no check now, so leave the dice out.")
    if not confronts:
        note_withdrawal(game, attack, effects)
    check_riot(game, attack, effects, dice)
    attack.reaction = "Confront" if confronts else "Withdraw"
    effects.note(f"{game.name(faction)} reacts at {attack.target}: {attack.reaction}.")
    return "You confront them. To the table!" if confronts else f"You withdraw from {attack.target}."


def note_withdrawal(game: NumbersGame, attack: Attack, effects: Effects) -> None:
    """Note what leaving costs the defender."""
    points, place = game.locations[attack.target].points, refuge(game, attack)
    if loss := stranded(game, attack, points):
        effects.note_loss(attack.defender, loss, "stranded", points, place, place and stats.room(game, place))
    if not is_vital(game, attack):
        return
    falls = attack.points >= stats.allowance(game, attack.target).minimum or stats.is_wild(game, attack.target)
    fall = f"{attack.target} will fall, and" if falls else f"If {attack.target} falls,"
    fate = "you will be out of the war"
    if has_more := game.has(attack.defender, LOCATIONS) > 1:
        fate = f"you may be out of the war: your nation checks its CMD ({odds(stats.nation_cmd(game))} to pass)"
    effects.note_loss(attack.defender, f"{fall} {fate}.", "vital", attack.target, falls, has_more)


def stranded(game: NumbersGame, attack: Attack, points: int) -> str:
    """Return what is lost if so many of the defender's points fall back, if any are."""
    place = refuge(game, attack)
    room = stats.room(game, place) if place else 0
    why = f"{place} has room for {room}" if place else "There is nowhere to withdraw to"
    return f"{why}, so {count(points - room, 'point')} will be lost." if points > room else ""


def check_riot(game: NumbersGame, attack: Attack, effects: Effects, thrown: Throw = None) -> None:
    """Let a rioting location close ranks against its attacker."""
    place, location = attack.target, game.locations[attack.target]
    if location.riot:
        passed, dice = check(effects, "Riot under attack", attack.route, stats.cmd(game, place), thrown)
        location.riot = not passed
        news = f"Under attack, {place} {'ends its riot' if passed else 'riots on'} ({dice})."
        effects.tell(Report(EVERYONE, f"🔥 The riot at {place}", [news]))


def open_battle(game: NumbersGame, attack: Attack, effects: Effects) -> None:
    effects.open(BATTLE)
    report = briefing(game, attack)
    report.sections = [what_next("Play the game, then either of you reports the points destroyed and left.")]
    effects.tell(report)


def briefing(game: NumbersGame, attack: Attack) -> Report:
    """Return what the two sides need at the table."""
    return Report(EVERYONE, f"⚔️ {title(game, attack)}", list(_terms(game, attack)), colour="red")


def _terms(game: NumbersGame, attack: Attack) -> Iterator[Line]:
    place, location = attack.target, game.locations[attack.target]
    yield f"A battle of {count(attack.points, 'point')}."
    forces = {
        attack.attacker: f"attacks from {attack.origin} with {attack.points}",
        attack.defender: f"has {location.points} at {place}",
    }
    present = combatants(game, attack)
    for faction, force in forces.items():
        yield row(game.banner(faction), force)
        for owner, name in present:
            if owner == faction:
                yield f"👤 {name}: {describe_card(game, game.nations[faction].characters[name])}"
    walls = stats.WALLS_PER_DEF * stats.defence(game, place)
    yield f"The defender may place {walls or 'no'} walls or trenches."
    if location.features:
        yield f"Special features: {listed(location.features)}."
    yield f"It takes {count(stats.allowance(game, place).minimum, 'point')} to hold {place}, or to take it."


def combatants(game: NumbersGame, attack: Attack) -> list[tuple[FactionId, str]]:
    """Return the characters who may fight, each with its nation."""
    marching = [name for name in game.characters_at(attack.origin) if name in attack.characters]
    return [
        *((attack.attacker, name) for name in marching),
        *((attack.defender, name) for name in game.characters_at(attack.target)),
    ]


def title(game: NumbersGame, attack: Attack) -> str:
    return f"{game.whose(attack.attacker)} attack on {attack.target}"


def cannot_confront(game: NumbersGame, attack: Attack) -> str:
    """Return why the defender cannot give battle, if it cannot."""
    location = game.locations[attack.target]
    if location.effect == CHILL_OUT:
        return f"{attack.target} is chilling out, and cannot Confront."
    return "" if location.points else f"{attack.target} has no points with which to Confront."


def describe_reactions(game: NumbersGame, attack: Attack) -> str:
    """Spell out the defender's choice."""
    if reason := cannot_confront(game, attack):
        return reason
    minimum = stats.allowance(game, attack.target).minimum
    confront = f"Confront gives battle, and it takes {count(minimum, 'surviving point')} to hold."
    if attack.points >= minimum:
        return f"{confront} Withdraw gives {attack.target} to the attacker."
    return f"{confront} After Withdraw the attackers are too few to stay, and {by_check(game, attack)}."


def by_check(game: NumbersGame, attack: Attack) -> str:
    """Return what becomes of a location that both sides leave."""
    cmd = stats.cmd(game, attack.target, vacated=True)
    if cmd is None:
        return f"{attack.target}, being wild, goes to {game.name(attack.attacker)}"
    return f"{game.name(attack.defender)} keeps {attack.target} by a CMD check ({odds(cmd)})"


def is_vital(game: NumbersGame, attack: Attack) -> bool:
    """Tell whether losing the location could put the defender out of the war."""
    return attack.target == game.nations[attack.defender].capital or game.has(attack.defender, LOCATIONS) == 1


def refuges(game: NumbersGame, attack: Attack) -> list[str]:
    """Return where the defender's points can fall back to, roomiest first."""
    near = game.graph.neighbours[attack.target]
    own = [place for place in near if game.locations[place].owner == attack.defender]
    return sorted(own, key=lambda place: -stats.room(game, place))


def refuge(game: NumbersGame, attack: Attack) -> str | None:
    """Return where the defender's points will fall back to, if they can."""
    options = refuges(game, attack)
    return attack.refuge if attack.refuge in options else next(iter(options), None)


def _fields(game: NumbersGame, attack: Attack) -> Iterator[Field]:
    if reason := cannot_confront(game, attack):
        yield note(reason)
    if len(options := refuges(game, attack)) > 1:
        notes = {place: f"room for {stats.room(game, place)}" for place in options}
        yield Pick("to", "If your points fall back, where to?", notes, prefill=options[0])
    if game.locations[attack.target].riot:
        yield from offer_throw(game, f"Dice to end the riot ({odds(stats.cmd(game, attack.target))} to pass)")
