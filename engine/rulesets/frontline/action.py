"""The Action Phase: what each battle asks of its commanders, and their reports of who won."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.contract import Acts
from engine.effects import Effects
from engine.fields import Field, Pick, led_by, note
from engine.game import COORDINATOR, Command, FactionId
from engine.hearing import HOW_TO_DISPUTE
from engine.names import find
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal
from engine.rulesets.frontline import briefing, deployment, losses, postponing, retreats
from engine.rulesets.frontline.commands import (
    Agree,
    AgreeWithLosses,
    Bonus,
    Defer,
    Dispute,
    Losses,
    Result,
    ResultWithLosses,
    Retreat,
)
from engine.rulesets.frontline.ground import engage
from engine.rulesets.frontline.hearings import describe, hearing
from engine.rulesets.frontline.lookup import battles_of, engaged, find_army, find_battle, own_battle, sides_by_name
from engine.rulesets.frontline.state import ACTION, NOBODY, Battle, FrontlineGame, Outcome, SideId

DRAW = "Draw"
AGREE_WITH_LOSSES = "Agree and enter losses"
ACTS: dict[str, type[Command]] = {
    "Choose a bonus": Bonus,
    "Report the result": ResultWithLosses,
    AGREE_WITH_LOSSES: AgreeWithLosses,
    "Enter losses": Losses,
    "Choose a retreat": Retreat,
}


def prompts(game: FrontlineGame, actor: FactionId) -> Iterator[Prompt]:
    battles = battles_of(game, actor)
    for battle in battles:
        if actor == COORDINATOR:
            yield from _coordinators_prompts(game, battle)
            continue
        offers = list(_commanders_prompts(game, actor, battle, len(battles) == 1)) if battle.verdict is None else []
        tallies = list(losses.prompts(game, actor, battle)) if battle.outcome and not battle.unfought else []
        agreement = next((offer for offer in offers if offer.command is Agree and offer.owed), None)
        if agreement and len(tallies) == 1 and tallies[0].owed:
            yield _agreement_with_losses(game, battle, agreement, tallies[0])
        for offer in offers:
            yield from _report_with_losses(game, actor, battle, offer) if offer.command is Result else ()
            yield offer
        yield from tallies
    if actor != COORDINATOR:
        yield from retreats.prompts(game, actor)


def acts(game: FrontlineGame) -> Acts:
    """Return each kind of answer that some commander owes. An agreement is never a bare tap on a shared message."""
    offers = [prompt for faction in game.factions for prompt in prompts(game, faction)]
    wanted = {prompt.command for prompt in offers if prompt.owed or prompt.command is AgreeWithLosses}
    wanted |= {ResultWithLosses} if Result in wanted else set()
    return {label: command for label, command in ACTS.items() if command in wanted}


def answers_to_forfeits(game: FrontlineGame, faction: FactionId) -> Iterator[Prompt]:
    """Outside the Action Phase, offer to report a battle that an enemy would forfeit, in case it was fought."""
    for battle in _being_forfeited(game, faction):
        yield from (replace(prompt, owed="") for prompt in _hearings_prompts(game, faction, battle))


def report_result(game: FrontlineGame, actor: FactionId, command: Result, effects: Effects) -> str:
    if game.step != ACTION and (battles := _being_forfeited(game, actor)):
        battle = find_battle(command.battle, battles)
    else:
        battle = own_battle(game, actor, command.battle, "Reporting a result")
    outcome = Outcome(find(command.winner, _winners(game, battle), "side in that battle"), reporter=actor)
    if actor == COORDINATOR:
        if battle.unfought == "forfeit":
            battle.forfeited = []
            engage(game)
        if battle.unfought:
            battle.outcome, battle.unfought = None, ""
        return hearing(game, battle).report(outcome, effects)
    receipt = _give_word(game, actor, battle, effects, lambda: hearing(game, battle).report(outcome, effects))
    if battle.outcome is outcome:
        battle.deferring = []
    return receipt if game.step == ACTION else f"{receipt} The forfeit lapses, and that waits for the Action step."


def report_with_losses(game: FrontlineGame, faction: FactionId, command: ResultWithLosses, effects: Effects) -> str:
    game.require_step(ACTION, "Reporting a result")
    battle = game.battles[find_army(command.army, engaged(game, faction)).place]
    reported = report_result(game, faction, Result(command.winner, battle.number), effects)
    return f"{reported} {losses.enter_losses(game, faction, command, effects)}"


def agree(game: FrontlineGame, faction: FactionId, command: Agree, effects: Effects) -> str:
    battle = own_battle(game, faction, command.battle, "Confirming a result")
    return _give_word(
        game, faction, battle, effects, lambda: hearing(game, battle).agree(faction, command.result, effects)
    )


def agree_with_losses(game: FrontlineGame, faction: FactionId, command: AgreeWithLosses, effects: Effects) -> str:
    game.require_step(ACTION, "Confirming a result")
    battle = game.battles[find_army(command.army, engaged(game, faction)).place]
    agreed = agree(game, faction, Agree(command.result, battle.number), effects)
    return f"{agreed} {losses.enter_losses(game, faction, command, effects)}"


def dispute(game: FrontlineGame, faction: FactionId, command: Dispute, effects: Effects) -> str:
    battle = own_battle(game, faction, command.battle, "Disputing a result")
    return _give_word(
        game, faction, battle, effects, lambda: hearing(game, battle).dispute(faction, command.result, effects)
    )


def standing(game: FrontlineGame, battle: Battle) -> str:
    """Return how far a battle has got."""
    if battle.unfought == "void":
        return "Void."
    if battle.verdict is not None:
        return f"Decided: {describe(game, battle.verdict)}{' by forfeit' * bool(battle.unfought)}."
    if outcome := battle.outcome:
        return " ".join(_account(game, battle, outcome))
    if postponing.needs_ruling(game, battle):
        return "It cannot wait on a player's word. The coordinator settles it, leaves it, or orders a forfeit."
    if _asked_to_accept(game, battle):
        return "A forfeit is offered."
    if postponing.is_put_off(game, battle):
        return f"Put off: it {postponing.fate(game)}."
    return "Bonuses are being chosen." if briefing.choosing(battle) else "Ready to fight."


def _account(game: FrontlineGame, battle: Battle, outcome: Outcome) -> Iterator[str]:
    reporter = outcome.side_of(outcome.reporter)
    yield f"{game.side_name(reporter)} reports: {describe(game, outcome.winner)}."
    disputers = set(map(outcome.side_of, outcome.disputers))
    if confirmers := outcome.backers - disputers - {reporter}:
        yield f"Confirmed by {game.side_names(sorted(confirmers))}."
    if disputers:
        yield f"Disputed by {game.side_names(sorted(disputers))}."
        return
    if outcome.amended:
        yield "The report was changed, so it does not stand by default."
    if postponing.needs_ruling(game, battle):
        yield "It has not been agreed, so the coordinator settles it or leaves it."


def _give_word(
    game: FrontlineGame, faction: FactionId, battle: Battle, effects: Effects, say: Callable[[], str]
) -> str:
    """Let a commander speak on an undecided battle, and show them what the result would then cost their side."""
    if battle.verdict is not None:
        raise Refusal(f"{battle.place} is decided: {describe(game, battle.verdict)}. The coordinator can change it.")
    was_disputed, receipt = battle.disputed, say()
    if not battle.disputed:
        for facts, text in retreats.perils(game, battle, game.side_of(faction)).items():
            effects.warn(text, *facts)
        # Losses and retreats fall due for the others, who were not waiting for this word alone.
        if was_disputed or (battle.verdict is not None and len(battle.sides) > 2):
            effects.call(*(other for other in game.combatants(battle) if other != faction))
    return receipt


def _commanders_prompts(game: FrontlineGame, faction: FactionId, battle: Battle, only_battle: bool) -> Iterator[Prompt]:
    """Yield the hearing's prompts among those before the battle. What is not answered lets the battle wait."""
    side, suffix = game.side_of(faction), "" if only_battle else f": {battle.place}"
    awaited = side not in battle.backers and faction not in battle.deferring and not battle.disputed
    forfeiting = side in _asked_to_accept(game, battle)
    awaited = awaited and not forfeiting and not postponing.is_put_off(game, battle)
    wait = postponing.waiting(game, battle) if awaited else None
    yield from briefing.prompts(game, faction, battle, suffix, wait)
    offers = _hearings_prompts(game, faction, battle, only_battle)
    if battle.outcome:
        stands = postponing.stands_in_silence(game, faction, battle)
        for offer in offers:
            yield replace(offer, owed=offer.owed * awaited, default=offer.default if stands and awaited else wait)
        return
    yield from deployment.prompts(game, faction, battle, suffix)
    early = bool(briefing.choosing(battle)) and not forfeiting
    owed = f"fight at {battle.place} and report" if awaited and not early else ""
    yield replace(next(offers), owed=owed, default=wait, aside=early, rare=early)
    if awaited:
        yield Prompt(f"Not this week{suffix}", Defer, subject={"battle": battle.number}, aside=True)


def _report_with_losses(game: FrontlineGame, faction: FactionId, battle: Battle, report: Prompt) -> Iterator[Prompt]:
    """Offer a report and the losses of the commander's first army there as one form.

    It outlasts the first report, since two may fill it in at once. The report alone stays on offer, for a stand-in.
    """
    armies = engaged(game, faction)
    army = next(army for army in armies if army.place == battle.place)
    has_losses, is_late = army.number in battle.tallies, battle.outcome is not None

    def form(answers: Answers) -> list[Field]:
        [winner] = report.fields({})
        assert isinstance(winner, Pick)
        return led_by(winner, list(losses.fields(game, army, retreats.destinations_either_way(game, army))), answers)

    if not (has_losses and is_late):
        label = f"{'Change the result' if is_late else 'Report'} and enter losses{f': {army.name}' * (len(armies) > 1)}"
        offer = Prompt(label, ResultWithLosses, form, {"army": army.number}, names={"army": army.name})
        yield replace(offer, aside=report.aside, rare=report.rare or is_late, revises=report.revises or has_losses)


def _agreement_with_losses(game: FrontlineGame, battle: Battle, agreement: Prompt, tally: Prompt) -> Prompt:
    """Offer two owed answers as one form. Each stays on offer alone, as somebody who stands in may see no roster."""

    def form(answers: Answers) -> Iterator[Field]:
        assert battle.outcome is not None
        yield note(f"You agree to the report of {battle.title}: {describe(game, battle.outcome.winner)}.")
        yield note(HOW_TO_DISPUTE)
        yield from tally.fields(answers)

    subject = {**tally.subject, "result": agreement.subject["result"]}
    label = AGREE_WITH_LOSSES + agreement.label.removeprefix("Agree")
    return Prompt(label, AgreeWithLosses, form, subject, names=tally.names)


def _coordinators_prompts(game: FrontlineGame, battle: Battle) -> Iterator[Prompt]:
    due, settle = postponing.needs_ruling(game, battle), next(_hearings_prompts(game, COORDINATOR, battle))
    owed = (settle.owed or f"rule on {battle.title}") * due
    # With a default here, a side could pin its enemy for the whole war.
    default = None if postponing.is_overdue(game, battle) else postponing.waiting(game, battle)
    yield replace(settle, owed=owed, default=default, aside=not due, revises=battle.winner is not None)
    if due:
        until = "undecided" if postponing.is_last_week(game) else "for next week"
        yield Prompt(f"Leave {battle.place} {until}", Defer, subject=settle.subject, aside=True)


def _hearings_prompts(
    game: FrontlineGame, actor: FactionId, battle: Battle, only_battle: bool = False
) -> Iterator[Prompt]:
    def form(_: Answers) -> Iterator[Pick]:
        winners, earlier = _winners(game, battle), battle.winner
        if actor != COORDINATOR:
            earlier = battle.outcome.winner if battle.outcome and game.side_of(actor) in battle.backers else None
        chosen = next((name for name, side in winners.items() if side == earlier), None)
        notes = {name: _commanders(game, battle, side) for name, side in winners.items()}
        yield Pick("winner", f"Who won at {battle.place}?", notes, prefill=chosen)

    return hearing(game, battle).prompts(actor, form, Result, Agree, Dispute, only_battle=only_battle)


def _commanders(game: FrontlineGame, battle: Battle, side: SideId) -> str:
    """Name those who fight a battle for a side, if any do."""
    commanders = [faction for faction in game.combatants(battle) if game.side_of(faction) == side]
    return game.names(commanders) if commanders else ""


def _being_forfeited(game: FrontlineGame, faction: FactionId) -> list[Battle]:
    """Return a commander's battles that an enemy has offered to forfeit."""
    side = game.side_of(faction)
    offered = {offer.battle for offer in game.forfeits if side not in (NOBODY, game.side_of(offer.faction))}
    return [battle for battle in battles_of(game, faction) if str(battle.number) in offered] if offered else []


def _asked_to_accept(game: FrontlineGame, battle: Battle) -> set[SideId]:
    """Return the sides that have yet to answer an offer to forfeit. Until they have, they are not asked to fight."""
    offers = (offer for offer in game.forfeits if offer.battle == str(battle.number))
    return {side for offer in offers for side in battle.sides if side not in map(game.side_of, offer.accepted)}


def _winners(game: FrontlineGame, battle: Battle) -> dict[str, SideId]:
    """Return who can have won. A result for a battle that was forfeited says that all its sides did fight."""
    present = sorted({game.armies[number].side for number in battle.armies})
    return sides_by_name(game, present if battle.unfought == "forfeit" else battle.sides) | {DRAW: NOBODY}
