"""The Battle: the coordinator reports what changed, and it applies once the losses are in."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.fields import Field, Flag, Pick
from engine.game import COORDINATOR, FactionId
from engine.prompts import Answers, Prompt, pick_faction
from engine.refusal import Refusal
from engine.rulesets.brushwar import land, losses, titles
from engine.rulesets.brushwar.commands import (
    ClearReport,
    FileReport,
    ReportHq,
    ReportObjectives,
    StrikeHq,
    TakeBriefing,
    each,
    named,
)
from engine.rulesets.brushwar.state import BATTLE, FATES, Campaign, Capture
from engine.table import Table
from engine.wording import clipped

IF_NONE = "If none was captured, cancel and tap Nothing captured."
ABSENT_VASSAL = "An absent vassal is eliminated, unless the coordinator spares it."


def coordinator_prompts(campaign: Campaign) -> Iterator[Prompt]:
    """Lead from the first objectives captured to Done, with a way round for a battle in which none were."""
    battle, captors = campaign.battle, _may_have_fought(campaign)
    owed, begun = "report the result" * (not battle.filed), bool(battle.captures or battle.filed or not captors)
    yield Prompt("Take the briefing", TakeBriefing, aside=battle.briefed or begun)
    if captors:
        label = "Change objectives" if battle.filed else "More objectives" if begun else "Report result"
        form, debt = partial(_objective_fields, campaign), owed * (not begun)
        yield Prompt(
            label, ReportObjectives, form, {"whole": True}, debt, aside=battle.filed, revises=True, about=["faction"]
        )
        form = partial(_hq_fields, campaign)
        yield Prompt("HQ destroyed", ReportHq, form, aside=battle.filed, revises=True, about=["warlord"])
    if battle.overrun:
        whose = pick_faction(campaign, "warlord", "Whose HQ survived?", battle.overrun)
        yield Prompt("HQ not destroyed", StrikeHq, lambda _: [whose], aside=True)
    label = "Change who came, or the hour" if battle.filed else "Done" if begun else "Nothing captured"
    yield Prompt(label, FileReport, lambda _: _filing_fields(campaign), owed=owed, aside=True, revises=True)
    if battle.captures or battle.overrun or battle.filed:
        yield Prompt("Clear the report", ClearReport, aside=True)
    yield from losses.coordinator_prompts(campaign)


def report_objectives(campaign: Campaign, actor: FactionId, command: ReportObjectives, table: Table) -> str:
    """Enter a faction's captures. An objective has one outcome, so a later entry for it replaces an earlier."""
    _require_coordinator(campaign, actor)
    battle, faction = campaign.battle, _fighter(campaign, command.faction)
    taken, looted = (land.find_objectives(campaign, named(names)) for names in (command.taken, command.looted))
    if command.whole:
        battle.captures = {name: capture for name, capture in battle.captures.items() if capture.by != faction}
    elif not taken and not looted:
        raise Refusal("Name at least one objective that was taken or looted.")
    for objective in (*taken, *looted):
        if objective in taken and objective in looted:
            raise Refusal(f"{objective} is taken if a unit was in it at the end, and looted if not. It cannot be both.")
        if campaign.owners.get(objective) == campaign.bloc(faction):
            holder = campaign.name(campaign.bloc(faction))
            raise Refusal(f"{holder} already holds {objective}. Report only what changed.")
        battle.captures[objective] = Capture(faction, looted=objective in looted)
    return _noted(
        campaign, table, " ".join(_captures(campaign, faction)) or f"{campaign.name(faction)} captures nothing."
    )


def report_hq(campaign: Campaign, actor: FactionId, command: ReportHq, table: Table) -> str:
    _require_coordinator(campaign, actor)
    victim = campaign.find(command.warlord)
    by = _fighter(campaign, command.by) if command.by else None
    if victim not in _with_hqs(campaign):
        raise Refusal(f"{campaign.name(victim)} is out of the war.")
    if by and campaign.bloc(by) == campaign.bloc(victim):
        raise Refusal("That is the same side. For friendly fire or an accident, name nobody.")
    campaign.battle.overrun[victim] = by
    return _noted(campaign, table, _wound(campaign, victim))


def strike_hq(campaign: Campaign, actor: FactionId, command: StrikeHq, table: Table) -> str:
    _require_coordinator(campaign, actor)
    warlord = campaign.find(command.warlord)
    if warlord not in campaign.battle.overrun:
        raise Refusal(f"The report does not have {campaign.whose(warlord)} HQ destroyed.")
    del campaign.battle.overrun[warlord]
    return _noted(campaign, table, f"{campaign.whose(warlord)} HQ was not destroyed after all.")


def clear_report(campaign: Campaign, actor: FactionId, command: ClearReport, table: Table) -> str:
    _require_coordinator(campaign, actor)
    battle = campaign.battle
    battle.captures, battle.overrun, battle.absent, battle.filed = {}, {}, list(battle.forfeited), False
    tidy(campaign)
    return _noted(campaign, table, "The battle report starts again. Losses that have been ticked off are kept.")


def file_report(campaign: Campaign, actor: FactionId, command: FileReport, table: Table) -> str:
    _require_coordinator(campaign, actor)
    battle, active = campaign.battle, _active(campaign)
    absent, fought = campaign.find_all(each(command.absent)), {*campaign.find_all(each(command.fought)), *active}
    if busy := [faction for faction in absent if faction in fought]:
        raise Refusal(f"The report has {campaign.names(busy)} fighting, so not absent. Change it if that is wrong.")
    battle.absent = [f for f in campaign.living() if f in (*absent, *battle.forfeited) and f not in fought]
    battle.full_hour, battle.filed = command.full_hour, True
    summary, awaited = clipped(" ".join(account(campaign)), 1500), losses.awaited(campaign)
    if unheard := [faction for faction in battle.absent if battle.tallies.get(faction)]:
        table.warn(f"{campaign.names(unheard)} ticked off losses, which do not count for a faction that was absent.")
    if not awaited:
        table.warn(f"No losses are awaited, so this applies at once: {summary}")
    table.note(f"The result is reported. {summary}")
    table.call(*awaited)
    table.advice = ABSENT_VASSAL * any(campaign.warlords[faction].overlord for faction in battle.absent)
    when = f" It applies once the losses of {campaign.names(awaited)} are in." * bool(awaited)
    return f"The result is reported. {summary}{when}"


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
    if fought := _fought_anyway(campaign):
        yield f"{campaign.names(fought)} forfeited, yet fought."
    if battle.filed and not battle.full_hour:
        yield "It ended early."


def tidy(campaign: Campaign) -> None:
    """Strike from the open report whoever is no longer fighting, and any capture of a bloc's own land."""
    battle, living = campaign.battle, campaign.living()
    battle.absent = [faction for faction in battle.absent if faction in living]
    battle.captures = {
        objective: capture
        for objective, capture in battle.captures.items()
        if capture.by in living and campaign.owners.get(objective) != campaign.bloc(capture.by)
    }
    battle.overrun = {
        victim: by if by in living else None for victim, by in battle.overrun.items() if victim in _with_hqs(campaign)
    }
    # An absent faction's tally is kept until the close, since the report may yet say that it fought.
    battle.tallies = {faction: tally for faction, tally in battle.tallies.items() if faction in living}


def let_go(campaign: Campaign, vassal: FactionId, overlord: FactionId) -> None:
    """Keep in the open report what a vassal did and suffered before it withdrew."""
    campaign.battle.withdrawn.append(vassal)
    for capture in campaign.battle.captures.values():
        if capture.by == vassal:
            capture.by = overlord
    tidy(campaign)


def close(campaign: Campaign, table: Table) -> None:
    """Apply the losses, and then the changes of ownership."""
    tidy(campaign)
    battle = campaign.battle
    battle.tallies = {faction: tally for faction, tally in battle.tallies.items() if faction not in battle.absent}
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


def _may_have_fought(campaign: Campaign) -> list[FactionId]:
    """Return all but those whom the coordinator has called absent. A forfeit may have come after the fighting."""
    battle = campaign.battle
    return [faction for faction in campaign.living() if faction not in battle.absent or faction in battle.forfeited]


def _fought_anyway(campaign: Campaign) -> list[FactionId]:
    battle = campaign.battle
    return [faction for faction in campaign.living() if faction in battle.forfeited and faction not in battle.absent]


def _with_hqs(campaign: Campaign) -> list[FactionId]:
    return [f for f, warlord in campaign.warlords.items() if not warlord.fallen or f in campaign.battle.withdrawn]


def _active(campaign: Campaign) -> set[FactionId | None]:
    """Return those to whom the report credits a deed."""
    return {*(capture.by for capture in campaign.battle.captures.values()), *campaign.battle.overrun.values()}


def _fighter(campaign: Campaign, text: str) -> FactionId:
    faction = campaign.find(text)
    if faction not in _may_have_fought(campaign):
        raise Refusal(f"{campaign.name(faction)} did not fight in this battle.")
    return faction


def _noted(campaign: Campaign, table: Table, text: str) -> str:
    """Make an entry public. A deed in it overrules its doer's forfeit."""
    battle = campaign.battle
    for faction in [
        faction for faction in battle.forfeited if faction in battle.absent and faction in _active(campaign)
    ]:
        battle.absent.remove(faction)
        table.call(faction)
        text += f" {campaign.name(faction)} forfeited, yet fought, so its losses count."
    table.note(text)
    if not battle.filed:
        table.advice = f"Enter more, or tap {'Done' if battle.captures else 'Nothing captured'}."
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


def _objective_fields(campaign: Campaign, answers: Answers) -> Iterator[Field]:
    objectives, captures = land.offered(campaign), campaign.battle.captures
    captor = pick_faction(campaign, "faction", "Who captured objectives?", _may_have_fought(campaign))
    # A lone faction is not asked for, and its hint would crowd out the next field's.
    hint = "One faction at a time. " + IF_NONE * (not (captures or campaign.battle.filed))
    yield replace(captor, hint=hint * (len(captor.options) > 1))
    # The lists start from what the report has for the faction, so that is asked first.
    if captures and not answers.get("faction"):
        return
    faction = campaign.find(answers["faction"]) if captures else None
    for name, looted, hint in (
        ("taken", False, "With a unit in it at the end"),
        ("looted", True, "Captured, but empty at the end"),
    ):
        standing = [site for site, capture in captures.items() if (capture.by, capture.looted) == (faction, looted)]
        yield Pick(name, name.capitalize(), objectives, many=True, required=False, hint=hint, prefill=standing)


def _hq_fields(campaign: Campaign, answers: Answers) -> Iterator[Field]:
    overrun = campaign.battle.overrun
    yield pick_faction(campaign, "warlord", "Whose HQ?", _with_hqs(campaign))
    if any(overrun.values()) and not answers.get("warlord"):
        return
    by = overrun.get(campaign.find(answers["warlord"])) if answers.get("warlord") else None
    if by or titles.is_open(campaign, titles.EXECUTIONER):
        field = pick_faction(campaign, "by", "Destroyed by whom?", _may_have_fought(campaign))
        yield replace(
            field, required=False, prefill=by and campaign.name(by), hint="Empty: an accident or friendly fire"
        )


def _filing_fields(campaign: Campaign) -> Iterator[Field]:
    battle, living = campaign.battle, campaign.living()
    full_hour = battle.full_hour or not battle.filed
    if titles.is_open(campaign, titles.CAUTIOUS) or not full_hour:
        yield Flag("full_hour", "It ran the full hour", prefill=full_hour)
    if expected := [faction for faction in living if faction not in battle.forfeited]:
        yield _tick(campaign, "absent", "Who did not show up?", expected, battle.absent, ABSENT_VASSAL)
    if forfeited := [faction for faction in living if faction in battle.forfeited]:
        hint = "Its losses then count. Anybody else who forfeited is absent."
        yield _tick(campaign, "fought", "Who forfeited, yet fought?", forfeited, _fought_anyway(campaign), hint)


def _tick(
    campaign: Campaign, name: str, label: str, among: list[FactionId], ticked: list[FactionId], hint: str
) -> Pick:
    options = dict.fromkeys(campaign.by_name(among), "")
    prefill, seldom = list(campaign.by_name(f for f in ticked if f in among)), [*options, *[""] * 3 * len(options)]
    return Pick(name, label, options, many=True, required=False, hint=hint, prefill=prefill, examples=seldom)
