"""What the engine says: plain text, in sections, for a named audience."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from engine.audiences import Audience

LONGEST_ALT = 1024


class Strong(Struct, tag="strong", frozen=True):
    """Text to stress."""

    text: str


class Moment(Struct, tag="moment", frozen=True):
    """A time, in seconds since 1970, which each reader sees in their own zone."""

    at: int


class Person(Struct, tag="person", frozen=True):
    """An account, shown by its name or, without one, as a mention. Rule sets know only factions."""

    user: int
    name: str = ""


Span = str | Strong | Moment | Person
Line = str | tuple[Span, ...]


class Section(Struct, frozen=True, omit_defaults=True):
    """Lines under a heading. One without lines is not shown."""

    heading: str
    lines: Sequence[Line]
    advice: bool = False
    """Whether it only says what to do next, and so is left out of the history and the chronicle."""


class Picture(Struct, frozen=True):
    """Something to draw. `kind` names the module of bot.pictures that draws `data`, over a kept file if it has one."""

    kind: str
    data: Any
    alt: str
    background: str | None = None
    shelved: tuple[str, str] | None = None
    """A field of the data, and a kept file that has the same field. Such a part is not stored with every picture."""
    words: Sequence[Line] = ()
    """All that it shows, as text. That takes its place wherever it is not drawn."""


class Sheet(Struct, frozen=True):
    """A table too large to read in a message, which goes as a spreadsheet. Its first row is the header.

    A report's file is named after its first sheet.
    """

    name: str
    rows: Sequence[Sequence[str | int | float | None]]


class Appointment(Struct, frozen=True, omit_defaults=True):
    """A battle's date, which goes as a calendar file. Of two with one `uid`, the higher `sequence` stands."""

    uid: str
    sequence: int
    issued: int
    title: str
    campaign: str
    at: int
    cancelled: bool = False


class Report(Struct, omit_defaults=True):
    """One message. Its text is never markup: whoever renders it escapes all of it."""

    audience: Audience
    title: str
    lines: Sequence[Line] = ()
    sections: Sequence[Section] = ()
    colour: str | None = None
    photo: str | None = None
    footer: str = ""
    picture: Picture | None = None
    """A report shows a photo or a picture, not both."""
    sheets: Sequence[Sheet] = ()
    appointments: Sequence[Appointment] = ()
    file: str | None = None
    """A kept file, which goes with it as it is."""

    @property
    def text(self) -> Sequence[Line]:
        """Its lines, with the words of a picture that has not been drawn."""
        return [*self.picture.words, *self.lines] if self.picture and not self.photo else self.lines


class Note(Struct, frozen=True):
    """A line of the history that only some may read."""

    audience: Audience
    text: str


def what_next(line: Line) -> Section:
    """Return the section that tells a report's readers what to do now."""
    return Section("Next", [line], advice=True)


def row(label: str, *cells: str) -> Line:
    """Return a row of a table. Cells carry their own units, since columns do not fit on a phone."""
    return (Strong(label), *(f" · {cell}" for cell in cells if cell))


def plain(line: Line) -> str:
    """Return a line without its styling."""
    return line if isinstance(line, str) else "".join(map(_plain_span, line))


def as_text(report: Report) -> str:
    """Render a report for a terminal or a file."""
    text = [report.title, *(f"  {plain(line)}" for line in report.text)]
    for section in report.sections:
        if section.lines:
            text += [f"  {section.heading}", *(f"    {plain(line)}" for line in section.lines)]
    return "\n".join(text)


def _plain_span(span: Span) -> str:
    match span:
        case Strong(text):
            return text
        case Moment(at):
            return f"<t:{at}>"
        case Person(user, name):
            return name or f"<@{user}>"
    return span
