"""The battle report: one side makes it, the other agrees or disputes, and the coordinator can settle it."""

from collections.abc import Iterator
from functools import partial

from engine.contract import Acts
from engine.effects import Effects
from engine.game import COORDINATOR, FactionId
from engine.hearing import Hearing
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.rulesets.battlefields import perils
from engine.rulesets.battlefields.commands import Agree, Dispute, Result
from engine.rulesets.battlefields.consequences import describe
from engine.rulesets.battlefields.report import fields, read
from engine.rulesets.battlefields.state import BATTLE, Battle, BattlefieldsGame, Outcome


def prompts(game: BattlefieldsGame, actor: FactionId) -> Iterator[Prompt]:
    battle = game.battle
    if battle and (actor == COORDINATOR or (actor in battle.sides and not battle.decided)):
        form = partial(fields, game, battle, bricks=actor == COORDINATOR)
        for prompt in _hearing(game, battle).prompts(actor, form, Result, Agree, Dispute):
            yield prompt
            if prompt.command is Result and actor != COORDINATOR:
                label, in_full = "Report with other Glory or Sacrifice", partial(form, bricks=True)
                yield Prompt(label, Result, in_full, {"bricks": "other"}, aside=True, rare=True, revises=prompt.revises)


def acts(game: BattlefieldsGame) -> Acts:
    return _hearing(game, game.battle).acts(Agree, Dispute) if game.battle else {}


def report(game: BattlefieldsGame, actor: FactionId, command: Result, effects: Effects) -> str:
    battle = _open_to(game, actor)
    hearing, outcome, earlier = _hearing(game, battle), read(game, battle, actor, command), battle.outcome
    receipt = hearing.report(outcome, effects)
    if battle.outcome is outcome:
        # A report is its maker's consent, also to what it implies and to what its form kept of a rival's.
        unseen = [*perils.implied(game, battle, outcome), *(hearing.unaccepted(earlier) if earlier else ())]
        for peril in hearing.perils(outcome):
            if peril.victim == actor and any(peril.facts == other.facts for other in unseen):
                effects.warn(peril.text, *peril.facts)
    return receipt


def agree(game: BattlefieldsGame, faction: FactionId, command: Agree, effects: Effects) -> str:
    return _hearing(game, _open_to(game, faction)).agree(faction, command.result, effects)


def dispute(game: BattlefieldsGame, faction: FactionId, command: Dispute, effects: Effects) -> str:
    return _hearing(game, _open_to(game, faction)).dispute(faction, command.result, effects)


def reservations(game: BattlefieldsGame, battle: Battle, outcome: Outcome) -> Iterator[str]:
    """Say what keeps a report from standing in silence, and how the coordinator moves it on."""
    hearing = _hearing(game, battle)
    for peril in hearing.unaccepted(outcome):
        yield f"{peril.text} It needs {game.whose(peril.victim)} word, or the coordinator's."
    if not hearing.stands_in_silence():
        yield "This report will not stand by default. The coordinator can settle it: /battlefields result settle:True"


def _open_to(game: BattlefieldsGame, actor: FactionId) -> Battle:
    """Return the battle, if an actor can still speak on it. The coordinator can until it has been carried out."""
    game.require_step(BATTLE, "The battle report")
    battle = game.battle
    if not battle or (battle.decided and actor != COORDINATOR):
        raise Refusal("This round's battle is settled.")
    return battle


def _hearing(game: BattlefieldsGame, battle: Battle) -> Hearing[Outcome]:
    return Hearing(
        game,
        battle,
        parties=battle.sides,
        describe=partial(describe, game, battle),
        alike=_tell_the_same,
        perils=partial(perils.perils, game, battle),
        verdict=lambda outcome: next(describe(game, battle, outcome)).removesuffix("."),
    )


def _tell_the_same(one: Outcome, other: Outcome) -> bool:
    return (one.winner, one.tallies, set(one.changes)) == (other.winner, other.tallies, set(other.changes))
