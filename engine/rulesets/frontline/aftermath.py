"""The Results Phase: losses, who holds each field, who falls back, and who is cut off."""

from collections.abc import Sequence

from engine.effects import Effects
from engine.game import ANNOUNCEMENT
from engine.rulesets.frontline import losses, postponing, retreats, supply
from engine.rulesets.frontline.ground import TAKEN, engage, hand_over, occupy, record_gains, sides_at
from engine.rulesets.frontline.movement import step_to
from engine.rulesets.frontline.state import VICTORIES, Army, Battle, FrontlineGame
from engine.rulesets.frontline.victory import recount
from engine.wording import count

BATTLES, DESTROYED, CUT_OFF = "Battles", "Destroyed", "Cut off"
HEADINGS = (BATTLES, TAKEN, retreats.HEADING, DESTROYED, CUT_OFF)


def close(game: FrontlineGame, effects: Effects) -> None:
    owners, fields = dict(game.owners), set(game.battles)
    conclude(game, list(game.battles.values()), effects)
    _trace_lines(game)
    engage(game)
    occupy(game)
    record_gains(game, owners, fields)
    for battle in game.battles.values():
        battle.waited = True
        game.record(BATTLES, f"{battle.place} is undecided, and {postponing.fate(game)}.")
    recount(game, effects, "The battles")
    effects.open(ANNOUNCEMENT)


def conclude(game: FrontlineGame, battles: Sequence[Battle], effects: Effects) -> None:
    """Settle some battles together. One without a verdict stays, and any army that has forfeited it leaves."""
    leaving: list[Army] = []
    for battle in battles:
        armies = [game.armies[number] for number in battle.armies]
        if battle.verdict is None:
            leaving += [army for army in armies if army.number in battle.forfeited]
        else:
            leaving += [army for army in armies if retreats.leaves(game, army)]
            _decide(game, battle, effects)
    chosen = {number: place for battle in battles for number, place in battle.retreats.items()}
    spared = {number for battle in battles if battle.unfought == "void" for number in battle.armies}
    survivors = [army for army in leaving if army.number in game.armies]
    for army in retreats.fall_back(game, survivors, chosen, effects):
        if army.number in spared:
            _slip_away(game, army)
        else:
            destroy(game, army, f"has nowhere to fall back from {army.place}")
    for battle in battles:
        if battle.verdict is not None:
            del game.battles[battle.place]


def destroy(game: FrontlineGame, army: Army, how: str) -> None:
    del game.armies[army.number]
    game.record(DESTROYED, f"{army.name} {how}.")


def _decide(game: FrontlineGame, battle: Battle, effects: Effects) -> None:
    armies, winner = game.fighting(battle), battle.verdict
    if victors := [army for army in armies if army.side == winner]:
        verb = "holds" if game.owner(battle.place) == winner else "takes"
        account = f"{game.flag(victors[0].side)} {verb} {battle.place}{' by forfeit' * bool(battle.unfought)}."
        hand_over(game, victors[0].place, victors[0].side)
        for faction in dict.fromkeys(army.commander for army in victors):
            effects.pay(faction, VICTORIES, 1, battle.place)
    else:
        account = f"The battle of {battle.place} is {'void' if battle.unfought == 'void' else 'a draw'}."
    game.record(BATTLES, account)
    for army in [] if battle.unfought else armies:
        if army.number in battle.tallies:
            losses.suffer(army, battle.tallies[army.number])
        if not army.units:
            destroy(game, army, f"is wiped out at {battle.place}")


def _slip_away(game: FrontlineGame, army: Army) -> None:
    """Take an army to the nearest open territory, since a void battle must cost it nothing."""
    present = sides_at(game.armies.values())
    for place, steps in game.theatre.graph.walk([army.place]):
        if steps and retreats.is_open(game, army.side, place, present):
            game.record(retreats.HEADING, f"{army.name}: {army.place} → {place}")
            step_to(army, place)
            return


def _trace_lines(game: FrontlineGame) -> None:
    """Count another week for each army that is cut off, and refit the others."""
    isolated = supply.isolated(game)
    for army in list(game.armies.values()):
        if army.number not in isolated:
            if army.cut_off:
                game.record(CUT_OFF, f"{army.name} is relieved at {army.place}.")
            army.cut_off = 0
            losses.refit(army)
        elif supply.landing_zone(game, army):
            game.record(CUT_OFF, f"{army.name} is surrounded at {army.place}, and supplied by its LZ.")
            losses.refit(army)
        elif army.cut_off + 1 >= supply.WEEKS_TO_DESTRUCTION:
            destroy(game, army, f"is overrun at {army.place}, after {supply.WEEKS_TO_DESTRUCTION} weeks cut off")
        else:
            army.cut_off += 1
            game.record(CUT_OFF, f"{army.name} has been cut off at {army.place} for {count(army.cut_off, 'week')}.")
