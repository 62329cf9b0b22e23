"""The Action Phase: every side gives its account of a battle, and the coordinator settles any that differ."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.fields import pick_one
from engine.game import COORDINATOR, FactionId
from engine.names import find
from engine.prompts import Default, Form, Prompt
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.frontline import briefing, deployment, losses, retreats
from engine.rulesets.frontline.commands import Agree, Defer, Result
from engine.rulesets.frontline.lookup import battles_of, own_battle, sides_by_name
from engine.rulesets.frontline.state import NOBODY, Battle, Campaign, SideId
from engine.table import Table

DRAW = "Draw"


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    battles = battles_of(campaign, actor)
    for battle in battles:
        if actor == COORDINATOR:
            yield from _coordinators_prompts(campaign, battle)
            continue
        suffix = f": {battle.place}" if len(battles) > 1 else ""
        if battle.verdict is None:
            yield from _result_prompts(campaign, actor, battle, suffix)
        if battle.outcome is not None and not battle.unfought:
            yield from losses.prompts(campaign, actor, battle)
    if actor != COORDINATOR:
        yield from retreats.prompts(campaign, actor)


def report_result(campaign: Campaign, actor: FactionId, command: Result, table: Table) -> str:
    battle = own_battle(campaign, actor, command.battle, "Reporting a result")
    winner = find(command.winner, _winners(campaign, battle), "side in that battle")
    if actor != COORDINATOR:
        return _claim(campaign, actor, battle, winner, table)
    battle.ruling, battle.unfought = winner, ""
    account = f"{battle.place}: {describe(campaign, winner)}."
    table.tell(Report(EVERYONE, "⚖️ The coordinator settles a result", [account]))
    table.call(*campaign.combatants(battle))
    return f"Settled. {account}"


def agree(campaign: Campaign, faction: FactionId, command: Agree, table: Table) -> str:
    battle = own_battle(campaign, faction, command.battle, "Confirming a result")
    reports = _rival_claims(battle, campaign.side_of(faction))
    if not reports:
        raise Refusal(f"No other side has reported a result for {battle.place}. You can report it yourself.")
    if command.winner not in reports and (command.winner is not None or len(reports) > 1):
        raise Refusal(f"The reports have changed, or differ. {standing(campaign, battle)}")
    return _claim(campaign, faction, battle, reports[0] if command.winner is None else command.winner, table)


def defer(campaign: Campaign, actor: FactionId, command: Defer, table: Table) -> str:
    battle = own_battle(campaign, actor, command.battle, "Putting off a battle")
    if battle.verdict is not None:
        raise Refusal(f"{battle.place} is decided: {describe(campaign, battle.verdict)}.")
    battle.deferring = list(dict.fromkeys([*battle.deferring, actor]))
    table.note(f"{campaign.name(actor)} leaves {battle.place} for another week.")
    return f"Unless a result is agreed this week, {battle.place} is left for the next, and its armies stay pinned."


def describe(campaign: Campaign, winner: SideId) -> str:
    return f"{campaign.side_name(winner)} wins" if winner else "a draw"


def standing(campaign: Campaign, battle: Battle) -> str:
    """Return how far a battle has got."""
    if battle.unfought == "void":
        return "Void."
    if battle.verdict is not None:
        return f"Decided: {describe(campaign, battle.verdict)}{' by forfeit' * bool(battle.unfought)}."
    if battle.claims:
        claims = battle.claims.items()
        return " ".join(f"{campaign.side_name(side)} reports: {describe(campaign, claim)}." for side, claim in claims)
    if _is_put_off(campaign, battle):
        return "Left for next week."
    return "Bonuses are being chosen." if briefing.choosing(battle) else "Ready to fight."


def _claim(campaign: Campaign, faction: FactionId, battle: Battle, winner: SideId, table: Table) -> str:
    if battle.verdict is not None:
        raise Refusal(
            f"{battle.place} is decided: {describe(campaign, battle.verdict)}. The coordinator can change it."
        )
    if winner not in battle.claims.values():
        battle.deferring = []
    battle.claims[campaign.side_of(faction)] = winner
    account = f"{battle.place}: {describe(campaign, winner)}."
    table.note(f"{campaign.name(faction)} reports from {account}")
    if battle.disputed:
        table.call(COORDINATOR)
        for other in campaign.combatants(battle):
            if other != faction:
                table.whisper(other, f"The result at {battle.place} is disputed", standing(campaign, battle))
        return f"You report from {account} That is disputed: agree on a result, or the coordinator settles it."
    if battle.verdict is None or len(battle.claims) > 2:
        table.call(*(other for other in campaign.combatants(battle) if other != faction))
    return (
        f"Agreed. {account}"
        if battle.verdict is not None
        else f"You report from {account} Your enemy is asked to agree."
    )


def _result_prompts(campaign: Campaign, faction: FactionId, battle: Battle, suffix: str) -> Iterator[Prompt]:
    side, subject = campaign.side_of(faction), {"battle": battle.number}
    awaited = side not in battle.claims and faction not in battle.deferring and not battle.disputed
    awaited = awaited and not _is_put_off(campaign, battle)
    wait = _waiting(battle) if awaited else None
    yield from briefing.prompts(campaign, faction, battle, suffix, wait)
    if not battle.claims:
        yield from deployment.prompts(campaign, faction, battle, suffix)
    for claim in _rival_claims(battle, side):
        agreement, seen = Agree(battle.number, claim), subject | {"winner": claim}
        stands = awaited and _stands_in_silence(campaign, faction, battle, claim)
        default = Default(agreement, f"the report from {battle.place} stands") if stands else wait
        owed = f"confirm the result at {battle.place}" if awaited else ""
        label = f"Agree: {describe(campaign, claim)}" if battle.disputed else "Agree"
        yield Prompt(label + suffix, Agree, None, seen, owed, default)
    early = bool(briefing.choosing(battle))
    first = not battle.claims and not early
    label = "Change my report" if side in battle.claims else "Dispute" if battle.claims else "Report result"
    owed = f"fight at {battle.place} and report" if awaited and first else ""
    form = _result_form(campaign, battle)
    yield Prompt(label + suffix, Result, form, subject, owed, wait, aside=not first, rare=early)
    if awaited and not battle.claims:
        yield Prompt(f"Not this week{suffix}", Defer, subject=subject, aside=True)


def _coordinators_prompts(campaign: Campaign, battle: Battle) -> Iterator[Prompt]:
    subject, due = {"battle": battle.number}, battle.disputed and COORDINATOR not in battle.deferring
    owed, form = f"settle the dispute at {battle.place}" if due else "", _result_form(campaign, battle)
    yield Prompt(f"Settle {battle.place}", Result, form, subject, owed, _waiting(battle), aside=not due)
    if due:
        yield Prompt(f"Leave {battle.place} for next week", Defer, subject=subject, aside=True)


def _waiting(battle: Battle) -> Default:
    return Default(Defer(battle.number), f"the battle of {battle.place} waits a week")


def _is_put_off(campaign: Campaign, battle: Battle) -> bool:
    """Tell whether some side has nobody who can fight this week, so that the others need not wait."""
    if not battle.deferring or battle.claims:
        return False
    willing = {army.side for army in campaign.fighting(battle) if army.commander not in battle.deferring}
    return len(willing) < len(battle.sides)


def _stands_in_silence(campaign: Campaign, faction: FactionId, battle: Battle, winner: SideId) -> bool:
    """Tell whether a report can stand by default. No army or base is lost on an enemy's word alone."""
    side = campaign.side_of(faction)
    own = [army for army in campaign.fighting(battle) if army.side == side]
    if any(army.commander not in (faction, *battle.deferring) for army in own):
        return False
    if winner not in (side, NOBODY) and battle.place in campaign.bases(side):
        return False
    return retreats.has_safe_way_back(campaign, own[0]) or not any(retreats.leaves(campaign, army) for army in own)


def _rival_claims(battle: Battle, side: SideId) -> list[SideId]:
    """Return the winners that other sides name, unless this side names the same."""
    return sorted({claim for claim in battle.claims.values() if claim != battle.claims.get(side)})


def _winners(campaign: Campaign, battle: Battle) -> dict[str, SideId]:
    return sides_by_name(campaign, battle.sides) | {DRAW: NOBODY}


def _result_form(campaign: Campaign, battle: Battle) -> Form:
    return lambda _: [pick_one("winner", f"Who won at {battle.place}?", _winners(campaign, battle))]
