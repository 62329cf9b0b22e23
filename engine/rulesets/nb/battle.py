"""The Battle: one participant reports, another confirms or disputes, and the coordinator can settle it."""

import re
from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.fields import Field, Pick, Text
from engine.game import COORDINATOR, FactionId
from engine.names import clean, find
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.nb.commands import Agree, Count, Dispute, Result, Wisg
from engine.rulesets.nb.state import BATTLE, Battle, Campaign, Outcome
from engine.rulesets.nb.tallies import read_tally, tally_fields
from engine.rulesets.nb.trades import void_illegal
from engine.table import Table
from engine.wording import count, quoted

CATACLYSM = "Cataclysm"
LIKELY_BENNIES = 10


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    battle, outcome = campaign.fight, campaign.fight.outcome
    if len(battle.armies) < 2:
        return
    if actor == COORDINATOR:
        owed = "settle the dispute" if battle.disputers else ""
        yield Prompt("Settle the result", Result, lambda _: _result_fields(campaign), owed=owed, aside=not owed)
    if actor not in battle.armies:
        if outcome and not outcome.settled and actor in _contenders(battle):
            label, command = ("Agree", Agree) if actor in battle.disputers else ("Dispute", Dispute)
            yield Prompt(label, command, subject={"result": outcome.number})
        return
    if outcome is None:
        yield Prompt("Report the result", Result, lambda _: _result_fields(campaign), owed="report the result")
    yield from _tally_prompts(campaign, actor)
    if outcome and not outcome.settled:
        if actor != outcome.reporter and actor not in battle.disputers:
            yield Prompt("Dispute", Dispute, subject={"result": outcome.number}, aside=True)
        yield Prompt("Change the result", Result, lambda _: _result_fields(campaign), aside=True)
    yield Prompt("WISG roll", Wisg, lambda _: _wisg_fields(campaign, actor), aside=True)


def report_result(campaign: Campaign, actor: FactionId, command: Result, table: Table) -> str:
    battle = _battle_of(campaign, actor, "Reporting a result")
    winners, earlier = _find_winners(campaign, command), battle.outcome
    if actor != COORDINATOR and earlier:
        if earlier.settled:
            raise Refusal(f"The coordinator has settled it: {describe(campaign, earlier)}.")
        if earlier.reporter != actor:
            if set(winners) == set(earlier.winners):
                return agree(campaign, actor, Agree(earlier.number), table)
            # Two reports that differ are a dispute, until the first reporter agrees to the second.
            _raise_dispute(battle, earlier.reporter, table)
    battle.outcome = outcome = Outcome(earlier.number + 1 if earlier else 1, winners, actor)
    battle.disputers = [faction for faction in battle.disputers if actor not in (faction, COORDINATOR)]
    table.call(*(faction for faction in battle.armies if faction != actor))
    if _eliminates(battle, outcome):
        host = campaign.name(battle.host)
        table.invite(battle.host)
        if battle.attacker not in winners:
            table.warn(f"That eliminates {host}. If the winner fought for {host}, name {host} as an ally.")
    if actor == COORDINATOR:
        outcome.confirmed = outcome.settled = True
        table.tell(Report(EVERYONE, "⚖️ The coordinator settles the result", [f"{describe(campaign, outcome)}."]))
        return f"Settled: {describe(campaign, outcome)}."
    table.note(f"{campaign.name(actor)} reports: {describe(campaign, outcome)}.")
    return f"You report: {describe(campaign, outcome)}. Another participant has to confirm it."


def agree(campaign: Campaign, faction: FactionId, command: Agree, table: Table) -> str:
    battle, outcome = _reported(campaign, faction, command.result, "Confirming a result")
    if faction == outcome.reporter:
        raise Refusal("That is your own report. Another participant has to confirm it.")
    if command.result is None and (outcome.number > 1 or (faction == battle.host and _eliminates(battle, outcome))):
        fall = f" That eliminates {campaign.name(battle.host)}." if _eliminates(battle, outcome) else ""
        table.warn(f"This confirms the report as it now stands: {describe(campaign, outcome)}.{fall}")
    outcome.confirmed = True
    outcome.conceded = outcome.conceded or faction == battle.host
    battle.disputers = [other for other in battle.disputers if other != faction]
    table.note(f"{campaign.name(faction)} confirms the result.")
    return f"You confirm: {describe(campaign, outcome)}."


def dispute(campaign: Campaign, faction: FactionId, command: Dispute, table: Table) -> str:
    battle, outcome = _reported(campaign, faction, command.result, "Disputing a result")
    if outcome.settled:
        raise Refusal(f"The coordinator has settled it: {describe(campaign, outcome)}.")
    if faction == outcome.reporter:
        raise Refusal("That is your own report. To change it, report again.")
    _raise_dispute(battle, faction, table)
    text = f"{campaign.name(faction)} disputes your report. Agree, roll WISG, or let the coordinator settle it."
    table.whisper(outcome.reporter, "The result is disputed", text)
    table.note(f"{campaign.name(faction)} disputes the result.")
    return "You dispute the result. Agree on one, make a WISG roll for it, or let the coordinator settle it."


def tally(campaign: Campaign, faction: FactionId, command: Count, table: Table) -> str:
    battle = _battle_of(campaign, faction, "Tallying")
    battle.tallies[faction], account = read_tally(campaign, faction, command)
    void_illegal(campaign, table)
    table.note(f"{campaign.name(faction)} tallies {account}.")
    receipt = f"You tally {account}."
    if command.result != 0 and _may_confirm(battle, faction) and faction not in battle.disputers:
        receipt += " " + agree(campaign, faction, Agree(command.result), table)
    if (gained := battle.tallies[faction].bennies_gained) > LIKELY_BENNIES:
        table.warn(f"That is {gained} Bennies more than you took to the table.")
    return receipt


def wisg(campaign: Campaign, faction: FactionId, command: Wisg, table: Table) -> str:
    """Make a What I Say Goes roll: a d6 each, and the highest has their way."""
    battle = _battle_of(campaign, faction, "A WISG roll")
    about = clean(command.about, "What the roll is about", 100)
    contenders = list(dict.fromkeys([faction, *(campaign.find_all(command.rivals) or battle.armies)]))
    if len(contenders) < 2 or not set(contenders) <= set(battle.armies):
        raise Refusal(f"A WISG roll is between two or more of {campaign.names(battle.armies)}.")
    thrown = command.dice.replace(",", " ").split()
    if thrown and (len(thrown) != len(contenders) or not all(re.fullmatch("[1-6]", die) for die in thrown)):
        dice = count(len(contenders), "die", "dice")
        raise Refusal(
            f"{quoted(command.dice)} is not {dice} from 1 to 6. Give them in order: {campaign.names(contenders)}."
        )
    battle.wisg_rolls += 1
    winner, throws = table.roll_off(f"WISG {battle.wisg_rolls}", contenders, [int(die) for die in thrown])
    source = f"Dice from the table, entered by {campaign.name(faction)}" if thrown else "Rolled"
    title = f"🎲 WISG: what {campaign.name(winner)} says goes"
    table.tell(
        Report(EVERYONE, title, [f"About: {about}", f"{source}: {throws}."], colour=campaign.factions[winner].colour)
    )
    return f"{campaign.name(winner)} wins the roll ({throws}). Report or tally accordingly."


def describe(campaign: Campaign, outcome: Outcome) -> str:
    if not outcome.winners:
        return "a cataclysm, with no winner"
    return f"{campaign.names(outcome.winners)} {'wins' if len(outcome.winners) == 1 else 'win as allies'}"


def _tally_prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    battle, outcome = campaign.fight, campaign.fight.outcome
    tallied, stands = faction in battle.tallies, _stands_in_silence(battle)
    no_tally = Default(Count(None), "the report stands, with no losses and no Loot claimed") if stands else None

    def form(_: object) -> Iterator[Field]:
        return tally_fields(campaign, faction)

    if outcome and _may_confirm(battle, faction):
        seen, unconfirmed = {"result": outcome.number}, not outcome.confirmed and not battle.disputers
        if not tallied and not battle.disputers:
            owed = "confirm the result and tally" if unconfirmed else "tally"
            yield Prompt("Agree and tally", Count, form, seen, owed, no_tally)
            yield Prompt("Tally only", Count, form, {"result": 0}, aside=True)
            return
        if unconfirmed or faction in battle.disputers:
            default = Default(Agree(), "the report stands") if stands else None
            yield Prompt("Agree", Agree, None, seen, "confirm the result" if unconfirmed else "", default)
    label = "Change my tally" if tallied else "Tally"
    yield Prompt(label, Count, form, {"result": 0}, "" if tallied else "tally", no_tally, aside=tallied)


def _stands_in_silence(battle: Battle) -> bool:
    """Tell whether the report can stand by default. One that was changed, or that eliminates, needs somebody's word."""
    outcome = battle.outcome
    if outcome is None or battle.disputers:
        return False
    if _eliminates(battle, outcome):
        return outcome.conceded or outcome.settled or outcome.reporter == battle.host
    return outcome.confirmed or outcome.number == 1


def _eliminates(battle: Battle, outcome: Outcome) -> bool:
    return battle.kind == "Invasion" and bool(outcome.winners) and battle.host not in outcome.winners


def _may_confirm(battle: Battle, faction: FactionId) -> bool:
    return battle.outcome is not None and not battle.outcome.settled and battle.outcome.reporter != faction


def _raise_dispute(battle: Battle, faction: FactionId, table: Table) -> None:
    if faction in _contenders(battle) and faction not in battle.disputers:
        battle.disputers.append(faction)
        table.call(COORDINATOR)


def _battle_of(campaign: Campaign, actor: FactionId, activity: str) -> Battle:
    campaign.require_step(BATTLE, activity)
    if actor != COORDINATOR and actor not in campaign.fight.armies:
        raise Refusal(f"{activity} is for those who fought: {campaign.names(campaign.fight.armies)}.")
    return campaign.fight


def _reported(campaign: Campaign, faction: FactionId, seen: int | None, activity: str) -> tuple[Battle, Outcome]:
    campaign.require_step(BATTLE, activity)
    battle = campaign.fight if faction in _contenders(campaign.fight) else _battle_of(campaign, faction, activity)
    if battle.outcome is None:
        raise Refusal("Nobody has reported a result yet. You can report it yourself.")
    if seen not in (None, battle.outcome.number):
        raise Refusal(f"The report has changed since. It is now: {describe(campaign, battle.outcome)}.")
    return battle, battle.outcome


def _contenders(battle: Battle) -> list[FactionId]:
    """Return who can be among the winners. A defender without an army still can, through an ally."""
    unarmed = battle.defender and battle.host not in battle.armies and battle.host not in battle.forfeited
    return [*battle.armies, *([battle.host] if unarmed else [])]


def _find_winners(campaign: Campaign, command: Result) -> list[FactionId]:
    battle = campaign.fight
    winner = find(command.winner, {**campaign.by_name(), CATACLYSM: None}, "faction")
    allies = campaign.find_all(command.allies)
    if winner is None:
        if allies:
            raise Refusal("A cataclysm has no winner, and so no allies.")
        return []
    winners = list(dict.fromkeys([winner, *allies]))
    if winners == [battle.host] and battle.host in _contenders(battle) and battle.host not in battle.armies:
        raise Refusal(f"{campaign.name(battle.host)} had no army. Name whoever won for them, with them as an ally.")
    if not set(winners) <= set(_contenders(battle)):
        raise Refusal(f"The winners must have fought. The armies were those of {campaign.names(battle.armies)}.")
    if battle.attacker in winners and battle.defender in winners:
        raise Refusal("The attacker and the defender cannot be allies.")
    return winners


def _result_fields(campaign: Campaign) -> Iterator[Field]:
    armies, contenders = campaign.by_name(campaign.fight.armies), campaign.by_name(_contenders(campaign.fight))
    yield Pick("winner", "Who won?", {**dict.fromkeys(armies, ""), CATACLYSM: "Total destruction: nobody wins"})
    if len(contenders) > 2 or campaign.fight.kind == "Escapade":
        yield Pick("allies", "The winner's allies, if any", dict.fromkeys(contenders, ""), many=True, required=False)


def _wisg_fields(campaign: Campaign, faction: FactionId) -> Iterator[Field]:
    others = campaign.by_name(other for other in campaign.fight.armies if other != faction)
    yield Text("about", "What is in dispute?", 100, examples=("The win", "The Loot on the bridge"))
    if len(others) > 1:
        yield Pick(
            "rivals", "Against whom?", dict.fromkeys(others, ""), many=True, required=False, hint="Empty: everyone"
        )
    hint = "Empty: the bot rolls. Otherwise one d6 each, yours first."
    yield Text("dice", "Dice thrown at the table", 100, required=False, hint=hint, examples=("4 2",))
