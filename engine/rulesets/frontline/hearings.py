"""Each battle's hearing, in which a report needs the word of every side."""

from engine.hearing import Hearing, Which
from engine.rulesets.frontline.state import Battle, FrontlineGame, Outcome, SideId


def hearing(game: FrontlineGame, battle: Battle) -> Hearing[Outcome]:
    sides = {army.commander: army.side for army in game.fighting(battle)}
    return Hearing(
        game,
        battle,
        parties=list(sides),
        describe=lambda outcome: [f"{describe(game, outcome.winner)} at {battle.place}."],
        alike=lambda one, other: one.winner == other.winner,
        sides=sides,
        unanimous=True,
        which=Which(battle.number, battle.title, battle.place),
        verdict=lambda outcome: f"The battle of {battle.place}: {describe(game, outcome.winner)}",
    )


def describe(game: FrontlineGame, winner: SideId) -> str:
    return f"{game.side_name(winner)} wins" if winner else "a draw"
