"""What is posted when a battle is agreed, and how the ledger, the history and the chronicle read afterwards."""

from tests.support.scenes import to_battle


def verdicts(cogs):
    return [line for post in cogs.posts() for line in post.splitlines() if line.startswith("🏁")]


async def test_a_winner_is_posted_once_it_is_agreed_and_again_only_if_it_changes(war):
    await to_battle(war)
    await war.ann.do("nb result", winner="Ann")
    assert verdicts(war) == []
    await war.bob.do("nb tally", survivors=1)
    await war.bob.do("nb tally", survivors=2)
    assert verdicts(war) == ["🏁 Ann wins the battle"]
    await war.bob.do("nb result", winner="Bob")
    assert len(verdicts(war)) == 1
    await war.ann.do("nb agree")
    assert verdicts(war) == ["🏁 Ann wins the battle", "🏁 Bob wins the battle"]


async def test_the_ledger_opens_on_the_latest_figure_with_a_button_for_each_other(war):
    ledger = await war.bob.do("campaign ledger")
    assert ledger.text.splitlines()[1:] == ["Bennies: now 3", "R1 · +3 · Correction: A gift → 3"]
    treasury = await ledger.tap("Treasury: 80")
    assert treasury.text.splitlines()[1:] == ["Treasury: now 80", "R1 · +80 · Starting treasury → 80"]
    assert (await treasury.tap("Loot: 0")).text.splitlines()[1:] == ["Loot: now 0", "No entries."]


async def test_rivals_cannot_count_the_changes_of_a_sealed_answer(war):
    async def read():
        export = await (await war.cat.do("campaign export")).json()
        return await war.cat.history(), export["history"]

    before = await read()
    for bennies in (1, 2, 3):
        await war.bob.do("nb bid", bennies=bennies)
    assert await read() == before
    await war.ann.do("gm undo", to="Round 1 · Declaration", reason="Again")
    assert war.posts()[-1].count("Bob answered.") == 1


async def test_the_chronicle_has_the_sealed_answer_that_counted_and_no_draft(war):
    await war.bob.do("nb invade", target="Dee")
    await war.bob.do("nb bid", bennies=1)
    await war.bob.do("nb bid", bennies=3)
    await war.ann.do("gm resolve")
    await war.ann.do("gm end")
    page = (await (await war.eve.do("campaign chronicle")).file()).decode()
    secrets = page[page.index("Behind the scenes") :]
    assert "Declaration: Bob</h4><p>🔒 Your sealed answer: <b>bid 3 Bennies" in secrets
    assert "Declaration: Dee" not in page
    assert "bid 1" not in page
    assert "invade Dee" not in page
