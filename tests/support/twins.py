"""The paired test of secrets: two campaigns that differ in one secret must look the same to everybody else."""

import io
import zipfile
from contextlib import asynccontextmanager

import msgspec

from bot.campaigns.commands.progress import Adjust, Announce, Resolve
from bot.campaigns.commands.undo import Undo
from bot.campaigns.replies import Show, Tap
from bot.campaigns.writing import standing_in
from engine.fields import Pick
from engine.game import COORDINATOR
from engine.selfplay import random_command
from engine.waiting import prompts_of
from tests.support.service_harness import GM, STRANGER, open_service


@asynccontextmanager
async def twin_of(service):
    """Yield an office with a copy of another's campaign, in a database of its own."""
    campaign = await service.campaign()
    revisions = await service.store.revisions(campaign.id)
    async with open_service() as twin:
        await twin.store.create(campaign.listing, revisions, await service.store.files(campaign.id), None)
        await twin.store.save_delivery(campaign.id, campaign.number, b"{}")
        twin.next_interaction = service.next_interaction
        yield twin


async def outsiders(service, owner):
    """Return the users who must not learn a faction's secrets."""
    campaign = await service.campaign()
    allies = campaign.game.allies(owner)
    coordinator = [] if campaign.is_umpire(GM) else [GM]
    return [*coordinator, STRANGER, *(user for user, faction in campaign.desk.seats.items() if faction not in allies)]


async def workbook_parts(service, user):
    """Return all that is in a user's workbook, but for the time at which it was made."""
    content = (await service.ask(user, Show("spreadsheet"))).files["campaign.xlsx"]
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        return {name: file.read(name) for name in file.namelist() if name != "docProps/core.xml"}


async def forms_of(service, campaign, user, actor, prompt):
    """Return a prompt's first page, and each field's autocomplete, choosing the last option of each choice."""
    link = Tap(campaign.id, campaign.desk.opening, actor, prompt.id)
    seen, answers = [await service.campaigns.follow(service.caller(user), link)], {}
    while fields := prompt.unanswered(answers):
        for field in fields:
            seen += [
                field,
                await service.campaigns.suggest(service.caller(user), prompt.command, field.name, "", answers),
            ]
        picks = {field.name: list(field.options)[-1] for field in fields if isinstance(field, Pick) and field.options}
        answers |= picks
        if len(picks) < len(fields):
            break
    return seen


async def observe(service, owner, users=None):
    """Return all that outsiders can reach without changing the game: views, forms, autocomplete, previews, notices."""
    campaign, seen, users = await service.campaign(), {}, users or await outsiders(service, owner)
    for user in users:
        seen[user] = views = await service.views(user)
        views["their ledger"] = await service.ask(user, Show("ledger", faction=owner))
        views["their choices"] = await service.ask(user, Show("choices", faction=owner))
        views["workbook"] = await workbook_parts(service, user)
        actor = campaign.desk.seats.get(user, COORDINATOR)
        offers = [(actor, prompt) for prompt in prompts_of(campaign.rules, campaign.game, actor)]
        if user == GM and actor != COORDINATOR:
            own = [*prompts_of(campaign.rules, campaign.game, COORDINATOR), *campaign.rules.corrections(campaign.game)]
            offers += [(COORDINATOR, prompt) for prompt in own]
        for actor, prompt in offers:
            # A stranger is tried with the coordinator's forms, but an umpire's are built from secrets.
            if prompt.fields({}) and not (actor == COORDINATOR and campaign.is_umpire(GM)):
                views[f"{actor} {prompt.id}"] = await forms_of(service, campaign, user, actor, prompt)
    if not campaign.is_umpire(GM):
        seen["standing in"] = [await service.ask(GM, Show("absentees", faction=owner))]
        for prompt in standing_in.prompts(campaign, GM, owner):
            if prompt.fields({}):
                seen["standing in"].append(await forms_of(service, campaign, GM, owner, prompt))
        seen["previews"] = [await service.ask(GM, order) for order in (Undo("Test"), Resolve())]
    if campaign.game.sealed:
        seen["announce"] = await service.ask(GM, Announce())
    mail = await service.mail()
    letters = {user: [letter.reply for letter in mail.letters.get(user, [])] for user in users}
    seen["pings"] = sorted((user, x.revision) for user, inbox in mail.letters.items() for x in inbox if x.may_ping)
    seen["mail"] = [[post.reply for post in mail.posts], letters, mail.status]
    return msgspec.to_builtins(seen)


async def probe(service, owner, random):
    """Return a move by an outsider, which may well be refused: an answer, or a correction aimed at the owner."""
    campaign = await service.campaign()
    users = [user for user in await outsiders(service, owner) if user in campaign.desk.seats]
    if users and (random.random() < 0.7 or campaign.is_umpire(GM)):
        user = random.choice(users)
        if prompts := list(prompts_of(campaign.rules, campaign.game, user)):
            return user, random_command(random.choice(prompts), random)
    figure = random.choice(campaign.rules.figures(campaign.game)).name
    return GM, Adjust(campaign.game.name(owner), figure, random.choice((-1, -2, -5, -70, 1)), "Test")
