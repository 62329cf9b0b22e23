"""The order of play: Purchases, Battle, Fates, Titles, Skills, Announcement."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.game import COORDINATOR, SETUP, FactionId
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Line, Report
from engine.rulesets.brushwar import (
    basket,
    battle,
    diplomacy,
    fates,
    land,
    losses,
    purchases,
    report,
    shop,
    titles,
    training,
    vouching,
)
from engine.rulesets.brushwar.commands import Card, Forces, Shop, Withdraw
from engine.rulesets.brushwar.prices import OURS
from engine.rulesets.brushwar.state import (
    BATTLE,
    FATES,
    POINTS,
    PURCHASES,
    SKILLS,
    TITLES,
    Battle,
    BrushWarGame,
    Orders,
    Warlord,
)
from engine.wording import count

MY_FORCES = Prompt("My forces", Forces, aside=True, lasting=True)
WARLORDS = Prompt("Warlords", Card, aside=True, lasting=True, rare=True)
WITHDRAW = Prompt("Withdraw", Withdraw, aside=True, lasting=True, rare=True)
PROMPTS = {
    PURCHASES: basket.prompts,
    BATTLE: losses.prompts,
    FATES: fates.prompts,
    TITLES: titles.prompts,
    SKILLS: training.prompts,
}
COORDINATOR_PROMPTS = {BATTLE: report.prompts, FATES: fates.coordinator_prompts, TITLES: vouching.prompts}
CLOSINGS = {
    PURCHASES: purchases.close,
    BATTLE: battle.close,
    FATES: fates.close,
    TITLES: training.open_skills,
    SKILLS: training.close,
}


def admit(game: BrushWarGame, faction: FactionId, effects: Effects) -> None:
    game.warlords[faction] = Warlord()
    if game.step != SETUP:
        effects.tell(Report(EVERYONE, "🚩 A new warlord", [_endow(game, faction, effects)]))


def start(game: BrushWarGame, effects: Effects) -> list[Line]:
    theatre, prices, settings = game.theatre, game.prices, game.settings
    if 0 < len(theatre.starts) < len(game.factions):
        raise Refusal(
            f"The objectives have {count(len(theatre.starts), 'starting region')}, for {len(game.factions)} "
            "factions. Import a sheet with a region for each."
        )
    for warning in head_start(game):
        effects.warn(warning, "head start", game.shelf.get("objectives"))
    # Our own map and prices are shelved too, so that a later release cannot change a running campaign's.
    for name, value in (("objectives", theatre), ("prices", prices)):
        if name not in game.shelf:
            effects.shelve(name, value)
    game.fought = game.round - 1
    lines: list[Line] = [_endow(game, faction, effects) for faction in game.factions]
    lines.append(f"Each has {POINTS(settings.starting_points)}. Objectives worth {settings.victory_points} win.")
    return [*lines, *shortfall(game), *[OURS] * prices.sample]


def shortfall(game: BrushWarGame) -> list[str]:
    """Warn of a map that is worth less than the mark."""
    worth, mark = sum(game.theatre.values.values()), game.settings.victory_points
    warning = f"⚠️ The whole map is worth {worth}, so nobody can reach {mark}. /gm set victory_points lowers the mark."
    return [warning] * (worth < mark)


def head_start(game: BrushWarGame) -> list[str]:
    """Warn of a starting region that wins outright, or is worth over twice another."""
    theatre = game.theatre
    worths = {region: theatre.worth(objectives) for region, objectives in theatre.starts.items()}
    richest = max(worths, key=worths.__getitem__, default="")
    if not worths or (worths[richest] <= 2 * min(worths.values()) and worths[richest] < game.settings.victory_points):
        return []
    return [
        f"⚠️ Whoever rolls the region {richest} starts with objectives worth {worths[richest]}, where the rules have "
        "about 50. For objectives that nobody starts with, leave the region empty."
    ]


def open_round(game: BrushWarGame, effects: Effects) -> list[Line]:
    game.battle = Battle(game.fought + 1)
    for warlord in game.warlords.values():
        warlord.orders = Orders()
    effects.open(PURCHASES, sealed=True)
    last = ", the last" * (game.battle.number == game.settings.last_battle)
    return [f"Every commander buys for battle {game.battle.number}{last}."]


def prompts(game: BrushWarGame, actor: FactionId) -> Iterator[Prompt]:
    step = game.step
    if actor == COORDINATOR:
        if step in COORDINATOR_PROMPTS:
            yield from COORDINATOR_PROMPTS[step](game)
        return
    warlord = game.warlords[actor]
    if step != SETUP and not warlord.fallen:
        if step in PROMPTS:
            yield from PROMPTS[step](game, actor)
        yield from diplomacy.prompts(game, actor)
        yield MY_FORCES
    if step != SETUP:
        yield WARLORDS
    if step in (SETUP, PURCHASES, SKILLS):
        rare = step == PURCHASES
        yield Prompt("Price list", Shop, lambda _: shop.browsing_fields(game), aside=True, lasting=True, rare=rare)
    if warlord.overlord:
        yield WITHDRAW


def close(game: BrushWarGame, effects: Effects) -> None:
    CLOSINGS[game.step](game, effects)


def _endow(game: BrushWarGame, faction: FactionId, effects: Effects) -> str:
    effects.pay(faction, POINTS, game.settings.starting_points, "Starting force")
    return land.deal_region(game, faction, effects)
