"""Unusual figures, which count only once an opponent or the coordinator allows them."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import COORDINATOR, FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Ambiguous, Refusal
from engine.reports import Report
from engine.rulesets.nb.commands import Allow, Refuse
from engine.rulesets.nb.state import BATTLE, BENNIES, MUSTER, NbGame, Ruling, Tally
from engine.wording import count, listed

USUAL_FORTIFICATION = 10
USUAL_BENNIES_GAINED = 5


class Excess(NamedTuple):
    """Something unusual: its figures by name, those in words, and what counts on the claimant's word alone."""

    figures: list[tuple[str, int]]
    claimed: str
    usual: str


def prompts(game: NbGame, actor: FactionId) -> Iterator[Prompt]:
    for faction in _put_to(game, actor):
        ruling, whose, subject = _ruling(game, faction), game.whose(faction), {"faction": faction}
        is_contested = ruling is not None and ruling.word == "contested"
        is_awaited = is_contested if actor == COORDINATOR else ruling is None
        yield Prompt(f"Allow {whose} claim", Allow, subject=subject, aside=not is_awaited)
        if is_awaited:
            default = Default(Refuse(faction, by_default=True), f"{whose} claim is not allowed")
            yield Prompt(f"Refuse {whose} claim", Refuse, None, subject, f"allow or refuse {whose} claim", default)


def allow(game: NbGame, actor: FactionId, command: Allow, effects: Effects) -> str:
    faction = _find_claimant(game, actor, command.faction)
    claim = _claim(game, faction)
    effects.warn(f"This allows {game.whose(faction)} claim to {claim}.", "allow", faction, _figures(game, faction))
    game.fight.rulings[faction] = Ruling(_figures(game, faction), actor, "allowed")
    account = f"{game.name(actor)} allows {game.whose(faction)} claim to {claim}."
    effects.note(account)
    # The coordinator may be the claimant, or be overruling an opponent.
    if actor == COORDINATOR:
        effects.tell(Report(EVERYONE, "⚖️ A claim is allowed", [account]))
    return f"You allow {game.whose(faction)} claim to {claim}."


def refuse(game: NbGame, actor: FactionId, command: Refuse, effects: Effects) -> str:
    """An opponent's refusal goes to the coordinator, so that a sore loser cannot strike out a true claim."""
    faction = _find_claimant(game, actor, command.faction)
    is_final = actor == COORDINATOR or command.by_default
    game.fight.rulings[faction] = Ruling(_figures(game, faction), actor, "refused" if is_final else "contested")
    if not is_final:
        effects.call(COORDINATOR)
    account = standing(game, faction)
    effects.note(account)
    effects.whisper(faction, "Your claim is not allowed", account)
    return account


def lodge(game: NbGame, faction: FactionId, effects: Effects) -> list[str]:
    """Put a faction's new figures to its opponents if they are unusual, and return what its receipt should add."""
    if not _is_open(game, faction):
        return []
    if not _ruling(game, faction):
        effects.call(*_opponents(game, faction))
    return [standing(game, faction)]


def unallowed(game: NbGame) -> list[FactionId]:
    """Return the factions whose figures do not yet count in full."""
    if game.step not in (MUSTER, BATTLE):
        return []
    claimants = [game.fight.host] if game.step == MUSTER else game.fight.tallies
    return [faction for faction in claimants if _is_open(game, faction)]


def standing(game: NbGame, faction: FactionId) -> str:
    """Say what a faction claims, whose word it waits for, and what counts without that."""
    if ruling := _ruling(game, faction):
        refusal = f"is refused by {game.name(ruling.judge)}, so the coordinator decides"
        state = refusal if ruling.word == "contested" else "is not allowed"
    else:
        state = f"needs the word of {listed([*game.by_name(_opponents(game, faction)), 'the coordinator'], 'or')}"
    usual = listed(excess.usual for excess in _excesses(game, faction))
    return f"{game.whose(faction)} claim to {_claim(game, faction)} {state}. As it stands, that counts as {usual}."


def counted_fortification(game: NbGame) -> int:
    """Return the Fortification level that places Loot."""
    battle = game.fight
    return USUAL_FORTIFICATION if _is_open(game, battle.host) else battle.fortification or 0


def counted_tally(game: NbGame, faction: FactionId) -> Tally:
    """Return a tally, less whatever in it is unusual and has not been allowed."""
    tally = game.fight.tallies[faction]
    if not _is_open(game, faction):
        return tally
    survivors = min(tally.survivors or 0, game.fight.armies[faction].headcount)
    return replace(
        tally, survivors=survivors, bennies_gained=min(tally.bennies_gained, USUAL_BENNIES_GAINED), prizes=[]
    )


def _excesses(game: NbGame, faction: FactionId) -> Iterator[Excess]:
    """Yield each unusual figure that a faction has given in this step."""
    battle = game.fight
    if game.step == MUSTER:
        if (level := battle.fortification or 0) > USUAL_FORTIFICATION:
            yield Excess([("fortification", level)], f"Fortification {level}", f"Fortification {USUAL_FORTIFICATION}")
        return
    tally, headcount = battle.tallies[faction], battle.armies[faction].headcount
    if (survivors := tally.survivors or 0) > headcount:
        yield Excess([("survivors", survivors)], count(survivors, "survivor"), count(headcount, "survivor"))
    if (gain := tally.bennies_gained) > USUAL_BENNIES_GAINED:
        yield Excess([("bennies", gain)], f"a gain of {BENNIES(gain)}", f"a gain of {BENNIES(USUAL_BENNIES_GAINED)}")
    if tally.prizes:
        claimed = listed(f'a captured {prize.name} ({prize.size}")' for prize in tally.prizes)
        yield Excess([(f"prize {prize.name}", prize.size) for prize in tally.prizes], claimed, "no captured MOC")


def _figures(game: NbGame, faction: FactionId) -> list[tuple[str, int]]:
    return [figure for excess in _excesses(game, faction) for figure in excess.figures]


def _claim(game: NbGame, faction: FactionId) -> str:
    return listed(excess.claimed for excess in _excesses(game, faction))


def _ruling(game: NbGame, faction: FactionId) -> Ruling | None:
    """Return the word given on a claim, unless the claim has changed since or the judge has proved to be an ally."""
    ruling = game.fight.rulings.get(faction)
    if ruling and ruling.figures == _figures(game, faction) and _may_judge(game, ruling.judge, faction):
        return ruling
    return None


def _is_open(game: NbGame, faction: FactionId) -> bool:
    ruling = _ruling(game, faction)
    return bool(_figures(game, faction)) and not (ruling and ruling.word == "allowed")


def _opponents(game: NbGame, faction: FactionId) -> list[FactionId]:
    """Return who fights against a faction. If all have won together, any of the others will do."""
    battle = game.fight
    fighters = battle.principals if game.step == MUSTER else battle.armies
    others = [other for other in fighters if other != faction and other not in battle.forfeited]
    allies = battle.outcome.winners if battle.outcome and faction in battle.outcome.winners else []
    return [other for other in others if other not in allies] or others


def _may_judge(game: NbGame, actor: FactionId, faction: FactionId) -> bool:
    return actor == COORDINATOR or actor in _opponents(game, faction)


def _put_to(game: NbGame, actor: FactionId) -> list[FactionId]:
    """Return whose claims an actor may rule on. Nothing is asked about a battle that is not going to be fought."""
    if game.step == BATTLE and len(game.fight.armies) < 2:
        return []
    return [faction for faction in unallowed(game) if _may_judge(game, actor, faction)]


def _find_claimant(game: NbGame, actor: FactionId, meant: FactionId | None) -> FactionId:
    claimants = [faction for faction in _put_to(game, actor) if meant in (None, faction)]
    if not claimants:
        raise Refusal("No opponent's claim is waiting for your word.")
    if len(claimants) > 1:
        raise Ambiguous(f"{game.names(claimants)} each have a claim. Tap the one you mean in /todo.")
    return claimants[0]
