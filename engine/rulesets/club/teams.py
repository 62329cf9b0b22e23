"""Teams, whose standing is the sum of their factions'. They share no secrets, so they are not the engine's sides."""

from collections import Counter
from collections.abc import Callable, Iterator

from engine.effects import Effects
from engine.fields import Field, Pick, read_choice
from engine.game import SETUP, FactionId
from engine.prompts import Answers, Prompt, pick_faction
from engine.refusal import Refusal, WrongStep
from engine.reports import Line, row
from engine.rulesets.club import figures
from engine.rulesets.club.commands import JoinTeam, SetTeam
from engine.rulesets.club.state import ClubGame
from engine.standings import leaders

Rank = Callable[[ClubGame, FactionId], tuple[int, ...]]


def members(game: ClubGame) -> dict[str, list[FactionId]]:
    return {team: [f for f in game.factions if game.teams.get(f) == team] for team in game.settings.team_names}


def fill(game: ClubGame) -> None:
    """Put each faction that has no team on the smallest."""
    names = game.settings.team_names
    game.teams = {faction: team for faction, team in game.teams.items() if team in names and faction in game.factions}
    for faction in game.factions if names else ():
        game.teams.setdefault(faction, min(names, key=Counter(game.teams.values()).__getitem__))


def winners(game: ClubGame) -> list[FactionId]:
    """Return who would win now, secret figures included: the best faction, or all of the best team."""
    if not (totals := _totals(game, figures.final_rank)):
        return leaders(game, figures.final_rank)
    return [faction for faction in game.factions if totals[game.teams[faction]] == max(totals.values())]


def table(game: ClubGame) -> list[Line]:
    totals, lines = _totals(game, figures.rank), []
    shown = [figure for figure in game.rulebook.ranking if not figure.private or game.ending]
    for team in sorted(totals, key=totals.__getitem__, reverse=True):
        place, factions = 1 + sum(other > totals[team] for other in totals.values()), members(game)[team]
        sums = (figure(sum(game.has(faction, figure) for faction in factions)) for figure in shown if game.round)
        lines.append(row(f"🚩 {place} · {team}" if game.round else f"🚩 {team}", *sums, game.names(factions)))
    return lines


def prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    if game.settings.teams:
        fields = [_pick_team(game, game.teams.get(actor))]
        yield Prompt("Choose a team", JoinTeam, lambda answers: fields, revises=actor in game.teams)


def join(game: ClubGame, actor: FactionId, command: JoinTeam, effects: Effects) -> str:
    team = _read(game, command.team)
    if game.step != SETUP:
        raise WrongStep("Teams are chosen before the start. The coordinator can move you, with /gm correct.")
    game.teams[actor] = team
    effects.note(f"{game.name(actor)} joined {team}.")
    return f"You are on {team}."


def team_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    yield pick_faction(game, "faction", "Which faction?")
    yield _pick_team(game, None)


def set_team(game: ClubGame, actor: FactionId, command: SetTeam, effects: Effects) -> str:
    faction, team = game.find(command.faction), _read(game, command.team)
    game.teams[faction] = team
    return f"{game.name(faction)} is now on {team}."


def _read(game: ClubGame, text: str) -> str:
    if not game.settings.teams:
        raise Refusal("This campaign has no teams. The coordinator names them with /gm set teams.")
    return read_choice(text, game.settings.team_names, "team")


def _pick_team(game: ClubGame, own: str | None) -> Pick:
    notes = {team: game.names(factions) for team, factions in members(game).items()}
    return Pick("team", "Which team?", notes, prefill=own if own in notes else None)


def _totals(game: ClubGame, rank: Rank) -> dict[str, tuple[int, ...]]:
    ranks = {team: [rank(game, faction) for faction in factions] for team, factions in members(game).items()}
    return {team: tuple(map(sum, zip(*rows, strict=True))) for team, rows in ranks.items() if rows}
