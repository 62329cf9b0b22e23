"""The Action Phase: every side gives its account of a battle, and the coordinator settles any that differ."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Pick
from engine.game import COORDINATOR, FactionId
from engine.names import find
from engine.prompts import Answers, Default, Prompt
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.frontline import briefing, deployment, losses, postponing, retreats
from engine.rulesets.frontline.commands import Agree, Defer, Result
from engine.rulesets.frontline.ground import engage
from engine.rulesets.frontline.lookup import battles_of, find_battle, own_battle, sides_by_name
from engine.rulesets.frontline.state import ACTION, NOBODY, Battle, FrontlineGame, SideId

DRAW = "Draw"


def prompts(game: FrontlineGame, actor: FactionId) -> Iterator[Prompt]:
    battles = battles_of(game, actor)
    for battle in battles:
        if actor == COORDINATOR:
            yield from _coordinators_prompts(game, battle)
            continue
        suffix = f": {battle.place}" if len(battles) > 1 else ""
        if battle.verdict is None:
            yield from _result_prompts(game, actor, battle, suffix)
        if (battle.claims or battle.ruling is not None) and not battle.unfought:
            yield from losses.prompts(game, actor, battle)
    if actor != COORDINATOR:
        yield from retreats.prompts(game, actor)


def answers_to_forfeits(game: FrontlineGame, faction: FactionId) -> Iterator[Prompt]:
    """Outside the Action Phase, offer to report a battle that an enemy would forfeit, in case it was fought."""
    for battle in _being_forfeited(game, faction):
        yield _result_prompt(game, battle, f"Report result: {battle.place}", None)


def report_result(game: FrontlineGame, actor: FactionId, command: Result, effects: Effects) -> str:
    if game.step != ACTION and (battles := _being_forfeited(game, actor)):
        battle = find_battle(command.battle, battles)
    else:
        battle = own_battle(game, actor, command.battle, "Reporting a result")
    winner = find(command.winner, _winners(game, battle), "side in that battle")
    if actor != COORDINATOR:
        return _claim(game, actor, battle, winner, effects)
    if battle.unfought == "forfeit":
        battle.forfeited = []
        engage(game)
    battle.ruling, battle.unfought = winner, ""
    account = f"{battle.place}: {describe(game, winner)}."
    effects.tell(Report(EVERYONE, "⚖️ The coordinator settles a result", [account]))
    effects.call(*game.combatants(battle))
    return f"Settled. {account}"


def agree(game: FrontlineGame, faction: FactionId, command: Agree, effects: Effects) -> str:
    battle = own_battle(game, faction, command.battle, "Confirming a result")
    reports = _rival_claims(battle, game.side_of(faction))
    if not reports:
        raise Refusal(f"No other side has reported a result for {battle.place}. You can report it yourself.")
    if command.winner not in reports and (command.winner is not None or len(reports) > 1):
        raise Refusal(f"The reports have changed, or differ. {standing(game, battle)}")
    return _claim(game, faction, battle, reports[0] if command.winner is None else command.winner, effects)


def describe(game: FrontlineGame, winner: SideId) -> str:
    return f"{game.side_name(winner)} wins" if winner else "a draw"


def standing(game: FrontlineGame, battle: Battle) -> str:
    """Return how far a battle has got."""
    if battle.unfought == "void":
        return "Void."
    if battle.verdict is not None:
        return f"Decided: {describe(game, battle.verdict)}{' by forfeit' * bool(battle.unfought)}."
    if battle.claims:
        claims = battle.claims.items()
        reports = [f"{game.side_name(side)} reports: {describe(game, claim)}." for side, claim in claims]
        changed = battle.amended and not battle.disputed
        reports += ["The report was changed, so it does not stand by default."] * changed
        unanswered = postponing.needs_ruling(game, battle) and not battle.disputed
        return " ".join(reports + ["It has not been agreed, so the coordinator settles it or leaves it."] * unanswered)
    if postponing.needs_ruling(game, battle):
        return "It cannot wait on a player's word. The coordinator settles it, leaves it, or orders a forfeit."
    if _asked_to_accept(game, battle):
        return "A forfeit is offered."
    if postponing.is_put_off(game, battle):
        return f"Put off: it {postponing.fate(game)}."
    return "Bonuses are being chosen." if briefing.choosing(battle) else "Ready to fight."


def _claim(game: FrontlineGame, faction: FactionId, battle: Battle, winner: SideId, effects: Effects) -> str:
    if battle.verdict is not None:
        raise Refusal(f"{battle.place} is decided: {describe(game, battle.verdict)}. The coordinator can change it.")
    side, account = game.side_of(faction), f"{battle.place}: {describe(game, winner)}."
    if battle.claims.get(side) == winner:
        return f"Your side's report stands as it was. {account}"
    if winner not in battle.claims.values():
        battle.deferring, battle.amended = [], battle.amended or side in battle.claims
    battle.claims[side] = winner
    effects.note(f"{game.name(faction)} reports from {account}")
    others = [other for other in game.combatants(battle) if other != faction]
    if battle.disputed:
        effects.call(COORDINATOR)
        for other in others:
            effects.whisper(other, f"The result at {battle.place} is disputed", standing(game, battle))
        return f"You report from {account} That is disputed: agree on a result, or the coordinator settles it."
    for peril in retreats.perils(game, battle, side):
        effects.warn(peril)
    if game.step != ACTION:
        return f"You report from {account} The forfeit lapses, and your enemy is asked to agree in the Action step."
    if battle.verdict is None or len(battle.claims) > 2 or battle.amended:
        effects.call(*others)
    if battle.verdict is None:
        return f"You report from {account} Your enemy is asked to agree."
    return f"Agreed. {account}"


def _result_prompts(game: FrontlineGame, faction: FactionId, battle: Battle, suffix: str) -> Iterator[Prompt]:
    side, subject = game.side_of(faction), {"battle": battle.number}
    awaited = side not in battle.claims and faction not in battle.deferring and not battle.disputed
    forfeiting = side in _asked_to_accept(game, battle)
    awaited = awaited and not forfeiting and not postponing.is_put_off(game, battle)
    wait = postponing.waiting(game, battle) if awaited else None
    yield from briefing.prompts(game, faction, battle, suffix, wait)
    if not battle.claims:
        yield from deployment.prompts(game, faction, battle, suffix)
    for claim in _rival_claims(battle, side):
        agreement, seen = Agree(battle.number, claim), subject | {"winner": claim}
        stands = awaited and postponing.stands_in_silence(game, faction, battle, claim)
        default = Default(agreement, f"the report from {battle.place} stands", consents=True) if stands else wait
        owed = f"confirm the result at {battle.place}" if awaited else ""
        label = f"Agree: {describe(game, claim)}" if battle.disputed else "Agree"
        yield Prompt(label + suffix, Agree, None, seen, owed, default)
    early = bool(briefing.choosing(battle)) and not forfeiting
    first = not battle.claims and not early
    label = "Change my report" if side in battle.claims else "Dispute" if battle.claims else "Report result"
    owed = f"fight at {battle.place} and report" if awaited and first else ""
    report = _result_prompt(game, battle, label + suffix, battle.claims.get(side))
    yield replace(report, owed=owed, default=wait, aside=not first, rare=early)
    if awaited and not battle.claims:
        yield Prompt(f"Not this week{suffix}", Defer, subject=subject, aside=True)


def _coordinators_prompts(game: FrontlineGame, battle: Battle) -> Iterator[Prompt]:
    due = postponing.needs_ruling(game, battle)
    owed = f"settle the dispute at {battle.place}" if battle.disputed else f"rule on the battle of {battle.place}"
    # With a default here, a side could pin its enemy for the whole war.
    default = None if postponing.is_overdue(game, battle) else postponing.waiting(game, battle)
    settle = _result_prompt(game, battle, f"Settle {battle.place}", battle.outcome)
    yield replace(settle, owed=owed * due, default=default, aside=not due)
    if due:
        until = "undecided" if postponing.is_last_week(game) else "for next week"
        yield Prompt(f"Leave {battle.place} {until}", Defer, subject=settle.subject, aside=True)


def _result_prompt(game: FrontlineGame, battle: Battle, label: str, earlier: SideId | None) -> Prompt:
    """Return the offer to name a battle's winner, starting from an earlier answer if there is one."""

    def form(_: Answers) -> Iterator[Pick]:
        winners = _winners(game, battle)
        chosen = next((name for name, side in winners.items() if side == earlier), None)
        yield Pick("winner", f"Who won at {battle.place}?", dict.fromkeys(winners, ""), prefill=chosen)

    subject, names = {"battle": battle.number}, {"battle": battle.place}
    return Prompt(label, Result, form, subject, revises=earlier is not None, names=names)


def _being_forfeited(game: FrontlineGame, faction: FactionId) -> list[Battle]:
    """Return a commander's battles that an enemy has offered to forfeit."""
    side = game.side_of(faction)
    offered = {offer.battle for offer in game.forfeits if side not in (NOBODY, game.side_of(offer.faction))}
    return [battle for battle in battles_of(game, faction) if str(battle.number) in offered] if offered else []


def _asked_to_accept(game: FrontlineGame, battle: Battle) -> set[SideId]:
    """Return the sides that have yet to answer an offer to forfeit. Until they have, they are not asked to fight."""
    offers = (offer for offer in game.forfeits if offer.battle == str(battle.number))
    return {side for offer in offers for side in battle.sides if side not in map(game.side_of, offer.accepted)}


def _rival_claims(battle: Battle, side: SideId) -> list[SideId]:
    """Return the winners that other sides name, unless this side names the same."""
    return sorted({claim for claim in battle.claims.values() if claim != battle.claims.get(side)})


def _winners(game: FrontlineGame, battle: Battle) -> dict[str, SideId]:
    """Return who can have won. A result for a battle that was forfeited says that all its sides did fight."""
    present = sorted({game.armies[number].side for number in battle.armies})
    return sides_by_name(game, present if battle.unfought == "forfeit" else battle.sides) | {DRAW: NOBODY}
