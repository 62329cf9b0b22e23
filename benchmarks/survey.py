"""Self-play that stops to time each thing that it finds on offer."""

from collections import Counter
from contextlib import nullcontext, suppress
from functools import partial
from random import Random
from statistics import median
from time import perf_counter

from msgspec import structs

from benchmarks import common, sizes
from benchmarks.completers import interaction
from benchmarks.rarities import RARITIES
from benchmarks.stopwatch import Stopwatch
from benchmarks.tables import Timed
from bot.campaigns.commands.clock import SetPace
from bot.campaigns.commands.progress import Announce, Resolve, Start
from bot.campaigns.replies import Caller, Show, Tap
from bot.campaigns.screens import choices
from bot.campaigns.screens.forms import MENU
from bot.campaigns.state.drafts import Request
from bot.ui.messages import messages
from engine.fields import Flag, Pick, Text
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER, Correction
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from engine.selfplay import random_command, random_value
from engine.waiting import prompts_of
from tests.support.service_harness import GM

SAMPLES, MOST_REFUSALS, SET_UP_TRIES = 2, 100, 2


async def meddle(service, campaign, random):
    """Close the step early, or make a correction."""
    corrections = list(choices.corrections(campaign))
    if random.random() < 0.3 or not corrections:
        await service.send(GM, Resolve())
        return
    with suppress(Refusal):
        await service.send(GM, random_command(random.choice(corrections), random), COORDINATOR)


def filled(field, random):
    """Return what Discord would send for a field, filled in at random."""
    value = random_value(field, random)
    if isinstance(field, Pick):
        return [value] if isinstance(value, str) else value or []
    return value if isinstance(field, Flag) else "" if value is None else str(value)


class Survey:
    """Commands are timed at their first few chances. Views are timed at each step of the first and last round."""

    def __init__(self, key, bench, completers, scale=1):
        self.key, rules = key, rule_sets()[key]
        others = tuple(f"/{other} " for other in rule_sets() if other != rules.key)
        self.completers = {name: complete for name, complete in completers.items() if not name.startswith(others)}
        self.rules, self.bench, self.scale, self.random = rules, bench, scale, Random(key)
        self.samples, self.timed, self.refused = {}, Counter(), Counter()
        self.late = self.lasted = False
        self.enough = SAMPLES if scale == 1 and not bench.tiny else 1

    def timings(self):
        return {timed: median(floors) for timed, floors in self.samples.items()}

    def unreached(self):
        return sorted(kind.__name__ for kind in (*self.rules.plays, *self.rules.queries) if not self.timed[kind])

    def add(self, kind, name, floors):
        self.samples.setdefault(Timed(self.key, kind, name, self.late), []).append(floors)

    def count(self, kind, name):
        return len(self.samples.get(Timed(self.key, kind, name, self.late), ()))

    async def play(self, rounds, long=False, meddling=False):
        """Play a new campaign. A `meddling` coordinator makes corrections, which bring about the rarer situations."""
        async with self.bench.service() as self.service:
            self.watch, first, opening = Stopwatch(self.service, self.bench), not self.samples, None
            await self.begin(rounds)
            while (campaign := await self.service.campaign()).game.step != OVER:
                game, self.late = campaign.game, long and campaign.game.round == rounds
                if campaign.desk.opening != opening:
                    if self.late or (first and game.round <= 1):
                        await self.time_reading(campaign)
                    if first and game.round <= 1:
                        await self.time_common(campaign, common.commands(campaign))
                    await self.time_the_step(campaign, meddling)
                elif self.random.random() < 1 / len(game.factions):
                    await self.time_prompts(campaign)
                if self.late and game.step == ANNOUNCEMENT:
                    await self.time_once(common.lasting_commands(self.service))
                    self.late, self.lasted = False, True
                    await self.time_once(common.founding_commands(self.service, self.key))
                    break
                opening = campaign.desk.opening
                if meddling and self.random.random() < 0.15:
                    await meddle(self.service, campaign, self.random)
                else:
                    await self.service.play_on(self.random, 1)
        self.late = False

    async def begin(self, rounds):
        await sizes.set_up(self.service, self.key, self.scale, rounds, self.random)
        for _ in range(SET_UP_TRIES):
            await self.time_prompts(await self.service.campaign())
        await self.time_common(await self.service.campaign(), [[(GM, Start())]])
        await sizes.start(self.service, self.scale, self.random)

    async def time_the_step(self, campaign, meddling):
        announcing = [[(GM, Announce())]] * (campaign.game.step == ANNOUNCEMENT)
        await self.time_common(campaign, [*common.battle_commands(campaign), *announcing])
        await self.time_prompts(campaign)
        for bring_about in RARITIES.get((self.key, campaign.game.step), ()) if meddling else ():
            async with self.watch.checkpoints.taken_back():
                # Any command stores the whole of the game that it is given.
                bring_about((changed := await self.service.campaign()).game)
                await self.service.campaigns.writer.write(changed, self.service.caller(GM), Request(SetPace("48h")))
                await self.time_prompts(await self.service.campaign())

    async def time_once(self, moves):
        """Time what cannot be taken back, with its Confirm."""
        async for user, command in moves:
            start = perf_counter()
            messages(await self.service.do(user, command))
            self.add("change", type(command).__name__, (perf_counter() - start) / self.bench.floor.now())

    async def time_common(self, campaign, runs):
        for *preludes, (user, command) in runs:
            if not self.late and not self.timed[type(command)]:
                async with self.watch.checkpoints.taken_back() if preludes else nullcontext():
                    for prelude in preludes:
                        await self.service.send(*prelude)
                    self.timed[type(command)] += await self.time_command(campaign, user, command)

    async def time_prompts(self, campaign):
        offers = [(COORDINATOR, prompt) for prompt in choices.corrections(campaign) if campaign.running]
        for actor in (*campaign.game.factions, COORDINATOR):
            offers += [(actor, prompt) for prompt in prompts_of(self.rules, campaign.game, actor)]
        self.random.shuffle(offers)
        for actor, prompt in {prompt.command: (actor, prompt) for actor, prompt in offers}.values():
            # The answer that closes a step does other work than those before it.
            is_last = prompt.owed and sum(bool(other.owed) for _, other in offers) == 1
            case = (prompt.command, "late" if self.late else "last") if self.late or is_last else prompt.command
            if self.refused[case] >= MOST_REFUSALS or self.timed[case] >= self.enough:
                continue
            timed = self.late
            with suppress(Refusal):
                command = random_command(prompt, self.random)
                timed = timed or await self.time_command(campaign, actor or GM, command, actor)
            if timed and not self.count("form", prompt.command.__name__):
                await self.time_form(campaign, actor or GM, actor, prompt)
                await self.time_options(actor, prompt)
            (self.timed if timed else self.refused).update({case} if self.late else {case, prompt.command})

    async def time_reading(self, campaign):
        service = self.service
        for name, user, view in common.views(campaign):
            await self.time_command(campaign, user, view, name=name)
        timing = await self.watch.time(lambda: service.campaigns.send(Caller(1), Show("choices")), reads=True)
        self.add("view", "choices, by DM", timing.rendered)
        # Some views have no button.
        for query in self.rules.queries:
            if not any(field.required for field in structs.fields(query)):
                self.timed[query] += await self.time_command(campaign, 1, query())
        for user in (1, GM):
            for prompt in (prompt for offers in choices.COMMON for prompt in offers(campaign, service.caller(user))):
                if not self.count("form", prompt.command.__name__):
                    await self.time_form(campaign, user, None, prompt)
        for name, complete in self.completers.items():
            if self.count("autocomplete", name) < self.enough:
                user = GM if name.startswith(("/gm", "/battle void")) else 1
                asking = interaction(service, user, {"setting": self.rules.length_setting})
                self.add("autocomplete", name, await self.watch.typing(partial(complete, asking)))

    async def time_command(self, campaign, user, command, actor=None, name=None):
        """Time a command or view, and tell whether it was taken."""
        name = name or type(command).__name__
        if self.count("file", name):
            return True
        if not (timing := await self.watch.command(user, command, actor)):
            return False
        if timing.reply.files:
            self.add("file", name, timing.rendered)
        elif timing.committed is None:
            self.add("view", name, timing.rendered)
        elif actor and not timing.closed and campaign.game.seals(type(command)):
            self.add("sealed order", name, timing.committed)
        else:
            self.add("closing" if timing.closed else "change", name, timing.rendered)
        return True

    async def time_form(self, campaign, user, actor, prompt):
        """Time the button that opens a form, and the sending of its first page."""
        service, name = self.service, prompt.command.__name__

        def following(*link):
            return lambda: service.campaigns.follow(service.caller(user), *link)

        tap = Tap(campaign.id, campaign.desk.opening, actor, prompt.id)
        opened = prompt.fields({}) and await self.watch.time(following(tap))
        if not opened or not (form := opened.reply.modal or opened.reply.menu):
            return
        self.add("form", name, opened.rendered)
        if not self.late and not self.count("form sent", name) + self.count("form sent, with a file", name):
            fields = {MENU: form.field} if opened.reply.menu else {field.name: field for field in form.fields}
            values = {key: filled(field, self.random) for key, field in fields.items()}
            if timing := await self.watch.time(following(form.link, values)):
                self.add("form sent, with a file" if timing.reply.files else "form sent", name, timing.rendered)

    async def time_options(self, actor, prompt):
        """Time the autocomplete of each of a prompt's fields, with those before it answered."""
        answers, suggest = {}, partial(self.service.campaigns.suggest, self.service.caller(actor or GM), prompt.command)
        with suppress(Refusal):
            while not issubclass(prompt.command, Correction) and (fields := prompt.unanswered(answers)):
                for field in fields:
                    if isinstance(field, Pick) or (isinstance(field, Text) and field.suggestions):
                        floors = await self.watch.typing(partial(suggest, field.name, answers=answers))
                        self.add("autocomplete", f"{prompt.command.__name__} {field.name}", floors)
                answers |= {field.name: random_value(field, self.random) for field in fields}
