"""The battles that are waiting to be fought, and how one is forfeited or voided."""

from engine.audiences import Viewer
from engine.contract import Fixture
from engine.effects import Effects
from engine.game import FactionId
from engine.rulesets.frontline import aftermath, briefing, retreats
from engine.rulesets.frontline.ground import engage
from engine.rulesets.frontline.mending import mend
from engine.rulesets.frontline.state import ACTION, NOBODY, Battle, FrontlineGame


def fixtures(game: FrontlineGame, viewer: Viewer) -> list[Fixture]:
    return [
        Fixture(
            str(battle.number),
            battle.title,
            list(dict.fromkeys(game.combatants(battle))),
            ready=not briefing.choosing(battle),
            reported=battle.outcome is not None,
            reportable=True,
        )
        for battle in game.battles.values()
        if battle.verdict is None
    ]


def forfeit(game: FrontlineGame, fixture: Fixture, faction: FactionId, effects: Effects) -> None:
    """Take a commander's armies out of a battle. They fall back as if beaten."""
    battle = _battle(game, fixture)
    battle.forfeited += [army.number for army in game.fighting(battle) if army.commander == faction]
    engage(game)
    for facts, text in retreats.perils(game, battle, game.side_of(faction)).items():
        effects.note_loss(faction, text, *facts)
    _follow_up(game, battle, effects)


def void(game: FrontlineGame, fixture: Fixture, effects: Effects) -> None:
    """Call a battle off: all who moved in go back, and nothing is lost."""
    battle = _battle(game, fixture)
    battle.end_unfought("void", NOBODY)
    _follow_up(game, battle, effects)


def _battle(game: FrontlineGame, fixture: Fixture) -> Battle:
    return next(battle for battle in game.battles.values() if str(battle.number) == fixture.id)


def _follow_up(game: FrontlineGame, battle: Battle, effects: Effects) -> None:
    """Outside the Action Phase no Results are coming, so a battle left over from earlier is wound up at once."""
    effects.call(*(game.armies[number].commander for number in battle.armies))
    if game.step != ACTION:
        aftermath.conclude(game, [battle], effects)
    mend(game, effects)
