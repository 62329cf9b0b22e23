from engine.audiences import PUBLIC
from engine.reports import plain
from engine.rulesets.nb import RULES
from engine.rulesets.nb.commands import AddUnit, Battlefield, Count, FieldArmy, Invade, OfferTrade, Result
from tests.nb.positions import attacking, declare, declaring, fight, finish_round, form, muster, set_up


def test_the_board_shows_each_size_limit_and_reserve():
    game = set_up(["Ann", "Bob"])
    game.play("Bob", AddUnit("MOC", "Tank", cost=6, size=4))
    game.start().give("Bob", territories=3)
    muster(attacking(game), Ann=1, Bob=FieldArmy(1, reserve=("Hero, Tank",)))
    fight(game, "Ann", Bob=Count(1, casualties=("Hero of Bob dead, Tank damaged 1",)))
    bob = RULES.board(game.game, PUBLIC)[1]
    assert "Size Limit 3" in bob.heading
    assert list(map(plain, bob.lines)) == ['Hero of Bob · Hero, dead, 2 U"', 'Tank · MOC, size 4", 1" damaged, 6 U"']


def test_the_standings_mark_the_offensive_player_and_the_eliminated():
    game = fight(muster(declare(declaring(), Ann="Bob"), Ann=1, Bob=1), "Ann")
    remarks = [RULES.remark(game.game, game.ids[name]) for name in ("Ann", "Bob", "Cat")]
    assert remarks == ["1 in Reserve · on the offensive", "eliminated", "1 in Reserve"]


def test_a_sealed_invasion_is_read_back_with_its_budget():
    game = declaring()
    game.play("Bob", Invade("Cat", 8))
    assert 'invade Cat, with a budget of 8 U"' in game.status("Bob")


def test_only_an_outsider_who_has_yet_to_join_an_invasion_is_shown_the_fee():
    game = declare(declaring(), Ann="Bob")
    game.play("Bob", Battlefield())
    game.play("Dee", FieldArmy(1))
    assert [name for name in ("Ann", "Bob", "Cat", "Dee", None) if "Joining costs" in game.status(name)] == ["Cat"]


def test_the_status_follows_a_battle_from_report_to_rewards():
    game = muster(attacking(), "2", Ann=5, Bob=5)
    game.play("Ann", Result("Ann"))
    assert "Ann reports: Ann wins." in game.status()
    assert "Confirmed" not in game.status()
    game.play("Bob", Count(3, loot=1))
    assert "3 survivors, 1 Loot" in game.status()
    assert "Confirmed" in game.status()
    game.play("Ann", Count(4))
    assert "Ann won" in game.status()
    assert "2 Bennies to Bob" in game.status()


def test_the_status_says_why_there_is_no_bidding_after_a_successful_defence():
    game = fight(muster(declare(declaring(), Ann="Bob"), Ann=1, Bob=1), "Bob")
    finish_round(game)
    assert "No Escapade" in game.status()
    assert "No Escapade" not in declaring().status()


def test_a_form_requires_only_what_its_command_cannot_do_without():
    def required(name, label, **answers):
        return [field.name for field in form(game, name, label, **answers).values() if field.required]

    game = set_up()
    assert required("Bob", "Add a MOC (a model)") == ["name", "size"]
    game.play("Bob", AddUnit("Specialist", "Medic"))
    game.start().give("Bob", territories=2, bennies=1)
    assert (required("Bob", "Invade"), required("Bob", "Trade")) == (["target"], ["partner"])
    assert required("GM", "Add a unit") == ["faction", "kind", "name", "reason"]
    assert required("GM", "Change a unit", faction="Bob") == ["faction", "unit", "change", "reason"]
    assert required("GM", "Ban or allow Escapades") == ["banned", "reason"]
    attacking(game).play("Bob", Battlefield())
    assert (required("Bob", "Change the battlefield"), required("Bob", "Field an army")) == (["budget"], [])
    muster(game, Ann=1, Bob=FieldArmy(1, reserve=("Medic",)), Cat=1)
    assert (required("Bob", "Report result only"), required("Bob", "Roll to settle an argument")) == (
        ["winner"],
        ["about"],
    )
    assert required("Bob", "Tally") == ["survivors", "bennies", "loot"]
    fight(game, "Bob")
    assert required("Bob", "Make a Hero") == ["unit"]


def test_the_history_has_each_open_answer_and_no_sealed_one():
    game = declaring()
    assert game.effects("Ann", Invade("Bob")).notes == []
    declare(game)
    for name, command, note in (
        ("Bob", Battlefield(10, "2"), 'budget 10 U", Fortification 2'),
        ("Ann", FieldArmy(5), 'Ann fields 5 U"'),
        ("Cat", OfferTrade("Dee", "1 U"), "Cat offers Dee"),
    ):
        assert note in game.effects(name, command).notes[0]
