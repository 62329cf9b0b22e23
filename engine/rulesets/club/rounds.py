"""The order of play: Orders, Games, Spoils, Announcement. A step with nothing to do is passed over."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from engine.audiences import EVERYONE, PUBLIC
from engine.effects import Effects
from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP, Ending, FactionId
from engine.prompts import Default, Prompt, correction
from engine.refusal import NotAllowed
from engine.reports import Line, Report, Strong, row
from engine.rulesets.club import (
    archive,
    awards,
    drawing,
    figures,
    fog,
    holdings,
    markers,
    orders,
    pairings,
    reporting,
    spending,
    spoils,
    stakes,
    tables,
    teams,
    ticks,
    umpire,
    verdicts,
)
from engine.rulesets.club.book import changes
from engine.rulesets.club.commands import CloseGames, SetOwner, SetTeam, ShowGames
from engine.rulesets.club.state import GAMES, ORDERS, SPOILS, ClubGame
from engine.wording import count, listed

GUIDANCE = {
    ORDERS: "Give secret orders. They are carried out together, when everybody has.",
    GAMES: "Play your game at the table, then report it. Once your opponent agrees, it is paid.",
    SPOILS: "Each win is a sealed try at a holding that is the loser's or nobody's.",
}


def steps(game: ClubGame) -> dict[str, str]:
    return {step: guidance for step, guidance in GUIDANCE.items() if _has(game, step)}


def admit(game: ClubGame, faction: FactionId, effects: Effects) -> None:
    """A late joiner gets what the others started with, and no back pay."""
    if game.step != SETUP:
        figures.endow(game, effects, faction)
        holdings.equip(game, effects, [faction])
        teams.fill(game)
        markers.equip(game, effects, [faction])
        fog.show_start(game, effects, [faction])


def start(game: ClubGame, effects: Effects) -> list[Line]:
    holdings.warn_of_strangers(game, effects)
    for faction in game.factions:
        figures.endow(game, effects, faction)
    teams.fill(game)
    drawing.shelve_map(game, effects)
    remarks = holdings.equip(game, effects, list(game.factions))
    markers.equip(game, effects, list(game.factions))
    remarks += fog.start(game, effects)
    seen = game.owners_seen_by(PUBLIC)
    held = {faction: [name for name, owner in seen.items() if owner == faction] for faction in game.factions}
    rows = (row(game.banner(f), game.teams.get(f, ""), listed(names) * bool(names)) for f, names in held.items())
    return [*rows, *remarks]


def open_round(game: ClubGame, effects: Effects) -> list[Line]:
    if game.step != SETUP:
        markers.place_the_beaten(game, effects)
        archive.put_away(game, effects, game.round - 1)
        _adopt_rulebook(game, effects)
        orders.forget(game)
        for faction in game.factions:
            figures.pay_each_round(game, effects, faction)
        if game.settings.income == "each round":
            holdings.pay_income(game, effects)
    rule, settings = game.rulebook.round(game.round), game.settings
    game.pairing, game.stakes = rule.pairing or settings.pairing, rule.stakes or settings.stakes
    game.stakes = "none" if settings.fog and game.stakes in fog.OPEN_STAKES else game.stakes
    game.extra_games, game.rolls = settings.extra_games, {}
    lines: list[Line] = [(Strong(rule.title),)] if rule.title else []
    if game.round > 1 and settings.income == "each round" and any(place.income for place in game.rulebook.holdings):
        lines.append("The holdings have paid their income.")
    lines += [*rule.text.splitlines(), *awards.pay_round_awards(game, effects)]
    lines += orders.open_step(game, effects) if _has(game, ORDERS) else _open_games(game, effects)
    return [*lines, "This is the last round."] if game.round == settings.rounds else lines


def debts(game: ClubGame, actor: FactionId, *, in_full: bool = False) -> Iterator[Prompt]:
    """Yield the prompts that can be owed and, `in_full`, all that stand beside them."""
    if actor != COORDINATOR:
        if game.step == ORDERS and (in_full or actor in game.ordering):
            yield from islice(orders.prompts(game, actor), None if in_full else 1)
        yield from reporting.prompts(game, actor, for_debts=not in_full)
        if game.prizes:
            yield from stakes.prompts(game, actor)
        if game.spoils:
            yield from spoils.prompts(game, actor)
        return
    yield from verdicts.duties(game)
    yield from markers.duties(game)
    yield from ticks.duties(game)
    if game.step == GAMES:
        yield from pairings.prompts(game)
    if game.arranging:
        default = Default(CloseGames(), "no more games are taken")
        owed = "close the games, when everybody has had time to play" * (not game.unpaired)
        yield Prompt("Close the games", CloseGames, owed=owed, default=default, aside=True)


def prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    if game.step == SETUP:
        yield from teams.prompts(game, actor) if actor != COORDINATOR else ()
        return
    yield from debts(game, actor, in_full=True)
    if actor == COORDINATOR:
        yield from umpire.prompts(game)
        yield from verdicts.prompts(game)
    else:
        yield from reporting.extra_prompts(game, actor)
        yield from ticks.prompts(game, actor)
        yield from spending.prompts(game, actor)
    yield from tables.prompts(game, actor)
    yield Prompt("This round's games", ShowGames, aside=True, lasting=True, rare=True)


def corrections(game: ClubGame) -> Iterator[Prompt]:
    yield from verdicts.corrections(game)
    if game.rulebook.holdings and game.round:
        yield correction("Move a holding", SetOwner, partial(holdings.owner_form, game))
    yield from markers.corrections(game)
    if game.settings.teams:
        yield correction("Change a faction's team", SetTeam, partial(teams.team_form, game))


def close_games(game: ClubGame, actor: FactionId, command: CloseGames, effects: Effects) -> str:
    if actor != COORDINATOR:
        raise NotAllowed("Only the coordinator closes the games.")
    game.arranging = False
    effects.warn(f"Players can report no more games of their own arranging in round {game.round}.", "close games")
    effects.note("The games are closed.")
    return "No more games are taken this round."


def close(game: ClubGame, effects: Effects) -> None:
    if game.step == ORDERS:
        markers.place_the_beaten(game, effects)
        orders.close(game, effects, _has(game, GAMES))
        umpire.note_orders_closed(game, effects)
        if lines := _open_games(game, effects):
            effects.tell(Report(EVERYONE, f"🆚 {game.this_round}: the games", lines))
    elif game.step == GAMES:
        _after_games(game, effects)
    else:
        spoils.close(game, effects)
        effects.open(ANNOUNCEMENT)


def ending(game: ClubGame) -> Ending | None:
    if game.settings.rounds is None or game.round < game.settings.rounds:
        return None
    return Ending(f"The campaign has run its {count(game.round, 'round')}.", teams.winners(game))


def _has(game: ClubGame, step: str) -> bool:
    return step.lower() in game.settings.steps


def _open_games(game: ClubGame, effects: Effects) -> list[Line]:
    if not _has(game, GAMES):
        _after_games(game, effects)
        return []
    effects.open(GAMES)
    game.arranging = game.pairing == "free" or game.extra_games > 0
    if game.pairing == "free":
        effects.invite(*(faction for faction in game.factions if faction not in effects.away))
    return pairings.open_round(game, effects)


def _after_games(game: ClubGame, effects: Effects) -> None:
    if not (_has(game, SPOILS) and spoils.open_step(game, effects)):
        game.wins = []
        effects.open(ANNOUNCEMENT)


def _adopt_rulebook(game: ClubGame, effects: Effects) -> None:
    """Put any new rulebook in force. Holdings that it drops are lost, and those that it adds go to their owners."""
    old, new = game.written, changes.coming(game)
    for name in [name for name in game.owners if name not in new.holding]:
        holdings.move(game, effects, name, None, "Taken out of the rulebook")
    changes.adopt(game, effects)
    holdings.hand_out(game, effects, [name for name in new.holding if name not in old.holding], game.factions)
    if game.written != old:
        drawing.shelve_map(game, effects)
        markers.follow_rulebook(game, effects, old)
    stakes.mend(game)
