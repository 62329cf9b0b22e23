"""The standings, games and ledger as a workbook, holding what one viewer may see."""

from collections.abc import Iterable

from bot.admission import admission
from bot.campaigns.exports.encoded import LARGEST_FILE, EncodedCampaign, room_for, too_large
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.store.queries import Store
from bot.store.sizes import sizes_of
from bot.workers import in_worker
from engine.audiences import Viewer
from engine.contract import Played, Rules
from engine.game import Game
from engine.ledger import Entry
from engine.reports import Sheet
from engine.standings import known_figures, places

A_WORKBOOK = "a workbook"


async def spreadsheet(store: Store, campaign: Campaign, caller: Caller) -> bytes:
    """Return the XLSX file of what a caller may see."""
    async with admission().admit(caller):
        await admission().reserve(caller, room_for((await sizes_of(store, campaign.id)).entries, A_WORKBOOK))
        entries = await store.entries(campaign.id, campaign.number)
        advice = "/campaign export can give the ledger as JSON instead."
        return await in_worker(_write, EncodedCampaign.of(campaign), entries, caller.user, advice=advice)


def _write(encoded: EncodedCampaign, entries: list[Entry], user: int) -> bytes:
    from bot.sheets import writer

    campaign = encoded.open()
    rules, game, viewer = campaign.rules, campaign.game, campaign.viewer(user)
    games = [_games(game, rules.played(game, viewer))] if rules.played else []
    content = writer.write([_standings(rules, game, viewer), *games, _ledger(game, entries, viewer)])
    if len(content) > LARGEST_FILE:
        raise too_large(A_WORKBOOK)
    return content


def _standings(rules: Rules, game: Game, viewer: Viewer) -> Sheet:
    """Return a row for each faction, in which a figure that the viewer may not know is left empty."""
    known = {faction: known_figures(rules, game, faction, viewer) for faction in game.factions}
    figures = [figure for figure in rules.figures(game) if any(figure in own for own in known.values())]
    teams = {faction: team for team, factions in rules.teams(game).items() for faction in factions}
    sides = {faction: game.sides[own.side].name for faction, own in game.factions.items() if own.side is not None}
    groups = {heading: names for heading, names in (("team", teams), ("side", sides)) if names}
    rows = [
        (
            place,
            game.name(faction),
            *(names.get(faction) for names in groups.values()),
            *(figure.number(game.has(faction, figure)) if figure in known[faction] else None for figure in figures),
        )
        for faction, place in places(rules, game).items()
    ]
    return Sheet("standings", [("place", "faction", *groups, *(figure.name for figure in figures)), *rows])


def _games(game: Game, played: Iterable[Played]) -> Sheet:
    rows = [
        (
            part.round,
            part.battle,
            game.name(part.faction),
            ", ".join(map(game.name, part.opponents)) or None,
            part.outcome,
            part.score,
            ", ".join(part.ticks) or None,
        )
        for part in played
    ]
    return Sheet("games", [("round", "game", "faction", "opponents", "outcome", "score", "ticks"), *rows])


def _ledger(game: Game, entries: Iterable[Entry], viewer: Viewer) -> Sheet:
    rows = [
        (
            entry.round,
            game.holder_name(entry.account),
            entry.figure,
            entry.number(entry.amount),
            entry.number(entry.balance),
            entry.reason,
        )
        for entry in entries
        if viewer.may_know(entry.audience)
    ]
    return Sheet("ledger", [("round", "faction", "figure", "amount", "balance", "reason"), *rows])
