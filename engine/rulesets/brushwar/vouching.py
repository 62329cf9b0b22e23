"""Three titles follow from a commander's own figures, so the coordinator checks those before one is given."""

from collections.abc import Iterator

from engine.effects import Effects
from engine.fields import Pick
from engine.game import COORDINATOR, FactionId
from engine.prompts import Default, Prompt
from engine.refusal import NotAllowed, Refusal
from engine.rulesets.brushwar import losses, titles
from engine.rulesets.brushwar.commands import Vouch, each
from engine.rulesets.brushwar.state import TITLES, BrushWarGame

UNCHECKED = Default(Vouch(), "no figures are confirmed, so no title is given for kills, casualties or caution")


def candidates(game: BrushWarGame) -> list[FactionId]:
    """Return those whose own figures would earn a title. Who claims one is a secret, so all are checked."""
    return [f for f in game.free() if not titles.BY_OWN_FIGURES.isdisjoint(titles.earned(game, f))]


def prompts(game: BrushWarGame) -> Iterator[Prompt]:
    if factions := candidates(game):
        battle = game.battle
        owed = "check the figures behind a title" * (battle.vouched is None)
        options = {game.name(f): losses.totals(game, f, battle.tallies[f]) for f in factions}
        prefill = list(game.by_name(f for f in factions if f in (battle.vouched or ())))
        hint = "Tick each that matches the after-action report. The others get no title by theirs."
        field = Pick(
            "factions", "Whose figures are right?", options, many=True, required=False, hint=hint, prefill=prefill
        )
        yield Prompt(
            "Check the figures", Vouch, lambda _: [field], {}, owed, UNCHECKED, aside=not owed, revises=not owed
        )


def vouch(game: BrushWarGame, actor: FactionId, command: Vouch, effects: Effects) -> str:
    game.require_step(TITLES, "Checking figures")
    if not (factions := candidates(game)):
        raise Refusal("Nobody's own figures would earn a title, so there are none to check.")
    if actor != COORDINATOR:
        raise NotAllowed("Only the coordinator confirms a commander's figures.")
    right = game.find_all(each(command.factions))
    if not set(right) <= set(factions):
        raise Refusal(f"Only the figures of {game.names(factions)} would earn a title.")
    game.battle.vouched = [faction for faction in factions if faction in right]
    effects.note(news := standing(game))
    return news


def standing(game: BrushWarGame) -> str:
    """Return what the coordinator has said of the figures, or has yet to."""
    factions, vouched = candidates(game), game.battle.vouched
    if vouched is None:
        return f"The coordinator has yet to check the figures of {game.names(factions)}."
    right, wrong = [f for f in factions if f in vouched], [f for f in factions if f not in vouched]
    parts = [f"The figures of {game.names(right)} are confirmed."] * bool(right)
    parts += [f"The figures of {game.names(wrong)} are not confirmed, and earn no title."] * bool(wrong)
    return " ".join(parts)
