"""The Battle: one participant reports, another confirms or disputes, and the coordinator can settle it."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import MOST_FIELDS, Field, Pick, Text, dice_field, led_by, note, read_dice
from engine.game import COORDINATOR, FactionId
from engine.hearing import HOW_TO_DISPUTE, Hearing, Peril
from engine.names import clean, find, key
from engine.prompts import Answers, Default, Prompt
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.nb import claims
from engine.rulesets.nb.commands import Agree, Count, Dispute, Result, ResultWithTally, Wisg
from engine.rulesets.nb.state import BATTLE, Battle, NbGame, Outcome
from engine.rulesets.nb.tallies import is_wanted, read_tally, silent_tally, tally_fields
from engine.rulesets.nb.trades import void_illegal

CATACLYSM = "Cataclysm"
NO_WINNER = {CATACLYSM: "Total destruction: nobody wins"}


def prompts(game: NbGame, actor: FactionId) -> Iterator[Prompt]:
    battle, outcome = game.fight, game.fight.outcome
    if len(battle.armies) < 2:
        return
    offers = _hearing(game).prompts(actor, lambda answers: _result_fields(game, actor, answers), Result, Agree, Dispute)
    if actor == COORDINATOR:
        yield from offers
    elif actor in battle.armies:
        yield from _with_tally(game, actor, offers)
        yield Prompt("Roll to settle an argument", Wisg, lambda _: _wisg_fields(game, actor), aside=True)
    elif outcome and not outcome.settled and actor in _contenders(battle):
        label, command = ("Agree", Agree) if actor in outcome.disputers else ("Dispute", Dispute)
        yield Prompt(label, command, subject={"result": outcome.number})


def report_result(game: NbGame, actor: FactionId, command: Result, effects: Effects) -> str:
    battle = _battle_of(game, actor, "Reporting a result")
    outcome = Outcome(_find_winners(game, command), reporter=actor)
    receipt = _hearing(game).report(outcome, effects)
    if battle.outcome is outcome and peril(game, outcome):
        host = game.name(battle.host)
        effects.invite(battle.host)
        if actor == battle.host or battle.attacker not in outcome.winners:
            victim = "you" if actor == battle.host else host
            text = f"That eliminates {victim}. If the winner fought for {victim}, name {host} as an ally."
            effects.warn(text, "eliminates", battle.host)
        if _awaits_defender(game, outcome) and len(battle.armies) > 2:
            receipt += f" Whoever else does, it waits for {host}, whom it eliminates."
    return receipt


def report_with_tally(game: NbGame, faction: FactionId, command: ResultWithTally, effects: Effects) -> str:
    """The report comes first, since it decides what the tally's Loot means and who may allow its claims."""
    names = [command.winners] if isinstance(command.winners, str) else command.winners
    winner, *allies = sorted(names, key=lambda name: name != CATACLYSM) or [""]
    reported = report_result(game, faction, Result(winner, tuple(allies)), effects)
    return f"{tally(game, faction, replace(command, result=0), effects)} {reported}"


def agree(game: NbGame, faction: FactionId, command: Agree, effects: Effects) -> str:
    game.require_step(BATTLE, "Confirming a result")
    return _hearing(game, faction).agree(faction, command.result, effects)


def dispute(game: NbGame, faction: FactionId, command: Dispute, effects: Effects) -> str:
    game.require_step(BATTLE, "Disputing a result")
    return _hearing(game, faction).dispute(faction, command.result, effects)


def tally(game: NbGame, faction: FactionId, command: Count, effects: Effects) -> str:
    battle = _battle_of(game, faction, "Tallying")
    silent = silent_tally(game, faction) if command.by_default else None
    battle.tallies[faction], account = silent or read_tally(game, faction, command)
    void_illegal(game, effects)
    effects.note(f"{game.name(faction)} tallies {account}.")
    receipt = [f"You tally {account}.", *claims.lodge(game, faction, effects)]
    if command.result != 0 and (outcome := _to_confirm(battle, faction)) and faction not in outcome.disputers:
        receipt.append(agree(game, faction, Agree(command.result), effects))
    return " ".join(receipt)


def wisg(game: NbGame, faction: FactionId, command: Wisg, effects: Effects) -> str:
    """Make a What I Say Goes roll: a d6 each, and the highest has their way."""
    battle = _battle_of(game, faction, "A WISG roll")
    about = clean(command.about, "What the roll is about", 100)
    contenders = list(dict.fromkeys([faction, *(game.find_all(command.rivals) or battle.armies)]))
    if len(contenders) < 2 or not set(contenders) <= set(battle.armies):
        raise Refusal(f"A WISG roll is between two or more of {game.names(battle.armies)}.")
    wanted = f"{len(contenders)} dice from 1 to 6, in the order {game.names(contenders)}"
    thrown = read_dice(command.dice, len(contenders), wanted)
    battle.wisg_rolls += 1
    winner, throws = effects.roll_off(f"WISG {battle.wisg_rolls}", contenders, thrown)
    source = f"Dice from the table, entered by {game.name(faction)}" if thrown else "Rolled"
    title = f"🎲 WISG: what {game.name(winner)} says goes"
    effects.tell(
        Report(EVERYONE, title, [f"About: {about}", f"{source}: {throws}."], colour=game.factions[winner].colour)
    )
    return f"{game.name(winner)} wins the roll ({throws}). Report or tally accordingly."


def describe(game: NbGame, outcome: Outcome) -> str:
    if not outcome.winners:
        return "a cataclysm, with no winner"
    return f"{game.names(outcome.winners)} {'wins' if len(outcome.winners) == 1 else 'win as allies'}"


def standing(game: NbGame, outcome: Outcome) -> str:
    """Say how far a report has come, if anybody has answered it."""
    if outcome.disputers:
        return f" Disputed by {game.names(outcome.disputers)}."
    if _awaits_defender(game, outcome):
        return f" {game.name(game.fight.host)} has yet to agree."
    return " Confirmed." * outcome.confirmed


def peril(game: NbGame, outcome: Outcome) -> Peril | None:
    """Return the elimination that a report would bring about, if it needs the defender's word."""
    battle = game.fight
    eliminates = battle.kind == "Invasion" and outcome.winners and battle.host not in outcome.winners
    # A defender who has forfeited has already given its word.
    if not eliminates or battle.host in battle.forfeited:
        return None
    return Peril(battle.host, f"That eliminates {game.name(battle.host)}.", ("eliminates", battle.host))


def _awaits_defender(game: NbGame, outcome: Outcome) -> bool:
    return game.fight.host in game.fight.armies and bool(_hearing(game).unaccepted(outcome))


def _hearing(game: NbGame, speaker: FactionId | None = None) -> Hearing[Outcome]:
    """The parties are those with armies. A defender without one is never waited for, but is heard if it speaks."""
    battle = game.fight
    return Hearing(
        game,
        battle,
        parties=_contenders(battle) if speaker == battle.host else list(battle.armies),
        describe=lambda outcome: [f"{describe(game, outcome)}."],
        alike=lambda one, other: set(one.winners) == set(other.winners),
        perils=lambda outcome: filter(None, [peril(game, outcome)]),
        remedy="Agree on a result, make a WISG roll for it, or let the coordinator settle it.",
        verdict=lambda outcome: _verdict(game, outcome),
    )


def _verdict(game: NbGame, outcome: Outcome) -> str:
    winners = sorted(outcome.winners)
    if not winners:
        return "The battle ends in a cataclysm, and nobody wins"
    return f"{game.names(winners)} {'wins' if len(winners) == 1 else 'win'} the battle"


def _with_tally(game: NbGame, faction: FactionId, offers: Iterator[Prompt]) -> Iterator[Prompt]:
    """Add the tally to the hearing's offers. A first tally is made in one with a report or an agreement."""
    earlier, no_tally = game.fight.tallies.get(faction), None
    if not earlier:
        offers = _reports_with_tally(game, faction, offers)
    if _hearing(game).stands_in_silence() and (silent := silent_tally(game, faction)):
        consents = (report := _to_confirm(game.fight, faction)) is not None and not report.confirmed
        no_tally = Default(Count(None, by_default=True), f"the report stands, with {silent[1]}", consents)

    def form(_: object) -> Iterator[Field]:
        return tally_fields(game, faction)

    def agreeing(_: object) -> list[Field]:
        """Show the report too: in the first field's hint, if a note would make a second page."""
        fields, report = list(tally_fields(game, faction)), game.fight.outcome
        assert report is not None
        text = f"This also confirms the report: {describe(game, report)}."
        if len(fields) < MOST_FIELDS:
            return [note(f"{text} {HOW_TO_DISPUTE}"), *fields]
        return [replace(fields[0], hint=f"{text} Count Reserve units, and any that left."), *fields[1:]]

    if not earlier and (outcome := _to_confirm(game.fight, faction)) and not outcome.disputers:
        owed = "tally" if outcome.confirmed else "confirm the result and tally"
        label = "Tally" if faction in outcome.confirmers else "Agree and tally"
        yield Prompt(label, Count, agreeing, {"result": outcome.number}, owed, no_tally)
        yield Prompt("Tally only", Count, form, {"result": 0}, aside=True, rare=True)
        yield from (offer for offer in offers if offer.command is not Agree)
    else:
        yield from offers
        # One thing at a time: a tally can come first, but is asked for only once there is a report.
        loot = "carried off" if game.fight.is_cataclysm else "claimed"
        task, label = (f"say what Loot was {loot}", "Change my tally") if earlier else ("tally", "Tally")
        owed = task if game.fight.outcome and is_wanted(game, faction) else ""
        revises = earlier is not None and earlier.survivors is not None
        yield Prompt(label, Count, form, {"result": 0}, owed, no_tally, aside=not owed, revises=revises)


def _reports_with_tally(game: NbGame, faction: FactionId, offers: Iterator[Prompt]) -> Iterator[Prompt]:
    """Add a report that takes the tally too. It outlasts the first report, since two may fill it in at once."""

    def form(answers: Answers) -> list[Field]:
        return led_by(_winners_field(game), list(tally_fields(game, faction, with_result=True)), answers)

    for offer in offers:
        if offer.command is not Result:
            yield offer
        elif game.fight.outcome:
            yield offer
            label = "Change the result and tally"
            yield Prompt(label, ResultWithTally, form, aside=True, rare=True, revises=offer.revises)
        else:
            yield Prompt("Report and tally", ResultWithTally, form, owed=offer.owed)
            yield replace(offer, label="Report result only", owed="", aside=True, rare=True)


def _to_confirm(battle: Battle, faction: FactionId) -> Outcome | None:
    outcome = battle.outcome
    return outcome if outcome and not outcome.settled and outcome.reporter != faction else None


def _battle_of(game: NbGame, actor: FactionId, activity: str) -> Battle:
    game.require_step(BATTLE, activity)
    _hearing(game).require_party(actor, activity)
    return game.fight


def _contenders(battle: Battle) -> list[FactionId]:
    """Return who can be among the winners. A defender without an army still can, through an ally."""
    unarmed = battle.defender and battle.host not in battle.armies and battle.host not in battle.forfeited
    return [*battle.armies, *([battle.host] if unarmed else [])]


def _find_winners(game: NbGame, command: Result) -> list[FactionId]:
    battle = game.fight
    winner = find(command.winner, {**game.by_name(), CATACLYSM: None}, "faction")
    allies = game.find_all(command.allies)
    if winner is None:
        if allies:
            raise Refusal("A cataclysm has no winner, and so no allies.")
        return []
    winners = list(dict.fromkeys([winner, *allies]))
    if winners == [battle.host] and battle.host in _contenders(battle) and battle.host not in battle.armies:
        raise Refusal(f"{game.name(battle.host)} had no army. Name whoever won for them, with them as an ally.")
    if not set(winners) <= set(_contenders(battle)):
        raise Refusal(f"The winners must have fought. The armies were those of {game.names(battle.armies)}.")
    if battle.attacker in winners and battle.defender in winners:
        raise Refusal("The attacker and the defender cannot be allies.")
    return winners


def _result_fields(game: NbGame, actor: FactionId, answers: Answers) -> Iterator[Field]:
    battle, outcome = game.fight, game.fight.outcome
    armies, contenders = game.by_name(battle.armies), game.by_name(_contenders(battle))
    winner, allies = None, []
    if outcome and actor in (COORDINATOR, outcome.reporter, *outcome.confirmers):
        winners = list(game.by_name(outcome.winners))
        winner = next((name for name in winners if name in armies), CATACLYSM)
        # Allies belong to their winner, and are not handed on to another who is typed instead.
        if key(winner).startswith(key(answers.get("winner", winner))):
            allies = [name for name in winners if name != winner]
    yield Pick("winner", "Who won?", dict.fromkeys(armies, "") | NO_WINNER, prefill=winner)
    if _can_have_allies(battle):
        options = dict.fromkeys(contenders, "")
        yield Pick("allies", "The winner's allies, if any", options, many=True, required=False, prefill=allies)


def _winners_field(game: NbGame) -> Pick:
    """Ask for the winner and any allies in one place, which leaves four for the tally."""
    many = _can_have_allies(game.fight)
    options = dict.fromkeys(game.by_name(_contenders(game.fight) if many else game.fight.armies), "") | NO_WINNER
    return Pick("winners", "Who won?", options, many=many, hint="If allies won together, choose them all." * many)


def _can_have_allies(battle: Battle) -> bool:
    return len(_contenders(battle)) > 2 or battle.kind == "Escapade"


def _wisg_fields(game: NbGame, faction: FactionId) -> Iterator[Field]:
    others = game.by_name(other for other in game.fight.armies if other != faction)
    yield note("A What I Say Goes (WISG) roll: one die each, and the highest has their way.")
    yield Text("about", "What is in dispute?", 100, prefill="The win", examples=("The win", "The Loot on the bridge"))
    if len(others) > 1:
        yield Pick(
            "rivals", "Against whom?", dict.fromkeys(others, ""), many=True, required=False, hint="Empty: everyone"
        )
    yield dice_field("one d6 each, yours first", ("4 2",))
