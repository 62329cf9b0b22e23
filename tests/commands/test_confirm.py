"""A Confirm holds for the facts that were shown, whatever words they were shown in."""

import pytest


@pytest.fixture
async def last_answer(war):
    """Dee is asked to confirm the pass that closes the Declaration."""
    await war.ann.do("nb pass")
    await war.bob.do("nb bid", bennies=2)
    await war.cat.do("nb pass")
    question = await war.dee.ask("nb pass")
    assert "Confirm" in question.labels
    return question


async def asks_again(question):
    reply = await question.tap("Confirm")
    assert not reply.refused
    return "Confirm" in reply.labels


@pytest.mark.parametrize("bennies", [2, 3])
async def test_a_rivals_new_sealed_answer_neither_shows_nor_stalls_the_last(war, last_answer, bennies):
    await war.bob.do("nb bid", bennies=bennies)
    assert not await asks_again(last_answer)


async def test_a_correction_meanwhile_has_the_last_answer_asked_again(war, last_answer):
    await war.ann.do("gm adjust", faction="Dee", figure="Bennies", amount=1, reason="Miscounted")
    again = await last_answer.tap("Confirm")
    assert "Things have changed" in again
    assert not await asks_again(again)


async def test_a_new_name_does_not_void_a_confirm(war):
    question = await war.ann.ask("gm people retire", faction="Cat")
    await war.bob.do("faction rename", name="Robert")
    assert not await asks_again(question)


async def test_resolve_is_asked_again_when_other_defaults_would_be_used(war):
    question = await war.ann.ask("gm resolve")
    await war.bob.do("nb bid", bennies=2)
    assert await asks_again(question)


async def test_a_name_that_has_passed_to_another_faction_is_asked_about_again(war):
    question = await war.ann.ask("gm people retire", faction="Bob")
    await war.bob.do("faction rename", name="Robert")
    await war.cat.do("faction rename", name="Bob")
    assert await asks_again(question)
