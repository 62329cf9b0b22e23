"""Forms of several pages, and choices too long for one menu."""

import pytest
from discord import ComponentType

from bot.campaigns.replies import Tap
from bot.campaigns.screens import forms
from bot.campaigns.state.drafts import Filling
from bot.ui import components
from engine.fields import Flag, Pick, Text, note
from engine.game import Command, OpenCommand
from engine.prompts import Prompt
from tests.support.scenes import to_muster


async def armoury(cogs):
    """Ann is in the Muster with 60 Specialists."""
    await cogs.set_up(players=[cogs.ann, cogs.bob], first_offensive="Ann")
    for number in range(60):
        await cogs.ann.do("nb reserve add", kind="Specialist", name=f"Unit {number:02}")


async def test_one_of_many_is_picked_from_a_paged_menu(cogs):
    await armoury(cogs)
    menu = await (await cogs.ann.choices()).tap("Remove a unit")
    assert "page 1 of 3" in menu
    assert "Unit 57 has left" in await (await menu.tap("◀ Earlier")).choose("Unit 57")
    assert len(await cogs.ann.complete("nb reserve remove", "unit")) == 25
    assert await cogs.ann.complete("nb reserve remove", "unit", "59") == ["Unit 59"]


@pytest.mark.parametrize(
    ("number", "letters", "are_buttons"),
    [(10, 40, True), (2, 41, False), (20, 20, True), (20, 21, False), (21, 5, False), (45, 5, False)],
)
def test_a_lone_choice_is_a_button_each_for_up_to_twenty_short_names(number, letters, are_buttons):
    field = Pick("to", "Where to?", {f"{index:0{letters}}": "" for index in range(number)})
    reply = forms.ask(Prompt("Move", Command), {}, [field], Tap(1, 1, 1, "Move"), None)
    kinds = [control.type for control in components.view(reply).children]
    assert kinds[0] == (ComponentType.button if are_buttons else ComponentType.select)
    assert not are_buttons or len(kinds) == number + 1


def test_a_last_page_of_twenty_buttons_leaves_room_to_turn_back_and_to_cancel():
    field = Pick("to", "Where to?", {f"Place {index}": "" for index in range(45)})
    reply = forms.ask(Prompt("Move", Command), {}, [field], Tap(1, 1, 1, "Move", page=1), None)
    assert [len(row["components"]) for row in components.view(reply).to_components()] == [5, 5, 5, 5, 3]


async def test_several_of_many_are_gathered_across_pages_and_a_restart(cogs):
    await armoury(cogs)
    await cogs.ann.do("gm start")
    await cogs.ann.do("nb invade", target="Bob", budget=10)
    await cogs.ann.do("gm resolve")
    menu = await (await cogs.ann.choices()).tap("Field an army", cost=2)
    menu = await (await menu.choose("Unit 01", "Unit 02")).tap("More options")
    await cogs.restart()
    menu = await (await (await menu.choose("Unit 30")).tap("◀ Earlier")).choose("Unit 02")
    assert 'You field 4 U" with Unit 30 and Unit 02' in await menu.tap("Use what I chose")


async def test_a_field_can_depend_on_an_earlier_one(war):
    form = await (await war.ann.do("gm correct")).tap("Change a unit", faction="Cat")
    assert "unit" not in form.fields, "Cat has only her Hero, so that is not asked"
    await form.fill(change="name", value="Rex", reason="As painted")
    assert "Cat's Hero of Cat is now Cat's Rex" in war.posts()[-1]


async def test_a_form_of_six_fields_takes_two_pages(war):
    first = await (await war.ann.do("gm correct")).tap("Add a unit", faction="Bob", kind="MOC", name="Raft", size=2)
    await first.tap("Next", reason="Left off")
    assert 'Bob has Raft: MOC, size 2"' in war.posts()[-1]


async def test_two_players_can_have_the_same_form_open(war):
    forms = [await (await player.choices()).tap("Bid") for player in (war.bob, war.cat)]
    assert "You bid 1" in await forms[0].fill(bennies=1)
    assert "You bid 2" in await forms[1].fill(bennies=2)


async def test_a_form_with_nothing_to_choose_says_so(cogs):
    await cogs.set_up(players=[])
    desk = await (await cogs.ann.choices()).tap("Coordinator")
    assert "nothing to choose from" in await desk.tap("Retire a faction")


async def test_a_lone_choice_is_a_menu_which_can_be_left(war):
    menu = await (await (await war.ann.choices()).tap("Coordinator")).tap("Settings", setting="offensive_may_bid")
    assert [option["value"] for option in menu.controls[0]["options"]] == ["on", "off"]
    assert not any(option.get("default") for option in menu.controls[0]["options"])
    before = await war.revisions()
    assert "Invade" in (await menu.tap("Cancel")).labels
    assert await war.revisions() == before


async def test_a_choice_that_has_gone_since_it_was_shown_is_refused_and_no_other_is_made(cogs):
    await cogs.set_up(players=[cogs.ann, cogs.bob])
    for name in ("Medic", "Pilot"):
        await cogs.ann.do("nb reserve add", kind="Specialist", name=name)
    menu = await (await cogs.ann.choices()).tap("Remove a unit")
    await cogs.ann.do("nb reserve remove", unit="Medic")
    before = await cogs.revisions()
    refusal = await menu.choose("Medic")
    assert refusal.refused
    assert (await refusal.tap("Edit my answer")).labels == ["Cancel"]
    assert await cogs.revisions() == before


async def test_a_form_sent_twice_does_not_move_on_to_the_one_unit_left(war):
    await (
        await (await war.ann.do("gm correct")).tap("Add a unit", faction="Bob", kind="Specialist", name="Medic")
    ).tap("Next", reason="Left off")
    forms = [await (await war.ann.do("gm correct")).tap("Change a unit", faction="Bob") for _ in range(2)]
    answers = [await form.fill(unit="Medic", change="remove", reason="Sold") for form in forms]
    assert [answer.refused for answer in answers] == [False, True]
    assert "Hero of Bob" in await war.bob.do("campaign map")


async def test_an_only_target_is_named_in_the_form_and_a_last_question_is_still_asked(cogs):
    await cogs.set_up(players=[cogs.ann, cogs.bob], first_offensive="Ann")
    await cogs.ann.do("gm start")
    form = await (await cogs.ann.choices()).tap("Invade")
    assert (form.result.modal["title"], list(form.fields)) == ("Invade: Bob", ["budget"])
    await cogs.ann.do("gm resolve")
    before = await cogs.revisions()
    assert (await (await cogs.ann.choices()).tap("Hand over")).labels == ["Cancel"]
    assert await cogs.revisions() == before


async def test_a_button_acts_unasked_only_on_the_target_that_it_names(cogs):
    await cogs.set_up(players=[cogs.ann, cogs.bob, cogs.cat], first_offensive="Ann")
    for command in ("gm start", "gm resolve"):
        await cogs.ann.do(command)
    unaimed = await cogs.ann.choices()
    await cogs.ann.do("gm people retire", faction="Cat")
    before = await cogs.revisions()
    assert (await unaimed.tap("Attack")).labels == ["Cancel"]
    assert await cogs.revisions() == before
    assert "Muster" in await (await cogs.ann.choices()).tap("Attack Bob")


async def test_a_command_typed_without_its_figures_opens_its_form_and_files_nothing(war):
    await to_muster(war)
    before = await war.revisions()
    form = await war.bob.ask("nb battlefield")
    assert (set(form.fields), await war.revisions()) == ({"budget", "fortification"}, before)
    assert "Fortification 2" in await form.fill(fortification="2")


async def test_what_was_typed_in_a_refused_command_is_offered_in_its_form(war):
    await to_muster(war)
    refusal = await war.bob.ask("nb battlefield", budget=12, fortification="3x1, 2y2")
    assert (await refusal.tap("Edit my answer")).prefilled() == {"budget": "12", "fortification": "3x1, 2y2"}


async def test_what_was_typed_survives_the_cancel_of_a_confirm(war):
    before = await war.revisions()
    question = await (await war.ann.choices()).tap("Undo", reason="A long story, typed on a phone")
    form = await (await question.tap("Cancel")).tap("Edit my answer")
    assert (form.prefilled(), await war.revisions()) == ({"reason": "A long story, typed on a phone"}, before)


async def test_what_was_typed_survives_a_cancel_between_two_pages(war):
    first = await (await war.ann.do("gm correct")).tap("Add a unit", faction="Bob", kind="MOC", name="Raft", size=2)
    form = await (await first.tap("Cancel")).tap("Edit my answer")
    assert form.prefilled() == {"faction": ["Bob"], "kind": ["MOC"], "name": "Raft", "size": "2"}


async def test_a_form_that_comes_too_late_hands_back_what_was_typed(war):
    await to_muster(war)
    form = await (await war.bob.choices()).tap("Build the battlefield")
    await war.ann.do("battle void", reason="Snow")
    refusal = await form.fill(fortification="3x1, 1x2")
    assert refusal.refused
    assert "3x1, 1x2" in refusal


def test_a_page_of_a_list_that_needs_an_answer_can_still_be_emptied():
    field = Pick("units", "Units", {f"Unit {number}": "" for number in range(30)}, many=True, prefill=["Unit 1"])
    reply = forms.ask(Prompt("Deploy", Command), {}, [field], Tap(1, 1, 1, "Deploy"), None)
    assert components.view(reply).children[0].min_values == 0


class Anything(OpenCommand, frozen=True):
    pass


def shown(*fields):
    """Return the first page of a form, as Discord is sent it."""
    prompt = Prompt("Act", Anything, lambda _: fields)
    reply = forms.ask(prompt, {}, forms.next_page(prompt, Filling()), Tap(1, 1, 1, "Act"), None)
    return [part.get("component", part) for part in components.modal(reply.modal).to_dict()["components"]]


@pytest.mark.parametrize(
    ("size", "extras", "kind", "bounds"),
    [
        (2, {}, "radio_group", (None, None)),
        (10, {}, "radio_group", (None, None)),
        (11, {}, "select", (1, 1)),
        (1, {}, "checkbox_group", (1, 1)),
        (3, {"required": False}, "checkbox_group", (0, 1)),
        (10, {"many": True}, "checkbox_group", (1, 10)),
        (11, {"many": True, "required": False}, "select", (0, 11)),
    ],
)
def test_a_choice_of_up_to_ten_has_all_its_options_in_view(size, extras, kind, bounds):
    control, _ = shown(Pick("unit", "Unit", dict.fromkeys("abcdefghijk"[:size], ""), **extras), Text("name", "Name"))
    assert (ComponentType(control["type"]).name, control.get("min_values"), control.get("max_values")) == (
        kind,
        *bounds,
    )


def test_notes_share_one_place_of_a_form_and_stay_text():
    texts = [Text(name, name) for name in "abcde"]
    first, *rest = shown(note("You have *3*."), *texts, note("@everyone"))
    assert first["content"] == "You have \\*3\\*.\n@\u200beveryone"
    assert [control["custom_id"] for control in rest] == list("abcd")
    assert Prompt("Act", Anything, lambda _: [note("Hello"), *texts]).fields({}) == texts


def test_flags_in_a_row_are_one_group_of_up_to_ten_and_an_unticked_one_is_off():
    flags = [Flag(f"flag{number}", "A flag", prefill=number == 1) for number in range(11)]
    group, last = shown(*flags)
    assert [option["value"] for option in group["options"] if option.get("default")] == ["flag1"]
    filling, sent = Filling(), {group["custom_id"]: ["flag2"], last["custom_id"]: True}
    forms.advance(Prompt("Act", Anything, lambda _: flags), filling, Tap(1, 1, 1, "Act"), sent)
    assert filling.answers == {flag.name: flag.name in ("flag2", "flag10") for flag in flags}
