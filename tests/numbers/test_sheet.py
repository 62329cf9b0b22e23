import pytest

from engine.refusal import Refusal
from engine.rulesets.numbers.sheets import LOCATIONS_SHEET
from tests.numbers.positions import (
    MAP,
    character,
    controlling,
    look,
    owner,
    read,
    set_up,
)


def test_the_sheet_gives_out_the_land_and_a_warcaster_starts_at_each_capital():
    game = controlling()
    assert game.figure("locations") == {"Ann": 2, "Bob": 3, "Cat": 2}
    assert game.figure("eco") == {"Ann": 15, "Bob": 18, "Cat": 10}
    assert [character(game, name).at for name in ("Vex", "Marrow", "Tam")] == ["Keep", "Bastion", "Citadel"]


def test_a_faction_that_the_sheet_leaves_out_gets_an_unowned_location_if_there_is_one():
    assert owner(set_up(("Ann", "Bob", "Cat", "Dee")).start(), "Fen") == "Dee"
    with pytest.raises(Refusal, match="no location for Eve"):
        set_up(("Ann", "Bob", "Cat", "Dee", "Eve")).start()


def test_an_owner_who_has_not_joined_stops_the_start():
    with pytest.raises(Refusal, match="gives Citadel to Cat, and no faction has that name"):
        set_up(("Ann", "Bob")).start()


def test_the_map_cannot_be_replaced_in_play():
    with pytest.raises(Refusal, match="set once the campaign starts"):
        controlling().do(lambda effects: LOCATIONS_SHEET.load(effects.game, read(MAP), effects))


@pytest.mark.parametrize(
    ("right", "wrong", "why"),
    [
        (b"5/15/35", b"5/15", "not three figures"),
        (b"5/15/35", b"35/15/5", "lowest to highest"),
        (b"5/10/20,Cat,", b"5/10/20,Cat,yes", "Cat already has a capital"),
        (b"A cellar", b"x;" * 20, "20 secrets"),
        (b"A cellar", b"x" * 301, "300 characters"),
        (b"Bastion,Port,", b"Bastion,Prot,", "No row is named"),
    ],
)
def test_a_faulty_sheet_is_refused(right, wrong, why):
    with pytest.raises(Refusal, match=why):
        read(MAP.replace(right, wrong))


def test_a_capital_is_the_one_marked_or_the_richest_and_a_free_one_is_marked_or_has_inc_and_lies_far_off():
    sheet = b"""name,neighbours,type,eco,inc,all,owner,capital
A,B,military,1,,5/5/5,Ann,yes
B,C,military,9,,5/5/5,Ann,
C,D,military,1,,5/5/5,Bob,
D,E,military,2,,5/5/5,Bob,
E,F,military,1,,5/5/5,,yes
F,G,military,9,5,5/5/5,,
G,H,military,1,5,5/5/5,,
H,,military,9,,5/5/5,,
"""
    game = set_up(("Ann", "Bob", "Cat", "Dee"), sheet).start()
    assert [nation.capital for nation in game.game.nations.values()] == ["A", "D", "E", "G"]


def test_a_sheet_gives_def_and_features_and_only_a_civilian_location_has_its_own_cmd():
    sheet = b"""name,neighbours,type,eco,def,cmd,all,spc,owner
A,B,military,1,3,4,5/5/5,"Dock, Crane, Tower",
B,C,civilian,1,,,5/5/5,,
C,D,military,1,,,5/5/5,,Ann
D,,military,1,,,5/5/5,,Bob
"""
    game = set_up(("Ann", "Bob"), sheet).start()
    assert all(fact in look(game, "A") for fact in ("DEF 3", "CMD 9", "Dock, Crane, Tower"))
    assert all(fact in look(game, "B") for fact in ("DEF 0", "CMD 9"))
    with pytest.raises(Refusal, match="3 special features at most"):
        read(sheet.replace(b"Tower", b"Tower, Moat"))


def test_a_sheet_may_fill_its_limits_and_mark_several_unowned_capitals():
    secrets = b"; ".join([b"x" * 300, *[b"y"] * 19])
    rows = read(
        b"name,neighbours,type,eco,all,capital,secrets\nA,B,wild,0,1/1/1,yes,%s\nB,,wild,0,1/1/1,yes," % secrets
    )
    assert len(rows) == 2


def test_an_import_says_who_must_join_and_how_many_civilian_locations_lack_a_cmd():
    rows = read(MAP.replace(b"7,10,,8,", b"7,10,,,"))
    account = " ".join(set_up().do(lambda effects: LOCATIONS_SHEET.load(effects.game, rows, effects)))
    assert "Owners: Ann, Bob and Cat" in account
    assert "No CMD is given for 1 civilian location," in account
