"""The database as a host's queries see it."""

from collections import Counter

from sqlalchemy import text


async def query(service, sql):
    return [tuple(row) for row in await service.store.database.run(text(sql))]


async def assert_sql_agrees(service):
    """Check a campaign's row and the sums of its ledger against its game, and return those sums."""
    campaign = await service.campaign()
    desk, game = campaign.desk, campaign.game
    listed = await query(service, f"SELECT name, ruleset, round, step FROM campaigns WHERE id = {campaign.id}")
    assert listed == [(desk.name, desk.ruleset, game.round, game.step)]
    sums = f"SELECT faction, figure, sum(amount) FROM ledger WHERE campaign_id = {campaign.id} GROUP BY faction, figure"
    found = Counter({(faction, figure): float(total) for faction, figure, total in await query(service, sums)})
    assert found == Counter(
        {
            (profile.name, figure.name): figure.number(game.has(holder, figure))
            for figure in campaign.rules.figures(game)
            for holder, profile in game.profiles(figure.of_side).items()
        }
    )
    return found
