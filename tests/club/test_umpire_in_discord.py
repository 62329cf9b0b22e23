"""An umpire's turn through the real cogs, and the two umpired campaigns. Their figures come from their rules."""

import re

from tests.club.test_in_discord import game_of
from tests.club.umpiring import books, known_to, messages_of, umpired
from tests.support.cog_harness import Seen
from tests.support.scenes import DAY

NATION = ("treasury", "stability", "troops", "prestige")
EVENTS = {1: (0, -2, 0, 0), 2: (-3, 0, 0, 0), 3: (0, -1, 0, 0), 4: (0, 0, 1, 0), 5: (3, 0, 0, 0), 6: (0, 2, 0, 0)}


def added(*figures):
    return tuple(map(sum, zip(*figures, strict=True)))


def events_of(member):
    return [EVENTS[int(roll)] for letter in member.inbox() for roll in re.findall(r"Events (\d)", letter.text)]


async def test_a_game_of_nations(cogs):
    ann, bob, cat, dee = cogs.players
    await umpired(cogs, "nations", rounds="2")
    await bob.do("club orders", text="1. Raise a regiment.\n2. Spy on Cat.", file=("plan.txt", b"By the north road"))
    await cat.do("club orders", text="Build a cathedral.")
    await dee.do("club orders", text="Debase the coinage.")
    assert "To answer, in /club inbox: Bob, Cat and Dee." in ann.inbox()[-1]

    inbox = await ann.do("club inbox")
    assert "2. Spy on Cat." in (await inbox.file()).decode()
    orders = messages_of(inbox)
    with_file = await orders["Bob"].tap("📎 Show the file")
    assert await with_file.file() == b"By the north road"
    answered = await with_file.tap("Reply", text="Your spy is in place.", changes="Treasury -4, Troops +1")
    assert "✅ Bob · answered" in answered
    await orders["Cat"].tap("Reply", text="The nave is roofed.", changes="Treasury -5\nPrestige +3")
    assert "To answer (1) · Dee\n✅ Answered (2) · Bob and Cat" in await ann.do("club inbox")
    await ann.do("club rule", changes="Dee: Treasury +6, Stability -1", reason="Bad money")
    assert "not replied to Dee" in await ann.ask("gm announce")
    await ann.do("gm announce")

    rulings = {bob: (-4, 0, 1, 0), cat: (-5, 0, 0, 3), dee: (6, -1, 0, 0)}
    assert [len(events_of(nation)) for nation in rulings] == [2, 2, 2]
    assert await books(ann, *NATION) == {
        nation.actor.name: added((10, 5, 3, 0), (2, 0, 0, 0), ruling, *events_of(nation))
        for nation, ruling in rulings.items()
    }
    secrets = {bob: ["Spy on Cat", "spy is in place"], cat: ["cathedral", "nave"], dee: ["Debase", "Bad money"]}
    for reader in (*rulings, cogs.eve):
        known = await known_to(reader)
        assert "Cat: Prestige +3: now 3." in known
        for owner, words in secrets.items():
            assert [word in known for word in words] == [reader is owner] * 2
    assert "Events" not in "".join(cogs.posts())
    await ann.do("gm resolve")
    await ann.do("gm announce")
    assert "Cat wins the campaign" in "".join(cogs.posts())


async def test_an_umpired_galaxy(cogs):
    ann, bob, cat, dee = cogs.players
    await umpired(cogs, "galaxy")
    game = await game_of(cogs)
    assert len(game.rulebook.holdings) == 50
    prize = next(name for name in game.rulebook.holding if name not in game.owners and "10" not in name)
    await bob.do("club orders", text=f"Home Fleet: take {prize}.")
    await cat.do("club orders", text="Survey, and keep quiet.")
    await ann.do("gm resolve")

    posts = cogs.posts()
    changes = f"Bob: Home Fleet to {prize}, takes {prize}, Credits -3\nDee: Scouts off the map, Ships -2"
    await (await (await ann.ask("club rule")).fill(changes=changes)).tap("Confirm")
    assert f"Home Fleet is now at {prize}.\nTakes {prize}.\nCredits −3: now 7." in bob.inbox()[-1]
    assert bob.inbox()[-1].message.attachments
    rolled = await ann.do("club roll", table="Survey", **{"for": "Cat"})
    [(total, outcome)] = re.findall(r"Survey (\d+): (.*)", rolled.text)
    assert outcome in cat.inbox()[-1]
    await ann.do("gm tell", faction="Dee", text="Your scouts do not come back.")
    await ann.do("gm adjust", faction="Dee", figure="credits", amount=1, reason="Salvage")
    assert "now 11 Credits.\nReason: Salvage" in dee.inbox()[-1]
    assert cogs.posts() == posts
    await ann.do("gm announce")

    ships = 6 - (int(total) <= 4) + (int(total) == 12)
    metals = int(re.search(r"\+(\d)", outcome)[1]) if int(total) in (10, 11) else 0
    assert await books(ann, "holdings", "credits", "ships") == {
        "Bob": (3, 10 - 3 + 3, 6),
        "Cat": (2, 10 + metals + 2, ships),
        "Dee": (2, 10 + 1 + 2, 4),
    }
    for reader in (bob, cogs.eve):
        assert not re.search("Survey|Salvage|do not come back|off the map|2/table|1/table", await known_to(reader))
    assert f"Takes {prize}" not in await known_to(cat)


async def test_an_umpire_of_twelve_gets_through_a_turn_in_thirty_two_taps(cogs):
    players = [cogs.add(f"P{number:02}") for number in range(12)]
    await umpired(cogs, "umpired", players, steps="orders")
    for player in players:
        await player.do("club orders", text=f"{player.actor.name} digs in.")
    taps = 0

    async def tap(seen, label, **values):
        """A form is one more tap, to submit it. The taps into its boxes are not counted."""
        nonlocal taps
        taps += 1 + bool(values)
        return await seen.tap(label, **values)

    inbox = await tap(cogs.ann.inbox()[-1], "📥 Inbox: 12 to answer")
    for name, orders in messages_of(inbox).items():
        assert f"{name} digs in." in orders
        await tap(orders, f"Reply to {name}", text=f"{name} holds firm.")
    panel = Seen(inbox.actor, inbox.result.followups[-1])
    changes = "\n".join(f"{player.actor.name}: Army to Crownhold, Supplies -2" for player in players)
    panel = await tap(await tap(panel, "Move and adjust", changes=changes), "Confirm")
    panel = await tap(panel, "Roll for a faction", faction="Everyone")
    await tap(panel, "Announce", story="A hard winter.")
    assert ("Round 2" in cogs.status(), taps) == (True, 32)
    for player in players:
        letters = "\n".join(letter.text for letter in player.inbox())
        assert re.findall(r"(\w+) holds firm", letters) == [player.actor.name]
        assert ("Supplies −2: now 3." in letters, letters.count("Fortunes")) == (True, 1)


async def test_the_inbox_holds_the_longest_orders_of_twenty_four_factions(cogs):
    players = [cogs.add(f"P{number:02}") for number in range(24)]
    await umpired(cogs, "nations", players)
    texts = {player.actor.name: f"{player.actor.name} {'*_ab ' * 798}end" for player in players}
    for player in players:
        await player.do("club orders", text=texts[player.actor.name])
    inbox = await cogs.ann.do("club inbox")
    labels = [label for part in inbox.result.followups for label in Seen(inbox.actor, part).labels]
    assert [label for label in labels if label.startswith("Reply")] == [f"Reply to {name}" for name in texts]
    file = (await inbox.file()).decode()
    assert all(text in file for text in texts.values())
    assert inbox.text.count("end") >= 24


async def test_a_list_with_faults_names_their_lines_changes_nothing_and_is_kept(cogs):
    await umpired(cogs, "nations")
    before = await books(cogs.ann, *NATION)
    changes = "Bob: Troops +1\nBab: Troops +1\n\nCat: Tresury +2\nDee: hello"
    refusal = await (await cogs.ann.ask("club rule")).fill(changes=changes)
    assert re.findall(r"Line (\d)", refusal.text) == ["2", "4", "5"]
    assert "Did you mean Treasury?" in refusal
    assert (await refusal.tap("Edit my answer")).prefilled() == {"changes": changes}
    typed = await cogs.ann.ask("club rule", changes="Bob: Troops +1; Cat: Gold +1")
    assert (await typed.tap("Edit my answer")).prefilled() == {"changes": "Bob: Troops +1; Cat: Gold +1"}
    assert await books(cogs.ann, *NATION) == before
    await cogs.bob.refusal("club rule", changes="Bob: Troops +1")


async def test_orders_that_change_need_a_new_reply(cogs):
    await umpired(cogs, "nations")
    await cogs.bob.do("club orders", text="Attack")
    await messages_of(await cogs.ann.do("club inbox"))["Bob"].tap("Reply", text="With what?")
    form = await messages_of(await cogs.ann.do("club inbox"))["Bob"].tap("Reply again")
    await cogs.bob.do("club orders", text="Attack with everything")
    late = await form.fill(text="It fails.")
    assert (late.refused, "It fails." in late) == (True, True)
    assert "To answer (1) · Bob" in await cogs.ann.do("club inbox")


async def test_an_undo_of_a_private_ruling_tells_only_its_faction_what_it_was(cogs):
    await umpired(cogs, "nations")
    before = await books(cogs.ann, *NATION)
    await cogs.ann.do("club rule", changes="Bob: Troops +7", reason="Mercenaries")
    preview = await cogs.ann.ask("gm undo", reason="A slip")
    assert "Bob: Troops +7" in preview
    await preview.tap("Confirm")
    assert not re.search("Bob|Troops|Mercenaries", cogs.posts()[-1])
    assert any("taken these back\n• Troops +7" in letter for letter in cogs.bob.inbox())
    assert "Mercenaries" not in await known_to(cogs.cat)
    assert await books(cogs.ann, *NATION) == before


async def test_the_clock_never_announces_a_round_whose_orders_are_with_the_umpire(cogs):
    await umpired(cogs, "nations")
    await cogs.ann.do("gm pace", schedule="24h")
    await cogs.bob.do("club orders", text="Attack")
    for _ in range(4):
        await cogs.env.advance_time(DAY)
    assert "Round 1 · Announcement" in cogs.status()
    assert "A reminder" in cogs.ann.inbox()[-1]


async def test_in_practice_the_learner_is_both_player_and_umpire(cogs):
    await cogs.ann.do("gm practice", ruleset="umpired")
    await cogs.ann.do("club orders", text="Forage")
    answered = await messages_of(await cogs.ann.do("club inbox"))["Ann"].tap("Reply", changes="Supplies +2")
    assert "Supplies +2: now 7." in answered
