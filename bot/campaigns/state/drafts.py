"""Commands and forms that are not finished. They are kept in SQL, so they survive a restart."""

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from bot.campaigns.replies import Caller
from bot.store.queries import Store
from engine import rulesets
from engine.game import Command, FactionId
from engine.refusal import Refusal

D = TypeVar("D")


class Request(Struct, frozen=True):
    """A command, whom it is from if that is settled, and the opening that it was meant for."""

    command: Command
    actor: FactionId | None = None
    opening: int | None = None
    confirmed: tuple[str, ...] = ()
    """The facts of each question to which the caller has said Confirm."""
    given: tuple[str, ...] | None = None
    """The options that were typed, until what they leave out has been filled in."""


class Pending(Struct, tag=True):
    """A request that waits for a Confirm, in its campaign, or for a choice of campaign or faction."""

    kind: str
    command: Raw
    actor: FactionId | None
    opening: int | None
    confirmed: tuple[str, ...]
    campaign: int | None
    given: tuple[str, ...] | None = None

    @classmethod
    def of(cls, request: Request, campaign: int | None) -> "Pending":
        command = Raw(msgspec.json.encode(request.command))
        kind = _kind(type(request.command))
        return cls(kind, command, request.actor, request.opening, request.confirmed, campaign, request.given)

    def request(self) -> Request:
        command = msgspec.json.decode(self.command, type=_command_of(self.kind))
        return Request(command, self.actor, self.opening, self.confirmed, self.given)


class Filling(Struct, tag=True):
    """A form's answers so far, and what to show in the fields that are still to come."""

    answers: dict[str, Any] = {}
    prefill: dict[str, Any] = {}


async def save_draft(store: Store, caller: Caller, now: int, draft: Pending | Filling) -> int:
    """Keep a draft for its author alone, and return its id."""
    assert caller.interaction is not None
    await store.save_draft(caller.interaction, caller.user, now, msgspec.json.encode(draft))
    return caller.interaction


async def load_draft(store: Store, caller: Caller, draft: int, kind: type[D]) -> D:
    try:
        return msgspec.json.decode(await store.draft(draft, caller.user) or b"", type=kind)
    except msgspec.DecodeError as error:
        raise Refusal("That button has expired, or belongs to somebody else. Start again from /todo.") from error


def _kind(command: type[Command]) -> str:
    """Return `nb.Agree` for a rule set's command, and `Undo` for one that every campaign takes."""
    owner = next((f"{rules.key}." for rules in rulesets.rule_sets().values() if rules.takes(command)), "")
    return owner + command.__name__


@cache
def _command_of(kind: str) -> type[Command]:
    own = {command for rules in rulesets.rule_sets().values() for command in (*rules.plays, *rules.queries)}
    # Whatever else a rule set defines must not pass for a common command of the same name.
    common = [command for command in _descendants(Command) if not command.__module__.startswith(rulesets.__name__)]
    return {_kind(command): command for command in (*common, *own)}[kind]


def _descendants(base: type[Command]) -> list[type[Command]]:
    return [kind for child in base.__subclasses__() for kind in (child, *_descendants(child))]
