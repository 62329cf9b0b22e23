"""The same spellings of a list, sent through the real cogs to every rule set that takes quantities."""

import pytest

SPELLINGS = (
    "3 {0}, 1 {1}",
    "3x {0}; 1x {1}",
    "{0} x3, {1} x1",
    "{0} ×3;{1} ×1",
    "{0} (3), {1} (1)",
    "3 {0}s and 1 {1}",
    "- 3 {0}\n- 1 {1}",
    "• {0} x3\n• {1} x1",
)
MAP = b"name,neighbours,kind,owner\nHive,Camp,base,Imperium\nCamp,,base,Orks\n"


async def nb(cogs):
    await cogs.ann.do("gm start")
    await cogs.ann.do("gm adjust", faction="Ann", figure="bennies", amount=3, reason="Pizza")
    return "nb trade offer", {"partner": "Bob"}, "give", ("Benny", "U"), ['3 Bennies and 1 U"']


async def brushwar(cogs):
    await cogs.ann.do("gm start")
    return "brushwar buy", {}, "units", ("Technical", "T-55"), ["3x Technical", "1x T-55"]


async def battlefields(cogs):
    await cogs.bob.do("battlefields headquarters", name="Keep")
    await cogs.ann.do("gm start")
    await cogs.ann.do("battlefields recruit", name="Archer", number=5)
    await cogs.ann.do("battlefields recruit", name="Medic 2", number=2)
    await cogs.bob.do("battlefields recruit", name="Guard")
    for player in (cogs.ann, cogs.bob):
        await player.do("battlefields done")
    await cogs.ann.do("battlefields assault", target="Keep")
    return "battlefields deploy", {}, "units", ("Archer", "Medic 2"), ["You deploy 3 × Archer and Medic 2,"]


async def frontline(cogs):
    await cogs.ann.do("gm import", kind="map", file=("map.csv", MAP))
    await cogs.ann.do("frontline side", side="Imperium")
    await cogs.bob.do("frontline side", side="Orks")
    await cogs.ann.do("frontline muster", units="- Rocket, 200, Heavy, vehicle, 0, 4; 2S1, 200, Heavy, vehicle, 0, 4")
    await cogs.bob.do("frontline muster", kind="infantry", troops=400)
    await cogs.ann.do("gm start")
    await cogs.ann.do("frontline move", to="Camp")
    await cogs.bob.do("frontline hold")
    await cogs.ann.do("frontline result", winner="Imperium", settle=True)
    return "frontline losses", {}, "fired", ("Rocket", "2S1"), ["Rocket fired 3 rounds; 2S1 fired 1 round"]


@pytest.mark.parametrize("begin", [nb, brushwar, battlefields, frontline])
async def test_every_rule_set_reads_every_spelling(cogs, begin, monkeypatch):
    if begin is frontline:  # Clear skies.
        monkeypatch.setattr("engine.dice.Dice.draw", lambda dice, name, sides: 4 if sides == 6 else 1)
    await cogs.set_up(begin.__name__, players=[cogs.ann, cogs.bob])
    command, others, option, names, expected = await begin(cogs)
    for spelling in SPELLINGS:
        receipt = await cogs.ann.do(command, **others, **{option: spelling.format(*names)})
        assert all(words in receipt for words in expected), (spelling, receipt)


async def test_autocomplete_keeps_the_earlier_items_and_the_quantity(cogs):
    await cogs.set_up("battlefields", players=[cogs.ann, cogs.bob])
    command, *_ = await battlefields(cogs)
    assert await cogs.ann.complete(command, "units", "Medic 2; 3x arc") == ["Medic 2; 3x Archer"]
    assert await cogs.ann.complete(command, "units", "Archer, ") == ["Archer, Medic 2"]
