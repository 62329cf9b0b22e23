"""Filling in a prompt by taps: five fields to a form, and a paged menu where a choice is too long for one."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from bot.campaigns.drafts import Filling
from bot.campaigns.replies import LAST_PAGE, MOST_FIELDS, MOST_OPTIONS, Button, Form, Menu, Reply, Tap, Values, said
from engine.fields import Field, Flag, Photo, Pick
from engine.prompts import Prompt
from engine.refusal import Refusal

MENU = ""
"""The name under which a menu's values arrive, since a message's select cannot say which field it is."""


def next_page(prompt: Prompt, filling: Filling) -> list[Field]:
    """Return the fields to ask next, with anything typed into them before."""
    fields = [
        replace(field, prefill=filling.prefill[field.name]) if field.name in filling.prefill else field
        for field in prompt.unanswered(filling.answers)
    ]
    return list(takewhile(lambda field: not is_long(field), fields[:MOST_FIELDS])) or fields[:1]


def is_long(field: Field) -> bool:
    return isinstance(field, Pick) and len(field.options) > MOST_OPTIONS


def take(prompt: Prompt, filling: Filling, tap: Tap, values: Values | None) -> None:
    """Put what a form or a menu has sent into the answers."""
    fields = next_page(prompt, filling)
    if fields and isinstance(field := fields[0], Pick) and is_long(field):
        _take_from_menu(field, filling, tap, values)
    elif values is not None:
        sent = [field for field in fields if field.name in values]
        filling.prefill |= {field.name: values[field.name] for field in sent if not isinstance(field, Photo)}
        filling.answers |= {field.name: _read(field, values[field.name]) for field in sent}


def ask(prompt: Prompt, fields: Sequence[Field], tap: Tap, may_open_form: bool) -> Reply:
    """Return the form or menu for some fields. A form cannot answer a form, so a button stands between two."""
    if isinstance(field := fields[0], Pick) and is_long(field):
        return _menu(prompt, field, tap)
    if empty := next((field for field in fields if isinstance(field, Pick) and not field.options), None):
        raise Refusal(f"{empty.label} There is nothing to choose from yet.")
    tap = replace(tap, page=0)
    if may_open_form:
        return Reply(form=Form(prompt.label, tap, fields))
    return Reply(
        [said("So far, so good. Nothing is saved until the last page.", title=prompt.label)],
        [Button("Next", tap, "main")],
    )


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
    if tap.page == LAST_PAGE or (values is not None and not field.many):
        filling.answers[field.name] = _read(field, chosen)


def _menu(prompt: Prompt, field: Pick, tap: Tap) -> Reply:
    pages = -(-len(field.options) // MOST_OPTIONS)
    page = max(0, tap.page) % pages
    shown = replace(field, options={name: field.options[name] for name in _options_on(field, page)})
    # Discord wants every id in a message to differ, so the two turns count from different laps of the pages.
    back, on = replace(tap, page=page - 1 + 2 * pages), replace(tap, page=page + 1 + 4 * pages)
    buttons = [Button("◀ Back", back), Button("On ▶", on)]
    if field.many or not field.required:
        buttons.append(Button("Done", replace(tap, page=LAST_PAGE), "go"))
    lines = [f"{field.label} (page {page + 1} of {pages})", field.hint]
    if not field.required and not field.prefill:
        lines.append("For none, just tap Done.")
    if field.many and field.prefill:
        lines.append(f"Chosen: {', '.join(field.prefill)}")
    return Reply([said(*lines, title=prompt.label)], buttons, Menu(replace(tap, page=page), shown))
