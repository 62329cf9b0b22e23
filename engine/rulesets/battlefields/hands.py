"""Each faction's cards, as the data of a picture."""

from collections.abc import Iterable, Mapping

import msgspec
from msgspec import Struct

from engine.game import FactionId
from engine.reports import Picture
from engine.rulesets.battlefields.state import BattlefieldsGame, Card
from engine.wording import count, listed


class Hand(Struct):
    """The cards that lie in front of one faction."""

    faction: str
    colour: str
    cards: list[Card]


def picture_of(game: BattlefieldsGame, cards: Mapping[FactionId, Iterable[Card]]) -> Picture:
    hands = [
        Hand(game.name(faction), game.factions[faction].colour, sorted(held, key=lambda c: not c.headquarters))
        for faction, held in cards.items()
    ]
    alt = listed(f"{count(len(hand.cards), 'Battlefield card')} of {hand.faction}" for hand in hands)
    return Picture("cards", msgspec.to_builtins(hands), alt)
