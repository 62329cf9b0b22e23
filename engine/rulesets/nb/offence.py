"""The Offence: with no Invasion or Escapade, the Offensive Player attacks or hands the offence over."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.game import Ending, FactionId
from engine.prompts import Default, Prompt, aimed
from engine.refusal import Refusal
from engine.reports import Report, Section
from engine.rulesets.nb import trades
from engine.rulesets.nb.commands import Attack, Handover
from engine.rulesets.nb.holds import needed_to_attack, require_spare
from engine.rulesets.nb.payments import pay_toward
from engine.rulesets.nb.state import MUSTER, OFFENCE, TREASURY, Battle, Campaign
from engine.rulesets.nb.targets import find_target, pick_by_strength
from engine.rulesets.nb.victory import winners
from engine.table import Table


def can_attack(campaign: Campaign, faction: FactionId) -> bool:
    return campaign.has(faction, TREASURY) >= needed_to_attack(campaign, faction) and bool(campaign.targets(faction))


def heirs(campaign: Campaign) -> list[FactionId]:
    """Return who could be handed the offence, the one that has waited longest first."""
    # Only a correction leaves the receiver unable to attack, and then the offence has to move on.
    if campaign.handed_over and can_attack(campaign, campaign.offensive):
        return []
    queue = [*(faction for faction in campaign.factions if faction not in campaign.holders), *campaign.holders[:-1]]
    return [faction for faction in queue if can_attack(campaign, faction)]


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    if faction != campaign.offensive:
        return
    able, undecided, receivers = can_attack(campaign, faction), campaign.target is None, heirs(campaign)
    if able:
        yield Prompt(
            aimed("Attack", campaign.by_name(campaign.targets(faction))),
            Attack,
            lambda _: [pick_by_strength(campaign, "target", "Attack whom?", campaign.targets(faction))],
            owed="attack" if undecided and not receivers else "",
        )
    if receivers:
        heir = campaign.name(receivers[0])
        yield Prompt(
            "Hand over the offence",
            Handover,
            lambda _: [pick_by_strength(campaign, "to", "Who must attack instead?", receivers)],
            owed=("attack or hand over" if able else "hand over the offence") if undecided else "",
            default=Default(Handover(heir), f"the offence goes to {heir}"),
        )


def attack(campaign: Campaign, faction: FactionId, command: Attack, table: Table) -> str:
    _require_offensive(campaign, faction, "Attacking")
    target = find_target(campaign, faction, command.target, "attack")
    require_spare(
        campaign, faction, TREASURY, needed_to_attack(campaign, faction), "An attack, with the smallest army,"
    )
    campaign.target = target
    table.note(f"{campaign.name(faction)} attacks {campaign.name(target)}.")
    return f"You attack {campaign.name(target)}, for {TREASURY(campaign.territories(faction))}."


def hand_over(campaign: Campaign, faction: FactionId, command: Handover, table: Table) -> str:
    _require_offensive(campaign, faction, "Handing over the offence")
    receiver, receivers = campaign.find(command.to), heirs(campaign)
    if not receivers:
        why = "The offence is handed over only once" if campaign.handed_over else "Nobody else could attack"
        raise Refusal(f"{why}, so you must attack.")
    if receiver not in receivers:
        lack = 'the U" for its fee and an army' if campaign.targets(receiver) else "a target"
        problem = "You have it already" if receiver == faction else f"{campaign.name(receiver)} lacks {lack}"
        raise Refusal(f"{problem}. You can hand the offence to {campaign.names(receivers, 'or')}.")
    campaign.give_offence(receiver)
    campaign.handed_over, campaign.target = True, None
    trades.void_illegal(campaign, table)
    event = f"{campaign.name(faction)} handed the offence to {campaign.name(receiver)}."
    campaign.record("The battle", event)
    table.note(event)
    table.call(receiver)
    return f"{campaign.name(receiver)} has the offence, and must attack."


def close(campaign: Campaign, table: Table) -> None:
    """Charge the attacker's fee and open the Muster. If nobody could attack, the campaign is over."""
    attacker, defender = campaign.offensive, campaign.target
    if defender is None:
        table.end(Ending("Nobody is able to attack.", winners(campaign)))
        return
    campaign.battle = Battle("Offense", defender, [attacker, defender], attacker)
    pay_toward(campaign.battle, table, attacker, TREASURY, campaign.territories(attacker), "Fee to attack")
    campaign.record("The battle", f"{campaign.name(attacker)} attacked {campaign.name(defender)}.")
    joining = " Others may join, for no fee." if len(campaign.factions) > 2 else ""
    following = f"{campaign.name(defender)} sets the budget and builds the battlefield.{joining}"
    table.tell(
        Report(
            EVERYONE,
            f"⚔️ {campaign.name(attacker)} attacks {campaign.name(defender)}",
            ["A new territory goes to the winner."],
            [Section("Next", [following])],
            campaign.factions[attacker].colour,
        )
    )
    table.open(MUSTER)


def void_illegal(campaign: Campaign, table: Table) -> None:
    attacker = campaign.offensive
    if campaign.target and not (can_attack(campaign, attacker) and campaign.target in campaign.targets(attacker)):
        campaign.target = None
        table.whisper(attacker, "Your attack is void", "It can no longer be made. Choose again.")


def _require_offensive(campaign: Campaign, faction: FactionId, activity: str) -> None:
    campaign.require_step(OFFENCE, activity)
    if faction != campaign.offensive:
        raise Refusal(f"{activity} is for the Offensive Player, who is {campaign.name(campaign.offensive)}.")
