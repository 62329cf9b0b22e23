"""Autocomplete, drawn from the same prompts and forms as the buttons."""

import re
from collections.abc import Iterator, Mapping

from bot.campaigns.commands import last_battle
from bot.campaigns.commands.base import CampaignCommand, pick_faction
from bot.campaigns.commands.battles import pick_battle
from bot.campaigns.commands.undo import Undo, likely_targets
from bot.campaigns.replies import MOST_OPTIONS, Caller, Show
from bot.campaigns.state.campaign import Campaign
from bot.store.queries import Store
from engine.fields import Field, Pick, Text, TextList
from engine.game import COORDINATOR, Command
from engine.lists import being_typed
from engine.names import suggest
from engine.prompts import Answers
from engine.waiting import prompts_of


async def options(
    store: Store, campaign: Campaign, caller: Caller, command: type[Command], name: str, answers: Answers
) -> tuple[Mapping[str, str], Field | None]:
    """Return the options for one field of a command, and the field if it takes a list."""
    if issubclass(command, CampaignCommand) and command.why_not(campaign, caller):
        return {}, None
    if command is Undo:
        return dict.fromkeys(await likely_targets(store, campaign), ""), None
    found: dict[str, str] = {}
    fields = list(_fields(campaign, caller, command, answers))
    if not fields and command in campaign.rules.verdicts and caller.user in campaign.desk.coordinators:
        prompts = (await last_battle.find(store, campaign)).prompts
        fields = [field for prompt in prompts if prompt.command is command for field in prompt.fields(answers)]
    for field in fields:
        if field.name == name and isinstance(field, Pick):
            found.update(field.options)
        elif field.name == name and isinstance(field, Text):
            found |= dict.fromkeys(field.suggestions, "")
    return found, next((field for field in fields if field.name == name and field.is_list), None)


def complete(typed: str, choices: Mapping[str, str], list_field: Field | None) -> dict[str, str]:
    """Return the best completions with their notes. In a list, only the last item is completed, and bare."""
    if list_field is None:
        return {name: choices[name] for name in suggest(typed.strip(), choices, MOST_OPTIONS)}
    quantities = list_field.quantities if isinstance(list_field, Pick) else isinstance(list_field, TextList)
    head, last = being_typed(typed, quantities=quantities)
    earlier = {item.strip() for item in re.split("[,;]", head)}
    unused = [name for name in choices if name not in earlier]
    head = re.sub("([,;])$", r"\1 ", head.lstrip())
    return {head + name: "" for name in suggest(last.strip(), unused, MOST_OPTIONS)}


def _fields(campaign: Campaign, caller: Caller, command: type[Command], answers: Answers) -> Iterator[Field]:
    if campaign.rules.takes(command):
        faction = campaign.desk.seats.get(caller.user)
        others = [COORDINATOR, *campaign.proxies_of(caller.user)]
        for actor in [faction] * (faction is not None) + others * (caller.user in campaign.desk.coordinators):
            for prompt in prompts_of(campaign.rules, campaign.game, actor or COORDINATOR):
                if prompt.command is command:
                    yield from prompt.fields(answers)
        return
    fields = list(command.form(campaign, caller, answers)) if issubclass(command, CampaignCommand) else []
    yield from fields
    # Options that only a typed command has.
    if not any(field.name == "faction" and field.is_list for field in fields):
        yield pick_faction(campaign)
    yield pick_battle(campaign)
    if command is Show:
        yield Pick("figure", "", {figure.label: "" for figure in campaign.rules.figures(campaign.game)})
        yield Pick("around", "", dict.fromkeys(campaign.rules.places(campaign.game), ""))
