"""each move, form, autocomplete and view that self-play reaches, rendered for Discord, early and late."""

from collections import defaultdict
from random import Random, randrange
from statistics import median
from time import perf_counter

from benchmarks.timing import Floor, medians, show
from bot.campaigns.orders.course import ChangeSetting, Start
from bot.campaigns.orders.joining import Join
from bot.campaigns.orders.keeping import Create
from bot.campaigns.replies import Show, Tap
from bot.ui import components
from bot.ui.messages import messages
from engine.rulesets import rule_sets
from engine.waiting import prompts_of
from tests.support.office import GM, is_refusal, open_office

FACTIONS, LATE_ROUND, ATTEMPTS = 4, 50, 5
READS = ("choices", "status", "standings", "ledger", "history", "rules", "help")
ENDLESS = {"nb": {"treasury": "5000", "end_last_standing": "off"}, "brushwar": {"victory_points": "100000"}}


async def timed(work):
    """Return a reply and the seconds that it took to get and render."""
    start = perf_counter()
    reply = await work
    if reply.form:
        components.modal(reply.form)
    else:
        messages(reply)
    return reply, perf_counter() - start


async def sample_prompts(office, campaign, times):
    """Open each of faction 1's forms, and autocomplete each of its fields."""
    for prompt in prompts_of(campaign.rules, campaign.game, 1):
        if fields := prompt.fields({}):
            name, link = prompt.command.__name__, Tap(campaign.id, campaign.desk.opening, 1, prompt.id)
            times["form"][name].append((await timed(office.campaigns.follow(office.caller(1), link)))[1])
            start = perf_counter()
            await office.campaigns.suggest(office.caller(1), prompt.command, fields[0].name, "a", {})
            times["autocomplete"][name].append(perf_counter() - start)


async def sample_reads(office, times):
    for view in READS * 10:
        times[view].append((await timed(office.ask(1, Show(view))))[1])


async def play(office, key, random):
    """Play a campaign on a fresh seed, and return its times by kind and name, and the round that it reached."""
    times = defaultdict(lambda: defaultdict(list))
    await office.do(GM, Create(key, "Benchmark"))
    for user in range(1, FACTIONS + 1):
        await office.do(user, Join(f"Faction {user}"))
    for setting in {rule_sets()[key].length_setting: str(LATE_ROUND), **ENDLESS.get(key, {})}.items():
        await office.send(GM, ChangeSetting(*setting))
    await office.do(GM, Start())
    while move := await office.random_move(random):
        campaign = await office.campaign()
        round = campaign.game.round
        if (round == 1 or round >= LATE_ROUND - 2) and random.random() < 0.3:
            await sample_reads(office, times["early read" if round == 1 else "late read"])
        if round <= 10:
            await sample_prompts(office, campaign, times)
        reply, seconds = await timed(office.ask(*move))
        if confirm := next((button for button in reply.buttons if button.label == "Confirm"), None):
            reply, seconds = await timed(office.campaigns.follow(office.caller(move[0]), confirm.link))
        if not is_refusal(reply) and not reply.files and (round <= 10 or round >= LATE_ROUND - 2):
            times["move" if round <= 10 else "late move"][type(move[1]).__name__].append(seconds)
    return times, round


async def run(folder):
    met, floor_case = [], Floor(folder)
    for key in rule_sets():
        for attempt in range(ATTEMPTS):
            async with open_office(f"sqlite:///{folder}/{key}{attempt}.db") as office:
                times, reached = await play(office, key, Random(randrange(10**9)))
            if reached == LATE_ROUND:
                break
        floor = (await medians({"floor": floor_case}))["floor"]
        took = {kind: {name: median(samples) for name, samples in named.items()} for kind, named in times.items()}
        for kind, target in (("move", None), ("form", 20), ("autocomplete", 20), ("early read", 20)):
            slowest = max(took[kind], key=took[kind].get)
            show(f"{key}: {kind}, median of {len(took[kind])} kinds", median(took[kind].values()), floor)
            met.append(show(f"{key}: {kind}, slowest ({slowest})", took[kind][slowest], floor, target=target))
        for early, late in (("move", "late move"), ("early read", "late read")):
            if both := took[early].keys() & took.get(late, {}).keys():
                worst = max(both, key=lambda name: took[late][name] / took[early][name])
                met.append(show(f"{key}: {late}, worst ({worst})", took[late][worst], took[early][worst], "early", 1.5))
            else:
                print(f"{key}: no campaign of {ATTEMPTS} lasted {LATE_ROUND} rounds")
    return met
