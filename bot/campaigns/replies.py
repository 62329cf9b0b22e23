"""What passes between the campaigns and Discord. None of it holds game state."""

import zlib
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from engine.audiences import Audience
from engine.fields import Field, Flag, Pick
from engine.game import Command, FactionId
from engine.refusal import Refusal
from engine.reports import Line, Report

CALLER = Audience("caller")
"""The audience of a reply, which goes nowhere else and is not stored."""
MOST_OPTIONS = 25
MOST_IN_A_GROUP = 10
"""Of radio buttons or checkboxes."""
LONGEST_ON_A_BUTTON = 40
MOST_AS_BUTTONS = 20
"""Of a menu's options. A message has five rows of five, and the last is kept for Cancel."""
MOST_ON_BUTTONS = 10 * LONGEST_ON_A_BUTTON
"""The characters in all of their names, so that the more options there are, the shorter each must be."""
TICKED = "+"
"""Starts the name under which a group of flags arrives, as a list of those that were ticked."""


class Caller(Struct, frozen=True):
    """Who is asking, and from where. A DM has no guild. `admin` is true of the guild asked from."""

    user: int
    name: str = ""
    guild: int | None = None
    channel: int | None = None
    admin: bool = False
    interaction: int | None = None
    parent: int | None = None
    """The channel that holds the thread asked from."""


class Show(Command, frozen=True, array_like=True, omit_defaults=True):
    """A request to see something. With `post`, the public view goes to the channel."""

    view: str
    page: int = 0
    faction: str | int | None = None
    figure: str | None = None
    round: int | None = None
    post: bool = False
    around: str | None = None


class Look(Struct, tag="look", frozen=True, array_like=True):
    """A button that shows a view."""

    campaign: int
    show: Show


class Tap(Struct, tag="tap", frozen=True, array_like=True):
    """A button, menu or form that answers a prompt: a faction's, the coordinator's or, with no actor, a common one.

    `mark` stands for the target that the button named, if any.
    """

    campaign: int
    opening: int
    actor: FactionId | None
    prompt: str
    draft: int = 0
    page: int = 0
    mark: int = 0


class Resume(Struct, tag="resume", frozen=True, array_like=True):
    """A button that sends a drafted command on: to a chosen campaign, for a chosen faction, or confirmed."""

    campaign: int
    draft: int
    actor: FactionId | None = None


class Cancel(Struct, tag="cancel", frozen=True, array_like=True):
    """A button that drops a drafted command, and offers its form again."""

    campaign: int
    draft: int


class MyMove(Struct, tag="move", frozen=True, array_like=True):
    """A button on the status message, which stands for whichever of the tapper's own prompts its label means."""

    campaign: int
    opening: int
    label: str


Link = Look | Tap | Resume | Cancel | MyMove
"""What a component's id holds. It grants nothing: rights are checked when it is used."""
LAST_PAGE = -1
"""The page of a Tap that finishes a paged menu."""
CANCELLED = -2
"""The page of a Tap that leaves its form."""


class Button(Struct, frozen=True):
    label: str
    link: Link
    style: Literal["main", "aside", "go"] = "aside"
    row: int | None = None
    """Without one, it stands in the first that has room."""


class Modal(Struct, frozen=True):
    """Fields to be asked in a modal, which has five places. The notes above them take one."""

    title: str
    link: Tap
    fields: Sequence[Field]
    notes: Sequence[str] = ()


class Menu(Struct, frozen=True):
    """One page of a choice that is asked in a message."""

    link: Tap
    field: Pick

    @property
    def has_buttons(self) -> bool:
        """Tell whether each option is a button, which saves the tap that opens a list."""
        field, lengths = self.field, [len(name) for name in self.field.options]
        are_short = sum(lengths) <= MOST_ON_BUTTONS and all(length <= LONGEST_ON_A_BUTTON for length in lengths)
        return len(lengths) <= MOST_AS_BUTTONS and are_short and field.required and not field.many


class Reply(Struct):
    """A message, private unless it says otherwise, or a form in place of one."""

    reports: Sequence[Report] = ()
    buttons: Sequence[Button] = ()
    menu: Menu | None = None
    modal: Modal | None = None
    files: dict[str, bytes] = {}
    public: bool = False
    refusal: str = ""
    """The name of the kind of Refusal that it reports, if it reports one."""
    then: Sequence["Reply"] = ()
    """Messages that follow it, each with buttons of its own."""


class Receipt(Struct, frozen=True):
    """What was done, and any reports that go with it. The caller's choices are shown beneath."""

    text: str
    reports: Sequence[Report] = ()


Values = dict[str, Any]
"""What a form or menu sent, by field: text, a list of options, a flag or a file's bytes."""


def said(*lines: Line, title: str = "", colour: str | None = None) -> Report:
    """Return a report for the caller alone."""
    return Report(CALLER, title, lines, colour=colour)


def refused(refusal: Refusal, *buttons: Button) -> Reply:
    return Reply([said(f"⛔ {refusal}", colour="red")], buttons, refusal=type(refusal).__name__)


def places_of(fields: Iterable[Field]) -> list[list[Field]]:
    """Return fields as a modal holds them: each by itself, but for flags in a row, which make one group."""
    places: list[list[Field]] = []
    for field in fields:
        if places and len(places[-1]) < MOST_IN_A_GROUP and isinstance(field, Flag) and isinstance(places[-1][0], Flag):
            places[-1].append(field)
        else:
            places.append([field])
    return places


def mark_of(target: str) -> int:
    return 1 + zlib.crc32(target.encode()) % 9999 if target else 0


def encode_link(link: Link) -> str:
    return msgspec.json.encode(link).decode()


def decode_link(text: str) -> Link | None:
    """Return the link in a component's id, or None if it holds none. A form's or option's id has more."""
    try:
        link: Link = msgspec.json.decode(text[: text.rfind("]") + 1], type=Link)
    except msgspec.DecodeError:
        return None
    numbers = (link.campaign, 0 if isinstance(link, Look | MyMove) else link.draft)
    return link if all(0 <= number < 2**63 for number in numbers) else None
