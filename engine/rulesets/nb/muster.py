"""The Muster, which the text calls the Construction Phase: the battlefield, who takes part, and paying for it."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.fields import Field, Number, Text
from engine.game import FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report, Section, row
from engine.rulesets.nb import claims
from engine.rulesets.nb.armies import army_fields, describe_army, send_home, void_illegal
from engine.rulesets.nb.commands import Battlefield, FieldArmy, Pass
from engine.rulesets.nb.fortification import LONGEST_LIST, fortification_level
from engine.rulesets.nb.holds import can_afford_army, joining_fee
from engine.rulesets.nb.payments import ARMY, EXTRA_LOOT, JOINING_FEE, UNDERDOG, pay_toward
from engine.rulesets.nb.state import BATTLE, BENNIES, LOOT, MUSTER, TREASURY, Campaign, Offer
from engine.rulesets.nb.targets import battle_title, require_budget
from engine.table import Table

STAY_OUT = Default(Pass(by_default=True), "stays out")
UNOPPOSED = "Unless somebody joins in, the invader is unopposed and takes all your land."


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    battle = campaign.fight
    if faction == battle.host and faction not in battle.forfeited:
        unbuilt = battle.fortification is None
        plain = Default(Battlefield(), f"budget {battle.budget or campaign.settings.max_budget}, no Fortification")
        yield Prompt(
            "Build the battlefield" if unbuilt else "Change the battlefield",
            Battlefield,
            lambda _: _battlefield_fields(campaign),
            owed="build the battlefield" if unbuilt else "",
            default=None if is_defenceless(campaign) else plain,
            aside=not unbuilt,
            revises=not unbuilt,
        )
        if _has_last_word(campaign):
            yield Prompt("Pass", Pass, owed="find help or pass", aside=True)
    if not _may_field(campaign, faction):
        return
    is_principal = faction in battle.principals
    undecided = battle.budget is not None and faction not in battle.armies and faction not in battle.staying_out
    if battle.budget is not None:
        label = "Change my army" if faction in battle.armies else "Field an army" if is_principal else "Join the battle"
        owed = "field an army" if undecided and is_principal else ""
        yield Prompt(
            label,
            FieldArmy,
            lambda _: army_fields(campaign, faction),
            owed=owed,
            aside=not undecided,
            revises=faction in battle.armies,
        )
    if not is_principal and faction not in battle.staying_out:
        owed = "join the battle or pass" if undecided else ""
        yield Prompt("Pass", Pass, owed=owed, default=STAY_OUT, aside=True)


def is_defenceless(campaign: Campaign) -> bool:
    """Tell whether an Invasion's defender cannot pay for an army while its invader can, and neither has given up."""
    if campaign.step != MUSTER or (battle := campaign.fight).kind != "Invasion" or battle.host in battle.forfeited:
        return False
    assert battle.attacker is not None
    return _may_field(campaign, battle.attacker) and not can_afford_army(campaign, battle.host)


def build_battlefield(campaign: Campaign, faction: FactionId, command: Battlefield, table: Table) -> str:
    campaign.require_step(MUSTER, "Building the battlefield")
    battle = campaign.fight
    if faction != battle.host:
        raise Refusal(f"The battlefield is for the host to build, and that is {campaign.name(battle.host)}.")
    if battle.invader_set_budget and command.budget not in (None, battle.budget):
        raise Refusal(
            f'The invader set the budget at {battle.budget} U", and that stands. Give only the Fortification.'
        )
    if command.budget is not None:
        require_budget(campaign, command.budget)
    if battle.fortification is None and _stands_alone(campaign) and not _is_help_on_offer(campaign):
        table.warn(f'You have no U" for an army. {UNOPPOSED}')
        battle.last_word = "given"
    if battle.budget is None:
        table.call(*campaign.rivals(faction))
    elif command.budget and command.budget > battle.budget:
        # Otherwise the host could outspend an army made for a small budget, and close the Muster before it can grow.
        for rival in [rival for rival in battle.armies if rival != faction]:
            send_home(campaign, rival, f"The budget has been raised to {TREASURY(command.budget)}.", table)
    battle.budget = command.budget or battle.budget or campaign.settings.max_budget
    if command.fortification is not None or battle.fortification is None:
        battle.fortification = fortification_level(command.fortification or "0")
    void_illegal(campaign, table)
    terms = f"budget {TREASURY(battle.budget)}, Fortification {battle.fortification}"
    table.note(f"{campaign.name(faction)} built the battlefield: {terms}.")
    placed = f"Fortification {battle.fortification} puts {LOOT(battle.fortification)} on it."
    return " ".join(["Your battlefield is ready.", *(claims.lodge(campaign, faction, table) or [placed])])


def stay_out(campaign: Campaign, faction: FactionId, by_default: bool, table: Table) -> str:
    battle = campaign.fight
    if faction in battle.principals and _may_field(campaign, faction):
        raise Refusal("This battle is yours, so you cannot stay out. Field an army, or use /battle forfeit.")
    if faction == battle.host and _has_last_word(campaign):
        table.warn('A trade that would bring you U" is still open. ' * _is_help_on_offer(campaign) + UNOPPOSED)
        battle.last_word = "given"
        table.note(f"{campaign.name(faction)} waits no longer for help.")
        return "You wait no longer for help."
    if faction in battle.principals:
        unbuilt = faction == battle.host and battle.fortification is None
        return "You field no army." + " The battlefield is still yours to build." * unbuilt
    if by_default and battle.last_word == "given":
        battle.last_word = None
    battle.armies.pop(faction, None)
    review_last_word(campaign, table)
    if faction not in battle.staying_out:
        battle.staying_out.append(faction)
    table.note(f"{campaign.name(faction)} stays out.")
    return "You stay out of this battle."


def review_last_word(campaign: Campaign, table: Table) -> None:
    """After anything that may have brought the defender help or taken it away, alert one who is newly alone."""
    if campaign.step != MUSTER:
        return
    battle = campaign.fight
    if not _stands_alone(campaign):
        battle.last_word = None
    elif _has_last_word(campaign) and not battle.last_word:
        battle.last_word = "asked"
        table.call(battle.host)


def await_trade(campaign: Campaign, offer: Offer) -> None:
    """Take back the last word of a defender whom a new offer would arm, so that the Muster waits for it."""
    if is_defenceless(campaign) and campaign.fight.last_word and _arms_defender(campaign, offer):
        campaign.fight.last_word = "asked"


def close(campaign: Campaign, table: Table) -> None:
    """Charge for the armies, place the Loot, and give the defender any Underdog Bennies."""
    battle = campaign.fight
    battle.loot = loot_placed(campaign)
    for faction, army in battle.armies.items():
        pay_toward(battle, table, faction, TREASURY, joining_fee(campaign, faction), JOINING_FEE)
        pay_toward(battle, table, faction, TREASURY, army.total, ARMY)
        pay_toward(battle, table, faction, BENNIES, army.extra_loot, EXTRA_LOOT)
    table.open(BATTLE)
    if len(battle.armies) < 2:
        return
    lines: list[Line] = [f"Place {LOOT(battle.loot)} on the battlefield."] if battle.loot else []
    if battle.attacker in battle.armies and battle.host not in battle.forfeited:
        defence = battle.armies[battle.host].total if battle.host in battle.armies else 0
        if (underdog := battle.armies[battle.attacker].total - defence) > 0:
            pay_toward(battle, table, battle.host, BENNIES, -underdog, UNDERDOG)
            lines.append(f"{campaign.name(battle.host)} is the Underdog, and receives {BENNIES(underdog)}.")
    armies = [_army_row(campaign, faction) for faction in battle.armies]
    following = "Fight it out! Then one of you reports the result, and each of you tallies."
    title = f"🧱 To the table: {battle_title(campaign, battle)}"
    table.tell(Report(EVERYONE, title, lines, [Section("Armies", armies), Section("Next", [following])], "red"))


def loot_placed(campaign: Campaign) -> int:
    """Return one Loot for each Fortification level, each joiner and each Benny spent on it."""
    battle = campaign.fight
    joiners = sum(faction not in battle.principals for faction in battle.armies)
    return claims.counted_fortification(campaign) + joiners + sum(army.extra_loot for army in battle.armies.values())


def _has_last_word(campaign: Campaign) -> bool:
    """Tell whether the defender would fall unasked. One who has yet to build the battlefield is asked then."""
    battle = campaign.fight
    return battle.fortification is not None and battle.last_word != "given" and _stands_alone(campaign)


def _stands_alone(campaign: Campaign) -> bool:
    return is_defenceless(campaign) and set(campaign.fight.armies) <= set(campaign.fight.principals)


def _is_help_on_offer(campaign: Campaign) -> bool:
    return any(_arms_defender(campaign, offer) for offer in campaign.offers)


def _arms_defender(campaign: Campaign, offer: Offer) -> bool:
    host = campaign.fight.host
    is_given = offer.partner == host and TREASURY.name in offer.gives
    return is_given or (offer.maker == host and TREASURY.name in offer.wants)


def _army_row(campaign: Campaign, faction: FactionId) -> Line:
    bennies = campaign.has(faction, BENNIES)
    in_hand = f"{BENNIES(bennies)} in hand" if bennies else ""
    return row(campaign.banner(faction), describe_army(campaign.fight.armies[faction]), in_hand)


def _may_field(campaign: Campaign, faction: FactionId) -> bool:
    battle = campaign.fight
    invited = faction not in battle.forfeited and (battle.kind != "Escapade" or faction in battle.principals)
    return invited and can_afford_army(campaign, faction)


def _battlefield_fields(campaign: Campaign) -> Iterator[Field]:
    battle, most = campaign.fight, campaign.settings.max_budget
    if not battle.invader_set_budget:
        yield Number("budget", 'U" budget for each army', 1, most, prefill=battle.budget or most)
    yield Text(
        "fortification",
        "Fortification level",
        LONGEST_LIST,
        required=False,
        prefill=battle.fortification or 0,
        hint="Each level places 1 Loot. A number, or each structure as cover x structure level: 3x1, 1x2",
        examples=("3x1, 1x2", "2", "0"),
    )
