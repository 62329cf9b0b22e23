"""A typed command, read beside the prompt that offers it: what it leaves out, and what it leaves as it was."""

from collections.abc import Collection, Iterable
from typing import Any

import msgspec
from msgspec.structs import asdict, fields

from engine.fields import Field, Number, Pick, Quantity
from engine.game import Command
from engine.names import LONGEST_NAME, find, key, same
from engine.prompts import Prompt
from engine.refusal import Refusal

NOTHING = ("none", "nothing", "nobody")
"""What is typed to empty a list."""
SETTLE = "settle"
"""The option by which a coordinator who plays speaks as the coordinator. It is no part of the answer."""


def prompts_for(command: Command, offered: Iterable[Prompt]) -> list[Prompt]:
    """Return the prompts that could have built a command. A rare one counts only if no other does."""
    prompts = [prompt for prompt in offered if prompt.command is type(command)]
    for name in {name for prompt in prompts for name in prompt.subject}:
        if not is_blank(meant := getattr(command, name, None)):
            subjects = {prompt.names.get(name, str(prompt.subject.get(name))): prompt for prompt in prompts}
            try:
                meant = find(meant, subjects, name).subject.get(name) if isinstance(meant, str) else meant
            except Refusal:
                meant = getattr(command, name)
            prompts = [prompt for prompt in prompts if prompt.subject.get(name, meant) == meant]
    return [prompt for prompt in prompts if not prompt.rare] or prompts


def is_whole(command: Command, given: Collection[str]) -> bool:
    """Tell whether a command was typed in full, so that no prompt need be looked at."""
    return all(name in given and not _says_nothing(getattr(command, name)) for name in command.__struct_fields__)


def needs_form(command: Command, given: Collection[str], prompt: Prompt) -> bool:
    """Tell whether a prompt takes figures or a list, and nothing was typed but what it is about."""
    if not set(given) <= {SETTLE, *prompt.subject, *prompt.about}:
        return False
    return not set(prompt.about) <= set(given) or any(map(_takes_figures, prompt.fields(about(command, prompt))))


def about(command: Command, prompt: Prompt) -> dict[str, Any]:
    """Return the answers by which a typed command says which thing it is about."""
    return {name: value for name in prompt.about if not is_blank(value := getattr(command, name))}


def completed(command: Command, given: Collection[str], prompt: Prompt) -> Command:
    """Return a typed command with what it leaves out taken from the answer that stands, if one does."""
    usual = {field.name: field.default for field in fields(command)}
    typed = {
        name: value
        for name, value in asdict(command).items()
        if name in given or not (is_blank(value) or value == usual[name])
    }
    answers = {name: usual[name] if _says_nothing(value) else value for name, value in typed.items()}
    if prompt.revises:
        answers = prompt.unchanged(answers)
    emptied = [field.name for field in prompt.fields(answers) if _is_emptied(field, typed.get(field.name))]
    kept = {name: value for name, value in answers.items() if name in emptied or name not in typed}
    return msgspec.convert(asdict(command) | {n: v for n, v in kept.items() if v is not None}, type(command))


def is_blank(value: Any) -> bool:
    """Tell whether an option was left empty."""
    return value in (None, "", (), ("",))


def _takes_figures(field: Field) -> bool:
    return isinstance(field, Number | Quantity) or field.is_list


def _is_emptied(field: Field, value: Any) -> bool:
    options = field.options if isinstance(field, Pick) else ()
    return field.is_list and _says_nothing(value) and not same("".join(value), options)


def _says_nothing(value: Any) -> bool:
    text = value[0] if isinstance(value, tuple) and len(value) == 1 else value
    return isinstance(text, str) and len(text) <= LONGEST_NAME and key(text) in NOTHING
