"""Holdings: who starts with which, what they pay, and how one changes hands."""

from collections.abc import Iterable, Iterator, Sequence

from engine.effects import Effects
from engine.fields import Field, Pick, read_choice
from engine.game import FactionId
from engine.names import key, same
from engine.prompts import Answers, pick_faction
from engine.refusal import Refusal, WrongStep
from engine.rulesets.club import figures
from engine.rulesets.club.commands import SetOwner
from engine.rulesets.club.land import deal_land
from engine.rulesets.club.rulebook import HOLDINGS
from engine.rulesets.club.state import ClubGame
from engine.wording import count, listed

NOBODY = "Nobody"


def find(game: ClubGame, text: str) -> str:
    return read_choice(text, game.rulebook.holding, "holding")


def move(game: ClubGame, effects: Effects, holding: str, owner: FactionId | None, reason: str) -> None:
    """Give a holding to a faction, or to nobody. This is the only way that one changes hands."""
    figure = game.rulebook.kept[HOLDINGS]
    if (earlier := game.owners.pop(holding, None)) is not None:
        effects.charge(earlier, figure, 1, f"{reason}: {holding}")
    if owner is not None:
        game.owners[holding] = owner
        effects.pay(owner, figure, 1, f"{reason}: {holding}")


def at_stake(game: ClubGame) -> set[str]:
    """Return the holdings that wait for the result of a game, or for its winner's pick."""
    named = (battle.outcome.stake for battle in game.pending if battle.outcome and battle.outcome.stake)
    drawn = (name for battle in game.pending for name in battle.drawn)
    met = (battle.place for battle in game.pending if battle.place)
    return {*named, *drawn, *met, *(name for prize in game.prizes for name in prize.holdings)}


def unowned(game: ClubGame) -> list[str]:
    """Return the holdings that are nobody's, and at stake in no game."""
    staked = at_stake(game)
    return [name for name in game.rulebook.holding if name not in game.owners and name not in staked]


def note(game: ClubGame, name: str) -> str:
    """Return a holding's kind and income."""
    holding = game.rulebook.holding[name]
    return " · ".join(filter(None, [holding.kind, holding.income and f"{holding.income} {holding.figure}"]))


def hand_out(game: ClubGame, effects: Effects, holdings: Iterable[str], factions: Iterable[FactionId]) -> None:
    """Give some factions those of some holdings for which the rulebook names them."""
    names = game.by_name(factions)
    for name in holdings:
        if (owner := game.rulebook.holding[name].owner) and (match := same(owner, names)):
            move(game, effects, name, names[match], "Start")


def equip(game: ClubGame, effects: Effects, factions: Sequence[FactionId]) -> list[str]:
    """Give new factions the holdings that the rulebook names for them, and then their deal. Say if it is short."""
    hand_out(game, effects, unowned(game), factions)
    free = unowned(game)
    share = min(game.settings.deal, len(free) // len(factions))
    if share:
        free = figures.shuffled(effects, f"deal to {factions[0]}", free, game.map_audience)
        graph = game.rulebook.graph
        hands = (
            deal_land(graph, free, game.owners, len(factions), share)
            if graph
            else [free[place * share :][:share] for place in range(len(factions))]
        )
        # The hand that is laid out last has the least room, so it must not always be the last joiner's.
        takers = figures.shuffled(effects, f"deal to {factions[0]}", factions, game.map_audience)
        for faction, hand in zip(takers, hands, strict=True):
            for name in hand:
                move(game, effects, name, faction, "Dealt")
    is_short = bool(game.rulebook.holdings) and share < game.settings.deal and not game.is_fogged
    return [f"There were only enough holdings to deal {share} each, not {game.settings.deal}."] * is_short


def warn_of_strangers(game: ClubGame, effects: Effects) -> None:
    """Before the start, say which owners in the rulebook are no faction."""
    known = set(map(key, game.by_name()))
    owners = (row.owner for rows in (game.rulebook.holdings, game.rulebook.markers) for row in rows)
    if strangers := [*dict.fromkeys(owner for owner in owners if owner and key(owner) not in known)]:
        more = [count(len(strangers) - 8, "other")] * (len(strangers) > 8)
        text = f"No faction is called {listed([*strangers[:8], *more], 'or')}, so what it owns is nobody's."
        effects.warn(text, "strangers", strangers)


def pay_income(game: ClubGame, effects: Effects) -> None:
    for name, owner in game.owners.items():
        if (holding := game.rulebook.holding[name]).income:
            figures.pay_amount(game, effects, owner, holding.figure, holding.income, f"Income of {name}")


def owner_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    seen = game.owners_seen_by(game.viewer(None, coordinator=True))
    owners = {name: game.name(seen[name]) if name in seen else "" for name in game.rulebook.holding}
    yield Pick("holding", "Which holding?", owners)
    yield Pick("owner", "Its owner", {NOBODY: "", **pick_faction(game, "", "").options})


def set_owner(game: ClubGame, actor: FactionId, command: SetOwner, effects: Effects) -> str:
    holding, owner = find(game, command.holding), None if same(command.owner, [NOBODY]) else game.find(command.owner)
    whose = "nobody's" if owner is None else game.whose(owner)
    if not game.round:
        raise WrongStep("Holdings are handed out at the start. Until then, the rulebook's owner column says to whom.")
    if game.is_fogged:
        return _set_owner_in_secret(game, effects, holding, owner)
    if game.owners.get(holding) == owner:
        raise Refusal(f"{holding} is already {whose}.")
    move(game, effects, holding, owner, "Correction")
    return f"{holding} is now {whose}."


def _set_owner_in_secret(game: ClubGame, effects: Effects, holding: str, owner: FactionId | None) -> str:
    """Say the same whoever had it, even if nothing changes. Who gets it is public: it could be the coordinator."""
    if (earlier := game.owners.get(holding)) != owner:
        move(game, effects, holding, owner, "Correction")
        for faction, news in ((earlier, "no longer"), (owner, "now")):
            if faction is not None:
                effects.whisper(faction, "Your holdings were corrected", f"{holding} is {news} yours.")
    whose = "nobody's" if owner is None else game.whose(owner)
    return f"The coordinator has made a holding {whose}. Any faction that gains or loses it is told which."
