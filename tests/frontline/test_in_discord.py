"""Frontline through the real cogs."""

import pytest

from tests.support.cog_harness import Form

pytestmark = pytest.mark.usefixtures("fours")
MAP = b"""name,neighbours,kind,owner
Hive,"Moor, Mill",base,Imperium
Mill,Moor,factory,Imperium
Moor,Camp,,
Camp,,base,Orks
"""
ROSTER = b"name,points,slot,moves\nWarboss,200,HQ,\nTrukk Boyz,400,Troops,vehicle\n"


async def correct(cogs, label, **values):
    assert "✅" in await (await cogs.ann.do("gm correct")).tap(label, **values, reason="On paper")


async def test_every_typed_command_on_an_imported_map(cogs):
    ann, bob = cogs.ann, cogs.bob
    await cogs.set_up("frontline", players=[ann, bob])
    assert "Imperium starts with 2" in await ann.do("gm import", kind="map", file=("map.csv", MAP))
    assert await bob.complete("frontline side", "side") == ["Imperium", "Orks"]
    await bob.do("frontline side", side="orks")
    assert "row 2" in (await bob.refusal("frontline muster", file=("r.csv", ROSTER.replace(b"200", b"lots")))).lower()
    assert "Waaagh: mechanized, 600" in await bob.do("frontline muster", file=("r.csv", ROSTER), name="Waaagh")
    await ann.do("frontline muster", kind="airborne", troops=1000)
    await ann.do("frontline armies add", kind="infantry", name="Guard")
    await ann.do("frontline armies add", kind="infantry", name="Spare")
    await ann.do("frontline armies drop", army="Spare")
    await ann.do("gm start")
    assert "fixed once the campaign starts" in await ann.refusal("gm import", kind="map", file=("map.csv", MAP))

    assert "Clear skies" in await cogs.eve.do("frontline weather")
    assert "500 Heavy Support · Mill" in await ann.do("frontline reserve")
    assert "not on one" in await cogs.eve.refusal("frontline reserve")
    assert "Trukk Boyz" in await bob.do("frontline army")
    assert "Trukk Boyz" not in await ann.do("frontline army", army="Waaagh")
    await ann.do("frontline landing-zone", army="Ann")
    await ann.do("frontline reinforce", army="Ann", heavy_support=300)
    assert await ann.complete("frontline move", "to", army="Guard") == ["Moor", "Mill"]
    assert await ann.complete("frontline move", "to", "ca") == ["Camp"]
    await ann.do("frontline dig-in", army="Guard")
    await ann.do("frontline hold", army="Guard")
    orders = await ann.do("frontline orders")
    assert ("reinforce with Heavy Support (300)" in orders, orders.message.ephemeral) == (True, True)
    assert (await orders.file()).startswith(b"\x89PNG")
    await bob.do("frontline move", to="Hive", via="Moor")

    await correct(cogs, "Set weeks cut off", army="Waaagh", weeks=4)
    assert "Imperium defends" in await cogs.eve.do("frontline briefing")
    await bob.do("frontline bonus", bonus="recon")
    await ann.do("frontline bonus", bonus="prelim")
    assert isinstance(await ann.ask("frontline bombard"), Form)
    assert "4, 4: 0 hits" in await ann.do("frontline bombard", units=2)
    assert "Trukk Boyz · Immobilized" in await bob.do("frontline deployed")
    await ann.do("frontline result", winner="Imperium")
    await bob.do("frontline result", winner="draw")
    await bob.do("frontline defer")
    await ann.do("frontline result", winner="Imperium", settle=True)
    assert await bob.complete("frontline losses", "destroyed", "war") == ["Warboss"]
    await bob.do("frontline retreat", to="Moor")
    assert "destroyed for good" in await bob.ask("frontline losses", destroyed="Warboss, Trukk")
    await bob.do("frontline losses", destroyed="Warboss, Trukk")
    assert "wiped out" in await bob.refusal("frontline retreat", to="Moor")
    await ann.do("frontline losses", army="Ann", troops=250)
    await ann.do("frontline losses", army="Guard", destroyed="none")
    await ann.do("gm announce")
    assert "Waaagh is wiped out at Hive" in cogs.posts()[-1]
    assert "airborne, 1050 points" in await ann.do("frontline army", army="Ann")

    await correct(cogs, "Adjust a reserve", side="Orks", slot="Troops", amount=200)
    assert (await bob.ask("frontline armies raise")).labels == ["Raise an army", "Raise one by points"]
    await bob.do("frontline armies raise", kind="infantry", troops=100)
    await bob.do("frontline armies raise", units="Grots, 200, Troops")
    assert "for 200 Troops" in await bob.do("frontline armies raise", name="Last Mob")
    await ann.do("frontline hold", rest=True)
    assert "Bob raises Last Mob at Camp" in cogs.posts()[-1]


async def test_the_coordinators_desk_by_tapping(cogs):
    ann, bob = cogs.ann, cogs.bob
    await cogs.set_up("frontline", players=[ann, bob])
    await ann.do("gm start")
    await correct(cogs, "Move an army", place="Cinder Road", army="Bob Army")
    await cogs.eve.do("campaign join", faction="Eve")
    await ann.tap("Let Eve found")
    await ann.tap("Move", to="Cinder Road")
    await bob.tap("Hold")
    await ann.do("battle date", when="in 2 days")
    await bob.tap("Accept the date")
    await bob.do("battle forfeit")
    await ann.do("gm announce")
    assert "Red holds Cinder Road by forfeit" in cogs.posts()[-1]
    await ann.tap("Give Eve a side", side="Blue")
    assert "Eve Army will dig in at Wolf Keep" in await cogs.eve.tap("Dig in")
    await ann.do("gm undo", reason="Wrong side")
    assert "Eve" in cogs.status()
