"""Filling in a prompt by taps: five places to a form, and a message for a choice that is alone or too long."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from msgspec.structs import asdict, replace

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.replies import (
    CANCELLED,
    LAST_PAGE,
    MOST_OPTIONS,
    TICKED,
    Button,
    Menu,
    Modal,
    Reply,
    Tap,
    Values,
    mark_of,
    places_of,
    said,
)
from bot.campaigns.state.drafts import Filling
from engine.fields import MOST_FIELDS, Field, Flag, Pick, Upload
from engine.game import Command
from engine.names import LONGEST_NAME
from engine.prompts import Answers, Prompt
from engine.refusal import Refusal
from engine.reports import Line, row
from engine.typed import is_blank
from engine.wording import clipped

LONGEST_KEPT = 6000
"""The most that Discord lets anybody type into an option."""
MENU = ""
"""The name under which a menu's values arrive, since a message's select cannot say which field it is."""


def advance(prompt: Prompt, filling: Filling, tap: Tap, values: Values | None) -> tuple[Tap, bool]:
    """Take in a tap, and return the link that follows it and whether the filling must be saved for that."""
    answered = len(filling.answers)
    if has_changed := values is not None or tap.page != 0:
        _take(prompt, filling, tap, values)
    page = tap.page if len(filling.answers) == answered else 0
    # These are saved too, so that a form is read as it was shown, whatever changes meanwhile.
    while foregone := _foregone(prompt, filling, prompt.target if tap.mark == mark_of(prompt.target) else ""):
        filling.answers |= foregone
        has_changed = True
    return replace(tap, page=page, mark=0), has_changed


def next_page(prompt: Prompt, filling: Filling) -> list[Field]:
    """Return the fields to ask next, with anything typed into them before."""
    fields = [
        _showing(field, filling.prefill[field.name]) if field.name in filling.prefill else field
        for field in prompt.unanswered(filling.answers)
    ]
    places = places_of(takewhile(lambda field: not _is_long(field), fields))
    if len(places) >= MOST_FIELDS:
        del places[MOST_FIELDS - bool(prompt.notes(filling.answers)) :]
    return [field for place in places for field in place] or fields[:1]


def ask(prompt: Prompt, answers: Answers, fields: Sequence[Field], tap: Tap, values: Values | None) -> Reply:
    """Return the form or menu for some fields. A form cannot answer a form, so a button stands between two."""
    if empty := next((field for field in fields if isinstance(field, Pick) and not field.options), None):
        raise Refusal(f"{empty.label} There is nothing to choose from yet.")
    answered = [field for field in prompt.fields(answers) if field.name in answers]
    title = _title(prompt, [answers[field.name] for field in answered if _is_single(field)])
    # A choice that was made unasked may have had a warning to give.
    skipped = (field.hint for field in answered if _only_option(field))
    fields = [replace(fields[0], hint=" ".join(filter(None, [*skipped, fields[0].hint]))), *fields[1:]]
    notes = prompt.notes(answers)
    if field := _as_menu(fields):
        return _menu(title, notes, field, tap)
    tap = replace(tap, page=0)
    if values is None or MENU in values:
        return Reply(modal=Modal(title, tap, fields, notes))
    # The first of a group of flags would read as a statement.
    coming = "tick any that apply" if len(places_of(fields)[0]) > 1 else fields[0].label
    return Reply(
        [said("Nothing is saved yet. There is more to answer.", title=title)],
        [Button(f"Next: {coming}", tap, "main"), _cancel(tap)],
    )


def typed_into(prompt: Prompt, command: Command) -> Values:
    """Return what a command would put into its prompt's form, if that is more than a choice or two."""
    values = {name: value for name, value in asdict(command).items() if not (is_blank(value) or type(value) is bytes)}
    fields = prompt.fields({})
    texts = {name for name, value in values.items() if isinstance(value, str)}
    # Without an option that only the typed command has, such as whose name is to change, the form means another thing.
    if isinstance(command, CampaignCommand) and not texts <= {*prompt.subject, *(field.name for field in fields)}:
        return {}
    typed = (field for field in fields if not (_is_single(field) or isinstance(field, Flag)))
    return values if any(field.name in values for field in typed) else {}


def worth_keeping(command: Command) -> list[str]:
    """Return a command's texts that are longer than any name."""
    texts = (text for value in asdict(command).values() for text in (value if type(value) is tuple else [value]))
    return [clipped(text, LONGEST_KEPT) for text in texts if isinstance(text, str) and len(text) > LONGEST_NAME]


def _cancel(tap: Tap) -> Button:
    return Button("Cancel", replace(tap, page=CANCELLED))


def _showing(field: Field, value: Any) -> Field:
    """Return a field that shows what was typed or chosen before. A choice shows as much of it as it can."""
    texts = list(map(str, value)) if isinstance(value, list) else [str(value)]
    if not isinstance(field, Pick):
        return replace(field, prefill=", ".join(texts) if isinstance(value, list) else value)
    chosen = []
    for text in texts:
        for piece in [text] if text in field.options else text.split(","):
            with suppress(Refusal):
                chosen.append(field.read(piece.strip()))
    return replace(field, prefill=chosen if field.many else chosen[:1])


def _take(prompt: Prompt, filling: Filling, tap: Tap, values: Values | None) -> None:
    """Put what a form or a menu has sent into the answers."""
    fields = next_page(prompt, filling)
    if field := _as_menu(fields):
        if values and MENU not in values:
            raise Refusal("Things have changed since that form was opened, so nothing was saved. Open it again.")
        _take_from_menu(field, filling, tap, values)
    elif values is not None:
        for place in places_of(fields):
            if (ticked := values.get(TICKED + place[0].name)) is not None:
                values = values | {flag.name: flag.name in ticked for flag in place}
        sent = [field for field in fields if field.name in values]
        filling.prefill |= {field.name: values[field.name] for field in sent if not isinstance(field, Upload)}
        filling.answers |= {field.name: _read(field, values[field.name]) for field in sent}


def _foregone(prompt: Prompt, filling: Filling, named: str) -> Values:
    """Return the answers to choices of one. A last question stays unless the button `named` its answer."""
    options = {field.name: _only_option(field) for field in prompt.unanswered(filling.answers)}
    answers = {name: option for name, option in options.items() if option is not None}
    is_named = all(option == named for option in answers.values())
    return answers if is_named or prompt.unanswered(filling.answers | answers) else {}


def _only_option(field: Field) -> str | None:
    if isinstance(field, Pick) and _is_single(field) and len(field.options) == 1:
        return next(iter(field.options))
    return None


def _title(prompt: Prompt, chosen: list[str]) -> str:
    """Return a prompt's label, with what has been chosen so far."""
    unsaid = [option for option in chosen if option != prompt.target and not prompt.label.endswith(f" {option}")]
    return f"{prompt.label}: {', '.join(unsaid)}" if unsaid else prompt.label


def _is_long(field: Field) -> bool:
    return isinstance(field, Pick) and len(field.options) > MOST_OPTIONS


def _is_single(field: Field) -> bool:
    return isinstance(field, Pick) and field.required and not field.many


def _as_menu(fields: Sequence[Field]) -> Pick | None:
    """Return the one field of a page that is asked in a message: a long choice, or one that takes a single tap."""
    match fields:
        case [Pick() as field] if _is_long(field) or _is_single(field) or field.leads:
            return field
    return None


def _read(field: Field, value: Any) -> Any:
    if isinstance(field, Flag):
        return bool(value)
    if isinstance(value, str):
        value = value.strip()
    if not value:
        if field.required:
            raise Refusal(f"{field.label}: that needs an answer.")
        return None
    if isinstance(field, Pick):
        return value if field.many else value[0]
    return field.read(value) if isinstance(value, str) else value


def _options_on(field: Pick, page: int) -> list[str]:
    return list(field.options)[page * MOST_OPTIONS :][:MOST_OPTIONS]


def _take_from_menu(field: Pick, filling: Filling, tap: Tap, values: Values | None) -> None:
    chosen = list(field.prefill or ()) if field.many else []
    if values is not None:
        shown = _options_on(field, tap.page)
        chosen = [name for name in chosen if name not in shown] + values.get(MENU, [])
        filling.prefill[field.name] = chosen
    is_whole = not field.many or (field.leads and not _is_long(field))
    if tap.page == LAST_PAGE or (values is not None and is_whole):
        filling.answers[field.name] = _read(field, chosen)


def _menu(title: str, notes: Sequence[str], field: Pick, tap: Tap) -> Reply:
    pages = -(-len(field.options) // MOST_OPTIONS)
    page = max(0, tap.page) % pages
    # Choosing what is already chosen sends nothing.
    options = {name: field.options[name] for name in _options_on(field, page)}
    # A list may take nothing from this page, even if it must have something in the end.
    shown = replace(field, options=options, prefill=field.prefill if field.many else None, required=_is_single(field))
    menu, buttons = Menu(replace(tap, page=page), shown), []
    lines: list[Line] = [*notes, field.label + f" (page {page + 1} of {pages})" * (pages > 1), field.hint]
    if menu.has_buttons:
        lines += [row(name, note) for name, note in options.items() if note]
    if pages > 1:
        # Discord wants every id in a message to differ, so the two turns count from different laps of the pages.
        back, on = replace(tap, page=page - 1 + 2 * pages), replace(tap, page=page + 1 + 4 * pages)
        buttons += [Button("◀ Earlier options", back), Button("More options ▶", on)]
    finish = replace(tap, page=LAST_PAGE)
    if field.many and field.prefill:
        lines.append(f"Chosen: {', '.join(field.prefill)}")
        buttons.append(Button("Use what I chose", finish, "go"))
    elif not field.required:
        buttons.append(Button("Choose none", finish))
    return Reply([said(*lines, title=title)], [*buttons, _cancel(tap)], menu)
