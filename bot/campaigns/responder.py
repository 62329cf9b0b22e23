"""One person's request to one campaign: whom it is for, the form or Confirm that it needs, and its receipt."""

from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from bot.campaigns.commands.amending import ChangeRule
from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.exports.attachments import attach
from bot.campaigns.replies import (
    CANCELLED,
    Button,
    Caller,
    Cancel,
    Receipt,
    Reply,
    Resume,
    Show,
    Tap,
    Values,
    refused,
    said,
)
from bot.campaigns.screens import choices, forms, inbox, mail, panels
from bot.campaigns.screens.views import Viewing, answer_query
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.drafts import Filling, Pending, Request, load_draft, save_draft
from bot.campaigns.writer import Writer
from bot.campaigns.writing import playing
from bot.campaigns.writing.update import NeedsConfirm
from engine import typed
from engine.fields import LONGEST_INPUT
from engine.game import FactionId, Query
from engine.inbox import ReplyTo
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import plain

TYPED = "What you typed"


@dataclass(slots=True)
class Responder:
    writer: Writer
    campaign: Campaign
    caller: Caller

    async def take(self, request: Request, draft: int | None = None) -> Reply:
        """Answer a command that was typed, or has waited in a draft. A refusal offers its form, filled in."""
        try:
            if isinstance(request.command, Show | Query | CampaignCommand):
                return await self._carry_out(request, draft)
            if request.actor is None:
                actors = playing.actors_for(self.campaign, self.caller.user, request.command)
                if len(actors) > 1:
                    return await self._ask_for_whom(request, actors)
                request = replace(request, actor=actors[0])
            if request.given is not None and not typed.is_whole(request.command, request.given):
                command, given, prompts = request.command, request.given, await self._prompts_for(request)
                if prompts and all(typed.needs_form(command, given, prompt) for prompt in prompts):
                    return await self._open_form(request, prompts)
                command = typed.completed(command, given, prompts[0]) if len(prompts) == 1 else command
                request = replace(request, command=command, given=None)
            return await self._carry_out(request, draft)
        except Refusal as refusal:
            return await self.give_back(request, refused(refusal, panels.my_choices(self.campaign.id)))

    async def tap(self, tap: Tap, values: Values | None, answers: Values | None = None) -> Reply:
        """Answer a prompt's button, or a page of its form. A typed command may have given its first `answers`."""
        store, home = self.writer.store, panels.my_choices(self.campaign.id)
        if tap.page == CANCELLED:
            kept = (await load_draft(store, self.caller, tap.draft, Filling)).prefill if tap.draft else {}
            return self.panel(tap.actor, await self._edit(tap, kept))
        try:
            prompt = await choices.tapped(store, self.campaign, self.caller, tap)
        except Refusal as refusal:
            reply = refused(refusal, home)
            if texts := [value for value in (values or {}).values() if isinstance(value, str) and value.strip()]:
                reply.reports = [*reply.reports, said(*texts, title=TYPED)]
            return reply
        filling = await load_draft(store, self.caller, tap.draft, Filling) if tap.draft else Filling(answers or {})
        try:
            tap, has_changed = forms.advance(prompt, filling, tap, values)
            if fields := forms.next_page(prompt, filling):
                if has_changed or answers:
                    tap = replace(tap, draft=await self._save(filling))
                return forms.ask(prompt, filling.answers, fields, tap, values)
            return await self._carry_out(Request(prompt.build(filling.answers), tap.actor))
        except msgspec.ValidationError as error:
            raise Refusal("That form does not fit this choice. Open it again.") from error
        except Refusal as refusal:
            return refused(refusal, *await self._edit(tap, filling.prefill), home)

    async def give_back(self, request: Request, reply: Reply) -> Reply:
        """Add to a reply what was typed for a command that did not go through: in its form, or else to be copied."""
        if isinstance(request.command, Show | Query):
            return reply
        edit = await self._way_back(request)
        reply.buttons = [*edit, *reply.buttons]
        if texts := [text for text in forms.worth_keeping(request.command) if not edit or len(text) > LONGEST_INPUT]:
            reply.reports = [*reply.reports, said(*texts, title=TYPED)]
        return reply

    def panel(self, actor: FactionId | None, first: list[Button], told: str = "") -> Reply:
        """Return the caller's choices, or those of the faction that they have answered for."""
        proxy = actor if actor in self.campaign.proxies_of(self.caller.user) else None
        reply = panels.panel(self.campaign, self.caller, proxy, said=told)
        reply.buttons = [*first, *reply.buttons]
        return reply

    def receipt(self, receipt: Receipt | Reply, actor: FactionId | None) -> Reply:
        """Return a receipt, above what the caller can do next."""
        if isinstance(receipt, Reply):
            return receipt
        told = "\n".join([receipt.text, *(plain(line) for report in receipt.reports for line in report.lines)])
        reply = self.panel(actor, [], told)
        reply.reports = [said(f"✅ {receipt.text}", colour="green"), *receipt.reports, *reply.reports]
        return reply

    async def _carry_out(self, request: Request, draft: int | None = None) -> Reply:
        if isinstance(request.command, Show):
            reply = await Viewing(self.writer.store, self.campaign, self.caller, request.command).reply()
        elif isinstance(request.command, Query):
            reply = await answer_query(self.writer.store, self.campaign, self.caller, request.command, request.actor)
        else:
            reply = await self._change(request, draft)
        if self.caller.user in self.campaign.desk.coordinators and not reply.public:
            warning = await mail.take_warning(self.writer.store, self.campaign, self.caller.user)
            reply.reports = [*reply.reports, *warning]
        try:
            return await attach(self.writer.store, self.campaign.id, reply, self.caller)
        except Refusal as refusal:
            if isinstance(request.command, Show | Query):
                raise
            # The change is saved by now, so its receipt must come, and must not read as a refusal.
            reply.reports = [*reply.reports, said(str(refusal), title="A picture or file is left out")]
            return reply

    async def _change(self, request: Request, draft: int | None) -> Reply:
        campaign = self.campaign
        if request.opening is None:
            request = replace(request, opening=campaign.desk.opening)
        try:
            caller = replace(self.caller, interaction=draft) if draft else self.caller
            self.campaign, receipt = await self.writer.write(campaign, caller, request)
        except NeedsConfirm as question:
            confirmed = (*request.confirmed, question.question)
            request = replace(request, command=question.command or request.command, confirmed=confirmed)
            draft = await self._save(Pending.of(request, campaign.id))
            confirm = Button("Confirm", Resume(campaign.id, draft), "go")
            return Reply(question.reports, [confirm, Button("Cancel", Cancel(campaign.id, draft))])
        reply = self.receipt(receipt, request.actor)
        if isinstance(request.command, ReplyTo):
            # The orders stay where they were in the inbox, now marked as answered.
            orders = inbox.message_of(self.campaign, request.command.faction)
            reply.reports, reply.buttons = [*orders.reports, reply.reports[0]], orders.buttons
        if isinstance(request.command, ChangeRule):
            # One change is usually followed by another, so the rulebook comes back in the panel's place.
            screen = await Viewing(self.writer.store, self.campaign, self.caller, Show("rulebook")).reply()
            reply.reports, reply.buttons = [reply.reports[0], *screen.reports], screen.buttons
        return reply

    async def _way_back(self, request: Request) -> list[Button]:
        """Return the button that opens a command's form with all that was typed, if it has a form and that is much."""
        try:
            # A command that failed may have left the campaign half changed.
            self.campaign = await self.writer.load(self.campaign.id)
            prompts = await self._prompts_for(request)
        except Refusal:
            return []
        if not prompts or choices.why_not(self.campaign, self.caller, prompts[0]):
            return []
        link = Tap(self.campaign.id, self.campaign.desk.opening, request.actor, prompts[0].id)
        return await self._edit(link, forms.typed_into(prompts[0], request.command))

    async def _prompts_for(self, request: Request) -> list[Prompt]:
        command, store = request.command, self.writer.store
        offered = await choices.within_reach(store, self.campaign, self.caller, request.actor, type(command).__name__)
        return typed.prompts_for(command, offered)

    async def _open_form(self, request: Request, prompts: list[Prompt]) -> Reply:
        buttons = [choices.button(self.campaign, request.actor, prompt) for prompt in prompts]
        if len(buttons) == 1 and isinstance(link := buttons[0].link, Tap):
            return await self.tap(link, None, typed.about(request.command, prompts[0]))
        return Reply([said(title="Which one?")], buttons[: panels.BUTTONS_PER_PAGE])

    async def _ask_for_whom(self, request: Request, actors: list[FactionId]) -> Reply:
        campaign = self.campaign
        draft = await self._save(Pending.of(replace(request, opening=campaign.desk.opening), campaign.id))
        buttons = [Button(f"For {campaign.game.name(a)}", Resume(campaign.id, draft, a), "main") for a in actors]
        return Reply([said("You may answer for more than one faction.", title="Whose answer is this?")], buttons)

    async def _edit(self, tap: Tap, prefill: Values) -> list[Button]:
        if not prefill:
            return []
        draft = await self._save(Filling(prefill=prefill))
        return [Button("Edit my answer", replace(tap, draft=draft, page=0, mark=0), "go")]

    async def _save(self, draft: Pending | Filling) -> int:
        return await save_draft(self.writer.store, self.caller, self.writer.now(), draft)
