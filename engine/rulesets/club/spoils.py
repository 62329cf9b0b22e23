"""The Spoils: each win is a sealed try at a holding that is the loser's or nobody's."""

from collections.abc import Iterator
from functools import partial

from engine.audiences import EVERYONE, only
from engine.effects import Effects
from engine.fields import Field, Pick, note
from engine.game import FactionId
from engine.prompts import Answers, Default, Prompt
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.club import drawing, figures, holdings, stakes
from engine.rulesets.club.commands import ClearTries, Pass, Take
from engine.rulesets.club.state import SPOILS, ClubGame, Win
from engine.wording import count, listed


def open_step(game: ClubGame, effects: Effects) -> bool:
    """Open the Spoils, if anybody has a try to make."""
    wins, game.wins = [win for win in game.wins if win.winner in game.factions], []
    owners = {None, *game.owners.values()} if holdings.unowned(game) else set(game.owners.values())
    game.spoils = [win for win in wins if game.is_fogged or owners & {None, *win.losers}]
    _note_ranks(game)
    if game.spoils:
        effects.open(SPOILS, sealed=True)
    return bool(game.spoils)


def prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    if not (wins := _wins(game, actor)):
        return
    made, form = tries_of(game, actor), partial(_form, game, actor)
    if len(game.tries.get(actor, ())) < len(wins):
        default = Default(Pass(), "no more tries are made")
        if _targets(game, actor):
            yield Prompt("Try for a holding", Take, form, owed="try for a holding", default=default)
            yield Prompt("No more tries" if made else "Make no try", Pass, aside=True)
        else:
            yield Prompt("No more tries", Pass, owed="try for a holding", default=default)
    elif len(made) == len(wins):
        yield Prompt("Change my last try" if len(made) > 1 else "Change my try", Take, form, revises=True)
    if actor in game.tries:
        yield Prompt("Start again", ClearTries, aside=True)


def explanation(game: ClubGame) -> str:
    what = "a place on the map" if game.rulebook.graph else "something to own"
    odds = " The dice decide, once every try is in." * bool(game.settings.claim_roll)
    return f"Each win earns a secret try at a holding ({what}) that is the loser's or nobody's.{odds}"


def tries_of(game: ClubGame, faction: FactionId) -> list[str]:
    return [name for name in game.tries.get(faction, ()) if name]


def take(game: ClubGame, actor: FactionId, command: Take, effects: Effects) -> str:
    wins = _wins(game, actor)
    if command.battle is not None or not wins:
        return stakes.pick(game, actor, command, effects)
    name, earlier = holdings.find(game, command.holding), _kept(game, actor)
    if name in drawing.at_stake(game, game.viewer(actor)):
        raise Refusal(f"{name} is at stake in a game that has yet to be settled.")
    if not _is_allowed(owners := _seen(game, actor), wins, [*earlier, name]):
        whose = f"{name} is {game.whose(owners[name])}. " if name in owners else ""
        raise Refusal(
            f"{whose}Each win is one try, at a holding that is nobody's or that "
            f"game's loser's, and you beat {game.names(loser for win in wins for loser in win.losers)}."
        )
    game.tries[actor] = [*earlier, name]
    left = len(wins) - len(earlier) - 1
    more = f" You have {count(left, 'more try', 'more tries')}." * bool(left)
    return f"Sealed: you try for {listed(game.tries[actor])}. {_odds(game, actor, name, len(earlier))}{more}"


def make_no_more(game: ClubGame, actor: FactionId, command: Pass, effects: Effects) -> str:
    made, wins = tries_of(game, actor), _wins(game, actor)
    if len(game.tries.get(actor, ())) >= len(wins):
        raise Refusal("You have no try left to pass on.")
    game.tries[actor] = made + [""] * (len(wins) - len(made))
    return f"Sealed: you try for {listed(made)}, and no more." if made else "Sealed: you make no try."


def clear(game: ClubGame, actor: FactionId, command: ClearTries, effects: Effects) -> str:
    if game.tries.pop(actor, None) is None:
        raise Refusal("You have made no try.")
    return "Your tries are cleared."


def close(game: ClubGame, effects: Effects) -> None:
    """Resolve the tries in the order of the standings. What each needs was fixed before any holding moved."""
    # Under fog, whether the order needs a die must not show who has tried.
    trying = [f for f in game.factions if (_wins(game, f) if game.is_fogged else tries_of(game, f))]
    # A tick or a gift that comes once the Spoils are open must not jump the queue.
    ranks = {faction: min(figures.rank(game, faction), _wins(game, faction)[0].rank) for faction in trying}
    order = figures.by_standing(effects, "spoils", ranks)
    tries = [(f, turn, name, needs(game, f, name, turn)) for f in order for turn, name in enumerate(tries_of(game, f))]
    moved: set[str] = set()
    in_vain = {faction: _in_vain(game, faction) for faction in order}
    news: list[tuple[FactionId, str]] = []
    for faction, turn, name, needed in tries:
        who, dice, succeeds = game.name(faction), "", name not in moved
        if turn in in_vain[faction]:
            dice, succeeds = ", which was not open to that try", False
        elif succeeds and game.settings.claim_roll:
            die = figures.dice(effects, f"try {turn + 1}", faction, only(faction) if game.is_fogged else EVERYONE)
            total = figures.worth(game.settings.claim_roll, die)
            dice, succeeds = f", rolling {total} and needing {needed}", total >= needed
        if succeeds:
            loser = f" from {game.name(game.owners[name])}" if name in game.owners else ""
            if game.is_fogged and name in game.owners:
                news.append((game.owners[name], f"{who} takes {name} from you."))
            holdings.move(game, effects, name, faction, "Claimed")
            news.append((faction, f"{who} takes {name}{loser}{dice}."))
            moved.add(name)
        else:
            news.append((faction, f"{who} fails to take {name}{dice or ', which another try has already won'}."))
    game.spoils, game.tries = [], {}
    if game.is_fogged:
        for faction in game.factions:
            if lines := [text for reader, text in news if reader == faction]:
                effects.tell(Report(only(faction), "🏴 The Spoils", lines))
    elif news:
        game.events[SPOILS] = [text for _, text in news]
        effects.tell(Report(EVERYONE, "🏴 The Spoils", game.events[SPOILS]))


def needs(game: ClubGame, faction: FactionId, name: str, turn: int) -> int:
    graph, settings = game.rulebook.graph, game.settings
    is_near = graph is not None and any(game.owners.get(place) == faction for place in graph.neighbours[name])
    return (settings.claim_near if is_near else settings.claim_far) + turn * settings.claim_step


def mend(game: ClubGame, effects: Effects) -> None:
    """Give back the tries that a correction has made illegal. To the others, such a faction has still answered."""
    game.spoils = [win for win in game.spoils if win.winner in game.factions]
    _note_ranks(game)
    for faction, tries in list(game.tries.items()):
        if faction not in game.factions:
            del game.tries[faction]
        elif not _is_allowed(_seen(game, faction), _wins(game, faction), tries_of(game, faction)):
            game.tries[faction] = [""] * len(tries)
            effects.whisper(faction, "Your tries are void", "A holding has changed hands. Tap Start again.")


def _note_ranks(game: ClubGame) -> None:
    for win in game.spoils:
        win.rank = figures.rank(game, win.winner)


def _wins(game: ClubGame, faction: FactionId) -> list[Win]:
    return [win for win in game.spoils if win.winner == faction]


def _kept(game: ClubGame, faction: FactionId) -> list[str]:
    """Return the tries that one more would follow. With none left, it replaces the last."""
    return tries_of(game, faction)[: len(_wins(game, faction)) - 1]


def _seen(game: ClubGame, faction: FactionId) -> dict[str, FactionId]:
    return game.owners_seen_by(game.viewer(faction))


def _in_vain(game: ClubGame, faction: FactionId) -> set[int]:
    """Return the turns of the tries that only the fog allowed a faction to make."""
    sound: list[str] = []
    turns, staked = set(), holdings.at_stake(game)
    for turn, name in enumerate(tries_of(game, faction)):
        if name not in staked and _is_allowed(game.owners, _wins(game, faction), [*sound, name]):
            sound.append(name)
        else:
            turns.add(turn)
    return turns


def _is_allowed(owners: dict[str, FactionId], wins: list[Win], tries: list[str]) -> bool:
    """Tell whether each try at an owned holding has a win of its own over that owner."""
    unused = sorted(wins, key=lambda win: len(win.losers))
    for owner in (owners[name] for name in tries if name in owners):
        if not (win := next((win for win in unused if owner in win.losers), None)):
            return False
        unused.remove(win)
    return True


def _targets(game: ClubGame, faction: FactionId) -> list[str]:
    wins, earlier, owners = _wins(game, faction), _kept(game, faction), _seen(game, faction)
    staked = drawing.at_stake(game, game.viewer(faction))
    return [
        name for name in game.rulebook.holding if name not in staked and _is_allowed(owners, wins, [*earlier, name])
    ]


def _odds(game: ClubGame, faction: FactionId, name: str, turn: int) -> str:
    roll = game.settings.claim_roll
    return f"It needs {needs(game, faction, name, turn)} on {roll}." if roll else "It needs no roll."


def _form(game: ClubGame, faction: FactionId, answers: Answers) -> Iterator[Field]:
    turn, made = len(_kept(game, faction)), tries_of(game, faction)
    notes, targets = {}, sorted(_targets(game, faction), key=lambda name: needs(game, faction, name, turn))
    roll = game.settings.claim_roll
    for name, whose in drawing.facts(game, game.viewer(faction), targets).items():
        odds = roll and f"needs {needs(game, faction, name, turn)}"
        notes[name] = " · ".join(filter(None, [odds, whose * (whose != drawing.UNOWNED), holdings.note(game, name)]))
    income = ", and an amount is its income" * any(holding.income for holding in game.rulebook.holdings)
    dice = f"You need at least the number shown, on {roll}. " * bool(roll)
    yield note(f"{dice}Each is nobody's unless it says so{income}.")
    yield Pick("holding", "Which holding?", notes, prefill=made[turn] if turn < len(made) else None)
