"""/help term."""


async def test_a_shared_term_is_explained_without_a_campaign(cogs):
    ann = cogs.add("Zed")
    assert "until the step closes" in await ann.do("help", term="sealed")
    assert "The step waits for it" in await ann.do("help", term="👉")
    assert "Did you mean Sealed" in await ann.refusal("help", term="seeled")
    assert "Seed" in await ann.complete("help", "term", "see")


async def test_the_start_of_several_terms_explains_them_all(war):
    both = await war.bob.do("help", term="se")
    assert "Sealed" in both
    assert "fixes the bot's dice" in both
    assert "Paused" not in both


async def test_an_abbreviation_is_explained_alone_though_other_terms_start_with_its_letters(war):
    [line] = (await war.bob.do("help", term='U"')).text.splitlines()
    assert line.startswith('U" (Unit Inches)')


async def test_a_club_s_own_figure_is_explained_from_its_rulebook(cogs):
    await cogs.set_up("league")
    assert "Points" in await cogs.bob.complete("help", "term", "poi")
    assert "A win earns 2 Points" in await cogs.bob.do("help", term="points")


async def test_the_words_and_signs_of_a_clubs_screens_can_be_looked_up(cogs):
    await cogs.set_up("umpired", players=cogs.players[1:])
    meanings = {
        "coordinator": "unless they are an umpire",
        "hold": "no more orders",
        "try": "take a holding",
        "secret dice": "when the campaign ends",
        "score difference": "breaks ties",
        "W D L": "Wins, draws and losses",
        "▲": "gained or lost",
        "▼": "gained or lost",
    }
    for term, meaning in meanings.items():
        assert meaning in await cogs.bob.do("help", term=term)
