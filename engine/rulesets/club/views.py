"""What players see of a club's campaign, built up from what each may know."""

from collections.abc import Iterator

from msgspec import Struct

from engine.audiences import EVERYONE, Viewer
from engine.game import SETUP, FactionId
from engine.refusal import require_within
from engine.reports import LONGEST_ALT, Line, Picture, Report, Section, Strong, row
from engine.rulesets.club import archive, drawing, figures, games, holdings, orders, pairings, reporting, spoils, teams
from engine.rulesets.club.commands import ShowGames
from engine.rulesets.club.state import GAMES, ORDERS, SPOILS, Battle, ClubGame, Record
from engine.wording import clipped, count, listed, signed

LEADERS = 8


class Card(Struct, frozen=True):
    name: str
    lines: list[str]


class Hand(Struct, frozen=True):
    """A faction's holdings, for drawing."""

    faction: str
    colour: str
    cards: list[Card]


def status(game: ClubGame, viewer: Viewer) -> list[Line]:
    if game.step == SETUP:
        length = count(game.settings.rounds, "round") if game.settings.rounds else "No last round"
        return [f"{length}. Pairing: {game.settings.pairing}.", *teams.table(game)]
    rule = game.rulebook.round(game.round)
    lines: list[Line] = [(Strong(rule.title),)] * bool(rule.title) + [clipped(rule.text, 300)] * bool(rule.text)
    if viewer.faction is None:
        return [*lines, *_round_so_far(game), *_leaders(game)]
    return [*lines, *orders.own_lines(game, viewer.faction), *_own_games(game, viewer.faction)]


def board(game: ClubGame, viewer: Viewer) -> list[Section]:
    """Return who holds what, and where the markers are."""
    owners, staked, sight = game.owners_seen_by(viewer), drawing.at_stake(game, viewer), game.sight(viewer)
    fogged: list[Line] = []
    sections: dict[FactionId | None, list[Line]] = {faction: [] for faction in (*game.factions, None)}
    for name, holding in game.rulebook.holding.items():
        line = row(name, holdings.note(game, name), holding.note, "at stake" * (name in staked))
        (sections[owners.get(name)] if sight is None or name in sight else fogged).append(line)
    fielded = [row(f"{game.whose(m.owner)} {m.name}", m.place) for m in game.markers_seen_by(viewer)]
    held = (Section("Nobody's" if owner is None else game.banner(owner), lines) for owner, lines in sections.items())
    return [*[Section("Markers", fielded)] * bool(fielded), *held, *[Section("In the fog", fogged)] * bool(fogged)]


def results(game: ClubGame, viewer: Viewer) -> list[Section]:
    played = [f"{games.headline(game, battle)}." for battle in game.played if not battle.void]
    carried = [game.title(battle) for battle in game.pending if battle.carried]
    return [Section(GAMES, played or ["None."]), Section("Carried over", carried), *game.recorded([SPOILS])]


def remark(game: ClubGame, faction: FactionId) -> str:
    record = game.records.get(faction) or Record()
    tally = f"{record.wins}W {record.draws}D {record.losses}L" + f" {signed(record.difference)}" * bool(
        record.difference
    )
    return " · ".join(filter(None, [game.teams.get(faction), tally * bool(game.round)]))


def show_games(game: ClubGame, viewer: Viewer, query: ShowGames) -> list[Report]:
    if not game.round:
        return [Report(EVERYONE, "Games", ["There are none until the campaign has started."])]
    number = game.round if query.round is None else query.round
    require_within(number, 1, game.round, "The round")
    finished: list[Line] = []
    for battle in archive.round_of(game, number).battles:
        ticks = (games.ticked(game, faction, seat.ticks) for faction, seat in battle.seats.items() if seat.ticks)
        finished.append(row(games.headline(game, battle), *(() if battle.void else ticks)))
    waiting = [_progress(game, battle) for battle in game.pending if battle.round == number]
    lines = [] if finished or waiting else ["None."]
    return [
        Report(
            EVERYONE, f"The games of round {number}", lines, [Section("Played", finished), Section("To come", waiting)]
        )
    ]


def picture(game: ClubGame, viewer: Viewer, around: str | None) -> Picture | None:
    """Return the holdings as a map if they have neighbours, and otherwise as cards."""
    if game.rulebook.graph:
        return drawing.picture(game, viewer, around)
    owners = game.owners_seen_by(viewer)
    hands = [
        Hand(profile.name, profile.colour, cards)
        for faction, profile in game.factions.items()
        if (cards := [_card(game, name) for name, owner in owners.items() if owner == faction])
    ]
    alt = " ".join(f"{hand.faction} holds {listed(card.name for card in hand.cards)}." for hand in hands)
    return Picture("holdings", hands, clipped(alt, LONGEST_ALT)) if hands else None


def _card(game: ClubGame, name: str) -> Card:
    holding = game.rulebook.holding[name]
    lines = (holding.kind, holding.income and f"{holding.income} {holding.figure}", " ".join(holding.note.split()))
    return Card(name, [clipped(line, 40) for line in lines if line][:2])


def _round_so_far(game: ClubGame) -> Iterator[Line]:
    if game.step == ORDERS:
        yield "Orders are secret, and are carried out together."
    if game.step == GAMES:
        yield from pairings.lines(game)
    if played := sum(battle.was_fought for battle in game.played):
        yield f"{count(played, 'game')} played this round."
    if game.arranging:
        yield _allowance(game) + " Report one under My choices." * (game.pairing != "free")
    if carried := [game.title(battle) for battle in game.pending if battle.carried]:
        yield clipped(f"Carried over: {listed(carried)}.", 600)
    if game.step == SPOILS:
        yield spoils.explanation(game)


def _leaders(game: ClubGame) -> Iterator[Line]:
    if game.records:
        yield (Strong("🏆 The table"),)
        places = list(figures.places(game).items())
        yield from (games.standing(game, faction, place) for faction, place in places[:LEADERS])
        yield from teams.table(game)


def _own_games(game: ClubGame, faction: FactionId) -> Iterator[Line]:
    yield from (_progress(game, battle) for battle in game.pending_of(faction))
    own = [battle for battle in game.played if faction in battle.seats and not battle.void]
    yield from (f"✔️ {games.headline(game, battle)}." for battle in own[-3:])
    if game.arranging:
        has_room = games.has_room(game, game.round, faction)
        yield _allowance(game) if has_room else "More games this round are recorded, and earn you nothing."
    if faction in game.tries:
        yield ("🔒 Your sealed tries: ", Strong(", ".join(spoils.tries_of(game, faction)) or "none"), ".")
    elif game.step == SPOILS:
        yield spoils.explanation(game)


def _allowance(game: ClubGame) -> str:
    return f"Each faction can arrange {count(game.extra_games, 'game')} of its own for awards this round."


def _progress(game: ClubGame, battle: Battle) -> Line:
    """Return how far an unfinished game has come."""
    if not (account := battle.outcome):
        return row(
            game.title(battle), f"for {listed(battle.drawn)}" * bool(battle.drawn), "carried over" * battle.carried
        )
    gist, *more = reporting.describe(game, battle, account)
    more += [f"{game.names(account.disputers)} disputes it."] * bool(account.disputers)
    return (f"{game.name(account.reporter)} reports: ", Strong(gist), "".join(f" {line}" for line in more))
