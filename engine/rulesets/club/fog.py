"""How a campaign begins under fog. What a viewer sees is ClubGame.sight."""

from collections.abc import Iterable

from engine.audiences import EVERYONE, PUBLIC
from engine.effects import Effects
from engine.game import FactionId
from engine.reports import Report
from engine.rulesets.club import drawing, orders
from engine.rulesets.club.state import ClubGame
from engine.wording import listed

OPEN_STAKES = ("named", "drawn")
"""Those that would tell everyone who owns a holding, and so are not played under fog."""


def start(game: ClubGame, effects: Effects) -> list[str]:
    """Post the bare terrain, show each faction its own part, and say what the fog does to the rulebook."""
    if not game.is_fogged:
        return []
    book, remarks = game.rulebook, []
    if book.graph:
        effects.tell(Report(EVERYONE, "", picture=drawing.picture(game, PUBLIC, None), colour="yellow"))
    show_start(game, effects, game.factions)
    if hidden := [f.many for name, f in game.written.kept.items() if book.kept[name] != f and not f.counts]:
        remarks.append(f"Holdings pay {listed(hidden)}, so under fog a faction sees only its own.")
    if {game.settings.stakes, *(rule.stakes for rule in book.rounds)} & {*OPEN_STAKES}:
        remarks.append("Under fog, no holding is named or drawn as a stake.")
    if not game.settings.umpire and any([*(h.owner for h in book.holdings), *(m.place for m in book.markers)]):
        remarks.append("The rulebook says where some factions begin, so whoever wrote it knows that.")
    for remark in remarks:
        effects.warn(remark)
    return ["There is fog: each faction is told where it begins.", *remarks]


def show_start(game: ClubGame, effects: Effects, factions: Iterable[FactionId]) -> None:
    for faction in factions if game.is_fogged else ():
        held = f"You hold {listed(game.holdings_of(faction) or ['nothing'])}."
        drawing.send_map(game, effects, faction, "🔒 Where you begin", [held, *orders.own_lines(game, faction)])
