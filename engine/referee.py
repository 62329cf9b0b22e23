"""The course of every campaign: start, play, close, announce, end."""

from collections.abc import Iterable, Sequence

from engine import forfeits
from engine.audiences import EVERYONE, NO_ONE, PUBLIC, Viewer, only
from engine.charts import chart, mark_round
from engine.contract import Rules
from engine.effects import Effects
from engine.game import (
    ANNOUNCEMENT,
    COORDINATOR,
    LAST_ROUND,
    OVER,
    SETUP,
    Command,
    Correction,
    Ending,
    FactionId,
    Game,
    LedgerQuery,
    Query,
)
from engine.ledger import Entry
from engine.names import clean_reason
from engine.refusal import NotAllowed, Refusal, WrongStep, require_within
from engine.reports import Line, Report, Section, Strong, what_next
from engine.roster import FEWEST_FACTIONS
from engine.standings import drawn, mark_places, standings
from engine.waiting import can_close, debts_of, prompts_of


def start(rules: Rules, effects: Effects, first_round: int = 1) -> Report:
    """Leave set-up for the first round, and return the report of it."""
    game = effects.game
    if game.step != SETUP:
        raise WrongStep("The campaign has already started.")
    if len(game.factions) < FEWEST_FACTIONS:
        raise Refusal(
            f"A campaign needs {FEWEST_FACTIONS} factions, and this has {len(game.factions)}. Players tap Join."
        )
    require_within(first_round, 1, LAST_ROUND, "The round")
    report = Report(EVERYONE, "🚩 The campaign begins", colour="green")
    effects.tell(report)
    game.round = first_round
    report.lines = rules.start(game, effects)
    report.sections = [
        Section("Factions", [] if rules.start_lists_factions else [game.banner(faction) for faction in game.factions]),
        _open_round(rules, effects),
    ]
    _show_board(rules, effects)
    return report


def play(rules: Rules, effects: Effects, actor: FactionId, command: Command) -> str:
    """Carry out a command, and return its receipt."""
    game = effects.game
    if game.step == OVER:
        raise WrongStep("This campaign is over.")
    if isinstance(command, forfeits.AcceptForfeit):
        return forfeits.accept(rules, effects, actor, command)
    _require_own(rules, command)
    if isinstance(command, Correction):
        if actor != COORDINATOR:
            raise NotAllowed("Only a coordinator can make a correction.")
        account = rules.plays[type(command)](game, actor, command, effects)
        return correct(rules, effects, account, command.reason, is_secret=command.is_secret(game))
    if actor == COORDINATOR and not any(type(command) is offer.command for offer in prompts_of(rules, game, actor)):
        raise Refusal("A coordinator has nothing of that kind to do now. /todo shows your choices, and how to join.")
    receipt = rules.plays[type(command)](game, actor, command, effects)
    forfeits.drop_lapsed(rules, game)
    return receipt


def ask(rules: Rules, game: Game, viewer: Viewer, query: Query, entries: Sequence[Entry] = ()) -> list[Report]:
    """Answer a query with those of its reports that the viewer may know."""
    _require_own(rules, query)
    reports = rules.queries[type(query)](game, viewer, entries if isinstance(query, LedgerQuery) else query)
    return [report for report in reports if viewer.may_know(report.audience)]


def correct(rules: Rules, effects: Effects, account: str, reason: str, *, is_secret: bool = False) -> str:
    """Make public a correction that has just been made, and void whatever it has made illegal.

    An umpire's correction of a secret is not posted. Its reason goes to those who have been told of it.
    """
    why = f"Reason: {clean_reason(reason)}"
    if is_secret and effects.game.has_umpire:
        for report in effects.reports:
            report.lines = [*report.lines, why]
    else:
        effects.note(account)
        effects.tell(Report(EVERYONE, "✏️ Correction", [account, why], colour="orange"))
    rules.mend(effects.game, effects)
    return account


def use_defaults(rules: Rules, effects: Effects, factions: Iterable[FactionId]) -> list[Line]:
    """Give the harmless answers that these factions owe, and return whose were used."""
    used: list[Line] = []
    game, factions, warning, warned = effects.game, list(factions), effects.warning, list(effects.warned)
    # A forfeit that stands changes what else is owed, so those go first.
    for forfeits_only in (True, False) if game.forfeits else (False,):
        for faction in factions:
            for prompt in debts_of(rules, game, faction):
                if prompt.default and (prompt.command is forfeits.AcceptForfeit or not forfeits_only):
                    play(rules, effects, faction, prompt.default.command)
                    used.append((Strong(game.name(faction)), f": {prompt.default.text}"))
    effects.warning, effects.warned = warning, warned
    return used


def close(rules: Rules, effects: Effects) -> None:
    """Close the open step, in which nothing is owed, and each one after it that has nothing to ask."""
    while can_close(rules, effects.game):
        rules.close(effects.game, effects)
    if effects.game.ending:
        cut_short(rules, effects, effects.game.ending)


def announce(rules: Rules, effects: Effects, story: Sequence[Line] = (), photo: str | None = None) -> Report:
    """Post the round's results, then open the next round or end the campaign. Return the announcement."""
    game = effects.game
    game.require_step(ANNOUNCEMENT, "Announcing the results")
    report = _post_results(rules, effects, story, photo)
    if ending := rules.ending(game):
        _end(rules, effects, ending)
    else:
        effects.tell(drawn(standings(rules, game, PUBLIC), EVERYONE))
        _show_board(rules, effects)
        game.round += 1
        report.sections = [*report.sections, _open_round(rules, effects)]
    return report


def cut_short(rules: Rules, effects: Effects, ending: Ending) -> None:
    """End the campaign within a round, after posting whatever that round has brought."""
    if effects.game.events or effects.game.step == ANNOUNCEMENT:
        _post_results(rules, effects)
    _end(rules, effects, ending)


def _post_results(rules: Rules, effects: Effects, story: Sequence[Line] = (), photo: str | None = None) -> Report:
    game = effects.game
    title = f"📯 {game.this_round}{': the results' if game.step == ANNOUNCEMENT else ', as far as it was played'}"
    sections = [section for section in rules.results(game, PUBLIC) if section.lines]
    sections[1:1] = [Section("The story", story)] * bool(story)
    report = Report(EVERYONE, title, (), sections, "yellow", photo)
    effects.tell(report)
    for faction in game.factions:
        if own := [s for s in rules.results(game, game.viewer(faction)) if s.lines and s not in sections]:
            effects.tell(Report(only(faction), title, sections=own, colour="yellow"))
    return report


def _end(rules: Rules, effects: Effects, ending: Ending) -> None:
    """End the campaign, and proclaim its winners."""
    game = effects.game
    effects.end(ending)
    picture = chart(rules, game) if game.round else None
    verb = "wins the campaign" if len(ending.winners) == 1 else "share the victory"
    title = f"🏆 {game.names(ending.winners)} {verb}!" if ending.winners else "The campaign ends without a winner"
    sections = [what_next("The whole story, with nothing hidden, is in /campaign chronicle.")]
    effects.tell(Report(EVERYONE, title, [ending.why], sections, "yellow", picture=picture))
    if game.round:
        effects.tell(drawn(standings(rules, game, game.viewer(None)), EVERYONE, "Final standings"))
        _show_board(rules, effects)
    for profile in game.factions.values():
        profile.before = dict(profile.figures)
    mark_places(rules, game)


def _require_own(rules: Rules, command: Command) -> None:
    if not rules.takes(type(command)):
        raise Refusal(rules.foreign_command)


def _show_board(rules: Rules, effects: Effects) -> None:
    """Post the board or, under fog, keep the whole of it until the end."""
    audience, viewer = (NO_ONE, Viewer(hindsight=True)) if effects.game.is_fogged else (EVERYONE, PUBLIC)
    if picture := rules.picture(effects.game, viewer, None):
        effects.tell(Report(audience, "", picture=picture, colour="yellow"))


def _open_round(rules: Rules, effects: Effects) -> Section:
    game = effects.game
    for name, value in game.next_settings.items():
        setattr(game.settings, name, value)
    game.next_settings, game.events = {}, {}
    forfeits.drop_lapsed(rules, game)
    mark_round(rules, game)
    mark_places(rules, game)
    return Section(f"Up next: {game.this_round.lower()}", rules.open_round(game, effects))
