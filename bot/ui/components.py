"""Buttons, menus and forms. They hold no callbacks: each carries a link in its id, and the taps cog follows it."""

import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

import discord
import msgspec
from discord import ui

from bot.campaigns.replies import MOST_IN_A_GROUP, TICKED, Modal, Reply, encode_link, places_of
from bot.ui.embeds import escape, fit
from engine.fields import LONGEST_INPUT, Field, Flag, Number, Photo, Pick, Text, Upload

STYLES = {
    "main": discord.ButtonStyle.primary,
    "aside": discord.ButtonStyle.secondary,
    "go": discord.ButtonStyle.success,
}
LONGEST_SHORT_TEXT = 400
AS_SENT = "="
"""Starts the id of an upload that is not to be shrunk as a photo."""
LONGEST_NOTES = 1900
"""Half of what a text display holds, since escaping can double it."""


def view(reply: Reply) -> ui.View | None:
    """Return a reply's menu and buttons."""
    if not reply.buttons and not reply.menu:
        return None
    controls = ui.View(timeout=None)
    if reply.menu and reply.menu.has_buttons:
        for index, name in enumerate(reply.menu.field.options):
            controls.add_item(
                ui.Button(label=name, custom_id=f"{encode_link(reply.menu.link)}{index}", style=STYLES["main"])
            )
    elif reply.menu:
        controls.add_item(_select(reply.menu.field, encode_link(reply.menu.link)))
    for button in reply.buttons:
        label, link = fit(button.label, 80), encode_link(button.link)
        controls.add_item(ui.Button(label=label, custom_id=link, style=STYLES[button.style], row=button.row))
    # Stopped, so that discord.py does not keep it in memory.
    controls.stop()
    return controls


def modal(page: Modal) -> ui.Modal:
    dialog = ui.Modal(title=fit(page.title, 45), custom_id=encode_link(page.link))
    if page.notes:
        dialog.add_item(ui.TextDisplay(escape(fit("\n".join(page.notes), LONGEST_NOTES))))
    for field, *others in places_of(page.fields):
        if others:
            dialog.add_item(ui.Label(text="Tick any that apply", component=_flags([field, *others])))
        else:
            hint = fit(field.hint, 100) or None
            dialog.add_item(ui.Label(text=fit(field.label, 45), description=hint, component=_control(field)))
    # Phones keep a form by its id, so one that shows anything else needs another.
    dialog.custom_id += b64encode(zlib.crc32(msgspec.json.encode(dialog.to_dict())).to_bytes(4)[:3]).decode()
    dialog.stop()
    return dialog


def option_behind(message: discord.Message, custom_id: str) -> str | None:
    """Return the option for which a tapped button stands, if it is one of a menu's."""
    if custom_id.endswith("]"):
        return None
    buttons = (item for item in ui.View.from_message(message).children if isinstance(item, ui.Button))
    return next((button.label for button in buttons if button.custom_id == custom_id), None)


def submitted(components: list[Any]) -> Iterator[dict[str, Any]]:
    """Yield the controls of a submitted form, from inside their labels."""
    for component in components:
        if "custom_id" in component:
            yield component
        yield from submitted([component["component"]] if "component" in component else component.get("components", []))


def _control(field: Field) -> ui.Item[Any]:
    match field:
        case Pick():
            return _group(field) if len(field.options) <= MOST_IN_A_GROUP else _select(field, field.name)
        case Flag():
            return ui.Checkbox(custom_id=field.name, default=bool(field.prefill))
        case Upload():
            name = field.name if isinstance(field, Photo) else AS_SENT + field.name
            return ui.FileUpload(custom_id=name, required=field.required, max_values=1)
    longest = min(field.longest, LONGEST_INPUT) if isinstance(field, Text) else 16
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if longest > LONGEST_SHORT_TEXT else discord.TextStyle.short,
        placeholder=f"{field.low} to {field.high}" if isinstance(field, Number) and field.high < 999 else None,
        default=None if field.prefill in (None, "") else str(field.prefill)[:longest],
        required=field.required,
        max_length=longest,
    )


def _select(field: Pick, custom_id: str) -> ui.Select[Any]:
    options = [discord.SelectOption(**option) for option in _options(field)]
    most = len(options) if field.many else 1
    return ui.Select(
        custom_id=custom_id, options=options, min_values=int(field.required), max_values=most, required=field.required
    )


def _group(field: Pick) -> ui.Item[Any]:
    """Return a short choice with all its options in view. Radio buttons come in twos at least, and one must be on."""
    if field.required and not field.many and len(field.options) > 1:
        return ui.RadioGroup(custom_id=field.name, options=[discord.RadioGroupOption(**o) for o in _options(field)])
    options = [discord.CheckboxGroupOption(**option) for option in _options(field)]
    most = len(options) if field.many else 1
    return ui.CheckboxGroup(
        custom_id=field.name, options=options, min_values=int(field.required), max_values=most, required=field.required
    )


def _flags(flags: Sequence[Field]) -> ui.Item[Any]:
    options = [discord.CheckboxGroupOption(**_option(f.name, f.label, f.hint, bool(f.prefill))) for f in flags]
    return ui.CheckboxGroup(
        custom_id=TICKED + flags[0].name, options=options, min_values=0, max_values=len(options), required=False
    )


def _options(field: Pick) -> list[dict[str, Any]]:
    chosen = [field.prefill] if isinstance(field.prefill, str) else field.prefill or []
    return [_option(name, name, note, name in chosen) for name, note in field.options.items()]


def _option(value: str, label: str, note: str, is_chosen: bool) -> dict[str, Any]:
    return {"label": fit(label, 100), "value": value, "description": fit(note, 100) or None, "default": is_chosen}
