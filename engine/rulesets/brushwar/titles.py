"""The eight unique titles: who has earned which, and who takes it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from engine.effects import Effects
from engine.fields import Pick
from engine.game import FactionId
from engine.names import find_all
from engine.prompts import Default, Prompt, sole
from engine.refusal import OutOfRange, Refusal
from engine.rulesets.brushwar.commands import Claim, named
from engine.rulesets.brushwar.state import TITLES, BrushWarGame, Tally
from engine.wording import listed

MOST_TITLES = 2
EXECUTIONER, BUTCHER, CAUTIOUS, DESTROYER = "The Executioner", "The Butcher", "The Cautious", "The Destroyer"
BY_OWN_FIGURES = frozenset((BUTCHER, CAUTIOUS, DESTROYER))
DECLINE = Default(Claim(), "no title is claimed, and each stays open")


class Feat(NamedTuple):
    """A title's deed and grant. `size` measures a faction's feat in this battle, and is 0 if it falls short."""

    deed: str
    grant: str
    size: Callable[[BrushWarGame, FactionId], int]
    income: int = 0
    bonus: int = 0
    skill_points: int = 0
    units: Mapping[str, int] = {}


def _seized(game: BrushWarGame, faction: FactionId, *, loot: bool = False) -> Counter[FactionId]:
    """Return the value that a faction's bloc took from each rival."""
    seized: Counter[FactionId] = Counter()
    for objective, capture in game.battle.captures.items():
        if capture.bloc == faction and capture.former and (loot or not capture.looted):
            seized[capture.former] += game.theatre.values[objective]
    return seized


def _over(figure: int, size: int) -> int:
    return size if size > figure else 0


def _liberator(game: BrushWarGame, faction: FactionId) -> int:
    return _over(140, max(_seized(game, faction).values(), default=0))


def _conqueror(game: BrushWarGame, faction: FactionId) -> int:
    return _over(200, _seized(game, faction).total())


def _executioner(game: BrushWarGame, faction: FactionId) -> int:
    return list(game.battle.overrun.values()).count(faction)


def _butcher(game: BrushWarGame, faction: FactionId) -> int:
    tally = game.battle.tallies.get(faction)
    return _over(100, tally.personnel) if tally else 0


def _vehicles_lost(game: BrushWarGame, faction: FactionId, tally: Tally) -> int:
    # The warlord's own M577 is a vehicle too.
    return tally.vehicles + (faction in game.battle.overrun)


def _cautious(game: BrushWarGame, faction: FactionId) -> int:
    battle, tally = game.battle, game.battle.tallies.get(faction)
    return int(battle.full_hour and tally is not None and not _vehicles_lost(game, faction, tally))


def _destroyer(game: BrushWarGame, faction: FactionId) -> int:
    if not (tally := game.battle.tallies.get(faction)):
        return 0
    lost = _vehicles_lost(game, faction, tally) + tally.personnel
    return tally.kills if tally.kills >= max(10, 2 * lost) else 0


def _victor(game: BrushWarGame, faction: FactionId, chosen: FactionId | None) -> int:
    seized = _seized(game, faction, loot=True)
    return sum(seized[loser] for loser, overlord in game.battle.fates.items() if overlord == chosen)


FEATS = {
    "The Liberator": Feat("take over 140 from one rival", "Basic Income +30", _liberator, income=30),
    "The Conqueror": Feat("take over 200 from all rivals", "Basic Income +50", _conqueror, income=50),
    EXECUTIONER: Feat(
        "destroy an HQ",
        "an elite bodyguard team in each battle",
        _executioner,
        units={"elite bodyguard rifle team with RPG-29, grenade launchers and UAV(I)": 1},
    ),
    BUTCHER: Feat(
        "lose over 100 personnel",
        "three youth militia squads in each battle",
        _butcher,
        units={"untrained youth militia squad": 3},
    ),
    CAUTIOUS: Feat("lose no vehicle in a full hour", "150 Points, once", _cautious, bonus=150),
    DESTROYER: Feat("kill ten, and twice your losses", "1 Skill Point, once", _destroyer, skill_points=1),
    "The Pillager": Feat(
        "confederate a warlord", "2 Skill Points, once", lambda c, f: _victor(c, f, f), skill_points=2
    ),
    "The Cruel": Feat(
        "defeat a warlord who refuses", "3 Skill Points, once", lambda c, f: _victor(c, f, None), skill_points=3
    ),
}


def room(game: BrushWarGame, faction: FactionId) -> int:
    return MOST_TITLES - len(game.titles_of(faction))


def is_open(game: BrushWarGame, title: str, faction: FactionId | None = None) -> bool:
    """Tell whether a title could still go to a faction, or to any."""
    if title in game.titles:
        return False
    return any(room(game, other) for other in game.free() if faction in (None, other))


def earned(game: BrushWarGame, faction: FactionId) -> list[str]:
    """Return the vacant titles that a faction could take for this battle."""
    return [title for title, feat in FEATS.items() if is_open(game, title, faction) and feat.size(game, faction)]


def prompts(game: BrushWarGame, faction: FactionId) -> Iterator[Prompt]:
    if titles := earned(game, faction):
        claimed = game.battle.claims.get(faction)
        owed, most = "claim a title or pass" * (claimed is None), min(len(titles), room(game, faction))
        options = {title: FEATS[title].grant for title in titles}
        field = Pick(
            "titles",
            "Which, for good?",
            options,
            many=most > 1,
            hint=f"You can take {most}.",
            prefill=claimed if most > 1 or not claimed else claimed[0],
        )
        if len(titles) > 1 or not claimed:
            label = "Change my claim" if claimed else f"Claim {sole(titles) or 'a title'}"
            yield Prompt(
                label,
                Claim,
                lambda _: [field],
                {},
                owed,
                DECLINE,
                aside=not owed,
                revises=bool(claimed),
                target=sole(titles),
            )
        if claimed != []:
            label = "Take back my claim" if claimed else "Claim no title"
            yield Prompt(label, Claim, None, {"answer": "none"}, aside=True)


def claim(game: BrushWarGame, faction: FactionId, command: Claim, effects: Effects) -> str:
    game.acting(faction, TITLES, "Claiming a title")
    titles = find_all(named(command.titles), {title: title for title in FEATS}, "title")
    if not (offered := earned(game, faction)):
        raise Refusal("No title is on offer to you after this battle.")
    if not set(titles) <= set(offered):
        raise Refusal(f"You can claim only {listed(offered, 'or')}.")
    if len(titles) > room(game, faction):
        raise OutOfRange(f"A warlord has two titles at most, and you have room for {room(game, faction)}.")
    game.battle.claims[faction] = titles
    contested = any(title in earned(game, rival) for rival in game.rivals(faction) for title in titles)
    return describe(game, faction) + " If a rival does too, the larger feat has it." * contested


def describe(game: BrushWarGame, faction: FactionId) -> str:
    if not (claimed := game.battle.claims[faction]):
        return "You claim no title, and may earn one again."
    unproven = [title for title in claimed if not _is_proven(game, faction, title)]
    proviso = f" You get {listed(unproven)} only if the coordinator confirms your figures." * bool(unproven)
    return f"You claim {listed(claimed)}.{proviso}"


def _is_proven(game: BrushWarGame, faction: FactionId, title: str) -> bool:
    return title not in BY_OWN_FIGURES or faction in (game.battle.vouched or ())


def award(game: BrushWarGame, effects: Effects) -> None:
    """Give each claimed title to the larger feat, and between equals to the higher roll."""
    battle = game.battle
    for title, feat in FEATS.items():
        claimants = [f for f in game.free() if title in battle.claims.get(f, ()) and title in earned(game, f)]
        for faction in [faction for faction in claimants if not _is_proven(game, faction, title)]:
            claimants.remove(faction)
            game.record("Titles", f"{game.whose(faction)} figures were not confirmed, so it is not {title}.")
        if claimants:
            sizes = {faction: feat.size(game, faction) for faction in claimants}
            winner, dice = effects.roll_off(title, [f for f, size in sizes.items() if size == max(sizes.values())])
            game.titles[title] = battle.awarded[title] = winner
            how = f" The dice decided: {dice}." if dice else " Theirs was the larger feat." * (len(claimants) > 1)
            game.record("Titles", f"🎖️ {game.name(winner)} is now {title}: {feat.grant}.{how}")


def won(game: BrushWarGame, faction: FactionId) -> dict[str, Feat]:
    """Return the titles that this battle brought a faction, whose one-time grants are due."""
    awarded = game.battle.awarded
    return {title: FEATS[title] for title in game.titles_of(faction) if awarded.get(title) == faction}
