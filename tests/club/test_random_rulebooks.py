"""What must hold whatever the rulebook."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.importing import Import
from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import Start
from bot.campaigns.replies import Show
from bot.sheets import writer
from bot.sheets.templates import filled_in
from engine.game import OVER
from engine.rulesets.club import figures
from engine.rulesets.club.book import WORKBOOK
from engine.rulesets.club.book.tabs import tabs_of
from engine.selfplay import NAMES, SelfPlay, random_command
from tests.club.random_rulebooks import random_rulebook, random_settings, rules_with
from tests.support.service_harness import GM
from tests.support.twins import observe, probe, twin_of

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("undrawn")]


class Meddled(SelfPlay):
    """A campaign whose coordinator keeps changing the rulebook, by taps and by whole imports."""

    def _act(self, effects):
        luck = self.random.random()
        if luck < 0.03:
            WORKBOOK.load(effects.game, tabs_of(random_rulebook(self.random)), effects)
        elif luck < 0.08:
            prompt = self.random.choice(list(WORKBOOK.amendments(effects.game)))
            WORKBOOK.amend(effects.game, random_command(prompt, self.random), effects)
        else:
            super()._act(effects)


class Slip(CampaignCommand, frozen=True):
    """Change a secret figure with no public word, as secret dice do."""

    faction: int
    figure: str
    amount: int

    async def apply(self, update):
        figures.pay(update.game, update.effects, self.faction, self.figure, self.amount, "Luck")
        update.moved = True
        return "Done."


@pytest.mark.parametrize("kind", [SelfPlay, Meddled])
@pytest.mark.parametrize("seed", range(60))
def test_self_play_ends_with_balanced_books(kind, seed):
    """SelfPlay audits the books after every move, and raises if they are wrong or if the game sticks."""
    random = Random(seed)
    play = kind(rules_with(random_rulebook(random), random_settings(random)), seed)
    for _ in play.moves():
        game = play.game
        assert game.owners.keys() <= game.rulebook.holding.keys()
        assert {marker.place for marker in game.markers} <= {"", *game.rulebook.holding}
        assert len({(m.owner, m.name) for m in game.markers if m.owner in game.factions}) == len(game.markers)
        if game.rulebook.holdings:
            assert all(p.figures.get("holdings", 0) == len(game.holdings_of(f)) for f, p in game.factions.items())
    assert play.game.step == OVER
    assert WORKBOOK.outline(play.game)
    assert play.rules.summary(play.game)


async def set_up(service, book, settings):
    await service.do(GM, Create("club", "Test"))
    await service.do(GM, Import("rulebook", writer.write(filled_in(WORKBOOK, tabs_of(book, settings)))))


@pytest.mark.parametrize("seed", range(10))
async def test_a_rulebook_exported_and_imported_is_the_same(service, seed):
    random = Random(seed)
    book = random_rulebook(random)
    await set_up(service, book, random_settings(random))
    first = (await service.campaign()).game
    [file] = (await service.do(GM, Show("workbook"))).files.values()
    service.channel += 1
    await service.do(GM, Create("territories", "Next season"))
    await service.do(GM, Import("rulebook", file))
    second = (await service.campaign()).game
    assert (second.written, second.settings) == (book, first.settings)


@pytest.mark.parametrize("seed", range(8))
async def test_campaigns_that_differ_in_a_secret_figure_look_the_same_to_everyone_else(service, seed):
    random, owner = Random(seed), 2
    book = random_rulebook(random)
    secret = replace(book.figures[0], seen_by="owner")
    book = replace(book, figures=(secret, *book.figures[1:]))
    await set_up(service, book, random_settings(random) | {"rounds": "off", "steps": "games, spoils"})
    for user in range(1, 5):
        await service.do(user, Join(NAMES[user - 1]))
    await service.do(GM, Start())
    async with twin_of(service) as one, twin_of(service) as other:
        for move in range(40):
            for twin, amount in ((one, -(10**6)), (other, 10**6)) if move % 10 == 0 else ():
                await twin.do(GM, Slip(owner, secret.name, amount))
            user, command, *actor = await (probe(one, owner, random) if move % 3 else one.random_move(random))
            # What an owner does with its own secret is its own affair.
            if user == owner and hasattr(command, "figure"):
                continue
            one.next_interaction = other.next_interaction = max(one.next_interaction, other.next_interaction)
            replies = [msgspec.to_builtins(await twin.send(user, command, *actor)) for twin in (one, other)]
            assert user == owner or replies[0] == replies[1]
            if move % 20 == 19:
                one.next_interaction = other.next_interaction = max(one.next_interaction, other.next_interaction)
                assert await observe(one, owner) == await observe(other, owner)
