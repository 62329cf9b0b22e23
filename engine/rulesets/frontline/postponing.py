"""Putting a battle off: for one week on a side's word, and after that on the coordinator's. The rule is ours."""

from engine.effects import Effects
from engine.game import COORDINATOR, FactionId
from engine.prompts import Default
from engine.refusal import Refusal
from engine.rulesets.frontline import retreats
from engine.rulesets.frontline.commands import Defer
from engine.rulesets.frontline.hearings import hearing
from engine.rulesets.frontline.lookup import own_battle
from engine.rulesets.frontline.state import NOBODY, Battle, FrontlineGame
from engine.wording import listed


def defer(game: FrontlineGame, actor: FactionId, command: Defer, effects: Effects) -> str:
    battle = own_battle(game, actor, command.battle, "Putting off a battle")
    if battle.verdict is not None:
        raise Refusal(f"{battle.place} is decided, so there is nothing to put off.")
    unanswered = actor != COORDINATOR and game.side_of(actor) not in battle.backers
    if unanswered and stands_in_silence(game, actor, battle):
        raise Refusal(f"A result at {battle.place} has been reported. Agree with it, or dispute it.")
    was_due = needs_ruling(game, battle)
    battle.deferring = list(dict.fromkeys([*battle.deferring, actor]))
    effects.note(f"{game.name(actor)} puts off {battle.place}.")
    if needs_ruling(game, battle) and not was_due:
        effects.call(COORDINATOR)
    if actor == COORDINATOR:
        return f"Unless a result is agreed this week, {battle.place} {fate(game)}."
    if is_overdue(game, battle):
        why = "has waited a week already" if battle.waited else "has no week left to wait for"
        text = f"{battle.place} {why}, so the coordinator decides, and may rule that you forfeit it."
        effects.warn(text, "overdue", battle.place)
        return f"You ask to put off {battle.place}. Unless a result is agreed this week, the coordinator decides."
    own = {army.number: army.name for army in game.fighting(battle) if army.commander == actor}
    text = f"If {battle.place} is not fought this week, {listed(own.values())} can take no order next week."
    effects.warn(f"{text} A battle waits once.", "put off", battle.place, list(own))
    return f"Unless a result is agreed this week, {battle.place} {fate(game)}."


def fate(game: FrontlineGame) -> str:
    """Return what becomes of a battle that is not decided this week."""
    return "ends the war without a result" if is_last_week(game) else "waits a week, with its armies pinned"


def waiting(game: FrontlineGame, battle: Battle) -> Default:
    text = "is left to the coordinator" if is_overdue(game, battle) else "waits a week"
    return Default(Defer(battle.number), f"{battle.title} {text}")


def is_overdue(game: FrontlineGame, battle: Battle) -> bool:
    """Tell whether a battle can be left only on the coordinator's word."""
    return battle.waited or is_last_week(game)


def is_put_off(game: FrontlineGame, battle: Battle) -> bool:
    """Tell whether some side has nobody who can fight this week, so that the others need not wait."""
    if not battle.deferring or battle.outcome:
        return False
    willing = {army.side for army in game.fighting(battle) if army.commander not in battle.deferring}
    return len(willing) < len(battle.sides) or COORDINATOR in battle.deferring


def needs_ruling(game: FrontlineGame, battle: Battle) -> bool:
    """Tell whether the coordinator is awaited: for a dispute, or for an overdue battle that is being left again."""
    if battle.verdict is not None or COORDINATOR in battle.deferring:
        return False
    left = bool(battle.outcome and battle.deferring) or is_put_off(game, battle)
    return battle.disputed or (left and is_overdue(game, battle))


def stands_in_silence(game: FrontlineGame, faction: FactionId, battle: Battle) -> bool:
    """Tell whether a report can stand by default. A changed one cannot, nor one that may cost an army or a base."""
    side = game.side_of(faction)
    own = [army for army in game.fighting(battle) if army.side == side]
    if not hearing(game, battle).stands_in_silence():
        return False
    if any(army.commander not in (faction, *battle.deferring) for army in own):
        return False
    if battle.winner not in (side, NOBODY) and battle.place in game.bases(side):
        return False
    return retreats.has_safe_way_back(game, own[0]) or not any(retreats.leaves(game, army) for army in own)


def is_last_week(game: FrontlineGame) -> bool:
    return game.round >= game.settings.weeks
