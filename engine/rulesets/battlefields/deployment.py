"""Deployment: attackers are sent for Glory, the garrison is free, and other defenders are rushed for Sacrifice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from engine.contract import Acts
from engine.effects import Effects
from engine.fields import Field, Pick, TextList
from engine.game import FactionId
from engine.lists import Reader, written
from engine.names import find_all, key, same
from engine.prompts import Answers, Default, Prompt
from engine.refusal import NotAllowed, Refusal
from engine.rulesets.battlefields import aftermath, fixtures, heroes
from engine.rulesets.battlefields.army import describe_unit
from engine.rulesets.battlefields.briefing import briefing, describe_force
from engine.rulesets.battlefields.commands import Deploy, Garrison, Pass, SendAll
from engine.rulesets.battlefields.prices import spend
from engine.rulesets.battlefields.state import BATTLE, DEPLOYMENT, HERO, Battle, BattlefieldsGame, Force, Unit
from engine.typed import NOTHING
from engine.wording import clipped, listed

CALLED_OFF = Default(Pass(), "the attack is called off")


def acts(game: BattlefieldsGame) -> Acts:
    """Return each side's ways to deploy in one tap, with their prices. Armies and bricks are public.

    A label goes into its button's id, which is short, so it holds no name that a player chose.
    """
    sides = game.battle.sides if game.battle else ()
    ready = (prompt for side in sides for prompt in prompts(game, side) if not (prompt.form or prompt.aside))
    return {prompt.label: prompt.command for prompt in ready} | {"Choose my force": Deploy}


def prompts(game: BattlefieldsGame, faction: FactionId) -> Iterator[Prompt]:
    battle = game.battle
    if not battle or battle.outcome or faction not in battle.sides:
        return
    owed = "" if faction in battle.forces else "deploy"
    choice, form = has_choice(game, battle, faction), partial(_fields, game, battle, faction)
    if owed and not battle.hero and (size := _price_of_all(game, battle, faction)):
        label = f"{'Send' if faction == battle.attacker else 'Rush'} all that can go · {battle.bricks(faction)(size)}"
        yield Prompt(label, SendAll, subject={"size": size})
    if faction == battle.defender:
        if owed:
            label = "Garrison only · free" if _garrison(game, battle) else "Send nobody"
            yield Prompt(label, Garrison, owed=owed, default=Default(Garrison(), "the garrison alone"))
        if choice:
            yield Prompt("Choose defenders" if owed else "Change my force", Deploy, form, revises=not owed)
        return
    if choice:
        label = "Choose attackers" if owed else "Change my force"
        yield Prompt(label, Deploy, form, owed=owed, default=CALLED_OFF, revises=not owed)
    elif owed and battle.hero:
        yield Prompt("Send the Hero alone · free", Deploy, owed=owed, default=CALLED_OFF)
    # A correction can leave an Assault with nobody to send.
    yield Prompt("Call it off", Pass, owed="" if choice or battle.hero else owed, default=CALLED_OFF, aside=True)


def has_choice(game: BattlefieldsGame, battle: Battle, faction: FactionId) -> bool:
    """Tell whether a side has anybody that it could field."""
    return any(_available(game, battle, faction)) or _may_call_hero(game, battle, faction)


def deploy(game: BattlefieldsGame, faction: FactionId, command: Deploy, effects: Effects) -> str:
    battle = _deploying(game, faction)
    hero = _hero(game, battle, faction, command.hero, effects)
    units = game.realms[faction].units
    ticked, typed = _read_numbers(units, command.units), _read_numbers(units, [command.some])
    edge = find_all(command.edge, units, "unit in your Army")
    numbers = {unit.label: unit.number for unit in edge} | ticked | typed | ({hero: 1} if hero else {})
    force = Force({label: number for label, number in numbers.items() if number})
    if faction == battle.attacker and not force.units:
        raise Refusal("An attack needs at least one unit. Choose some, or call it off.")
    fitting = _garrison(game, battle) if faction == battle.defender else {}
    force.garrison = [label for label, unit in fitting.items() if label in force.units and unit not in edge]
    if faction not in battle.forces or force.units != battle.forces[faction].units:
        if fitting.keys() - force.units.keys() and not any((ticked | typed).values()):
            who = f"{describe_force(force)} alone" if force.units else "nobody"
            effects.warn(
                f"You are sending {who}, though your garrison would fight for free.", "no garrison", force.units
            )
        elif ticked and typed and ticked.keys() != typed.keys():
            effects.warn(
                f"That sends all that is ticked as well as what you typed: {describe_force(force)}.",
                "ticked and typed",
                force.units,
            )
    return _field(game, battle, faction, force, effects)


def send_all(game: BattlefieldsGame, faction: FactionId, command: SendAll, effects: Effects) -> str:
    battle = _deploying(game, faction)
    if battle.hero or command.size != _price_of_all(game, battle, faction) or not command.size:
        raise Refusal("That is not what your force would cost now. Choose it again.")
    fitting = _garrison(game, battle) if faction == battle.defender else {}
    force = Force(_able(game, battle, faction), list(fitting))
    return _field(game, battle, faction, force, effects)


def prospects(game: BattlefieldsGame, battle: Battle) -> Iterator[str]:
    """Say whom each side that has yet to deploy could field."""
    for side in battle.sides:
        if side not in battle.forces and (able := _able(game, battle, side)):
            yield clipped(f"{game.name(side)} can field {describe_force(Force(able))}.", 200)


def advice(game: BattlefieldsGame, battle: Battle, faction: FactionId) -> Iterator[str]:
    """Say what a side's force would cost, and why some cannot go."""
    able, bricks, largest = _able(game, battle, faction), battle.bricks(faction), _largest(game, battle, faction)
    if faction == battle.defender and _garrison(game, battle):
        yield f"Units up to Size {game.site(battle).fortification} are the garrison, and fight for free."
    if _price_of_all(game, battle, faction):
        yield f"You pay once: as much {bricks.many} as the Size of the largest unit that travels."
    left = [label for label in game.realms[faction].units if label not in (*able, _brought(battle, faction))]
    if left:
        why = f"Alert {game.alert}" if largest == game.alert else f"the {bricks(largest)} that you have"
        yield f"Too large to travel, with {why}: {clipped(listed(left), 200)}."


def field_garrison(game: BattlefieldsGame, faction: FactionId, command: Garrison, effects: Effects) -> str:
    battle = _deploying(game, faction)
    if faction != battle.defender:
        raise NotAllowed("Only the defender has a garrison. Name the units that you send.")
    heroes.stand_down(game, battle, faction, effects)
    fitting = _garrison(game, battle)
    force = Force({label: unit.number for label, unit in fitting.items()}, list(fitting))
    return _field(game, battle, faction, force, effects)


def close(game: BattlefieldsGame, effects: Effects) -> None:
    if game.battle and not game.battle.outcome:
        effects.open(BATTLE)
        effects.tell(briefing(game, game.battle))
    else:
        aftermath.close(game, effects)


def _deploying(game: BattlefieldsGame, faction: FactionId) -> Battle:
    game.require_step(DEPLOYMENT, "Deploying")
    battle = game.battle
    if not battle or battle.outcome or faction not in battle.sides:
        raise Refusal("You have no battle to deploy for.")
    return battle


def _hero(game: BattlefieldsGame, battle: Battle, faction: FactionId, text: str | None, effects: Effects) -> str | None:
    """Return the Hero whom a side brings. A defender who changes theirs is refunded the last."""
    name = None if text is None or key(text) in NOTHING else text
    if name is not None and (battle.hero is None or faction == battle.attacker):
        raise Refusal("A Hero arises here only to defend against an Escapade. List your other Heroes as units.")
    brought = _brought(battle, faction)
    if faction == battle.attacker or (name and brought and brought == same(name, game.realms[faction].units)):
        return brought
    heroes.stand_down(game, battle, faction, effects)
    return None if name is None else heroes.call_up(game, battle, faction, name, effects)


def _read_numbers(units: dict[str, Unit], texts: Iterable[str]) -> dict[str, int]:
    """Read a list such as `4 Archer, Ogre`. A unit that is named twice is added up."""
    numbers: Counter[str] = Counter()
    lists = [text for text in texts if key(text) not in NOTHING or same(text, units)]
    for label, number, *_ in Reader(units, "in your Army").read(*lists):
        numbers[label] += units[label].number if number is None else number
        if numbers[label] > units[label].number:
            raise Refusal(f"You have {units[label].number} {label}, and that list sends {numbers[label]}.")
    return dict(numbers)


def _field(game: BattlefieldsGame, battle: Battle, faction: FactionId, force: Force, effects: Effects) -> str:
    army, bricks = game.realms[faction].army, battle.bricks(faction)
    travellers = [army[label] for label in force.units if label not in force.garrison]
    lone_hero = battle.hero is not None and [unit.recipe.training for unit in travellers] == [HERO]
    if travellers and not lone_hero:
        largest = max(travellers, key=lambda unit: unit.size)
        if largest.size > game.alert:
            raise Refusal(f"{largest.name} has Size {largest.size}, and Alert {game.alert} moves nothing larger.")
        force.paid = largest.size
    if force.paid != battle.forces.get(faction, Force()).paid:
        fixtures.recall(battle, faction, effects)
        verb = "Sending" if faction == battle.attacker else "Rushing"
        spend(effects, faction, bricks, force.paid, f"{verb} Size {force.paid} to {battle.place}")
    battle.forces[faction] = force
    price = f"for {bricks(force.paid)}" if force.paid else "free"
    effects.note(f"{game.name(faction)} deploys {describe_force(force)}, {price}.")
    return f"You deploy {describe_force(force)}, {price}." if force.units else "You deploy nobody."


def _garrison(game: BattlefieldsGame, battle: Battle) -> dict[str, Unit]:
    level = game.site(battle).fortification
    return {label: unit for label, unit in game.realms[battle.defender].units.items() if unit.size <= level}


def _largest(game: BattlefieldsGame, battle: Battle, faction: FactionId) -> int:
    """Return the largest Size that a side can pay to move, counting what it would get back."""
    paid = battle.forces[faction].paid if faction in battle.forces else 0
    return min(game.alert, game.has(faction, battle.bricks(faction)) + paid)


def _price_of_all(game: BattlefieldsGame, battle: Battle, faction: FactionId) -> int:
    """Return the Size of the largest unit that a side could pay to move, or 0 if there is none."""
    fitting = _garrison(game, battle) if faction == battle.defender else {}
    return max((unit.size for unit, _ in _available(game, battle, faction) if unit.label not in fitting), default=0)


def _available(game: BattlefieldsGame, battle: Battle, faction: FactionId) -> Iterator[tuple[Unit, str]]:
    """Yield the units that a side could field, each with its price. A Hero brought along is left out."""
    largest, level = _largest(game, battle, faction), game.site(battle).fortification
    for unit in game.realms[faction].units.values():
        if unit.name == _brought(battle, faction):
            continue
        if faction == battle.defender and unit.size <= level:
            yield unit, "garrison, free"
        elif battle.hero and faction == battle.defender and unit.recipe.training == HERO:
            yield unit, "free alone"
        elif unit.size <= largest:
            yield unit, battle.bricks(faction)(unit.size)


def _able(game: BattlefieldsGame, battle: Battle, faction: FactionId) -> dict[str, int]:
    return {unit.label: unit.number for unit, _ in _available(game, battle, faction)}


def _brought(battle: Battle, faction: FactionId) -> str | None:
    """Return the Hero who leads an Escapade, or the one whom its defender has paid for."""
    if faction == battle.attacker:
        return battle.hero
    return battle.called_up[faction][0] if faction in battle.called_up else None


def _may_call_hero(game: BattlefieldsGame, battle: Battle, faction: FactionId) -> bool:
    return battle.hero is not None and faction == battle.defender and heroes.can_have_hero(game, faction)


def _fields(game: BattlefieldsGame, battle: Battle, faction: FactionId, answers: Answers) -> Iterator[Field]:
    """Ask for a force, starting from the one already deployed, or else from the usual one."""
    realm, bricks = game.realms[faction], battle.bricks(faction)
    available = list(_available(game, battle, faction))
    options = {unit.label: f"× {unit.number} · {price} · {describe_unit(unit)}" for unit, price in available}
    fitting = _garrison(game, battle) if faction == battle.defender else {}
    assaulting = faction == battle.attacker and not battle.hero
    usual = Force({label: realm.army[label].number for label in (options if assaulting else fitting)}, list(fitting))
    force = battle.forces.get(faction, usual)
    chosen = {label: number for label, number in force.units.items() if label in options}
    if options:
        label, hint = "Who fights?", f"You pay once, in {bricks.many}, for the largest that travels."
        if faction == battle.attacker and battle.hero:
            label, hint = f"Who goes with {battle.hero}?", f"A Hero alone travels free. {hint}"
        yield Pick(
            "units", label, options, many=True, quantities=True, required=assaulting, prefill=list(chosen), hint=hint
        )
    if crowds := [unit.label for unit, _ in available if unit.number > 1]:
        ticked = answers.get("units", chosen) or ()
        some = written((label, n) for label, n in chosen.items() if n < realm.army[label].number and label in ticked)
        hint = f"Such as: {realm.army[crowds[0]].number - 1} {crowds[0]}. The others ticked all go."
        yield TextList("some", "Fewer of any of those?", suggestions=crowds, required=False, prefill=some, hint=hint)
    largest = _largest(game, battle, faction)
    if mobile := {label: bricks(u.size) for label, u in fitting.items() if u.size <= largest and label in options}:
        if "units" in answers:
            with suppress(Refusal):
                chosen = _read_numbers(realm.units, answers["units"] or ())
        rushed = [
            label for label in force.units if chosen.get(label) and label in mobile and label not in force.garrison
        ]
        yield Pick("edge", "Any to enter from a map edge instead?", mobile, many=True, required=False, prefill=rushed)
    if _may_call_hero(game, battle, faction):
        field = heroes.hero_field(realm, "A Hero to thwart them?")
        yield replace(field, required=False, prefill=_brought(battle, faction))
