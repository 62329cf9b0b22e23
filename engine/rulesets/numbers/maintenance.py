"""Maintenance: Open War takes its step, pools gain their ECO, and due checks are made."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from engine.effects import Effects
from engine.game import ANNOUNCEMENT, FactionId
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Line, row
from engine.rulesets.numbers import stats
from engine.rulesets.numbers.checks import check, read_throw, throw_field
from engine.rulesets.numbers.commands import ThrowCheck
from engine.rulesets.numbers.land import own_location
from engine.rulesets.numbers.state import ALLOCATION, POOL, NumbersGame
from engine.settings import require_table_dice
from engine.wording import listed, signed

PURPOSE = "Maintenance"
THROW = replace(throw_field("Dice thrown at the table"), required=True, hint="Both dice, such as 4 2. They stand.")


def prompts(game: NumbersGame, faction: FactionId) -> Iterator[Prompt]:
    """Offer to take dice from the table. Nobody is waited for, so those who let the bot roll are not asked."""
    unthrown = (place for place in game.holdings(faction) if not game.locations[place].dice)
    is_open = game.settings.table_dice and _is_next(game)
    if is_open and (due := [place for place in unthrown if _must_check(game, place)]):
        yield Prompt(
            "Throw a Maintenance check",
            ThrowCheck,
            lambda _: [stats.pick_location(game, "For where?", due), THROW],
            aside=True,
            rare=True,
        )


def throw_check(game: NumbersGame, faction: FactionId, command: ThrowCheck, effects: Effects) -> str:
    require_table_dice(game.settings.table_dice)
    if not _is_next(game):
        raise Refusal("Dice for a Maintenance are entered just before it, in the Announcement or Allocation step.")
    place = own_location(game, faction, command.location)
    if not _must_check(game, place):
        raise Refusal(f"{place} has no check to make in the coming Maintenance.")
    if thrown := game.locations[place].dice:
        raise Refusal(f"You have thrown {sum(thrown)} for {place}, and that stands.")
    if effects.was_rolled(game.round + (game.step == ANNOUNCEMENT), PURPOSE, place):
        raise Refusal(f"The check at {place} was rolled before an undo, and keeps its result.")
    if (dice := read_throw(game, command.dice)) is None:
        raise Refusal("Give both dice, such as 4 2. To let the bot roll, you need do nothing.")
    game.locations[place].dice = dice
    effects.note(f"{game.name(faction)} throws {sum(dice)} for the Maintenance check at {place}.")
    return f"{place} will check with your {sum(dice)} in the coming Maintenance."


def maintain(game: NumbersGame, effects: Effects) -> list[Line]:
    """Carry out the Maintenance, and say what came of it."""
    if game.at_war and game.settings.open_war:
        game.war_step = min(game.war_step + 1, len(stats.OPEN_WAR))
    return [*describe_war(game), *_pay_income(game, effects), *_make_checks(game, effects)]


def describe_war(game: NumbersGame) -> Iterator[str]:
    if step := stats.war_step(game):
        weary = ", and all CMD is −1" if step >= stats.WEARY_STEP else ""
        yield f"⚔️ Open War, step {step}: income {signed(stats.war_change(game))}%{weary}."


def _pay_income(game: NumbersGame, effects: Effects) -> Iterator[Line]:
    eco = Counter[FactionId | None]()
    for place, location in game.locations.items():
        eco[location.owner] += stats.eco(game, place)
    for faction in game.standing():
        income = eco[faction] * (100 + stats.war_change(game)) // 100
        effects.pay(faction, POOL, income, "Income")
        yield row(game.banner(faction), f"income {income}", f"pool {game.has(faction, POOL)}")


def _is_next(game: NumbersGame) -> bool:
    return game.step == ALLOCATION or (game.step == ANNOUNCEMENT and game.round < game.settings.rounds)


def _is_crowded(game: NumbersGame, place: str) -> bool:
    return game.locations[place].points > stats.allowance(game, place).calm


def _must_check(game: NumbersGame, place: str) -> bool:
    location = game.locations[place]
    restless = location.shaken or _is_crowded(game, place)
    return restless and not location.riot and stats.cmd(game, place) is not None


def _make_checks(game: NumbersGame, effects: Effects) -> Iterator[Line]:
    calm = []
    for place, location in game.locations.items():
        if _must_check(game, place):
            passed, dice = check(effects, PURPOSE, place, stats.cmd(game, place), location.dice)
            location.riot = not passed
            if passed:
                calm.append(f"{place} ({dice})" if location.dice else place)
            else:
                cause = "overcrowded" if _is_crowded(game, place) else "shaken by a conquest"
                yield f"🔥 {place}, {cause}, riots ({dice}). It pays half until that is put down."
        location.shaken, location.dice = False, None
    if calm:
        yield f"Checks against rioting passed: {listed(calm)}."
