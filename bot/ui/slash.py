"""Slash commands, each declared by its name, its description, what it makes, and its options.

What it makes is a command's class, whose fields the options fill, or a `partial` of one. Where there is more to do, it
is a function whose parameters they fill, which returns a command or a reply, and may be async and take `interaction`.
An option is required if its field or parameter has no default.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import Parameter, Signature, isawaitable, signature
from typing import Any, get_args, get_origin

from discord import Interaction, app_commands
from discord.ext.commands import Bot

from bot.campaigns.replies import Reply
from bot.ui.interactions import apologise, respond, submit
from bot.ui.options import Option, completes
from engine.game import COORDINATOR, Command
from engine.refusal import Refusal
from engine.typed import SETTLE
from engine.wording import inert

Maker = Callable[..., Command | Reply | Awaitable[Command | Reply]]
SlashCommand = app_commands.Command[Any, ..., None]


class SlashGroup(app_commands.Group):
    """The commands that start with one word, such as /nb or /nb trade."""

    def __init__(self, name: str, about: str, parent: "SlashGroup | None" = None) -> None:
        super().__init__(name=name, description=about, parent=parent)

    def add(self, name: str, about: str, make: Maker, /, as_coordinator: bool = False, **options: Option) -> None:
        self.add_command(slash(name, about, make, as_coordinator, **options))

    async def setup(self, bot: Bot) -> None:
        """Serve as a cog's `setup`."""
        bot.tree.add_command(self)


def slash(name: str, about: str, make: Maker, /, as_coordinator: bool = False, **options: Option) -> SlashCommand:
    """Return a slash command. It speaks for the coordinator if `as_coordinator`, or if its option `settle` is on."""
    fields = signature(make).parameters
    signature(make).bind_partial(**{field: None for field in options if field != SETTLE})  # Fails on a misspelling.
    # Discord has no lists, so a field that holds several names gets the text as its only item.
    lists = [field for field in options if field in fields and _is_list(fields[field].annotation)]

    async def callback(interaction: Interaction, **values: Any) -> None:
        actor = COORDINATOR if values.pop(SETTLE, None) or as_coordinator else None
        values = {
            field: inert(value) if isinstance(value, str) else value
            for field, value in values.items()
            if value is not None
        }
        values |= {field: (values.get(field, ""),) for field in lists}
        if "interaction" in fields:
            values["interaction"] = interaction
        try:
            made = make(**values)
            made = await made if isawaitable(made) else made
            await (respond(interaction, made) if isinstance(made, Reply) else submit(interaction, made, actor))
        except Refusal as refusal:
            await apologise(interaction, refusal)

    # discord.py reads a command's options from its callback's signature and decorators.
    parameters = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)]
    command = make.func if isinstance(make, partial) else make
    for field, option in options.items():
        is_required = option.is_required or (field in fields and fields[field].default is Parameter.empty)
        default = Parameter.empty if is_required else None
        parameters.append(Parameter(field, Parameter.KEYWORD_ONLY, default=default, annotation=option.annotation))
        _decorate(callback, field, option, command)
    callback.__dict__["__signature__"] = Signature(parameters)
    return app_commands.Command(name=name, description=about, callback=callback, extras={"makes": command})


def _is_list(annotation: Any) -> bool:
    return any(get_origin(kind) is tuple for kind in (annotation, *get_args(annotation)))


def _decorate(callback: Any, field: str, option: Option, command: Any) -> None:
    app_commands.describe(**{field: option.about})(callback)
    if option.name:
        app_commands.rename(**{field: option.name})(callback)
    if option.choices:
        choices = [app_commands.Choice(name=label, value=value) for value, label in option.choices.items()]
        app_commands.choices(**{field: choices})(callback)
    if option.complete is True and not isinstance(command, type):
        raise TypeError(f"{command.__name__} has no form: say what completes its option {field}")
    if option.complete:
        complete = completes(command, field) if option.complete is True else option.complete
        app_commands.autocomplete(**{field: complete})(callback)
