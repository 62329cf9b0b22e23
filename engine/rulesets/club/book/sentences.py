"""The rulebook in words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from engine.reports import Line, Section, row
from engine.rulesets.club.rulebook import HOLDINGS, Amount, Award, FigureRule, Holding, Rulebook
from engine.rulesets.club.settings import Settings
from engine.rulesets.club.state import NEXT_RULEBOOK, ClubGame
from engine.wording import clipped, count, listed

L = TypeVar("L", bound=Line)
MOST_ROWS_SHOWN = 60
OCCASIONS = {
    "win": "A win",
    "draw": "A draw",
    "loss": "A loss",
    "played": "Playing",
    "bye": "A bye",
    "score": "Each point scored",
    "round": "Each new round",
}
PAIRINGS = {
    "free": "Players arrange their own games.",
    "random": "Opponents are drawn at random, without a rematch if that can be avoided.",
    "swiss": "Each faction meets one near it in the standings, without a rematch if that can be avoided.",
    "by hand": "The coordinator says who plays whom.",
    "map": "Games are made by markers that meet on the map.",
}
STAKES = {
    "none": "",
    "named": "The players name a holding to fight over, and the winner takes it.",
    "drawn": "Two holdings are drawn for each game, and the winner picks first.",
    "claim": "Each win is a secret try, in the Spoils, at a holding that is the loser's or nobody's.",
}


FOG = (
    "A faction sees the owners and markers of the places where it has a marker or a holding, and of their neighbours.",
    "Who fights whom, and who won, is public. Where is secret.",
    "The number of holdings is secret, and so is any figure that holdings pay into. Those rank only at the end.",
    "No holding is named or drawn as a stake. A try in the Spoils may be at any holding, and fails if it was not open.",
)


def summary(game: ClubGame) -> list[Section]:
    """Explain the rules in force. A round's text is kept back until it opens."""
    book, settings = game.rulebook, game.settings
    this = book.round(game.round)
    sections = [
        Section("Rounds", list(_course(settings))),
        Section(game.this_round, list(filter(None, [this.title, *this.text.splitlines(), *_overrides(game)]))),
        Section("What pays", [award_text(book, award) for award in book.awards] + _byes(book)),
        Section("Figures", _figures(book)),
        Section("Standings", list(_standings(book, settings))),
        Section("Holdings", list(_holdings(book, settings))),
        Section("Orders and markers", list(_orders(book, settings))),
        Section("Fog", list(FOG) * settings.fog),
        *_tables(book),
    ]
    if NEXT_RULEBOOK in game.shelf:
        sections.append(
            Section("From the next round", differences(game.written, game.shelved(NEXT_RULEBOOK, Rulebook)))
        )
    return sections


def outline(game: ClubGame) -> list[Section]:
    """Give the coming rules in brief. Awards come last, next to the buttons that change them."""
    book = game.shelved(NEXT_RULEBOOK, Rulebook) if NEXT_RULEBOOK in game.shelf else game.written
    parts = (
        (book.holdings, "holding"),
        (book.markers, "marker"),
        (book.table, "table"),
        (book.rounds, "round's text", "rounds' texts"),
    )
    others = [count(len(things), *words) for things, *words in parts if things]
    awards = _some([award_text(book, award) for award in book.awards], 12)
    return [
        Section("Rounds", [" ".join(_course(game.settings)), *[f"It has {listed(others)}."] * bool(others)]),
        Section("Figures", [*_some(_figures(book), 6), ranking_text(book)]),
        Section(f"What pays{f', from round {game.round + 1}' * bool(game.round)}", awards or ["Nothing yet."]),
    ]


def _figures(book: Rulebook) -> list[str]:
    return [figure_text(rule) for rule in book.figures if not rule.figure.counts]


def _course(settings: Settings) -> Iterator[str]:
    """Say how long the campaign is, and how its games come about."""
    yield (
        f"It lasts {count(settings.rounds, 'round')}." if settings.rounds else "It lasts until the coordinator ends it."
    )
    if "games" in settings.steps:
        yield PAIRINGS[settings.pairing]
        extra = count(settings.extra_games, "game")
        if settings.pairing == "free":
            yield f"Each faction earns awards for its first {extra.removeprefix('1 ')} of a round."
        elif settings.extra_games:
            yield f"Each faction may also arrange {extra} a round for itself."


def worth(book: Rulebook, figure: str, amount: Amount) -> str:
    """Return `1 Point` or `d6*10 Credits`."""
    kept = book.kept[figure.lower()]
    return kept(int(amount)) if amount.lstrip("-").isdecimal() else f"{amount} {kept.many}"


def award_label(book: Rulebook, award: Award) -> str:
    """Return an award in a few words, for a button."""
    gains = [award.figure and worth(book, award.figure, award.amount), award.table]
    games = f" ({award.games})" * (award.games != "all")
    return f"{award.name or award.when.capitalize()}{games}: {' + '.join(filter(None, gains))}"


def award_text(book: Rulebook, award: Award) -> str:
    occasion = OCCASIONS.get(award.when) or f"Ticking “{award.name}”"
    if award.games != "all":
        occasion += f" in {'a paired' if award.games == 'paired' else 'an extra'} game"
    gains = [f"brings a roll on {award.table}{' (one for the game)' * (award.when == 'score')}"] * bool(award.table)
    if award.figure:
        is_cost = re.fullmatch("-[^-+]+", award.amount)
        amount = worth(book, award.figure, award.amount[1:] if is_cost else award.amount)
        gains.insert(0, f"{'costs' if is_cost else 'earns'} {'everyone ' * (award.when == 'round')}{amount}")
    times = {None: "", 1: "once"}.get(award.most_per_round, f"up to {award.most_per_round} times")
    limits = ["whatever the outcome"] * (award.when == "played") + [f"{times} a round"] * bool(times)
    return f"{', '.join([f'{occasion} {listed(gains)}', *limits])}."


def figure_text(rule: FigureRule) -> str:
    facts = [f"starts at {rule.start}"]
    facts += [f"changes by {rule.each_round} each round from round 2"] * (rule.each_round != "0")
    facts += [f"stops at {rule.most}"] * (rule.most is not None)
    facts += ["is seen only by its owner"] * (rule.seen_by == "owner")
    return f"{rule.name}: {listed(facts)}."


def ranking_text(book: Rulebook) -> str:
    names = [f"{figure.many}{' (only at the end)' * figure.private}" for figure in book.ranking]
    return f"Factions are ranked by {', then '.join([*names, 'wins', 'score difference'])}."


def differences(old: Rulebook, new: Rulebook) -> list[str]:
    """Say what changes between two rulebooks, in words that everyone may read."""
    lines = []
    before, after = _stated(old), _stated(new)
    for subject in {**before, **after}:
        was, now = before.get(subject, []), after.get(subject, [])
        if was != now:
            old_text, new_text = clipped(" ".join(was), 300), clipped(" ".join(now), 300)
            lines.append(f"{new_text} (Before: {old_text})" if was and now else new_text or f"No longer: {old_text}")
    parts: tuple[tuple[str, Mapping[str, object], Mapping[str, object]], ...] = (
        ("Holdings", old.holding, new.holding),
        ("Tables", old.table, new.table),
        ("Markers", _moves(old), _moves(new)),
        ("Rounds", {str(rule.round): rule for rule in old.rounds}, {str(rule.round): rule for rule in new.rounds}),
    )
    for things, earlier, later in parts:
        changes = {
            "added": [name for name in later if name not in earlier],
            "removed": [name for name in earlier if name not in later],
            "changed": [name for name in later if name in earlier and earlier[name] != later[name]],
        }
        lines += [clipped(f"{things} {how}: {listed(names)}.", 300) for how, names in changes.items() if names]
    return _some(lines, 20) or ["Only the order or spelling of its rows changes."]


def _some(lines: Sequence[L], most: int) -> list[L | str]:
    return [*lines] if len(lines) <= most else [*lines[: most - 1], f"…and {len(lines) - most + 1} more."]


def _moves(book: Rulebook) -> dict[str, list[tuple[str, int]]]:
    """Return the owners and moves of the markers of each name. Their places may be secret."""
    moves: dict[str, list[tuple[str, int]]] = {}
    for rule in book.markers:
        moves.setdefault(rule.name, []).append((rule.owner, rule.move))
    return moves


def _orders(book: Rulebook, settings: Settings) -> Iterator[str]:
    if "orders" in settings.steps:
        readers = "only the umpire reads" if settings.umpire else "everyone reads when the step closes"
        yield f"Each round begins with secret orders. A faction can write some in prose, which {readers}."
    if not book.markers:
        return
    if shared := [f"{rule.name} (move {rule.move})" for rule in book.markers if not rule.owner]:
        yield clipped(f"Every faction has these markers: {listed(shared)}.", 600)
    if any(rule.owner for rule in book.markers):
        yield "Some factions have markers of their own."
    yield "Markers move together when the orders close, and stop on meeting an enemy. Two that swap meet at one end."
    if "games" in settings.steps:
        yield "Enemies that meet play a game, and its winner holds the place. Losers go back, as do attackers who drew."
    if settings.capture:
        yield "A marker that enters a place unopposed takes it."


def _stated(book: Rulebook) -> dict[tuple[str, ...], list[str]]:
    """Return the sentences about figures and awards, under what each is about."""
    stated: dict[tuple[str, ...], list[str]] = {("ranking",): [ranking_text(book)]}
    stated |= {("figure", rule.name): [figure_text(rule)] for rule in book.figures if not rule.figure.counts}
    for award in book.awards:
        stated.setdefault((award.when, award.name, award.figure), []).append(award_text(book, award))
    return stated


def _overrides(game: ClubGame) -> list[str]:
    rule = game.rulebook.round(game.round)
    return [PAIRINGS.get(rule.pairing, ""), STAKES.get(rule.stakes, "") * (game.stakes == rule.stakes)]


def _byes(book: Rulebook) -> list[str]:
    has_own = any(award.when == "bye" for award in book.awards)
    return ["A win by forfeit counts as a bye." if has_own else "A bye, or a win by forfeit, earns what a win does."]


def _standings(book: Rulebook, settings: Settings) -> Iterator[str]:
    yield f"{ranking_text(book)} Ties share a place."
    if settings.teams:
        yield f"The teams are {listed(settings.team_names)}. A team's standing is the sum of its factions'."


def _holdings(book: Rulebook, settings: Settings) -> Iterator[Line]:
    if not book.holdings:
        return
    yield f"There are {len(book.holdings)} {HOLDINGS}, {'on a map' if book.graph else 'as cards'}: see /campaign map."
    if settings.deal:
        yield f"Each faction is dealt {settings.deal} at random."
    if settings.stakes == "claim" or (settings.stakes != "none" and not settings.fog):
        yield f"{STAKES[settings.stakes]} A draw moves none."
    if settings.stakes == "claim" and settings.claim_roll:
        needs = f"{settings.claim_near} or more next to your own land, and {settings.claim_far} elsewhere"
        later = f" Each later try needs {settings.claim_step} more." * bool(settings.claim_step)
        yield f"A try rolls {settings.claim_roll}, and needs {needs}.{later}"
    if incomes := _incomes(book, book.holdings):
        yield f"Their owners are paid {settings.income}{' from round 2' * (settings.income == 'each round')}:"
        yield from incomes


def _incomes(book: Rulebook, holdings: Sequence[Holding]) -> list[Line]:
    payers: dict[str, list[str]] = {}
    for holding in (holding for holding in holdings if holding.figure):
        payers.setdefault(worth(book, holding.figure, holding.income), []).append(holding.name)
    lines = [row(income, clipped(listed(names), 300)) for income, names in payers.items()]
    return _some(lines, 12)


def _tables(book: Rulebook) -> list[Section]:
    """Give the tables in full, or only their names if they are long."""
    if len(book.tables) > MOST_ROWS_SHOWN:
        names = [row(name, rows[0].dice, count(len(rows), "row")) for name, rows in book.table.items()]
        return [Section("Tables", _some(names, 20))]
    return [
        Section(
            f"The {name} table, rolled with {rows[0].dice}",
            [row(r.roll, clipped(r.text, 200), r.figure and worth(book, r.figure, r.amount)) for r in rows],
        )
        for name, rows in book.table.items()
    ]
