"""Buttons, menus and forms. They hold no callbacks: each carries a link in its id, and the taps cog follows it."""

import zlib
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

import discord
import msgspec
from discord import ui

from bot.campaigns.replies import Modal, Reply, encode_link
from bot.ui.embeds import fit
from engine.fields import Field, Flag, Number, Photo, Pick, Text

STYLES = {
    "main": discord.ButtonStyle.primary,
    "aside": discord.ButtonStyle.secondary,
    "go": discord.ButtonStyle.success,
}
LONGEST_SHORT_TEXT = 400
LONGEST_INPUT = 4000


def view(reply: Reply) -> ui.View | None:
    """Return a reply's menu and buttons."""
    if not reply.buttons and not reply.menu:
        return None
    controls = ui.View(timeout=None)
    if reply.menu:
        controls.add_item(_select(reply.menu.field, encode_link(reply.menu.link)))
    for button in reply.buttons:
        controls.add_item(
            ui.Button(label=fit(button.label, 80), custom_id=encode_link(button.link), style=STYLES[button.style])
        )
    # Stopped, so that discord.py does not keep it in memory.
    controls.stop()
    return controls


def modal(page: Modal) -> ui.Modal:
    dialog = ui.Modal(title=fit(page.title, 45), custom_id=encode_link(page.link))
    for field in page.fields:
        hint = fit(field.hint, 100) or None
        dialog.add_item(ui.Label(text=fit(field.label, 45), description=hint, component=_control(field)))
    # Phones keep a form by its id, so one that shows anything else needs another.
    dialog.custom_id += b64encode(zlib.crc32(msgspec.json.encode(dialog.to_dict())).to_bytes(4)[:3]).decode()
    dialog.stop()
    return dialog


def submitted(components: list[Any]) -> Iterator[dict[str, Any]]:
    """Yield the controls of a submitted form, from inside their labels."""
    for component in components:
        if "custom_id" in component:
            yield component
        yield from submitted([component["component"]] if "component" in component else component.get("components", []))


def _control(field: Field) -> ui.Item[Any]:
    match field:
        case Pick():
            return _select(field, field.name)
        case Flag():
            return ui.Checkbox(custom_id=field.name, default=bool(field.prefill))
        case Photo():
            return ui.FileUpload(custom_id=field.name, required=field.required, max_values=1)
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
    chosen = [field.prefill] if isinstance(field.prefill, str) else field.prefill or []
    options = [
        discord.SelectOption(
            label=fit(name, 100), value=name, description=fit(note, 100) or None, default=name in chosen
        )
        for name, note in field.options.items()
    ]
    most = len(options) if field.many else 1
    return ui.Select(
        custom_id=custom_id, options=options, min_values=int(field.required), max_values=most, required=field.required
    )
