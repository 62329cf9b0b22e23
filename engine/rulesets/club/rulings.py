"""The umpire's list of changes, such as `Ann: Fleet to Vega, Credits +5, takes Vega`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from engine.audiences import EVERYONE, only
from engine.corrections import LARGEST_ADJUSTMENT
from engine.effects import Effects
from engine.game import FactionId
from engine.names import LONGEST_LIST, find, same
from engine.refusal import OutOfRange, Refusal, Unreadable, require_within
from engine.reports import Report
from engine.rulesets import rule_sets
from engine.rulesets.club import drawing, figures, holdings, markers
from engine.rulesets.club.state import ClubGame
from engine.whom import find_whom
from engine.wording import count, quoted, signed

MOST_CHANGES = 1000
MOST_FAULTS_LISTED = 12
LONGEST_CHANGE = 120


class News(NamedTuple):
    """One change, in the words that its faction reads."""

    faction: FactionId
    text: str
    is_secret: bool
    on_the_map: bool = False


def apply(game: ClubGame, effects: Effects, text: str, reason: str, subject: FactionId | None = None) -> list[News]:
    """Make a list's changes in order, or refuse it with every fault. A line that names nobody is for `subject`."""
    if len(text) > LONGEST_LIST:
        raise OutOfRange(f"A list can have {LONGEST_LIST} characters at most, and that one has {len(text)}.")
    news: list[News] = []
    faults: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        factions = [subject] if subject else []
        for part in filter(str.strip, line.split(";")):
            try:
                factions, changes = _whose(game, part, factions)
            except Refusal as fault:
                faults.append(f"Line {number}: {fault}")
                break
            for change in filter(str.strip, changes.split(",")):
                try:
                    news += [item for faction in factions for item in _change(game, effects, faction, change, reason)]
                except Refusal as fault:
                    faults.append(f"Line {number}: {fault}")
                if len(news) > MOST_CHANGES:
                    raise OutOfRange(f"A list can make {MOST_CHANGES} changes at most. Send it in parts.")
    if faults:
        more = [f"…and {count(len(faults) - MOST_FAULTS_LISTED, 'other fault')}."] * (len(faults) > MOST_FAULTS_LISTED)
        raise Unreadable("\n".join(["Nothing was changed.", *faults[:MOST_FAULTS_LISTED], *more]))
    return news


def publish(game: ClubGame, effects: Effects, news: Sequence[News], reason: str = "") -> None:
    """Tell each faction of its own changes, and the channel of those that anybody could see."""
    title, why = "⚖️ The umpire rules", [f"Reason: {reason}"] * bool(reason)
    if not news:
        return
    rule_sets()["club"].mend(game, effects)
    for faction, own in _by_faction(news).items():
        has_moved = game.rulebook.graph and any(item.on_the_map for item in own)
        picture = drawing.picture(game, game.viewer(faction), None) if has_moved and game.is_fogged else None
        effects.tell(Report(only(faction), title, [*(item.text for item in own), *why], colour="blue", picture=picture))
    if public := [item for item in news if not item.is_secret]:
        effects.tell(Report(EVERYONE, title, [*_lines(game, public), *why], colour="orange"))


def account(game: ClubGame, news: Sequence[News]) -> list[str]:
    """Return the changes as the umpire reads them, with those that will be posted set apart."""
    secret, public = ([item for item in news if item.is_secret == wanted] for wanted in (True, False))
    return [
        *(f"🔒 {line}" for line in _lines(game, secret)),
        *(f"📣 In public: {line}" for line in _lines(game, public)),
    ]


def examples(game: ClubGame, faction: FactionId) -> list[str]:
    """Return a change of each kind that the rulebook allows."""
    book = game.rulebook
    changes = [f"{figure.many} +2" for figure in book.kept.values() if not figure.counts][:1]
    for place in list(book.holding)[:1]:
        changes += [*(f"{marker.name} to {place}" for marker in game.markers_of(faction)[:1]), f"takes {place}"]
    return changes


def how_to(game: ClubGame) -> str:
    faction = next(iter(game.factions))
    return f"Write lines such as “{game.name(faction)}: {', '.join(examples(game, faction))}”."


def _by_faction(news: Sequence[News]) -> dict[FactionId, list[News]]:
    grouped: dict[FactionId, list[News]] = {}
    for item in news:
        grouped.setdefault(item.faction, []).append(item)
    return grouped


def _lines(game: ClubGame, news: Sequence[News]) -> Iterator[str]:
    for faction, own in _by_faction(news).items():
        yield f"{game.name(faction)}: {' '.join(item.text for item in own)}"


def _whose(game: ClubGame, text: str, earlier: list[FactionId]) -> tuple[list[FactionId], str]:
    """Return whom some text starts by naming, and the rest of it. A spreadsheet's tab serves as the colon."""
    splits = [(text[: mark.start()], text[mark.end() :]) for mark in re.finditer("[:\t]", text[: LONGEST_LIST // 4])]
    if not splits:
        if not earlier:
            raise Unreadable(f"{quoted(text)} does not start with a faction and a colon. {how_to(game)}")
        return earlier, text
    # A faction's own name may hold a colon.
    who, rest = next((split for split in splits if same(split[0], game.by_name())), splits[0])
    if not rest.strip(" \t,"):
        raise Unreadable(f"{quoted(text)} names no change.")
    return find_whom(rule_sets()["club"], game, [who.lstrip("-•* ")]).factions, rest


def _change(game: ClubGame, effects: Effects, faction: FactionId, text: str, reason: str) -> list[News]:
    """Make one change. Names can make it look like several kinds, so each of those is tried."""
    text, faults = text.strip().replace("−", "-"), []
    for pattern, make in KINDS.items() if len(text) <= LONGEST_CHANGE else ():
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
            try:
                return make(game, effects, faction, match, reason)
            except Refusal as fault:
                faults.append(fault)
    raise faults[0] if faults else Unreadable(f"{quoted(text)} is not a change that I know. {how_to(game)}")


def _move(game: ClubGame, effects: Effects, faction: FactionId, match: re.Match[str], reason: str) -> list[News]:
    marker, place = markers.named(game, faction, match["marker"]), markers.find_place(game, match["place"])
    markers.put(marker, place)
    return [News(faction, f"{marker.name} is now {f'at {place}' if place else 'off the map'}.", game.is_fogged, True)]


def _create(game: ClubGame, effects: Effects, faction: FactionId, match: re.Match[str], reason: str) -> list[News]:
    marker = markers.create(game, faction, match["marker"], match["place"], int(match["move"] or 1))
    text = f"{marker.name} is a new marker at {marker.place}, and moves {marker.move}."
    return [News(faction, text, game.is_fogged, True)]


def _adjust(game: ClubGame, effects: Effects, faction: FactionId, match: re.Match[str], reason: str) -> list[News]:
    figure = find(match["figure"], {figure.many: figure for figure in game.rulebook.kept.values()}, "figure")
    if figure.counts:
        raise Refusal("The number of holdings follows from who holds them. Write “takes” or “loses”, and a holding.")
    amount, sign = int(match["amount"]), match["sign"].lower()
    require_within(amount, 0, LARGEST_ADJUSTMENT, "An amount")
    due = amount - game.has(faction, figure) if sign == "=" else -amount if sign[0] in "-l" else amount
    paid = figures.pay(game, effects, faction, figure.name, due, reason)
    bound = f", which is the {'most' if due > 0 else 'least'}" * (paid != due)
    return [News(faction, f"{figure.title} {signed(paid)}: now {game.has(faction, figure)}{bound}.", figure.private)]


def _take(game: ClubGame, effects: Effects, faction: FactionId, match: re.Match[str], reason: str) -> list[News]:
    holding = holdings.find(game, match["holding"])
    if (earlier := game.owners.get(holding)) == faction:
        raise Refusal(f"{holding} is already {game.whose(faction)}.")
    holdings.move(game, effects, holding, faction, reason)
    lost = [] if earlier is None else [News(earlier, f"Loses {holding}.", game.is_fogged, True)]
    return [News(faction, f"Takes {holding}.", game.is_fogged, True), *lost]


def _lose(game: ClubGame, effects: Effects, faction: FactionId, match: re.Match[str], reason: str) -> list[News]:
    holding = holdings.find(game, match["holding"])
    if game.owners.get(holding) != faction:
        raise Refusal(f"{holding} is not {game.whose(faction)}.")
    holdings.move(game, effects, holding, None, reason)
    return [News(faction, f"Loses {holding}.", game.is_fogged, True)]


KINDS: dict[str, Callable[[ClubGame, Effects, FactionId, re.Match[str], str], list[News]]] = {
    r"(?P<sign>[-+]|gains?\b|loses?\b)\s*(?P<amount>[0-9]+)\s+(?P<figure>.+)": _adjust,
    r"new\s+(?P<marker>.+?)\s+(?:at|in|on)\s+(?P<place>.+?)(?:\s+mov(?:es?|ing)\s+(?P<move>[0-9]+))?": _create,
    r"(?:takes?|gains?)\s+(?P<holding>.+)": _take,
    r"loses?\s+(?P<holding>.+)": _lose,
    r"(?P<marker>.+?)\s*(?:\sto\s|->|→|\t(?![-+=])|\s(?=off the map$))\s*(?P<place>.+)": _move,
    r"(?P<figure>.+?)\s*(?P<sign>[-+=])\s*(?P<amount>[0-9]+)": _adjust,
}
"""The ways to write a change. Each finds all its names before it changes anything."""
