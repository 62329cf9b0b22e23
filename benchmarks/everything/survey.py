"""Self-play that stops to time each thing that it finds on offer."""

from collections import Counter
from contextlib import suppress
from functools import partial
from statistics import median
from time import perf_counter

from msgspec import structs
from msgspec.json import encode

from benchmarks.everything import desk, sizes
from benchmarks.everything.completers import interaction
from benchmarks.everything.rarities import RARITIES
from benchmarks.everything.stopwatch import Stopwatch
from bot.campaigns.commands.progress import Announce, Resolve, Start
from bot.campaigns.replies import Caller, Show, Tap
from bot.campaigns.screens import choices
from bot.campaigns.screens.forms import MENU
from bot.campaigns.state.records import Record
from bot.store.queries import Revision
from bot.ui.messages import messages
from engine.fields import Flag, Pick, Text
from engine.game import ANNOUNCEMENT, COORDINATOR, OVER, SETUP, Correction
from engine.refusal import Refusal
from engine.rulesets import rule_sets
from engine.selfplay import random_command, random_value
from engine.waiting import prompts_of
from tests.support.service_harness import GM

LATE_ROUND, FILLED_BY = 50, 12
LATE_ROUNDS = range(LATE_ROUND - 4, LATE_ROUND + 1)
SAMPLES, FILE_SAMPLES, MOST_REFUSALS, SET_UP_MOVES = 5, 1, 300, 5


class Times(dict):
    """Times in floors, by kind and name."""

    def add(self, kind, name, floors):
        self.setdefault((kind, name), []).append(floors)

    def median(self, case):
        return median(self[case]) if case in self else None


async def meddle(service, campaign, random):
    """Close the step early, or make a correction."""
    if random.random() < 0.3:
        await service.send(GM, Resolve())
        return
    with suppress(Refusal):
        await service.send(GM, random_command(random.choice(list(choices.corrections(campaign))), random), COORDINATOR)


def filled(field, random):
    """Return what Discord would send for a field, filled in at random."""
    value = random_value(field, random)
    if isinstance(field, Pick):
        return [value] if isinstance(value, str) else value or []
    return value if isinstance(field, Flag) else "" if value is None else str(value)


def sent(fields, random):
    return {field.name: filled(field, random) for field in fields}


class Survey:
    """A command's early times are from its first few chances. Views and the desk are timed at each step of round 1."""

    def __init__(self, rules, floor, completers):
        others = tuple(f"/{key} " for key in rule_sets() if key != rules.key)
        self.completers = {name: complete for name, complete in completers.items() if not name.startswith(others)}
        self.rules, self.floor, self.early, self.late = rules, floor, Times(), Times()
        self.timed, self.refused = Counter(), Counter()

    def unreached(self):
        commands = (*self.rules.plays, *self.rules.queries)
        return sorted(command.__name__ for command in commands if not self.timed[False, command])

    async def play(self, service, random, meddling):
        """Play to the end. A `meddling` coordinator makes corrections, which bring about the rarer situations."""
        opening, set_up_moves, first = None, 0, not self.early
        while (campaign := await service.campaign()).game.step != OVER:
            game, watch = campaign.game, Stopwatch(service, campaign, self.floor)
            times = self.late if game.round in LATE_ROUNDS else self.early
            if campaign.desk.opening != opening:
                await self.time_the_step(watch, times, random, first, meddling)
            elif random.random() < 1 / len(game.factions):
                await self.time_prompts(watch, times, random)
            if (game.round, game.step) == (LATE_ROUND, ANNOUNCEMENT):
                await self.time_once(service, self.late, desk.lasting_orders(service))
                return
            opening = campaign.desk.opening
            if game.step == SETUP and (set_up_moves := set_up_moves + 1) > SET_UP_MOVES:
                await self.time_command(watch, times, GM, Start())
                await sizes.start(service, random)
            elif game.step != SETUP and meddling and random.random() < 0.15:
                await meddle(service, campaign, random)
            elif game.step != SETUP:
                await service.play_on(random, 1)

    async def time_the_step(self, watch, times, random, first, meddling):
        """Time what a step offers as it opens."""
        round = watch.campaign.game.round
        if round == LATE_ROUND or (first and round == 1):
            await self.time_the_desk(watch, times, random)
        if round == LATE_ROUND or round <= FILLED_BY:
            await self.time_full_pages(watch, times)
        if len(times.get(("change", "ProposeDate"), ())) < SAMPLES:
            await self.time_orders(watch, times, desk.battle_orders(watch.campaign))
        await self.time_prompts(watch, times, random)
        if meddling:
            await self.time_rarities(watch, times, random)

    def desk_unreached(self):
        timed = {name for kind, name in self.early if kind != "form"}
        return sorted(name for name in desk.ORDERS if name not in timed)

    async def time_lasting_orders(self, service):
        await self.time_once(service, self.early, desk.lasting_orders(service))
        await self.time_once(service, self.early, desk.founding_orders(service, self.rules.key))

    async def time_once(self, service, times, orders):
        """Time each just once, with its Confirm."""
        async for user, order in orders:
            start = perf_counter()
            messages(await service.do(user, order))
            times.add("change", type(order).__name__, (perf_counter() - start) / self.floor.now())

    async def time_prompts(self, watch, times, random):
        campaign, late = watch.campaign, times is self.late
        offers = [(COORDINATOR, prompt) for prompt in choices.corrections(campaign) if campaign.running]
        for actor in (*campaign.game.factions, COORDINATOR):
            offers += [(actor, prompt) for prompt in prompts_of(self.rules, campaign.game, actor)]
        random.shuffle(offers)
        for actor, prompt in {prompt.command: (actor, prompt) for actor, prompt in offers}.values():
            case = late, prompt.command
            # An owed answer is always tried, as it may be the one that closes the step.
            is_last = prompt.owed and sum(bool(other.owed) for _, other in offers) == 1
            if self.refused[case] < MOST_REFUSALS and self.timed[(*case, "last") if is_last else case] < SAMPLES:
                timed = False
                with suppress(Refusal):
                    timed = await self.time_command(watch, times, actor or GM, random_command(prompt, random), actor)
                if timed:
                    await self.time_form(watch, times, actor or GM, actor, prompt, random)
                (self.timed if timed else self.refused).update([case, *[(*case, "last")] * bool(is_last)])

    async def time_rarities(self, watch, times, random):
        """Bring about each rare situation of this step, time what it offers, and take it back."""
        service, number = watch.service, watch.campaign.number
        for bring_about in RARITIES.get((self.rules.key, watch.campaign.game.step), ()):
            campaign = await service.campaign()
            bring_about(campaign.game)
            revision = Revision(number + 1, None, None, encode(Record(0, campaign.game.round)), campaign.encode())
            async with watch.taken_back(number):
                await service.store.append(campaign.id, [revision], campaign.listing, campaign.listing, {})
                await self.time_prompts(Stopwatch(service, await service.campaign(), self.floor), times, random)

    async def time_the_desk(self, watch, times, random):
        service, campaign = watch.service, watch.campaign
        for name, user, view in desk.views(campaign):
            await self.time_command(watch, times, user, view, name=name)
        timing = await watch.time(lambda: service.campaigns.send(Caller(1), Show("choices")))
        times.add("view", "choices, by DM", timing.rendered)
        # Some views have no button.
        for query in self.rules.queries:
            if not any(field.required for field in structs.fields(query)):
                self.timed[times is self.late, query] += await self.time_command(watch, times, 1, query())
        await self.time_orders(watch, times, desk.orders(campaign))
        await self.time_orders(watch, times, [[(GM, Announce())]] * (campaign.game.step == ANNOUNCEMENT))
        for user in (1, GM):
            for prompt in (prompt for offers in choices.DESK for prompt in offers(campaign, service.caller(user))):
                await self.time_form(watch, times, user, None, prompt, random)
        await self.time_completers(watch, times)

    async def time_completers(self, watch, times):
        """Time each option of the command tree. A rule set's own are timed again whenever a prompt offers them."""
        for name, complete in self.completers.items():
            user = GM if name.startswith(("/gm", "/battle void")) else 1
            asking = interaction(watch.service, user, {"setting": self.rules.length_setting})
            times.add("autocomplete", name, await watch.typing(partial(complete, asking)))

    async def time_orders(self, watch, times, runs):
        for *preludes, move in runs:
            async with watch.taken_back(watch.campaign.number):
                for prelude in preludes:
                    await watch.service.send(*prelude)
                await self.time_command(watch, times, *move)

    async def time_full_pages(self, watch, times):
        """Time the paged views once they have a whole page to show, as in round 1 they seldom do."""
        if watch.campaign.game.round > 1 and len(times.get(case := ("view", "history, of round 1"), ())) < SAMPLES:
            times.add(*case, (await watch.command(1, Show("history", round=1))).rendered)
        for view in ("history", "ledger", "notices"):
            if len(times.get(case := ("view", f"{view}, a full page"), ())) < SAMPLES:
                timing = await watch.command(1, Show(view))
                if any(button.label == "◀ Older" for button in timing.reply.buttons):
                    times.add(*case, timing.rendered)
                    older = await watch.command(1, Show(view, page=1))
                    if any(button.label == "◀ Older" for button in older.reply.buttons):
                        times.add("view", f"{view}, a full second page", older.rendered)

    async def time_command(self, watch, times, user, command, actor=None, name=None):
        name = name or type(command).__name__
        if len(times.get(("file", name), ())) >= FILE_SAMPLES:
            return True
        if not (timing := await watch.command(user, command, actor)):
            return False
        if timing.reply.files:
            times.add("file", name, timing.rendered)
        elif timing.committed is None:
            times.add("view", name, timing.rendered)
        elif actor and not timing.closed and watch.campaign.game.seals(type(command)):
            times.add("sealed", name, timing.committed)
        else:
            times.add("closing" if timing.closed else "change", name, timing.rendered)
        return True

    async def time_form(self, watch, times, user, actor, prompt, random):
        """Time the button that opens a form, the sending of its first page, and each field's autocomplete."""
        service, campaign, name = watch.service, watch.campaign, prompt.command.__name__
        tap = Tap(campaign.id, campaign.desk.opening, actor, prompt.id)
        opened = prompt.fields({}) and await watch.time(lambda: service.campaigns.follow(service.caller(user), tap))
        if opened and (form := opened.reply.modal or opened.reply.menu):
            times.add("form", name, opened.rendered)
            values = {MENU: filled(form.field, random)} if opened.reply.menu else sent(form.fields, random)
            if timing := await watch.time(lambda: service.campaigns.follow(service.caller(user), form.link, values)):
                times.add("file" if timing.reply.files else "form sent", f"{name}, by form", timing.rendered)
        answers = {}
        with suppress(Refusal):
            while (
                actor is not None
                and not issubclass(prompt.command, Correction)
                and (fields := prompt.unanswered(answers))
            ):
                for field in fields:
                    if isinstance(field, Pick) or (isinstance(field, Text) and field.suggestions):
                        await self.time_autocomplete(watch, times, user, prompt.command, field.name, answers)
                answers |= {field.name: random_value(field, random) for field in fields}

    async def time_autocomplete(self, watch, times, user, command, option, answers):
        service = watch.service
        suggest = partial(service.campaigns.suggest, service.caller(user), command, option, answers=answers)
        times.add("autocomplete", f"{command.__name__} {option}", await watch.typing(suggest))
