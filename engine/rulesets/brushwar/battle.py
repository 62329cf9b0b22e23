"""The Battle: the coordinator reports what changed, and it applies once the losses are in."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.fields import Field, Flag, Pick
from engine.game import COORDINATOR, FactionId
from engine.prompts import Prompt, pick_faction
from engine.refusal import Refusal
from engine.rulesets.brushwar import land, losses, titles
from engine.rulesets.brushwar.commands import (
    ClearReport,
    FileReport,
    ReportHq,
    ReportObjectives,
    TakeBriefing,
    each,
)
from engine.rulesets.brushwar.state import BATTLE, FATES, Campaign, Capture
from engine.table import Table
from engine.wording import clipped

IF_NONE = "If none was captured, cancel and tap Nothing captured."


def coordinator_prompts(campaign: Campaign) -> Iterator[Prompt]:
    """Lead from the first objectives captured to Done, with a way round for a battle in which none were."""
    battle, fighters = campaign.battle, _fighters(campaign)
    owed, begun = "report the result" * (not battle.filed), bool(battle.captures or battle.filed or not fighters)
    yield Prompt("Take the briefing", TakeBriefing, aside=battle.briefed or begun)
    if fighters:
        label, debt = ("More objectives", "") if begun else ("Report result", owed)
        yield Prompt(label, ReportObjectives, lambda _: _objective_fields(campaign), owed=debt, aside=battle.filed)
        yield Prompt("HQ destroyed", ReportHq, lambda _: _hq_fields(campaign), aside=battle.filed)
    label = "Change who came, or the hour" if battle.filed else "Done" if begun else "Nothing captured"
    yield Prompt(label, FileReport, lambda _: _filing_fields(campaign), owed=owed, aside=True)
    if battle.captures or battle.overrun:
        yield Prompt("Clear the report", ClearReport, aside=True)


def report_objectives(campaign: Campaign, actor: FactionId, command: ReportObjectives, table: Table) -> str:
    """Add to the report. An objective has one outcome, so a later entry for it replaces an earlier."""
    _require_coordinator(campaign, actor)
    faction = _fighter(campaign, command.faction)
    taken, looted = land.find_objectives(campaign, command.taken), land.find_objectives(campaign, command.looted)
    if not taken and not looted:
        raise Refusal(f"Name at least one objective that was taken or looted. {IF_NONE}")
    for objective in (*taken, *looted):
        if objective in taken and objective in looted:
            raise Refusal(f"{objective} is taken if a unit was in it at the end, and looted if not. It cannot be both.")
        if campaign.owners.get(objective) == campaign.bloc(faction):
            holder = campaign.name(campaign.bloc(faction))
            raise Refusal(f"{holder} already holds {objective}. Report only what changed.")
        campaign.battle.captures[objective] = Capture(faction, looted=objective in looted)
    return _noted(campaign, table, " ".join(_captures(campaign, faction)))


def report_hq(campaign: Campaign, actor: FactionId, command: ReportHq, table: Table) -> str:
    _require_coordinator(campaign, actor)
    victim = campaign.find(command.warlord)
    by = _fighter(campaign, command.by) if command.by else None
    if victim not in campaign.living():
        raise Refusal(f"{campaign.name(victim)} is out of the war.")
    if by and campaign.bloc(by) == campaign.bloc(victim):
        raise Refusal("That is the same side. For friendly fire or an accident, name nobody.")
    campaign.battle.overrun[victim] = by
    return _noted(campaign, table, _wound(campaign, victim))


def clear_report(campaign: Campaign, actor: FactionId, command: ClearReport, table: Table) -> str:
    _require_coordinator(campaign, actor)
    battle = campaign.battle
    battle.captures, battle.overrun, battle.absent, battle.filed = {}, {}, list(battle.forfeited), False
    return _noted(campaign, table, "The battle report starts again.")


def file_report(campaign: Campaign, actor: FactionId, command: FileReport, table: Table) -> str:
    _require_coordinator(campaign, actor)
    battle, absent = campaign.battle, campaign.find_all(each(command.absent))
    active = {*(capture.by for capture in battle.captures.values()), *battle.overrun.values()}
    if busy := [faction for faction in absent if faction in active]:
        raise Refusal(f"The report has {campaign.names(busy)} fighting, so not absent. Clear it if that is wrong.")
    battle.absent = [faction for faction in campaign.living() if faction in absent or faction in battle.forfeited]
    battle.full_hour, battle.filed = command.full_hour, True
    summary = clipped(" ".join(account(campaign)), 1500)
    table.warn(f"{summary} If that is not all, cancel and enter the rest first.")
    table.note(f"The result is reported. {summary}")
    table.call(*campaign.living())
    return "The result is reported. It applies once every commander's losses are in."


def account(campaign: Campaign) -> Iterator[str]:
    """Yield the report as it stands, before it is applied."""
    battle = campaign.battle
    for faction in campaign.living():
        yield from _captures(campaign, faction)
    if battle.filed and not battle.captures:
        yield "No objective changed hands."
    yield from (_wound(campaign, victim) for victim in battle.overrun)
    if battle.absent:
        yield f"Absent: {campaign.names(battle.absent)}."
    if battle.filed and not battle.full_hour:
        yield "It ended early."


def tidy(campaign: Campaign) -> None:
    """Strike from the open report whoever is no longer fighting, and any capture of a bloc's own land."""
    battle, living = campaign.battle, campaign.living()
    battle.absent = [faction for faction in battle.absent if faction in living]
    present = _fighters(campaign)
    battle.captures = {
        objective: capture
        for objective, capture in battle.captures.items()
        if capture.by in present and campaign.owners.get(objective) != campaign.bloc(capture.by)
    }
    battle.overrun = {
        victim: by if by in present else None for victim, by in battle.overrun.items() if victim in living
    }
    battle.tallies = {faction: tally for faction, tally in battle.tallies.items() if faction in present}


def close(campaign: Campaign, table: Table) -> None:
    """Apply the losses, and then the changes of ownership."""
    tidy(campaign)
    battle = campaign.battle
    campaign.events["The battle"] = list(account(campaign))
    for faction, tally in sorted(battle.tallies.items()):
        campaign.record("Losses", losses.totals(campaign, faction, tally))
        for name, quantity in tally.units.items() if tally else ():
            campaign.warlords[faction].stock(name, -quantity)
    for objective, capture in battle.captures.items():
        capture.bloc, capture.former = campaign.bloc(capture.by), campaign.owners.get(objective)
        land.hand_over(campaign, [objective], None if capture.looted else capture.bloc)
    land.revalue(campaign, table, f"Battle {battle.number}")
    campaign.fought, campaign.regions, battle.purchases = battle.number, {}, []
    table.open(FATES)


def _require_coordinator(campaign: Campaign, actor: FactionId) -> None:
    campaign.require_step(BATTLE, "The battle report")
    if actor != COORDINATOR:
        raise Refusal("The coordinator reports the battle. Your part is /brushwar losses.")


def _fighters(campaign: Campaign) -> list[FactionId]:
    return [faction for faction in campaign.living() if faction not in campaign.battle.absent]


def _fighter(campaign: Campaign, text: str) -> FactionId:
    faction = campaign.find(text)
    if faction not in _fighters(campaign):
        raise Refusal(f"{campaign.name(faction)} did not fight in this battle.")
    return faction


def _noted(campaign: Campaign, table: Table, text: str) -> str:
    table.note(text)
    if campaign.battle.captures and not campaign.battle.filed:
        table.advice = "Enter more, or tap Done."
    return text


def _captures(campaign: Campaign, faction: FactionId) -> Iterator[str]:
    values, owners, overlord = campaign.theatre.values, campaign.owners, campaign.warlords[faction].overlord
    who = campaign.name(faction) + (f", for {campaign.name(overlord)}," if overlord else "")
    for verb, looted in (("takes", False), ("loots", True)):
        objectives = [
            f"{name} ({values[name]}{f', from {campaign.name(owners[name])}' if name in owners else ''})"
            for name, capture in campaign.battle.captures.items()
            if (capture.by, capture.looted) == (faction, looted)
        ]
        if objectives:
            yield f"{who} {verb} {', '.join(objectives)}."


def _wound(campaign: Campaign, victim: FactionId) -> str:
    by = campaign.battle.overrun[victim]
    return f"{campaign.whose(victim)} HQ is destroyed{f' by {campaign.name(by)}' if by else ''}: a wound."


def _objective_fields(campaign: Campaign) -> Iterator[Field]:
    objectives = land.offered(campaign)
    captor = pick_faction(campaign, "faction", "Who captured objectives?", _fighters(campaign))
    begun = campaign.battle.captures or campaign.battle.filed
    # A lone faction is not asked for, and its hint would crowd out the next field's.
    hint = "One faction at a time. " + IF_NONE * (not begun) if len(captor.options) > 1 else ""
    yield replace(captor, hint=hint)
    yield Pick("taken", "Taken", objectives, many=True, required=False, hint="With a unit in it at the end")
    yield Pick("looted", "Looted", objectives, many=True, required=False, hint="Captured, but empty at the end")


def _hq_fields(campaign: Campaign) -> Iterator[Field]:
    yield pick_faction(campaign, "warlord", "Whose HQ?", campaign.living())
    if titles.is_open(campaign, titles.EXECUTIONER):
        by = pick_faction(campaign, "by", "Destroyed by whom?", _fighters(campaign))
        yield replace(by, required=False, prefill=None, hint="Empty: an accident or friendly fire")


def _filing_fields(campaign: Campaign) -> Iterator[Field]:
    battle = campaign.battle
    if titles.is_open(campaign, titles.CAUTIOUS):
        yield Flag("full_hour", "It ran the full hour", prefill=battle.full_hour or not battle.filed)
    if options := dict.fromkeys(campaign.by_name(campaign.living()), ""):
        absent = list(campaign.by_name(battle.absent))
        label, seldom = "Who did not show up?", [*options, *[""] * 3 * len(options)]
        yield Pick("absent", label, options, many=True, required=False, prefill=absent, examples=seldom)
