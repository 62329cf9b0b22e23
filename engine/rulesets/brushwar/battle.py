"""The Battle: the coordinator reports what changed, and it applies once the losses are in."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Field, Flag, Pick
from engine.game import COORDINATOR, FactionId
from engine.prompts import Answers, Prompt, pick_faction
from engine.refusal import NotAllowed, Refusal
from engine.reports import Report
from engine.rulesets.brushwar import land, losses, titles
from engine.rulesets.brushwar.commands import (
    ClearReport,
    FileReport,
    ReportHq,
    ReportObjectives,
    StrikeHq,
    each,
    named,
)
from engine.rulesets.brushwar.state import BATTLE, FATES, BrushWarGame, Capture
from engine.wording import clipped

NO_DOER = "Empty: an accident or friendly fire"
ABSENT_VASSAL = "An absent vassal is eliminated, unless the coordinator spares it."


def piecemeal_prompts(game: BrushWarGame) -> Iterator[Prompt]:
    """Offer each part of the report by itself, as the typed commands do."""
    battle, part = game.battle, partial(Prompt, aside=True, revises=True)
    if _may_have_fought(game):
        form = partial(_objective_fields, game)
        yield part("One faction's captures", ReportObjectives, form, {"whole": True}, about=["faction"])
        yield part("HQ destroyed", ReportHq, partial(_hq_fields, game), about=["warlord"])
    if battle.overrun:
        whose = pick_faction(game, "warlord", "Whose HQ survived?", battle.overrun)
        yield Prompt("HQ not destroyed", StrikeHq, lambda _: [whose], aside=True)
    label = "Change who came, or the hour" if battle.filed else "File the report as it is"
    yield part(label, FileReport, lambda _: _filing_fields(game))
    if battle.captures or battle.overrun or battle.filed:
        yield Prompt("Clear the report", ClearReport, aside=True)


def enter_capture(game: BrushWarGame, faction: FactionId, objective: str, *, looted: bool) -> None:
    if game.owners.get(objective) == game.bloc(faction):
        raise Refusal(f"{game.name(game.bloc(faction))} already holds {objective}. Report only what changed.")
    game.battle.captures[objective] = Capture(faction, looted)


def destroy_hq(game: BrushWarGame, victim: FactionId, by: FactionId | None) -> None:
    if victim not in with_hqs(game):
        raise Refusal(f"{game.name(victim)} is out of the war.")
    if by and game.bloc(by) == game.bloc(victim):
        raise Refusal("That is the same side. For friendly fire or an accident, name nobody.")
    game.battle.overrun[victim] = by


def report_objectives(game: BrushWarGame, actor: FactionId, command: ReportObjectives, effects: Effects) -> str:
    """Enter a faction's captures. An objective has one outcome, so a later entry for it replaces an earlier."""
    require_coordinator(game, actor)
    battle, faction = game.battle, _fighter(game, command.faction)
    taken, looted = (land.find_objectives(game, named(names)) for names in (command.taken, command.looted))
    if command.whole:
        battle.captures = {name: capture for name, capture in battle.captures.items() if capture.by != faction}
    elif not taken and not looted:
        raise Refusal("Name at least one objective that was taken or looted.")
    for objective in (*taken, *looted):
        if objective in taken and objective in looted:
            raise Refusal(f"{objective} is taken if a unit was in it at the end, and looted if not. It cannot be both.")
        enter_capture(game, faction, objective, looted=objective in looted)
    return _noted(game, effects, " ".join(_captures(game, faction)) or f"{game.name(faction)} captures nothing.")


def report_hq(game: BrushWarGame, actor: FactionId, command: ReportHq, effects: Effects) -> str:
    require_coordinator(game, actor)
    victim = game.find(command.warlord)
    destroy_hq(game, victim, _fighter(game, command.by) if command.by else None)
    return _noted(game, effects, _wound(game, victim))


def strike_hq(game: BrushWarGame, actor: FactionId, command: StrikeHq, effects: Effects) -> str:
    require_coordinator(game, actor)
    warlord = game.find(command.warlord)
    if warlord not in game.battle.overrun:
        raise Refusal(f"The report does not have {game.whose(warlord)} HQ destroyed.")
    del game.battle.overrun[warlord]
    return _noted(game, effects, f"{game.whose(warlord)} HQ was not destroyed after all.")


def clear_report(game: BrushWarGame, actor: FactionId, command: ClearReport, effects: Effects) -> str:
    require_coordinator(game, actor)
    battle = game.battle
    battle.captures, battle.overrun, battle.absent, battle.filed = {}, {}, list(battle.forfeited), False
    tidy(game)
    return _noted(game, effects, "The battle report starts again. Losses that have been ticked off are kept.")


def file_report(game: BrushWarGame, actor: FactionId, command: FileReport, effects: Effects) -> str:
    require_coordinator(game, actor)
    battle, active = game.battle, _active(game)
    absent, fought = game.find_all(each(command.absent)), {*game.find_all(each(command.fought)), *active}
    if busy := [faction for faction in absent if faction in fought]:
        raise Refusal(f"The report has {game.names(busy)} fighting, so not absent. Change it if that is wrong.")
    battle.absent = [f for f in game.living() if f in (*absent, *battle.forfeited) and f not in fought]
    battle.full_hour, battle.filed = command.full_hour, True
    summary, awaited = clipped(" ".join(account(game)), 1500), losses.awaited(game)
    if unheard := [faction for faction in battle.absent if battle.tallies.get(faction)]:
        text = f"{game.names(unheard)} ticked off losses, which do not count for a faction that was absent."
        effects.warn(text, "unheard", unheard)
    if not awaited:
        facts = battle.captures, battle.overrun, battle.absent, battle.forfeited
        effects.warn(f"No losses are awaited, so this applies at once: {summary}", "at once", *facts)
    effects.note(f"The result is reported. {summary}")
    effects.call(*awaited)
    effects.advice = ABSENT_VASSAL * any(game.warlords[faction].overlord for faction in battle.absent)
    when = f" It applies once the losses of {game.names(awaited)} are in." * bool(awaited)
    return f"The result is reported. {summary}{when}"


def account(game: BrushWarGame) -> Iterator[str]:
    """Yield the report as it stands, before it is applied."""
    battle = game.battle
    for faction in game.living():
        yield from _captures(game, faction)
    if battle.filed and not battle.captures:
        yield "No objective changed hands."
    yield from (_wound(game, victim) for victim in battle.overrun)
    if battle.absent:
        yield f"Absent: {game.names(battle.absent)}."
    if fought := _fought_anyway(game):
        yield f"{game.names(fought)} forfeited, yet fought."
    if battle.filed and not battle.full_hour:
        yield "It ended early."


def tidy(game: BrushWarGame) -> None:
    """Strike from the open report whoever is no longer fighting, and any capture of a bloc's own land."""
    battle, living = game.battle, game.living()
    battle.absent = [faction for faction in battle.absent if faction in living]
    battle.captures = {
        objective: capture
        for objective, capture in battle.captures.items()
        if capture.by in living and game.owners.get(objective) != game.bloc(capture.by)
    }
    battle.overrun = {
        victim: by if by in living else None for victim, by in battle.overrun.items() if victim in with_hqs(game)
    }
    # An absent faction's tally is kept until the close, since the report may yet say that it fought.
    battle.tallies = {faction: tally for faction, tally in battle.tallies.items() if faction in living}


def let_go(game: BrushWarGame, vassal: FactionId, overlord: FactionId) -> None:
    """Keep in the open report what a vassal did and suffered before it withdrew."""
    game.battle.withdrawn.append(vassal)
    for capture in game.battle.captures.values():
        if capture.by == vassal:
            capture.by = overlord
    tidy(game)


def close(game: BrushWarGame, effects: Effects) -> None:
    """Apply the losses, and then the changes of ownership."""
    tidy(game)
    battle = game.battle
    battle.tallies = {faction: tally for faction, tally in battle.tallies.items() if faction not in battle.absent}
    game.events["The battle"] = list(account(game))
    effects.tell(Report(EVERYONE, f"🏁 Battle {battle.number} is decided", list(account(game)), colour="green"))
    for faction, tally in sorted(battle.tallies.items()):
        game.record("Losses", losses.totals(game, faction, tally))
        for name, quantity in tally.units.items() if tally else ():
            game.warlords[faction].stock(name, -quantity)
    for objective, capture in battle.captures.items():
        capture.bloc, capture.former = game.bloc(capture.by), game.owners.get(objective)
        land.hand_over(game, [objective], None if capture.looted else capture.bloc)
    land.revalue(game, effects, f"Battle {battle.number}")
    game.fought, game.regions, battle.purchases = battle.number, {}, []
    effects.open(FATES)


def require_coordinator(game: BrushWarGame, actor: FactionId) -> None:
    game.require_step(BATTLE, "The battle report")
    if actor != COORDINATOR:
        raise NotAllowed("The coordinator reports the battle. Your part is /brushwar losses.")


def _may_have_fought(game: BrushWarGame) -> list[FactionId]:
    """Return all but those whom the coordinator has called absent. A forfeit may have come after the fighting."""
    battle = game.battle
    return [faction for faction in game.living() if faction not in battle.absent or faction in battle.forfeited]


def _fought_anyway(game: BrushWarGame) -> list[FactionId]:
    battle = game.battle
    return [faction for faction in game.living() if faction in battle.forfeited and faction not in battle.absent]


def with_hqs(game: BrushWarGame) -> list[FactionId]:
    return [f for f, warlord in game.warlords.items() if not warlord.fallen or f in game.battle.withdrawn]


def _active(game: BrushWarGame) -> set[FactionId | None]:
    """Return those to whom the report credits a deed."""
    return {*(capture.by for capture in game.battle.captures.values()), *game.battle.overrun.values()}


def _fighter(game: BrushWarGame, text: str) -> FactionId:
    faction = game.find(text)
    if faction not in _may_have_fought(game):
        raise Refusal(f"{game.name(faction)} did not fight in this battle.")
    return faction


def _noted(game: BrushWarGame, effects: Effects, text: str) -> str:
    """Make an entry public. A deed in it overrules its doer's forfeit."""
    battle = game.battle
    for faction in [faction for faction in battle.forfeited if faction in battle.absent and faction in _active(game)]:
        battle.absent.remove(faction)
        effects.call(faction)
        text += f" {game.name(faction)} forfeited, yet fought, so its losses count."
    effects.note(text)
    if not battle.filed:
        effects.advice = "Enter more, or tap Report result to check it and file it."
    return text


def _captures(game: BrushWarGame, faction: FactionId) -> Iterator[str]:
    values, owners, overlord = game.theatre.values, game.owners, game.warlords[faction].overlord
    who = game.name(faction) + (f", for {game.name(overlord)}," if overlord else "")
    for verb, looted in (("takes", False), ("loots", True)):
        objectives = [
            f"{name} ({values[name]}{f', from {game.name(owners[name])}' if name in owners else ''})"
            for name, capture in game.battle.captures.items()
            if (capture.by, capture.looted) == (faction, looted)
        ]
        if objectives:
            yield f"{who} {verb} {', '.join(objectives)}."


def _wound(game: BrushWarGame, victim: FactionId) -> str:
    by = game.battle.overrun[victim]
    return f"{game.whose(victim)} HQ is destroyed{f' by {game.name(by)}' if by else ''}: a wound."


def _objective_fields(game: BrushWarGame, answers: Answers) -> Iterator[Field]:
    objectives, captures = land.offered(game), game.battle.captures
    yield pick_faction(game, "faction", "Who captured objectives?", _may_have_fought(game))
    # The lists start from what the report has for the faction, so that is asked first.
    if captures and not answers.get("faction"):
        return
    faction = game.find(answers["faction"]) if captures else None
    for name, looted, hint in (
        ("taken", False, "With a unit in it at the end"),
        ("looted", True, "Captured, but empty at the end"),
    ):
        standing = [site for site, capture in captures.items() if (capture.by, capture.looted) == (faction, looted)]
        yield Pick(name, name.capitalize(), objectives, many=True, required=False, hint=hint, prefill=standing)


def _hq_fields(game: BrushWarGame, answers: Answers) -> Iterator[Field]:
    overrun = game.battle.overrun
    yield pick_faction(game, "warlord", "Whose HQ?", with_hqs(game))
    if any(overrun.values()) and not answers.get("warlord"):
        return
    by = overrun.get(game.find(answers["warlord"])) if answers.get("warlord") else None
    if by or titles.is_open(game, titles.EXECUTIONER):
        field = pick_faction(game, "by", "Destroyed by whom?", _may_have_fought(game))
        yield replace(field, required=False, prefill=by and game.name(by), hint=NO_DOER)


def _filing_fields(game: BrushWarGame) -> Iterator[Field]:
    battle, living = game.battle, game.living()
    full_hour = battle.full_hour or not battle.filed
    if titles.is_open(game, titles.CAUTIOUS) or not full_hour:
        yield Flag("full_hour", "It ran the full hour", prefill=full_hour)
    if expected := [faction for faction in living if faction not in battle.forfeited]:
        yield _tick(game, "absent", "Who did not show up?", expected, battle.absent, ABSENT_VASSAL)
    if forfeited := [faction for faction in living if faction in battle.forfeited]:
        hint = "Its losses then count. Anybody else who forfeited is absent."
        yield _tick(game, "fought", "Who forfeited, yet fought?", forfeited, _fought_anyway(game), hint)


def _tick(
    game: BrushWarGame, name: str, label: str, among: list[FactionId], ticked: list[FactionId], hint: str
) -> Pick:
    options = dict.fromkeys(game.by_name(among), "")
    prefill, seldom = list(game.by_name(f for f in ticked if f in among)), [*options, *[""] * 3 * len(options)]
    return Pick(name, label, options, many=True, required=False, hint=hint, prefill=prefill, examples=seldom)
