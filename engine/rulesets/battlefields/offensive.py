"""The Offensive: an Assault, an Escapade or a pass."""

from collections.abc import Iterator

from engine.fields import Field, Pick, Quantity, Text
from engine.game import FactionId
from engine.prompts import Default, Prompt, aimed, pick_faction
from engine.refusal import Refusal
from engine.rulesets.battlefields import deployment, heroes, mishaps
from engine.rulesets.battlefields.cards import describe_levels, find_card, free_card_name
from engine.rulesets.battlefields.commands import Assault, Escapade, Pass, Quest
from engine.rulesets.battlefields.development import open_development
from engine.rulesets.battlefields.prices import USUAL_QUEST_LOOT, inches, require_halves
from engine.rulesets.battlefields.sheet import THE_BATTLE, battle_title, loot_proviso
from engine.rulesets.battlefields.state import DEPLOYMENT, GLORY, OFFENSIVE, Battle, Campaign, Force
from engine.table import Table

MOST_QUEST_LOOT = 30


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    if faction != campaign.offensive or campaign.chosen:
        return
    targets = [name for name, owner in campaign.owners().items() if owner != faction]
    may_assault, has_hero = targets and _can_send_anyone(campaign, faction), heroes.can_have_hero(campaign, faction)
    if may_assault:
        label = aimed("Assault", targets)
        yield Prompt(label, Assault, lambda _: [_pick_target(campaign, faction, "Which Battlefield to conquer?")])
    if has_hero:
        hero = heroes.hero_field(campaign.realms[faction], "Your Hero")
        if targets:
            yield Prompt("Escapade: raid", Escapade, lambda _: [_pick_target(campaign, faction, "Raid where?"), hero])
        yield Prompt("Escapade: quest", Quest, lambda _: [*_quest_fields(campaign, faction), hero])
    if may_assault or has_hero:
        yield Prompt("Pass", Pass, owed="use the Offensive or pass", default=Default(Pass(), "a pass"), aside=True)


def advice(campaign: Campaign, faction: FactionId) -> Iterator[str]:
    """Say what an Assault and an Escapade are for, or why one is not on offer."""
    if _can_send_anyone(campaign, faction):
        yield "A won Assault takes a rival's card."
    else:
        yield "You cannot Assault: it takes a unit of a Size up to the Alert level, and that much Glory."
    if heroes.can_have_hero(campaign, faction):
        yield "An Escapade sends a Hero for loot: on a raid of a rival's card, or on a quest that a rival opposes."
    else:
        yield f"You cannot go on an Escapade: a Hero costs {inches(heroes.cheapest_hero(campaign.realms[faction]))}."


def assault(campaign: Campaign, faction: FactionId, command: Assault, table: Table) -> str:
    battle = _attack(campaign, faction, command.target)
    if not _can_send_anyone(campaign, faction):
        raise Refusal(
            "You have no unit that you could send. Attackers cost Glory equal to the largest one's Size, up to the "
            f"Alert level of {campaign.alert}, and you have {GLORY(campaign.has(faction, GLORY))}. "
            "A Hero alone travels free on an Escapade."
        )
    return _launch(campaign, battle, table)


def escapade(campaign: Campaign, faction: FactionId, command: Escapade, table: Table) -> str:
    battle = _attack(campaign, faction, command.target)
    battle.hero = heroes.call_up(campaign, battle, faction, command.hero, table)
    return _launch(campaign, battle, table)


def quest(campaign: Campaign, faction: FactionId, command: Quest, table: Table) -> str:
    _require_offensive(campaign, faction)
    defender, loot = campaign.find(command.defender), USUAL_QUEST_LOOT if command.loot is None else command.loot
    if defender == faction:
        raise Refusal("A rival defends a Quest Battlefield. Name another faction.")
    require_halves(loot, 0, MOST_QUEST_LOOT, "A Quest's loot")
    battle = Battle(faction, defender, free_card_name(campaign, command.name), quest_loot=loot)
    battle.hero = heroes.call_up(campaign, battle, faction, command.hero, table)
    return f"{_launch(campaign, battle, table)} {loot_proviso(campaign, battle)}".strip()


def take_no_action(campaign: Campaign, faction: FactionId, command: Pass, table: Table) -> str:
    name = campaign.name(faction)
    if campaign.step == DEPLOYMENT and campaign.battle and faction == campaign.battle.attacker:
        event = f"{name} called off the attack on {campaign.battle.place}."
        table.warn("That uses up your Offensive: there will be no battle this round.")
        mishaps.call_off(campaign, event, table)
        table.note(event)
        return "You call off the attack, and all that was paid for it goes back."
    _require_offensive(campaign, faction)
    campaign.chosen = True
    campaign.record(THE_BATTLE, f"{name} passed, so there is no battle.")
    table.note(f"{name} passed.")
    return "You pass, so there is no battle this round."


def close(campaign: Campaign, table: Table) -> None:
    if not campaign.chosen:
        campaign.chosen = True
        campaign.record(THE_BATTLE, f"{campaign.name(campaign.offensive)} had nobody to send, so there is no battle.")
    if campaign.battle:
        table.open(DEPLOYMENT)
    else:
        open_development(campaign, table)


def _require_offensive(campaign: Campaign, faction: FactionId) -> None:
    campaign.require_step(OFFENSIVE, "Using the Offensive")
    if faction != campaign.offensive:
        raise Refusal(f"{campaign.name(campaign.offensive)} has the Offensive this round.")
    if campaign.chosen:
        raise Refusal("You have already used this round's Offensive.")


def _attack(campaign: Campaign, faction: FactionId, target: str) -> Battle:
    _require_offensive(campaign, faction)
    owner, card = find_card(campaign, target)
    if owner == faction:
        raise Refusal(f"{card.name} is your own. Name a rival's Battlefield.")
    return Battle(faction, owner, card.name)


def _launch(campaign: Campaign, battle: Battle, table: Table) -> str:
    campaign.battle, campaign.chosen = battle, True
    title = battle_title(campaign, battle)
    table.note(f"{title} is declared.")
    receipt = f"You declare the {'Escapade' if battle.hero else 'Assault'}."
    if battle.attacker in battle.called_up:
        hero, price = battle.called_up[battle.attacker]
        receipt += f" {hero} joins you for {inches(price)}."
    if deployment.has_choice(campaign, battle, battle.defender):
        return receipt
    battle.forces[battle.defender] = Force()
    text = f"{title} is declared. You have no unit that can get there, so there is nothing for you to deploy."
    table.whisper(battle.defender, "You are under attack", text)
    return f"{receipt} {campaign.name(battle.defender)} has no unit that can get there."


def _can_send_anyone(campaign: Campaign, faction: FactionId) -> bool:
    largest = min(campaign.alert, campaign.has(faction, GLORY))
    return any(unit.size <= largest for unit in campaign.realms[faction].units.values())


def _pick_target(campaign: Campaign, faction: FactionId, label: str) -> Pick:
    options = {
        name: f"{campaign.name(rival)} · {describe_levels(card)} · {', '.join(f.resource for f in card.facilities)}"
        for rival in campaign.rivals(faction)
        for name, card in campaign.realms[rival].cards.items()
    }
    return Pick("target", label, options)


def _quest_fields(campaign: Campaign, faction: FactionId) -> Iterator[Field]:
    yield Text("name", "The Quest Battlefield", hint="Some place nobody has ever heard of.", examples=("Lost Tomb",))
    yield pick_faction(campaign, "defender", "Who defends it?", campaign.rivals(faction))
    hint = f"It goes to its taker's Budget. More than {USUAL_QUEST_LOOT} needs the defender's word."
    yield Quantity("loot", 'Its loot, in U"', prefill=USUAL_QUEST_LOOT, hint=hint, examples=("3", "1½"))
