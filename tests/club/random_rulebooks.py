"""Valid rulebooks, made at random from a seed."""

from dataclasses import replace
from functools import partial
from random import Random

from engine.notation import outcomes
from engine.rulesets.club import RULES
from engine.rulesets.club.book.changes import prepare
from engine.rulesets.club.rulebook import Award, FigureRule, Holding, MarkerRule, RoundRule, Rulebook, TableRow
from engine.selfplay import NAMES

FIGURES = ("Points", "Credits", "Glory", "Fuel", "Renommée", "=VP", "1st blood", "**Fame**")
TEXTS = ("Hold the hill.", "=1+1", "-2 to hit", "2-4", "@everyone", 'Say "no",\n\nthen; go', "007", "<r>", "_x000D_ 🎲")
AMOUNTS = ("1", "2", "3", "0", "-2", "d3", "d6*10", "-d6", "2d6-7", "1000")
TICKS = ("Painted", "Story", "Warzone, north", "+1")
DICE = ("d6", "2d6", "d66", "d3*10", "3d6kh2", "d6-3")
MARKERS = ("Warband", "1st Fleet", "=B2", "🐉")
PLACES = ("Mill", "Ford", "Keep", "12", "=A1", "Dún", "Pit", "St. Ann's", "Bog", "Tor", "Quay", "Fen", "Moor", "Gap")


def random_rulebook(random: Random) -> Rulebook:
    figures = _figures(random)
    names = [rule.name for rule in figures]
    tables = [
        row
        for name in random.sample(("Injuries", "Events"), random.randint(0, 2))
        for row in _table(random, name, names)
    ]
    holdings = _holdings(random, names)
    if holdings and random.random() < 0.5:
        figures.append(FigureRule("Holdings", rank=9))
    rounds = [
        RoundRule(
            number,
            random.choice(("", "Ambush", "1000")),
            random.choice(("", *TEXTS)),
            random.choice(("", "", "free", "random", "swiss", "by hand")),
            random.choice(("", "", "none", "named", "drawn", "claim")),
        )
        for number in range(1, 5)
        if random.random() < 0.4
    ]
    awards = _awards(random, names, list(dict.fromkeys(row.table for row in tables)))
    return Rulebook(*map(tuple, (figures, awards, rounds, holdings, tables, _markers(random, holdings))))


def random_settings(random: Random) -> dict[str, str]:
    choices = {
        "rounds": ("2", "3", "4"),
        "steps": (
            "games",
            "games, spoils",
            "games, spoils",
            "spoils",
            "orders",
            "orders, games",
            "orders, games, spoils",
        ),
        "pairing": ("free", "random", "swiss", "by hand", "map"),
        "fog": ("off", "on"),
        "capture": ("off", "on"),
        "extra_games": ("0", "1", "2"),
        "deal": ("0", "1", "3"),
        "income": ("each round", "after each game"),
        "stakes": ("none", "named", "drawn", "claim"),
        "claim_roll": ("off", "2d6"),
        "teams": ("off", "off", "Order, Chaos"),
    }
    return {name: random.choice(values) for name, values in choices.items()}


def rules_with(book, settings):
    """Return the club's rule set, with a ready rulebook of a test's own."""
    return replace(RULES, prepare=partial(prepare, book, settings))


def _figures(random):
    names = random.sample(FIGURES, random.randint(1, 4))
    return [
        FigureRule(
            name,
            random.choice(("0", "5", "2d6")),
            random.choice(("0", "0", *AMOUNTS)),
            random.choice((None, None, 5, 100)),
            random.choice(("everyone", "everyone", "owner")),
            random.choice((None, rank)),
        )
        for rank, name in enumerate(names, 1)
    ]


def _payment(random, figures, chance):
    return (random.choice(figures), random.choice(AMOUNTS)) if random.random() < chance else ("", "")


def _table(random, name, figures):
    dice = random.choice(DICE)
    results = list(outcomes(dice))
    while results:
        size = random.randint(1, 1 + len(outcomes(dice)) // 2)
        own, results = results[:size], results[size:]
        roll = (
            f"{own[0]}+" if not results and random.random() < 0.5 else f"{own[0]}-{own[-1]}" if own[1:] else str(own[0])
        )
        yield TableRow(name, dice, roll, random.choice(TEXTS), *_payment(random, figures, 0.5))


def _awards(random, figures, tables):
    whens = random.choices(("win", "win", "draw", "loss", "played", "bye", "score", "round"), k=random.randint(0, 6))
    awards = []
    for when, name in [
        *((when, "") for when in whens),
        *(("tick", t) for t in random.sample(TICKS, random.randint(0, 3))),
    ]:
        table = random.choice(tables) if tables and when != "score" and random.random() < 0.3 else ""
        games = "all" if when in ("round", "bye") else random.choice(("all", "all", "paired", "extra"))
        payment = _payment(random, figures, 0.5 if table else 1)
        awards.append(Award(when, *payment, table, name, games, random.choice((None, None, 1, 2))))
    return awards


def _markers(random, holdings):
    if not any(holding.neighbours for holding in holdings):
        return []
    shared = [MarkerRule(name, move=random.randint(1, 3)) for name in random.sample(MARKERS, random.randint(0, 2))]
    places = ("", *(holding.name for holding in holdings))
    return shared + [MarkerRule("Guard", owner, random.choice(places)) for owner in NAMES[: random.randint(0, 3)]]


def _holdings(random, figures):
    names = random.sample(PLACES, random.choice((0, 1, 4, 14)))
    is_map, is_placed = random.random() < 0.5, random.random() < 0.5
    return [
        Holding(
            name,
            random.choice(("", "Farm")),
            random.choice(("", "", "", NAMES[0], NAMES[1], "Last year's winners")),
            random.choice(("", *TEXTS)),
            *_payment(random, figures, 0.5),
            tuple(random.sample(names[:index], min(index, random.randint(1, 2)))) if is_map else (),
            *((index % 4 * 12.5, -float(index // 4)) if is_placed else (None, None)),
        )
        for index, name in enumerate(names)
    ]
