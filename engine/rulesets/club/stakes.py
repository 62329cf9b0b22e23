"""What a game is fought over: a holding that its players name, two that are drawn, or a try in the Spoils."""

from collections.abc import Collection, Iterator
from functools import partial

from engine.audiences import EVERYONE
from engine.effects import Effects
from engine.fields import Field, Pick, Text, read_choice
from engine.game import FactionId
from engine.prompts import Answers, Default, Prompt
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.club import figures, holdings
from engine.rulesets.club.commands import Take
from engine.rulesets.club.state import GAMES, Battle, ClubGame, Prize, Win
from engine.wording import listed

OPTIONS_IN_A_FORM = 25


def draw(game: ClubGame, effects: Effects, battle: Battle, purpose: str = "stakes") -> None:
    """Draw two holdings that are nobody's for a game, or as many as are left."""
    if battle.stakes == "drawn":
        battle.drawn = figures.shuffled(effects, purpose, holdings.unowned(game))[:2]


def form(game: ClubGame, battle: Battle | None, players: Collection[FactionId], named: str) -> Iterator[Field]:
    if battle and battle.drawn:
        notes = {name: holdings.note(game, name) for name in battle.drawn}
        yield Pick("stake", "The winner's pick", notes, required=False, prefill=named or None)
        return
    staked = holdings.at_stake(game) - {named}
    notes = {
        name: game.whose(game.owners[name]) if name in game.owners else "Nobody's"
        for name in game.rulebook.holding
        if name not in staked and (name not in game.owners or game.owners[name] in players)
    }
    if len(notes) > OPTIONS_IN_A_FORM:
        yield Text("stake", "The holding at stake", suggestions=list(notes), required=False, prefill=named)
    elif notes:
        yield Pick("stake", "The holding at stake", notes, required=False, prefill=named or None)


def read(game: ClubGame, battle: Battle, text: str, by_winner: bool = True) -> str:
    """Return the holding that a report names. Only the winner picks from drawn ones."""
    if not text.strip():
        return ""
    if battle.drawn:
        pick = read_choice(text, battle.drawn, "holding drawn for this game")
        return pick if by_winner else ""
    if battle.stakes != "named":
        raise Refusal("The players name no holding in this round, so leave the stake out.")
    name = holdings.find(game, text)
    if name in game.owners and game.owners[name] not in battle.seats:
        raise Refusal(f"{name} is {game.whose(game.owners[name])}. Name a holding that is a player's, or nobody's.")
    if name in holdings.at_stake(game) and not (battle.outcome and battle.outcome.stake == name):
        raise Refusal(f"{name} is at stake in another game, which has to be settled first.")
    return name


def settle(game: ClubGame, effects: Effects, battle: Battle, stake: str) -> list[str]:
    """Move what a finished game was fought over, and say so. A draw, a forfeit or an unpaid win moves nothing."""
    count_win(game, battle)
    winners, losers = _winners(game, battle), battle.those("loss")
    if not winners:
        return []
    winner = winners[0]
    if battle.stakes == "named" and stake in game.rulebook.holding:
        if game.owners.get(stake) not in (None, *losers):
            return [f"{game.name(game.owners[stake])} keeps {stake}."]
        holdings.move(game, effects, stake, winner, "Won")
        return [f"{game.name(winner)} takes {stake}."]
    if battle.extra and game.pairing == "free" and battle.round == game.round:
        draw(game, effects, battle, f"stakes of game {battle.id}")
    if not battle.drawn:
        return []
    prize = Prize(battle.id, winner, _loser(battle), list(battle.drawn))
    if stake in prize.holdings or len(prize.holdings) == 1:
        return [share(game, effects, prize, stake or prize.holdings[0])]
    game.prizes.append(prize)
    effects.invite(winner)
    effects.call(winner)
    return [f"{game.name(winner)} picks first from {listed(prize.holdings)}."]


def review_prize(game: ClubGame, effects: Effects, battle: Battle) -> None:
    """Give a pick that has yet to be made to whoever is now the winner of a changed game."""
    for prize in [prize for prize in game.prizes if prize.battle == battle.id]:
        game.prizes.remove(prize)
        for winner in _winners(game, battle)[:1]:
            game.prizes.append(Prize(battle.id, winner, _loser(battle), prize.holdings))
            effects.call(winner)


def count_win(game: ClubGame, battle: Battle) -> None:
    """Give a game's winners their tries in the coming Spoils, in place of any that it gave before."""
    game.wins = [win for win in game.wins if win.battle != battle.id]
    if battle.stakes == "claim" and game.rulebook.holdings:
        game.wins += [Win(battle.id, winner, battle.those("loss")) for winner in _winners(game, battle)]


def prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    for prize in game.prizes:
        if prize.winner == actor:
            default = Default(Take(prize.holdings[0], prize.battle), f"the winner takes {prize.holdings[0]}")
            owed, subject = "pick a holding" * (game.step == GAMES), {"battle": prize.battle}
            label = f"Pick {listed(prize.holdings, 'or')}"
            yield Prompt(label, Take, partial(_picking, game, prize), subject, owed, default, lasting=True)


def pick(game: ClubGame, actor: FactionId, command: Take, effects: Effects) -> str:
    prizes = {
        name: p for p in game.prizes if p.winner == actor and command.battle in (None, p.battle) for name in p.holdings
    }
    if not prizes:
        raise Refusal("You have no holding to pick, and no try to make. Tries belong to the Spoils, after a win.")
    name = read_choice(command.holding, prizes, "holding to pick")
    game.prizes.remove(prizes[name])
    news = share(game, effects, prizes[name], name)
    effects.note(news)
    effects.tell(Report(EVERYONE, "🏴 The stakes are shared", [news]))
    return news


def share(game: ClubGame, effects: Effects, prize: Prize, pick: str) -> str:
    """Give the winner their pick and the loser the other."""
    news = []
    for name in sorted(prize.holdings, key=lambda name: name != pick):
        owner = prize.winner if name == pick else prize.loser
        if owner is not None and owner in game.factions:
            holdings.move(game, effects, name, owner, "Won" if name == pick else "Left by the winner")
            news.append(f"{game.name(owner)} takes {name}.")
    return " ".join(news)


def mend(game: ClubGame) -> None:
    """Take out of every game the holdings that it can no longer be fought over."""

    def is_free(name: str) -> bool:
        return name in game.rulebook.holding and name not in game.owners

    for battle in game.pending:
        battle.drawn = list(filter(is_free, battle.drawn))
        if (account := battle.outcome) and not is_free(account.stake):
            is_players = battle.stakes == "named" and game.owners.get(account.stake) in battle.seats
            account.stake = account.stake * is_players
    for prize in game.prizes:
        prize.holdings = list(filter(is_free, prize.holdings))
    game.prizes = [prize for prize in game.prizes if prize.holdings and prize.winner in game.factions]


def _winners(game: ClubGame, battle: Battle) -> list[FactionId]:
    return [f for f in battle.those("win") if battle.seats[f].earns and f in game.factions and not battle.void]


def _loser(battle: Battle) -> FactionId | None:
    return next((faction for faction in battle.those("loss") if battle.seats[faction].earns), None)


def _picking(game: ClubGame, prize: Prize, answers: Answers) -> Iterator[Field]:
    yield Pick("holding", "Which do you take?", {name: holdings.note(game, name) for name in prize.holdings})
