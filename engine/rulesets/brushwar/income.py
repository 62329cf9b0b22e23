"""After each battle: corruption, income, arriving gifts, and automatic transfers, in that order."""

from collections import Counter

from engine.effects import Effects
from engine.game import FactionId
from engine.reports import Section
from engine.rulesets.brushwar import land, skills, titles
from engine.rulesets.brushwar.diplomacy import pay_vassal
from engine.rulesets.brushwar.state import POINTS, BrushWarGame, Gift
from engine.wording import signed


def corruption(game: BrushWarGame, faction: FactionId) -> int:
    """Return the per cent of its savings that a faction loses. One that has been retired has no SUPPLY."""
    supply = game.warlords[faction].level(skills.SUPPLY) if faction in game.warlords else 0
    return min(game.settings.corruption, skills.MOST_CORRUPTION[supply])


def advice(game: BrushWarGame, faction: FactionId) -> str:
    """Say what a shopper must know to choose between spending and saving."""
    return f"Units last until destroyed. Corruption takes {corruption(game, faction)}% of what you save."


def basic_income(game: BrushWarGame, faction: FactionId) -> int:
    foraged = skills.FORAGED[game.warlords[faction].level(skills.FORAGING)]
    return game.settings.basic_income + foraged + sum(titles.FEATS[t].income for t in game.titles_of(faction))


def pay(game: BrushWarGame, effects: Effects) -> None:
    """Pay everybody, and keep a statement for each."""
    living, first_entry = game.living(), len(effects.entries)
    held, looted = land.values_held(game), _loot(game)
    for faction in living:
        rate, looting = corruption(game, faction), game.warlords[faction].level(skills.LOOTING)
        effects.charge(faction, POINTS, game.has(faction, POINTS) * rate // 100, f"Corruption, {rate}%")
        effects.pay(faction, POINTS, basic_income(game, faction), "Basic Income")
        effects.pay(faction, POINTS, held[faction], "Objectives held")
        effects.pay(faction, POINTS, looted[faction], "Objectives looted")
        bonus = (held[faction] + looted[faction]) * skills.LOOTING_PER_CENT[looting] // 100
        effects.pay(faction, POINTS, bonus, f"{skills.LOOTING} {looting}")
        for title, feat in titles.won(game, faction).items():
            effects.pay(faction, POINTS, feat.bonus, title)
    for gift in game.battle.gifts:
        _deliver(game, gift, effects)
    skipped = _transfer(game, effects)
    entries = [entry for entry in effects.entries[first_entry:] if entry.figure == POINTS.name]
    for faction in living:
        lines = [f"{signed(e.amount)} · {e.reason}" for e in entries if e.holder == faction]
        game.battle.income[faction] = [*lines, *skipped.get(faction, ())]


def statement(game: BrushWarGame, faction: FactionId) -> Section:
    """Return a faction's income from this round's battle, which is empty until it is paid."""
    return Section(f"💰 Your income from battle {game.battle.number}", game.battle.income.get(faction, []))


def _loot(game: BrushWarGame) -> Counter[FactionId]:
    """Return what each bloc looted. An objective pays once, so not one that a correction has since given a holder."""
    looted: Counter[FactionId] = Counter()
    for objective, capture in game.battle.captures.items():
        if capture.looted and capture.bloc in game.warlords and objective not in game.owners:
            looted[game.bloc(capture.bloc)] += game.theatre.values[objective]
    return looted


def _deliver(game: BrushWarGame, gift: Gift, effects: Effects) -> None:
    living, rate = game.living(), corruption(game, gift.giver) * game.settings.gift_tax
    points = gift.points - gift.points * rate // 100
    if gift.recipient in living:
        effects.pay(gift.recipient, POINTS, points, f"Gift from {game.name(gift.giver)}")
    elif gift.giver in living:
        effects.pay(gift.giver, POINTS, points, f"Gift to {game.name(gift.recipient)}, returned")


def _transfer(game: BrushWarGame, effects: Effects) -> dict[FactionId, list[str]]:
    """Make each automatic transfer in full or not at all, and return what to tell each overlord of those skipped."""
    skipped: dict[FactionId, list[str]] = {}
    for overlord in game.free():
        for vassal, points in game.warlords[overlord].transfers.items():
            if points <= game.has(overlord, POINTS):
                pay_vassal(game, overlord, vassal, points, effects)
            else:
                skipped.setdefault(overlord, []).append(f"Skipped: {points} to {game.name(vassal)}, for lack of funds.")
    return skipped
