"""The Fates: a warlord who has lost the last objective confederates or dies, and absent vassals are judged."""

from collections import Counter
from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Pick
from engine.game import COORDINATOR, FactionId
from engine.prompts import Default, Prompt, pick_faction
from engine.refusal import NotAllowed, Refusal
from engine.reports import Report
from engine.rulesets.brushwar import diplomacy
from engine.rulesets.brushwar.battle import let_go
from engine.rulesets.brushwar.commands import Fate, Judge, Withdraw
from engine.rulesets.brushwar.state import (
    BATTLE,
    FATES,
    OBJECTIVE_VALUE,
    POINTS,
    SKILL_POINTS,
    TITLES,
    BrushWarGame,
    Orders,
)

CONFEDERATE = Default(Fate("confederate"), "confederation with the captor of most value")


def losers(game: BrushWarGame) -> list[FactionId]:
    """Return the free warlords who lost their last objective in this battle."""
    robbed = {capture.former for capture in game.battle.captures.values()} - set(game.owners.values())
    return [faction for faction in game.free() if faction in robbed or game.warlords[faction].reprieved]


def captors(game: BrushWarGame, loser: FactionId) -> Counter[FactionId]:
    """Return a loser's possible overlords, each with the value that its bloc captured.

    A captor who was beaten in the same battle gives way to its own captors. Failing those, any survivor will do.
    """
    beaten, victims = losers(game), {loser}
    unbeaten = [faction for faction in game.free() if faction not in beaten]
    for _ in beaten:
        taken: Counter[FactionId] = Counter()
        for objective, capture in game.battle.captures.items():
            if capture.former in victims and capture.bloc:
                taken[capture.bloc] += game.theatre.values[objective]
        if choice := Counter({captor: value for captor, value in taken.items() if captor in unbeaten}):
            return choice
        victims |= taken.keys()
    return Counter(dict.fromkeys(sorted(unbeaten, key=lambda faction: -game.has(faction, OBJECTIVE_VALUE)), 0))


def absent_vassals(game: BrushWarGame) -> list[FactionId]:
    return [f for f in game.living() if f in game.battle.absent and game.warlords[f].overlord]


def prompts(game: BrushWarGame, faction: FactionId) -> Iterator[Prompt]:
    if faction in losers(game) and (choice := captors(game, faction)):
        owed = "" if faction in game.battle.fates else "confederate or refuse"
        options = {game.name(captor): f"Captured {value}" * bool(value) for captor, value in choice.most_common()}
        label = f"Confederate with {game.names(choice)}" if len(options) == 1 else "Confederate"
        chosen = game.battle.fates.get(faction)
        form = [Pick("overlord", "With whom, for good?", options, prefill=chosen and game.name(chosen))]
        yield Prompt(
            label,
            Fate,
            lambda _: form,
            {"choice": "confederate"},
            owed,
            CONFEDERATE,
            aside=not owed,
            revises=bool(chosen),
        )
        yield Prompt("Refuse, and die", Fate, subject={"choice": "refuse"}, aside=not owed)


def coordinator_prompts(game: BrushWarGame) -> Iterator[Prompt]:
    if waiting := [vassal for vassal in absent_vassals(game) if vassal not in game.battle.judged]:
        form = [pick_faction(game, "vassal", "Which absent vassal?", waiting)]
        doom = Default(Judge("", "eliminate"), f"{game.names(waiting)} will be eliminated for not showing up")
        yield Prompt("Spare", Judge, lambda _: form, {"verdict": "spare"})
        yield Prompt("Eliminate", Judge, lambda _: form, {"verdict": "eliminate"}, "judge an absent vassal", doom)


def choose(game: BrushWarGame, faction: FactionId, command: Fate, effects: Effects) -> str:
    game.acting(faction, FATES, "Choosing a fate")
    choice = captors(game, faction) if faction in losers(game) else Counter()
    if not choice:
        raise Refusal("That choice is for a warlord whose last objective has fallen.")
    if command.choice == "refuse":
        effects.warn(
            "Your warlord will be killed and your forces disbanded. As a vassal you could win a minor victory.",
            "refuse",
        )
        game.battle.fates[faction] = None
        return "You refuse to confederate."
    overlord = game.find(command.overlord) if command.overlord else choice.most_common(1)[0][0]
    if overlord not in choice:
        raise Refusal(f"You can confederate only with {game.names(choice, 'or')}.")
    game.battle.fates[faction] = overlord
    return f"You confederate with {game.name(overlord)} for good, and keep your savings and units."


def judge(game: BrushWarGame, actor: FactionId, command: Judge, effects: Effects) -> str:
    """Spare or eliminate an absent vassal or, with no name, all who have yet to be judged."""
    game.require_step(FATES, "Judging an absence")
    if actor != COORDINATOR:
        raise NotAllowed("Only the coordinator judges an absent vassal.")
    absent, judged = absent_vassals(game), game.battle.judged
    vassals = [game.find(command.vassal)] if command.vassal else [f for f in absent if f not in judged]
    if not set(vassals) <= set(absent):
        raise Refusal(f"The absent vassals are: {game.names(absent)}.")
    eliminated = command.verdict == "eliminate"
    if command.vassal and judged.get(vassals[0]) == eliminated:
        raise Refusal(f"That is already your verdict on {game.names(vassals)}.")
    judged |= dict.fromkeys(vassals, eliminated)
    if eliminated:
        effects.warn(f"{game.names(vassals)} will be out of the war for good, with every unit.", "eliminate", vassals)
    return f"{'Eliminated' if eliminated else 'Spared'}: {game.names(vassals)}."


def withdraw(game: BrushWarGame, faction: FactionId, command: Withdraw, effects: Effects) -> str:
    if (overlord := game.warlords[faction].overlord) is None:
        raise NotAllowed("Only a vassal can withdraw. The coordinator can retire any other faction.")
    effects.warn("Your warlord will be killed and all your units eliminated. There is no way back.", "withdraw")
    news = f"{game.name(faction)} withdraws from the war."
    eliminate(game, faction, effects, news)
    effects.note(news)
    effects.tell(Report(EVERYONE, "🏳️ A vassal withdraws", [news]))
    if game.step == BATTLE:
        let_go(game, faction, overlord)
    return "You have withdrawn. To fight for another warlord, /campaign leave and then join them."


def eliminate(game: BrushWarGame, faction: FactionId, effects: Effects, news: str) -> None:
    """Kill a warlord and disband its forces. Its vassals share its fate."""
    warlord = game.warlords[faction]
    warlord.fallen, warlord.reprieved, warlord.overlord = True, False, None
    warlord.inventory, warlord.orders = {}, Orders()
    for figure in (POINTS, SKILL_POINTS):
        effects.charge(faction, figure, game.has(faction, figure), "Eliminated")
    game.record("Fates", f"💀 {news}")
    _drag_down_vassals(game, faction, effects)


def void_illegal(game: BrushWarGame, effects: Effects) -> None:
    """Ask again whoever chose an overlord that they can no longer have."""
    fates, defeated = game.battle.fates, losers(game)
    for faction, overlord in list(fates.items()):
        choice = captors(game, faction) if faction in defeated else Counter()
        if not choice or overlord not in (None, *choice):
            del fates[faction]
            if faction in game.living():
                effects.whisper(faction, "Your fate is open again", "A correction has overtaken what you chose.")
    effects.call(*(faction for faction in defeated if faction not in fates))


def close(game: BrushWarGame, effects: Effects) -> None:
    """Settle every fate. Titles and skills follow even a victory, since they decide the final ranks."""
    battle, defeated = game.battle, losers(game)
    for vassal in absent_vassals(game):
        if battle.judged.get(vassal):
            eliminate(game, vassal, effects, f"{game.name(vassal)} did not show up, and is eliminated.")
    for faction in game.free():
        warlord, name = game.warlords[faction], game.name(faction)
        if overlord := battle.fates.get(faction):
            warlord.overlord, warlord.reprieved = overlord, False
            game.record("Fates", f"⛓️ {name} confederates, and is now a vassal of {game.name(overlord)}.")
            _drag_down_vassals(game, faction, effects)
        elif faction in battle.fates:
            eliminate(game, faction, effects, f"{name} refuses to confederate, and is killed.")
        elif faction in defeated:
            eliminate(game, faction, effects, f"{name} is beaten, with nobody left to submit to.")
    effects.open(TITLES, sealed=True)


def _drag_down_vassals(game: BrushWarGame, overlord: FactionId, effects: Effects) -> None:
    for vassal in game.vassals(overlord):
        eliminate(game, vassal, effects, f"{game.name(vassal)} falls with {game.name(overlord)}.")
    diplomacy.lapse(game)
