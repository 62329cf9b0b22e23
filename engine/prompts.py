"""What a faction can do now. Buttons, forms, autocomplete, reminders, defaults and self-play all come from these."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from engine.fields import Field, Note, Pick, Text, pick_one
from engine.game import Command, Correction, FactionId, Game, OpenCommand
from engine.names import LONGEST_REASON

Answers = Mapping[str, Any]
Form = Callable[[Answers], Iterable[Field]]
"""Gives a prompt's fields. It sees the answers so far, so a field can depend on an earlier one."""


class Default(Struct, frozen=True):
    """The harmless answer given for a faction that gives none, and its published description.

    One that `consents` takes a rival's word. It waits for the deadline or the coordinator, even for an absent faction.
    """

    command: Command
    text: str
    consents: bool = False


class Prompt(Struct, frozen=True):
    """An offer to build a command.

    `subject` holds the values that are already settled, such as which army or battle is meant.
    `owed` says what the step is waiting for ("field an army"), and must depend on public facts alone.
    An `aside` is not what the step is about, and a `lasting` prompt outlives its step.
    A `rare` one is kept behind More, unless it is owed. So are the coordinator's asides, on their menu.
    One that `revises` replaces an answer that stands. Its form is prefilled with that answer, and a typed command takes
    what it leaves out from there. `names` has what is typed for a subject that is a number, such as the army's name.
    `about` names the fields, if any, by which its form first asks which of several answers is meant.
    `target` is the option that its label names, when that is the only one. Its form then need not ask.
    """

    label: str
    command: type[Command]
    form: Form | None = None
    subject: Mapping[str, str | int] = {}
    owed: str = ""
    default: Default | None = None
    aside: bool = False
    lasting: bool = False
    rare: bool = False
    revises: bool = False
    names: Mapping[str, str] = {}
    about: Sequence[str] = ()
    target: str = ""

    @property
    def id(self) -> str:
        """A name that stays the same for as long as the prompt means the same."""
        return ":".join([self.command.__name__, *map(str, self.subject.values())])

    def fields(self, answers: Answers) -> list[Field]:
        """Return the fields known so far, answered or not."""
        return [field for field in self.form(answers) if not isinstance(field, Note)] if self.form else []

    def notes(self, answers: Answers) -> list[str]:
        """Return the lines that stand above the fields that are asked next."""
        return [field.label for field in self.form(answers) if isinstance(field, Note)] if self.form else []

    def unanswered(self, answers: Answers) -> list[Field]:
        """Return the fields that can be asked next. An optional field left empty is answered with None."""
        return [field for field in self.fields(answers) if field.name not in answers]

    def unchanged(self, answers: Answers) -> dict[str, Any]:
        """Return some answers, with every other field as the form shows it."""
        answers = dict(answers)
        while unanswered := self.unanswered(answers):
            answers |= {field.name: field.unchanged() for field in unanswered}
        return answers

    def build(self, answers: Answers) -> Command:
        """Return the command that a complete set of answers makes."""
        given = {name: value for name, value in answers.items() if value is not None}
        others = {name: given.pop(name) for name in list(given) if name not in self.command.__struct_fields__}
        if issubclass(self.command, OpenCommand):
            given["answers"] = others
        elif others:
            raise TypeError(f"{self.command.__name__} has no field for the answers {list(others)}")
        return msgspec.convert({**given, **self.subject}, self.command)


class Leaning(Struct, frozen=True):
    """A kind of command that the computer favours, with some of its answers. The rest are left to chance."""

    command: type[Command]
    answers: Answers = {}

    def fits(self, prompt: Prompt) -> bool:
        """Tell whether a prompt builds this command, and has settled none of its answers otherwise."""
        return prompt.command is self.command and all(
            self.answers.get(name, value) == value for name, value in prompt.subject.items()
        )


def aimed(act: str, targets: Collection[str]) -> str:
    """Return a button's label, with its target if there is only one."""
    return f"{act} {sole(targets)}".rstrip()


def sole(targets: Collection[str]) -> str:
    """Return the only target, or nothing if there is a choice."""
    return next(iter(targets)) if len(targets) == 1 else ""


def reason_field() -> Text:
    """Return the field that ends every correction's form."""
    return Text("reason", "Reason, which everyone will see", LONGEST_REASON, examples=("Entered wrongly",))


def correction(label: str, command: type[Correction], form: Form) -> Prompt:
    """Offer a correction that holds in any step. Its reason is asked after the form's own fields."""
    return Prompt(label, command, lambda answers: [*form(answers), reason_field()], lasting=True)


def pick_faction(game: Game, name: str, label: str, factions: Iterable[FactionId] | None = None) -> Pick:
    """Return a field that offers some factions, or all."""
    return pick_one(name, label, game.by_name(factions))
