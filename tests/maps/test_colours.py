"""Owners can be told apart by everyone, and what is written on their colours can be read."""

from itertools import combinations

import numpy as np
import pytest
from PIL import ImageColor

from bot.pictures.map.heraldry import ARMS, NEUTRAL, SEA, cloth, grant
from bot.pictures.map.pieces import counter
from engine.colours import COLOURS
from engine.maps.scene import Owner

# Machado, Oliveira and Fernandes's simulations at full severity, on linear RGB.
SIGHT = {
    "full": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]])


def linear(colour):
    rgb = np.array(ImageColor.getrgb(colour)) / 255
    return np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)


def lab(colour, sight):
    x, y, z = np.cbrt(TO_XYZ @ np.clip(SIGHT[sight] @ linear(colour), 0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def contrast(one, other):
    dark, light = sorted(TO_XYZ[1] @ linear(colour) for colour in (one, other))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("sight", SIGHT)
def test_any_two_lands_differ_plainly_to_the_colour_blind(sight):
    for one, other in combinations([NEUTRAL.land, SEA, *(arms.land for arms in ARMS.values())], 2):
        assert np.linalg.norm(lab(one, sight) - lab(other, sight)) > 15, (one, other)


@pytest.mark.parametrize("arms", [NEUTRAL, *(ARMS[colour] for colour in COLOURS)])
def test_lettering_has_the_contrast_that_wcag_asks_of_text(arms):
    assert contrast(arms.land, arms.ink) >= 4.5
    assert contrast(arms.bold, arms.lettering) >= 4.5


def test_nine_owners_of_one_colour_still_differ_in_pattern_and_in_shape():
    granted = grant({number: Owner(f"Red {number}", "red") for number in range(9)})
    assert len({cloth(arms, 24, 48).tobytes() for arms in granted.values()}) == 10
    assert len({counter(granted[number], None, "A1", 40).getchannel("A").tobytes() for number in range(9)}) == 9
