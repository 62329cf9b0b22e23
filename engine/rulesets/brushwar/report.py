"""The coordinator's whole battle report, in one form."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.contract import Acts
from engine.effects import Effects
from engine.fields import Field, Flag, Pick
from engine.game import FactionId
from engine.prompts import Answers, Prompt, pick_faction
from engine.refusal import Refusal
from engine.rulesets.brushwar import battle, land, losses, titles
from engine.rulesets.brushwar.commands import FileReport, ReportBattle, TakeBriefing
from engine.rulesets.brushwar.state import BrushWarGame
from engine.wording import listed

BRIEFING = "Take the briefing"
LOOTED = "Captured, but empty at the end: it pays once, and turns neutral"
SELDOM = ("on", *["off"] * 7)


def acts(game: BrushWarGame) -> Acts:
    return {BRIEFING: TakeBriefing} if _needs_briefing(game) else {}


def prompts(game: BrushWarGame) -> Iterator[Prompt]:
    fight = game.battle
    yield Prompt(BRIEFING, TakeBriefing, aside=not _needs_briefing(game))
    yield Prompt(
        "Change the result" if fight.filed else "Report result",
        ReportBattle,
        lambda answers: _fields(game, answers),
        owed="report the result" * (not fight.filed),
        aside=fight.filed,
        revises=fight.filed,
    )
    yield from battle.piecemeal_prompts(game)
    yield from losses.coordinator_prompts(game)


def report_battle(game: BrushWarGame, actor: FactionId, command: ReportBattle, effects: Effects) -> str:
    """Replace the whole report, and file it."""
    battle.require_coordinator(game, actor)
    fight, answers, living = game.battle, command.answers, game.living()
    looted, captors = land.find_objectives(game, command.looted), dict[str, FactionId]()
    for faction in living:
        for objective in land.find_objectives(game, answers.get(f"captured_{faction}", ())):
            if (first := captors.setdefault(objective, faction)) != faction:
                both = game.names([first, faction])
                raise Refusal(f"{objective} is ticked for both {both}. Keep its final holder, or else its last looter.")
    if stray := [objective for objective in looted if objective not in captors]:
        raise Refusal(f"Who looted {listed(stray)}? Tick it among that faction's captures too.")
    fight.captures, fight.overrun = {}, {}
    for objective, faction in captors.items():
        battle.enter_capture(game, faction, objective, looted=objective in looted)
    for victim in battle.with_hqs(game):
        if answers.get(f"hq_{victim}"):
            by = answers.get(f"by_{victim}")
            battle.destroy_hq(game, victim, game.find(by) if by else None)
    absent, fought = (
        tuple(game.name(f) for f in living if answers.get(f"{what}_{f}")) for what in ("absent", "fought")
    )
    return battle.file_report(game, actor, FileReport(not command.early, absent, fought), effects)


def _needs_briefing(game: BrushWarGame) -> bool:
    fight = game.battle
    return not (fight.briefed or fight.filed or fight.captures)


def _fields(game: BrushWarGame, answers: Answers) -> Iterator[Field]:
    """Ask who captured what, what else happened, and then any details. All starts from the report that stands."""
    captures, lists = game.battle.captures, list(_captures(game))
    yield from lists
    yield from _mishaps(game)
    ticked = {objective for field in lists for objective in answers.get(field.name) or ()}
    if answers.get("any_looted") and (options := land.offered(game, ticked & game.theatre.values.keys())):
        looted = [name for name, capture in captures.items() if capture.looted and name in options]
        yield Pick("looted", "Which were only looted?", options, many=True, hint=LOOTED, prefill=looted)
    for victim in battle.with_hqs(game):
        by = game.battle.overrun.get(victim)
        if answers.get(f"hq_{victim}") and (by or titles.is_open(game, titles.EXECUTIONER)):
            foes = [faction for faction in game.living() if game.bloc(faction) != game.bloc(victim)]
            field = pick_faction(game, f"by_{victim}", f"Who destroyed {game.whose(victim)} HQ?", foes)
            yield from [replace(field, required=False, prefill=by and game.name(by), hint=battle.NO_DOER)] * bool(foes)


def _captures(game: BrushWarGame) -> Iterator[Pick]:
    for faction in game.living():
        others = (name for name in game.theatre.values if game.owners.get(name) != game.bloc(faction))
        if options := land.offered(game, others):
            standing = [name for name, capture in game.battle.captures.items() if capture.by == faction]
            label, hint = f"What did {game.name(faction)} capture?", "Empty: nothing."
            yield Pick(f"captured_{faction}", label, options, many=True, required=False, hint=hint, prefill=standing)


def _mishaps(game: BrushWarGame) -> Iterator[Flag]:
    fight = game.battle

    def flag(name: str, label: str, hint: str, is_on: bool) -> Flag:
        return Flag(name, label, hint=hint, required=False, prefill=is_on, examples=SELDOM)

    any_looted = any(capture.looted for capture in fight.captures.values())
    yield flag("any_looted", "Some were only looted", LOOTED, any_looted)
    for faction in battle.with_hqs(game):
        label = f"{game.whose(faction)} HQ was destroyed"
        yield flag(f"hq_{faction}", label, "A wound, which costs Skill Points or levels", faction in fight.overrun)
    for faction in game.living():
        name, is_absent = game.name(faction), faction in fight.absent
        if faction in fight.forfeited:
            yield flag(f"fought_{faction}", f"{name} forfeited, yet fought", "Its losses then count", not is_absent)
        else:
            hint = battle.ABSENT_VASSAL * bool(game.warlords[faction].overlord)
            absence = flag(f"absent_{faction}", f"{name} did not show up", hint, is_absent)
            # Self-play has few vassals, and must still come to judge one.
            yield replace(absence, examples=("on",)) if hint else absence
    was_early = fight.filed and not fight.full_hour
    if was_early or titles.is_open(game, titles.CAUTIOUS):
        yield flag("early", "It ended before the hour was up", f"Then nobody earns {titles.CAUTIOUS}", was_early)
