"""The bot is killed with a battle on in every rule set, and each is then fought out by taps."""

from contextlib import suppress
from random import Random

import msgspec

from bot.campaigns.commands.joining import Join
from bot.campaigns.commands.lifecycle import Create
from bot.campaigns.commands.progress import ChangeSetting, Start
from bot.campaigns.replies import encode_link
from bot.campaigns.screens import choices
from engine.audiences import PUBLIC
from engine.game import COORDINATOR
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from engine.selfplay import random_command
from engine.waiting import prompts_of
from tests.support.process_harness import NAMES, Players
from tests.support.service_harness import GM, ServiceHarness

ONWARD = ("Confirm", "Next", "Use what I chose", "Choose none", "Open the form")
MOST_MOVES = 300


class Battle:
    def __init__(self, wire):
        self.players, self.discord, self.random = (
            Players(wire, wire.discord.add_channel(1), range(1, 5)),
            wire.discord,
            Random(1),
        )

    async def fixtures(self):
        campaign = await self.players.campaign()
        return {fixture.id: fixture for fixture in campaign.rules.fixtures(campaign.game, PUBLIC)}

    async def bring_about(self, ruleset):
        """Play without Discord until only the fighting is left."""
        service = ServiceHarness(self.players.store, self.players.channel.id)
        service.next_interaction = 0
        await service.do(GM, Create(ruleset, "Test"))
        for user, name in enumerate(NAMES[:3], 1):
            await service.do(user, Join(name))
        for setting in rule_sets()[ruleset].practice_settings.items():
            await service.do(GM, ChangeSetting(*setting))
        await service.do(GM, Start())
        while not (ready := [fixture for fixture in (await self.fixtures()).values() if fixture.ready]):
            await service.send(*self.warlike_move(await service.campaign()) or await service.random_move(self.random))
        self.fixture, campaign = ready[0], await service.campaign()
        await service.store.save_delivery(campaign.id, campaign.number, b"{}")
        await self.players.acquaint()

    def warlike_move(self, campaign):
        """Mostly, return what the computer would do to pick a fight."""
        rules, game = campaign.rules, campaign.game
        for faction in game.factions if self.random.random() < 0.8 else ():
            prompts = list(prompts_of(rules, game, faction))
            foes = [other for other in game.factions if other != faction]
            for leaning in rules.leanings(game, faction, foes) if any(prompt.owed for prompt in prompts) else ():
                for prompt in filter(leaning.fits, prompts):
                    with suppress(Refusal):
                        return faction, random_command(prompt, self.random, leaning.answers), faction
        return None

    async def begin_move(self):
        """Tap the button of something that is owed, with random answers ready for its form."""
        campaign, self.answers = await self.players.campaign(), None
        actors = [*campaign.game.factions, COORDINATOR]
        owed = [(a, prompt) for a in actors for prompt in prompts_of(campaign.rules, campaign.game, a) if prompt.owed]
        while self.answers is None:
            actor, prompt = self.random.choice(owed)
            with suppress(Refusal):
                self.answers = msgspec.structs.asdict(random_command(prompt, self.random))
        self.user, link = GM if actor == COORDINATOR else actor, choices.button(campaign, actor, prompt).link
        self.shown = await self.discord.ask(self.discord.tap(self.user, self.players.channel, encode_link(link)))

    async def finish_move(self):
        shown, user = self.shown, self.user
        while shown.modal or not (shown.saved or shown.refused):
            if shown.modal:
                step = self.discord.fill(user, shown, **self.answers)
            elif labels := [label for label in shown.buttons if label.startswith(ONWARD)]:
                step = self.players.tap(user, shown, labels[0])
            elif not shown.menu:
                step = self.players.tap(user, shown, self.random.choice(sorted(shown.buttons.keys() - {"Cancel"})))
            else:
                step = self.discord.choose(user, shown, self.random.choice(shown.menu["options"])["value"])
            shown = await self.discord.ask(step)


async def test_a_battle_in_each_rule_set_outlives_a_kill_and_is_fought_to_its_result(wire):
    bot, battles = wire.process(), {ruleset: Battle(wire) for ruleset in rule_sets()}
    for ruleset, battle in battles.items():
        await battle.bring_about(ruleset)
    await bot.start()
    for battle in battles.values():
        await battle.begin_move()
    await bot.kill()
    await bot.start()
    for ruleset, battle in battles.items():
        assert battle.fixture.id in await battle.fixtures(), ruleset
        for _ in range(MOST_MOVES):
            await battle.finish_move()
            if battle.fixture.id not in await battle.fixtures():
                break
            await battle.begin_move()
        assert battle.fixture.id not in await battle.fixtures(), ruleset
    for battle in battles.values():
        await battle.players.delivered()
        assert (await battle.players.campaign()).game.when in battle.players.status()
