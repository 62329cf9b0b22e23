"""A club on SimCord, whose members use the real bot as they would in Discord."""

import json
import re

import discord
from discord import ComponentType

from bot.app import create_bot
from bot.campaigns.replies import TICKED
from bot.ui import interactions
from bot.ui.components import AS_SENT
from tests.support.refusals import Said

MEMBERS = ("Ann", "Bob", "Cat", "Dee", "Eve")
CHECKBOX = {"type": ComponentType.checkbox.value}
REFUSALS = {}
"""The kind of refusal, if any, with which each interaction was answered. Discord is told only its words."""


def noting_refusals(open_with):
    def noting(interaction, reply):
        REFUSALS[interaction.id] = reply.refusal
        return open_with(interaction, reply)

    return noting


interactions._open_with = noting_refusals(interactions._open_with)


def text_of(message):
    """Return what a message reads as, without its markup."""
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.title, embed.description, *(text for f in embed.fields for text in (f.name, f.value))]
        parts.append(embed.footer.text)
    text = "\n".join(filter(None, parts)).replace("\u200b", "")
    text = re.sub(r"(?<!\\)<(/[a-z ]+):\d+>", r"\1", text)
    return re.sub(r"\\(.)|\*\*", lambda match: match[1] or "", text)


def controls_of(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def with_menu(controls, text):
    """Return controls with any buttons that are a choice's options gathered into the menu that they stand for."""
    buttons = [control for control in controls if "label" in control and not control["custom_id"].endswith("]")]
    notes = dict(line.split(" · ", 1) for line in text.splitlines() if " · " in line)
    options = [button | {"value": button["label"], "description": notes.get(button["label"])} for button in buttons]
    menu = [{"type": ComponentType.button.value, "options": options}] if options else []
    return menu + [control for control in controls if control not in buttons]


def is_redraw(result):
    """Tell whether a tap was answered with the new status, so that the private reply came after it."""
    interaction, response = result._interaction, result.response
    is_update = interaction.message_id == interaction.source_message_id
    return is_update and bool(result.followups) and not (response and response.ephemeral)


class Seen:
    """A message as one member sees it, with its buttons to tap."""

    def __init__(self, actor, message, result=None):
        followups = result.followups if result else []
        if result and is_redraw(result):
            message, *followups = followups
        self.actor, self.message, self.result = actor, message, result
        kind = REFUSALS.get(result._interaction.id, "") if result else ""
        self.text = Said("\n".join(text_of(part) for part in [message, *followups]), kind)
        self.controls = with_menu(controls_of((followups or [message])[-1]), self.text)
        self.labels = [control["label"] for control in self.controls if "label" in control]

    @classmethod
    def of(cls, actor, result):
        assert result.acknowledged
        return Form(actor, result) if result.modal else cls(actor, result.response, result)

    @property
    def refused(self):
        return bool(self.text.kind)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"{self.text} {self.labels}"

    async def tap(self, label, **values):
        """Tap the button that starts with a label, here or a tap away, and, given values, fill in its form."""
        fitting = [name for name in self.labels if name == label] or [n for n in self.labels if n.startswith(label)]
        if not fitting and "More…" in self.labels:
            further = await self.tap("More…")
            if not any(name.startswith(label) for name in further.labels) and "Coordinator…" in self.labels:
                further = await (await further.tap("My choices")).tap("Coordinator…")
            return await further.tap(label, **values)
        assert fitting, f"no {label!r} button on {self!r}"
        last = (self.result.followups if self.result else None) or [self.message]
        seen = Seen.of(self.actor, await self.actor.click(last[-1], label=fitting[0]))
        return await seen.fill(**values) if values else seen

    async def fill(self, **values):
        """Answer a menu with the first value, and what follows it with the rest."""
        (_, value), *rest = values.items()
        seen = await self.choose(*([value] if isinstance(value, str) else value))
        return await seen.fill(**dict(rest)) if rest else seen

    async def choose(self, *options):
        if self.controls[0]["type"] == ComponentType.button.value:
            [option] = [offered for offered in self.controls[0]["options"] if offered["value"] in options]
            return Seen.of(self.actor, await self.actor.click(self.message, custom_id=option["custom_id"]))
        return Seen.of(self.actor, await self.actor.select(self.message, options))

    async def confirmed(self):
        return await self.tap("Confirm") if "Confirm" in self.labels else self

    async def file(self):
        return await self.message.attachments[0].read()

    async def json(self):
        return json.loads(await self.file())


class Form:
    """An open modal."""

    def __init__(self, actor, result):
        self.actor, self.result = actor, result
        parts = result.modal["components"]
        self.text = re.sub(r"\\(.)|\u200b", r"\1", "\n".join(part["content"] for part in parts if "content" in part))
        self.fields, self.groups = {}, {}
        for control in (part["component"] for part in parts if "component" in part):
            if control["custom_id"].startswith(TICKED):
                self.groups[control["custom_id"]] = flags = {option["value"]: option for option in control["options"]}
                self.fields |= {name: CHECKBOX | {"default": flag.get("default")} for name, flag in flags.items()}
            else:
                self.fields[control["custom_id"]] = control

    def __contains__(self, text):
        return text in self.text

    def prefilled(self):
        values = {name: field["value"] for name, field in self.fields.items() if field.get("value")}
        for name, field in self.fields.items():
            if chosen := [option["value"] for option in field.get("options", ()) if option.get("default")]:
                values[name] = chosen
        return values

    async def fill(self, **values):
        typed = {name: str(value) if type(value) is int else value for name, value in values.items()}
        typed |= {name: [v] for name, v in typed.items() if isinstance(v, str) and "options" in self.fields[name]}
        sent = {AS_SENT + n if AS_SENT + n in self.fields else n: v for n, v in (self.prefilled() | typed).items()}
        for name, field in self.fields.items():
            if field["type"] == ComponentType.radio_group.value and name in sent:
                [sent[name]] = sent[name]
        for group, flags in self.groups.items():
            sent[group] = [name for name, flag in flags.items() if sent.pop(name, flag.get("default"))]
        return Seen.of(self.actor, await self.actor.submit_modal(self.result, sent))


class Member:
    def __init__(self, cogs, actor):
        self.cogs, self.actor, self.id = cogs, actor, actor.id

    async def ask(self, command, /, channel=None, **options):
        """Type a command, and return the answer as it first comes."""
        options = {name: value.actor if isinstance(value, Member) else value for name, value in options.items()}
        return Seen.of(self.actor, await self.actor.slash(channel or self.cogs.channel, command, **options))

    async def do(self, command, /, **options):
        """Type a command that should work, and confirm it if asked."""
        seen = await (await self.ask(command, **options)).confirmed()
        assert not seen.refused, seen.text
        return seen

    async def refusal(self, command, /, **options):
        """Type a command that should be refused in private, and change nothing."""
        before = await self.cogs.revisions()
        seen = await (await self.ask(command, **options)).confirmed()
        assert seen.refused, seen.text
        assert seen.message.ephemeral
        assert await self.cogs.revisions() == before
        return seen.text

    async def dm(self, command, /, **options):
        return Seen.of(self.actor.user, await self.actor.user.slash(command, **options))

    async def complete(self, command, option, typed="", **filled):
        return [c["value"] for c in await self.actor.autocomplete(self.cogs.channel, command, option, typed, **filled)]

    def status(self):
        return Seen(self.actor, self.cogs.status_message())

    async def history(self):
        """Return the text of every page of the history, oldest first."""
        pages = [await self.do("campaign history")]
        while "◀ Older" in pages[-1].labels:
            pages.append(await pages[-1].tap("◀ Older"))
        return "\n".join(page.text for page in reversed(pages))

    async def choices(self):
        return await self.status().tap("My choices")

    async def tap(self, label, **values):
        """Open My choices from the status message, and take one that should work."""
        seen = await (await self.choices()).tap(label, **values)
        if isinstance(seen, Form):
            seen = await seen.fill()
        elif not values and any("options" in control for control in seen.controls):
            seen = await seen.choose(seen.controls[0]["options"][0]["value"])
        seen = await seen.confirmed()
        assert not seen.refused, seen.text
        return seen

    def inbox(self):
        messages = self.actor.user.dm_channel.history()
        return [Seen(self.actor.user, message) for message in messages if not message.flags.ephemeral]

    def close_dms(self, code=50007):
        path = f"/channels/{self.actor.user.dm_channel.id}/messages"
        self.cogs.env.inject_error("POST", path, status=403, code=code, times=None)


class CogHarness:
    """Ann coordinates. Eve starts outside every campaign."""

    def __init__(self, env, name="Club"):
        self.env = env
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("campaign")
        self.everyone = [self.add(member) for member in MEMBERS]
        self.ann, self.bob, self.cat, self.dee, self.eve = self.everyone
        self.players = self.everyone[:4]

    def add(self, name, **options):
        return Member(self, self.guild.add_member(self.env.create_user(name), **options))

    async def set_up(self, ruleset="nb", name="Brik War", players=None, **settings):
        await self.ann.do("gm create", ruleset=ruleset, name=name)
        for player in self.players if players is None else players:
            await player.do("campaign join", faction=player.actor.name)
        for setting, value in settings.items():
            await self.ann.do("gm set", setting=setting, value=str(value))

    def messages(self, channel=None):
        return [message for message in (channel or self.channel).history() if not message.flags.ephemeral]

    def status_message(self):
        [status] = [message for message in self.messages() if message.components]
        return status

    def status(self):
        return text_of(self.status_message())

    def posts(self, channel=None):
        return [text_of(message) for message in self.messages(channel) if not message.components]

    def pinged(self):
        ids = self.env.backend.get_message(self.channel.id, self.status_message().id).ping_user_ids
        return {member.actor.name for member in self.everyone if member.id in ids}

    async def figures(self, figure):
        export = await (await self.eve.do("campaign export")).json()
        return {row["faction"]: row[figure] for row in export["standings"]}

    async def revisions(self):
        stored = await self.env.bot.campaigns.store.newest_in(self.channel.id)
        return stored and stored.number

    async def restart(self, downtime=0):
        """Stop the bot and, after some seconds, start another on the same database."""
        await self.env.bot.release()
        if downtime:
            await self.env.restart_bot(discord.Client(intents=discord.Intents.default()))
            await self.env.advance_time(downtime)
        await self.env.restart_bot(create_bot())
        await self.env.settle(idle=0.0005)
