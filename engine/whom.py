"""Whom a coordinator means: one faction, several, a side, a team or everyone."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from engine.contract import Rules
from engine.fields import Pick
from engine.game import FactionId, Game
from engine.names import NOTE_MARK, find_all, key, numbered
from engine.refusal import NotFound

FACTION, ALL = "faction", "all factions"


class Party(NamedTuple):
    """Something that can be named, what kind of thing it is, and the factions in it."""

    name: str
    kind: str
    factions: Sequence[FactionId]


class Whom(NamedTuple):
    """The factions that were named, once each. Only the word itself makes it `everyone`."""

    factions: list[FactionId]
    everyone: bool


def pick_whom(rules: Rules, game: Game, name: str, label: str) -> Pick:
    """Return the field that offers everyone, each side or team, and each faction."""
    notes = {
        option: "" if party.kind in (FACTION, ALL) else game.names(party.factions)
        for option, party in _parties(rules, game).items()
        if party.factions
    }
    return Pick(name, label, notes, many=True)


def find_whom(rules: Rules, game: Game, texts: Sequence[str], besides: Sequence[FactionId] = ()) -> Whom:
    """Return whom some lists name. A group must be spelt in full, or what is meant for Eve could go to everyone."""
    spelt = {key(piece.partition(NOTE_MARK)[0]) for text in texts for piece in (text, *re.split("[,;\n]", text))}
    named = {
        option: party
        for option, party in _parties(rules, game).items()
        if party.kind == FACTION or {key(option), key(party.name)} & spelt
    }
    parties = find_all(texts, named, "faction")
    if not parties and not besides:
        raise NotFound("Name a faction, several with commas between them, a side, a team or everyone.")
    if empty := next((party for party in parties if not party.factions), None):
        raise NotFound(f"There is no faction in “{empty.name}” yet.")
    factions = dict.fromkeys([*(faction for party in parties for faction in party.factions), *besides])
    return Whom(list(factions), any(party.kind == ALL for party in parties))


def _parties(rules: Rules, game: Game) -> dict[str, Party]:
    """Return the parties under their names. Those that share one have their kind put after it."""
    parties = [Party("everyone", ALL, list(game.factions))]
    for side, profile in game.sides.items():
        parties.append(Party(profile.name, "side", [f for f, own in game.factions.items() if own.side == side]))
    parties += [Party(name, "team", factions) for name, factions in rules.teams(game).items()]
    parties += [Party(name, FACTION, [faction]) for name, faction in game.by_name().items()]
    bearers = Counter(key(party.name) for party in parties)
    taken = [party.name for party in parties]
    options: dict[str, Party] = {}
    for party in parties:
        is_shared = bearers[key(party.name)] > 1
        options[numbered(f"{party.name} ({party.kind})", [*taken, *options]) if is_shared else party.name] = party
    return options
