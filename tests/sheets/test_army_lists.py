"""Rosters from army builders and the official app. The samples are ours, laid out as those programs lay theirs out."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bot.sheets import kinds, reader

ROS = """<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<roster id="1" name="Vanguard" xmlns="http://www.battlescribe.net/schema/rosterSchema">
<costs><cost name="pts" value="435.0"/></costs>
<forces><force name="Patrol"><selections>
  <selection name="Battle Size" type="upgrade"><costs><cost name="pts" value="0.0"/></costs></selection>
  <selection name="Marshal" type="model" number="1">
    <selections><selection name="Relic" type="upgrade"><costs><cost name="pts" value="15.0"/></costs></selection></selections>
    <costs><cost name=" PL" value="5.0"/><cost name="pts" value="80.0"/></costs>
    <categories><category name="Infantry" primary="false"/><category name="Character" primary="true"/></categories>
  </selection>
  <selection name="Pikemen" type="unit" number="1">
    <selections><selection name="Pikeman" type="model" number="10"><costs><cost name="pts" value="100"/></costs></selection></selections>
    <categories><category name="Troops" primary="true"/></categories>
  </selection>
  <selection name="Mascot" type="model"><costs><cost name="pts" value="0"/></costs></selection>
</selections>
<forces><force name="Allies"><selections>
  <selection name="Siege Crawler" type="model"><costs><cost name="pts" value="240"/></costs>
    <categories><category name="Allied Units" primary="true"/><category name="Vehicle" primary="false"/></categories>
  </selection>
</selections></force></forces>
</force></forces></roster>"""  # noqa: E501
APP = """Vanguard (1,435 Points)

Star Wardens
Strike Force (2,000 Points)
Spearhead (3 Detachment Points)

ATTACHED UNITS

Attached unit 1

Marshal (95 Points)
  • Attached as: Leader (Character)
  • Relic (+15 pts)

Pikemen (100 Points)
  • Attached as: Bodyguard (Battleline)
  • 10x Pikeman
     ◦ 10x Pike, sharpened

DEDICATED TRANSPORTS

Wagon (40 points)

OTHER DATASHEETS

Siege Crawler (1 200 Points)
  • 1x Ram

Exported with App Version: v2.1.0 (3), Data Version: v895
"""
TOURNAMENT = """+++++++++
+ FACTION KEYWORD: Star Wardens
+ TOTAL ARMY POINTS: 195pts
+++++++++

Char1: 1x Marshal (95 pts): Warlord, Sabre
Enhancement: Relic (+15 pts)

10x Pikemen (100 pts)
"""


def zipped(text):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        archive.writestr("Vanguard.ros", text)
    return content.getvalue()


def read(content):
    return reader.read(content, kinds()["roster"])


def units(reading):
    assert not reading.problems
    return [(row.cells["name"], row.cells["points"], row.cells["slot"]) for row in reading.rows]


@pytest.mark.parametrize("content", [ROS.encode(), ROS.encode("utf-8-sig"), zipped(ROS)], ids=["ros", "bom", "rosz"])
def test_a_roster_gives_each_unit_with_its_wargears_points(content):
    reading = read(content)
    assert units(reading) == [
        ("Marshal", 95, "HQ"),
        ("Pikemen", 100, "Troops"),
        ("Siege Crawler", 240, "Heavy Support"),
    ]
    assert "Left out, since they cost no points: Mascot." in reading.notes


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_apps_text_gives_its_units_and_not_its_title_or_wargear(line_end):
    assert units(read(APP.replace("\n", line_end).encode())) == [
        ("Marshal", 95, "HQ"),
        ("Pikemen", 100, "Troops"),
        ("Wagon", 40, "Troops"),
        ("Siege Crawler", 1200, "Elites"),
    ]


def test_so_does_its_layout_for_tournaments():
    assert units(read(TOURNAMENT.encode())) == [("Marshal", 95, "HQ"), ("Pikemen", 100, "Elites")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ROS[:-30].encode(), "That roster is damaged"),
        (ROS.replace('"240"', '"lots"').encode(), "That roster is damaged"),
        (ROS.replace('"pts"', '"PL"').encode(), "no unit that costs points"),
        (zipped(ROS + " " * 21 * 2**20), "over 20 MB unpacked"),
        (APP.replace("\n", " ").encode(), "lost its line breaks"),
    ],
    ids=range(5),
)
def test_a_list_that_cannot_be_read_is_refused_with_its_cause(content, cause):
    [problem] = read(content).problems
    assert cause in problem.text


async def test_a_list_is_pasted_into_the_form_or_attached(cogs):
    await cogs.set_up("frontline", players=[cogs.ann, cogs.bob])
    form = await (await cogs.bob.ask("frontline muster")).tap("Type my roster")
    assert "1435 points" in await form.fill(units=APP)
    assert "435 points" in await cogs.bob.do("frontline muster", file=("Vanguard.rosz", zipped(ROS)))
    assert "lost its line breaks" in await cogs.bob.refusal("frontline muster", units=APP.replace("\n", " "))
