"""Fog, as it is drawn."""

from bot.pictures.map import Painting
from bot.pictures.map.heraldry import ARMS, FOG, NEUTRAL
from engine.audiences import PUBLIC
from tests.club.campaigns import War
from tests.maps.pixels import share_of


def test_places_out_of_sight_are_drawn_as_fog_and_told_as_fog():
    war = War({"Ann": "A", "Bob": "G"}, owners={"A": "Ann", "G": "Bob"}, fog="on")
    picture = war.rules.picture(war.game, war.game.viewer(1), None)
    painting = Painting(picture.data, None, 800)
    assert [place for place, arms in painting.held.items() if arms is not FOG] == ["A", "B"]
    image, (ann, bob) = painting.paint(), (ARMS[faction.colour] for faction in war.game.factions.values())
    assert share_of(image, FOG.land) > 3 * share_of(image, NEUTRAL.land) > 0
    assert share_of(image, ann.land) > 0.001 > share_of(image, bob.land)
    assert picture.alt.endswith("Fog hides all but A and B. In sight, Ann holds 1. Ann has forces at A.")
    assert "G (in the fog)" in war.rules.picture(war.game, PUBLIC, "G").alt
