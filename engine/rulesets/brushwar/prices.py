"""What can be bought: the categories, the price list, and our sample of one."""

from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from engine.names import key
from engine.rulesets.brushwar.skills import (
    ARTILLERY,
    COMMUNICATIONS,
    DEFENSE,
    DEMOLITION,
    ENGINEER,
    MEDICAL,
    RECRUITING,
)

MOST_ITEMS = 5000
OURS = "These are Warroom's own sample prices, not the Unit Cost Calculator's. /gm import replaces them."


class Category(NamedTuple):
    """A category's heading, whether it holds vehicles or obstacles, and the skill level that unlocks it."""

    heading: str
    vehicle: bool = False
    obstacle: bool = False
    needs: tuple[str, int] | None = None


CATEGORIES = {
    "tank": Category("Tanks", vehicle=True),
    "ifv": Category("IFVs", vehicle=True),
    "pc": Category("PCs", vehicle=True),
    "technical": Category("Technicals", vehicle=True),
    "truck": Category("Infantry trucks", vehicle=True, needs=(RECRUITING, 2)),
    "support": Category("Support", vehicle=True),
    "infantry": Category("Infantry"),
    "mortar": Category("Mortars", vehicle=True, needs=(ARTILLERY, 1)),
    "howitzer": Category("Howitzers", vehicle=True, needs=(ARTILLERY, 2)),
    "rocket": Category("Rocket artillery", vehicle=True, needs=(ARTILLERY, 3)),
    "uav": Category("UAVs", needs=(COMMUNICATIONS, 1)),
    "medic": Category("Medic vehicles", vehicle=True, needs=(MEDICAL, 2)),
    "wire": Category("Wire", obstacle=True, needs=(DEFENSE, 1)),
    "mine": Category("Surface mines", obstacle=True, needs=(DEFENSE, 2)),
    "buried mine": Category("Buried mines", obstacle=True, needs=(DEFENSE, 3)),
    "bunker": Category("Bunkers and gun pits", obstacle=True, needs=(ENGINEER, 1)),
    "trench": Category("Trenches", obstacle=True, needs=(ENGINEER, 2)),
    "ditch": Category("AT ditches", obstacle=True, needs=(ENGINEER, 3)),
    "plow": Category("Mine plows", needs=(ENGINEER, 3)),
    "vbied 250": Category("250 lb VBIEDs", vehicle=True, needs=(DEMOLITION, 1)),
    "vbied 500": Category("500 lb VBIEDs", vehicle=True, needs=(DEMOLITION, 2)),
    "vbied 1000": Category("1000 lb VBIEDs", vehicle=True, needs=(DEMOLITION, 3)),
}


class Item(Struct, frozen=True, array_like=True):
    """A unit or item. `type` is what the limit on vehicles counts."""

    name: str
    price: int
    category: str
    type: str

    @property
    def kind(self) -> Category:
        return CATEGORIES[self.category]


BREM = Item("BREM-1", 0, "support", "BREM-1")


class PriceList(Struct, eq=False, dict=True):
    """What is on sale. `former` holds what earlier lists sold, since somebody may still own it."""

    items: list[Item]
    former: list[Item] = []
    sample: bool = False

    @cached_property
    def on_sale(self) -> dict[str, str]:
        """The names of what can be bought, by their keys."""
        return {key(item.name): item.name for item in self.items}

    @cached_property
    def known(self) -> dict[str, Item]:
        """All that anybody can own, by its key."""
        return {key(item.name): item for item in (BREM, *self.former, *self.items)}

    def item(self, name: str) -> Item:
        return self.known[key(name)]


SAMPLE_PRICES = {
    "tank": {"T-55": 90, "T-62": 100, "T-55AM": 130, "T-72M1": 180, "Leopard 1": 210, "Leopard 2": 380, "M1A1": 450},
    "ifv": {"BMP-1": 60, "BMP-2": 85, "BTR-82A": 95, "Marder": 120, "M2 Bradley": 220, "CV90": 260},
    "pc": {"MT-LB": 30, "BTR-60": 35, "M113": 40, "BTR-80": 50, "Fuchs": 55, "Piranha": 110},
    "technical": {"Technical": 20, "HMG technical": 25, "AGL technical": 30, "Recoilless technical": 35},
    "truck": {"Pinzgauer": 25, "Unimog": 28, "Ural": 30},
    "support": {"Supply truck": 15, "BRDM-2": 30, "ZSU-23-4": 80, "BRDM-2 AT": 105, "M88": 70},
    "infantry": {"Militia squad": 10, "Sniper team": 15, "RPG team": 15, "ATGM team": 45},
    "mortar": {"Mortar technical": 45, "M1064 mortar": 60, "2S9 Nona": 110},
    "howitzer": {"2S1 Gvozdika": 150, "2S3 Akatsiya": 200, "M109": 280},
    "rocket": {"Rocket technical": 95, "BM-21 Grad": 240},
    "uav": {"Quadcopter": 35, "Fixed-wing UAV": 75},
    "medic": {"Ambulance": 20, "Armoured ambulance": 35},
    "wire": {"Wire": 5},
    "mine": {"Surface mines": 20, "Advanced surface mines": 35},
    "buried mine": {"Buried mines": 30, "Advanced buried mines": 50},
    "bunker": {"Gun pit": 10, "Bunker": 15},
    "trench": {"Trench": 10},
    "ditch": {"AT ditch": 25},
    "plow": {"Mine plow": 20},
    "vbied 250": {"VBIED 250": 30},
    "vbied 500": {"VBIED 500": 55},
    "vbied 1000": {"VBIED 1000": 90},
}
SAMPLE_TYPES = {"T-55AM": "T-55", "BRDM-2 AT": "BRDM-2"}
SAMPLE = PriceList(
    [
        Item(name, price, category, SAMPLE_TYPES.get(name, name))
        for category, prices in SAMPLE_PRICES.items()
        for name, price in prices.items()
    ],
    sample=True,
)
