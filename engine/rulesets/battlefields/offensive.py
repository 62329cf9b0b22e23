"""The Offensive: an Assault, an Escapade or a pass."""

from collections.abc import Iterator

from engine.effects import Effects
from engine.fields import Field, Pick, Quantity, Text
from engine.game import FactionId
from engine.prompts import Default, Prompt, aimed, pick_faction, sole
from engine.refusal import NotAllowed, Refusal
from engine.rulesets.battlefields import deployment, fixtures, heroes
from engine.rulesets.battlefields.briefing import THE_BATTLE, battle_title, loot_proviso
from engine.rulesets.battlefields.cards import describe_levels, find_card, free_card_name
from engine.rulesets.battlefields.commands import Assault, Escapade, Pass, Quest
from engine.rulesets.battlefields.development import open_development
from engine.rulesets.battlefields.prices import USUAL_QUEST_LOOT, inches, require_halves
from engine.rulesets.battlefields.state import DEPLOYMENT, GLORY, OFFENSIVE, Battle, BattlefieldsGame, Force

MOST_QUEST_LOOT = 30
TO_CHOOSE, A_PASS = "use the Offensive or pass", Default(Pass(), "a pass")
THE_CHOICE = "A won Assault takes a rival's Battlefield. A Raid or a Quest sends a Hero for loot."


def prompts(game: BattlefieldsGame, faction: FactionId) -> Iterator[Prompt]:
    if faction != game.offensive or game.chosen:
        return
    targets = [name for name, owner in game.owners().items() if owner != faction]
    may_assault, has_hero = targets and _can_send_anyone(game, faction), heroes.can_have_hero(game, faction)
    if may_assault:
        label = aimed("Assault", targets)
        yield Prompt(
            label,
            Assault,
            lambda _: [_pick_target(game, faction, "Which Battlefield to conquer?")],
            target=sole(targets),
            owed=TO_CHOOSE,
            default=A_PASS,
        )
    if has_hero:
        hero = heroes.hero_field(game.realms[faction], "Your Hero")
        if targets:
            yield Prompt("Escapade: raid", Escapade, lambda _: [_pick_target(game, faction, "Raid where?"), hero])
        owed = TO_CHOOSE * (not may_assault)
        yield Prompt("Escapade: quest", Quest, lambda _: [*_quest_fields(game, faction), hero], {}, owed, A_PASS)
    if may_assault or has_hero:
        yield Prompt("Pass", Pass, aside=True)


def advice(game: BattlefieldsGame, faction: FactionId) -> Iterator[str]:
    """Say what an Assault and an Escapade are for, or why one is not on offer."""
    yield "You have the Offensive, so you choose this round's battle."
    if _can_send_anyone(game, faction):
        yield "A won Assault takes a rival's Battlefield."
    else:
        yield "You cannot Assault: it takes a unit of a Size up to the Alert level, and that much Glory."
    if heroes.can_have_hero(game, faction):
        yield "An Escapade sends a Hero for loot: to raid a rival's Battlefield, or on a quest that a rival opposes."
    else:
        yield f"You cannot go on an Escapade: a Hero costs {inches(heroes.cheapest_hero(game.realms[faction]))}."


def assault(game: BattlefieldsGame, faction: FactionId, command: Assault, effects: Effects) -> str:
    battle = _attack(game, faction, command.target)
    if not _can_send_anyone(game, faction):
        raise Refusal(
            "You have no unit that you could send. Attackers cost Glory equal to the largest one's Size, up to the "
            f"Alert level of {game.alert}, and you have {GLORY(game.has(faction, GLORY))}. "
            "A Hero alone travels free on an Escapade."
        )
    return _launch(game, battle, effects)


def escapade(game: BattlefieldsGame, faction: FactionId, command: Escapade, effects: Effects) -> str:
    battle = _attack(game, faction, command.target)
    battle.hero = heroes.call_up(game, battle, faction, command.hero, effects)
    return _launch(game, battle, effects)


def quest(game: BattlefieldsGame, faction: FactionId, command: Quest, effects: Effects) -> str:
    _require_offensive(game, faction)
    defender, loot = game.find(command.defender), USUAL_QUEST_LOOT if command.loot is None else command.loot
    if defender == faction:
        raise Refusal("A rival defends a Quest Battlefield. Name another faction.")
    require_halves(loot, 0, MOST_QUEST_LOOT, "A Quest's loot")
    battle = Battle(faction, defender, free_card_name(game, command.name), quest_loot=loot)
    battle.hero = heroes.call_up(game, battle, faction, command.hero, effects)
    return f"{_launch(game, battle, effects)} {loot_proviso(game, battle)}".strip()


def take_no_action(game: BattlefieldsGame, faction: FactionId, command: Pass, effects: Effects) -> str:
    name = game.name(faction)
    if game.step == DEPLOYMENT and game.battle and faction == game.battle.attacker:
        event = f"{name} called off the attack on {game.battle.place}."
        effects.warn("That uses up your Offensive: there will be no battle this round.", "call off")
        fixtures.call_off(game, event, effects)
        effects.note(event)
        return "You call off the attack, and all that was paid for it goes back."
    _require_offensive(game, faction)
    game.chosen = True
    game.record(THE_BATTLE, f"{name} passed, so there is no battle.")
    effects.note(f"{name} passed.")
    return "You pass, so there is no battle this round."


def close(game: BattlefieldsGame, effects: Effects) -> None:
    if not game.chosen:
        game.chosen = True
        game.record(THE_BATTLE, f"{game.name(game.offensive)} had nobody to send, so there is no battle.")
    if game.battle:
        effects.open(DEPLOYMENT)
    else:
        open_development(game, effects)


def _require_offensive(game: BattlefieldsGame, faction: FactionId) -> None:
    game.require_step(OFFENSIVE, "Using the Offensive")
    if faction != game.offensive:
        raise NotAllowed(f"{game.name(game.offensive)} has the Offensive this round.")
    if game.chosen:
        raise Refusal("You have already used this round's Offensive.")


def _attack(game: BattlefieldsGame, faction: FactionId, target: str) -> Battle:
    _require_offensive(game, faction)
    owner, card = find_card(game, target)
    if owner == faction:
        raise Refusal(f"{card.name} is your own. Name a rival's Battlefield.")
    return Battle(faction, owner, card.name)


def _launch(game: BattlefieldsGame, battle: Battle, effects: Effects) -> str:
    game.battle, game.chosen = battle, True
    title = battle_title(game, battle)
    effects.note(f"{title} is declared.")
    receipt = f"You declare the {'Escapade' if battle.hero else 'Assault'}."
    if battle.attacker in battle.called_up:
        hero, price = battle.called_up[battle.attacker]
        receipt += f" {hero} joins you for {inches(price)}."
    if deployment.has_choice(game, battle, battle.defender):
        return receipt
    battle.forces[battle.defender] = Force()
    text = f"{title} is declared. You have no unit that can get there, so there is nothing for you to deploy."
    effects.whisper(battle.defender, "You are under attack", text)
    return f"{receipt} {game.name(battle.defender)} has no unit that can get there."


def _can_send_anyone(game: BattlefieldsGame, faction: FactionId) -> bool:
    largest = min(game.alert, game.has(faction, GLORY))
    return any(unit.size <= largest for unit in game.realms[faction].units.values())


def _pick_target(game: BattlefieldsGame, faction: FactionId, label: str) -> Pick:
    options = {
        name: f"{game.name(rival)} · {describe_levels(card)} · {', '.join(f.resource for f in card.facilities)}"
        for rival in game.rivals(faction)
        for name, card in game.realms[rival].cards.items()
    }
    return Pick("target", label, options)


def _quest_fields(game: BattlefieldsGame, faction: FactionId) -> Iterator[Field]:
    yield Text("name", "The Quest Battlefield", hint="Some place nobody has ever heard of.", examples=("Lost Tomb",))
    yield pick_faction(game, "defender", "Who defends it?", game.rivals(faction))
    hint = f"It goes to its taker's Budget. More than {USUAL_QUEST_LOOT} needs the defender's word."
    yield Quantity("loot", 'Its loot, in U"', prefill=USUAL_QUEST_LOOT, hint=hint, examples=("3", "1½"))
