"""A Confirm holds for the facts that were shown, whatever words they were shown in."""

import pytest
from msgspec import defstruct

from bot.campaigns.commands.progress import End
from bot.campaigns.state.drafts import Pending, Request, _command_of
from engine.game import Command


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


async def make_a_fuss(war):
    """Cat makes open moves that are nothing to anybody but Ann."""
    await war.cat.do("nb trade offer", partner="Ann", give="1 Bennies", want="1 U")
    await war.cat.do("faction colour", colour="brown")


async def test_a_rivals_open_moves_do_not_stall_the_last_answer(war, last_answer):
    await make_a_fuss(war)
    assert not await asks_again(last_answer)


@pytest.mark.parametrize("command", ["gm resolve", "gm end"])
async def test_a_rivals_open_moves_do_not_stall_the_coordinator(war, command):
    question = await war.ann.ask(command)
    await make_a_fuss(war)
    assert not await asks_again(question)


async def test_a_rivals_open_moves_do_not_stall_going_away(war, last_answer):
    question = await war.dee.ask("faction away", away=True)
    await make_a_fuss(war)
    assert not await asks_again(question)


async def test_the_last_answer_is_asked_again_when_its_target_is_another_faction(war, last_answer):
    question = await war.dee.ask("nb invade", target="Bob")
    await war.bob.do("faction rename", name="Robert")
    await war.cat.do("faction rename", name="Bob")
    assert await asks_again(question)


async def test_the_end_is_asked_again_when_somebody_else_would_win(war):
    question = await war.ann.ask("gm end")
    await war.ann.do("gm adjust", faction="Dee", figure="Territories", amount=1, reason="Miscounted")
    assert await asks_again(question)


@pytest.fixture
async def agreement(cogs):
    """Bob is asked to confirm that he agrees to Cat's starting units."""
    await cogs.set_up()
    await cogs.cat.do("nb reserve add", kind="Specialist", name="Medic")
    question = await (await cogs.bob.choices()).tap("Agree to starting units")
    assert "Confirm" in question.labels
    return question


async def test_a_warning_holds_through_moves_that_it_is_not_about(cogs, agreement):
    await cogs.dee.tap("Agree to starting units")
    await cogs.cat.do("faction rename", name="Catherine")
    assert not await asks_again(agreement)


async def test_a_warning_is_given_again_when_its_own_facts_change(cogs, agreement):
    await cogs.cat.do("nb reserve add", kind="Specialist", name="Sniper")
    assert await asks_again(agreement)


def test_a_command_that_only_a_rule_set_defines_never_takes_the_place_of_a_common_one():
    stray = defstruct("End", [("marker", str)], bases=(Command,), frozen=True, module="engine.rulesets.stray")
    _command_of.cache_clear()
    assert Pending.of(Request(End()), 1).request().command == End() != stray("A")


async def test_a_clubs_preview_holds_through_a_new_name_but_not_through_a_change_to_its_table(cogs):
    await cogs.set_up("league", pairing="free", extra_games=1)
    await cogs.ann.do("gm start")
    question = await cogs.ann.ask("club enter", winners="Cat", losers="Dee")
    await cogs.bob.do("faction rename", name="Robert")
    await cogs.cat.do("faction rename", name="Catherine")
    assert not await asks_again(question)
    question = await cogs.ann.ask("club enter", winners="Robert", losers="Ann")
    await cogs.ann.do("gm adjust", faction="Robert", figure="Points", amount=50, reason="A gift")
    assert await asks_again(question)
