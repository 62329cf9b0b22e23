"""Everything that can be looked at. Each view is built from what its viewer may know."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from msgspec.structs import replace

from bot.campaigns.commands import last_battle
from bot.campaigns.exports import export
from bot.campaigns.exports.chronicle import chronicle
from bot.campaigns.exports.spreadsheet import spreadsheet
from bot.campaigns.replies import CALLER, Button, Caller, Look, Reply, Show, said
from bot.campaigns.screens import arrangements, choices, guide, history, panels
from bot.campaigns.screens.inbox import inbox
from bot.campaigns.screens.rulebook import rulebook
from bot.campaigns.state import dates
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.writing import standing_in
from bot.campaigns.writing.playing import require_authority
from bot.store.queries import Store
from bot.times.pace import describe
from engine import referee
from engine.audiences import PUBLIC, Viewer
from engine.charts import chart
from engine.game import COORDINATOR, SETUP, FactionId, LedgerQuery, Query
from engine.refusal import Refusal, WrongStep
from engine.reports import Line, Report, Section, row
from engine.standings import drawn, in_words, standings
from engine.wording import paragraphs

POSTABLE = ("standings", "standings as text", "board", "rules")


@dataclass
class Viewing:
    """One request to see something."""

    store: Store
    campaign: Campaign
    caller: Caller
    show: Show

    @property
    def viewer(self) -> Viewer:
        return PUBLIC if self.show.post else self.campaign.viewer(self.caller.user)

    async def reply(self) -> Reply:
        views: dict[str, Callable[[], Awaitable[Reply]]] = {
            "choices": self.choices,
            "more": self.more,
            "faction": self.faction,
            panels.COORDINATORS_MENU: self.coordinating,
            "arrangements": self.arrangements,
            "calendar": self.calendar,
            "absentees": self.absentees,
            "corrections": self.corrections,
            "result": self.result,
            "status": self.status,
            "standings": self.standings,
            "standings as text": self.standings,
            "board": self.board,
            "rules": self.rules,
            "rulebook": self.rulebook,
            "workbook": self.rulebook,
            "inbox": self.inbox,
            "export": self.export,
            "spreadsheet": self.spreadsheet,
            "chart": self.chart,
            "chronicle": self.chronicle,
            "help": self.help,
            "history": lambda: history.history(self.store, self.campaign, self.viewer, self.show),
            "notices": lambda: history.notices(self.store, self.campaign, self.caller, self.show),
            "ledger": lambda: history.ledger(self.store, self.campaign, self.viewer, self.show),
        }
        if self.show.view not in views or (self.show.post and self.show.view not in POSTABLE):
            raise Refusal("There is no such view.")
        reply = await views[self.show.view]()
        reply.public = self.show.post
        # A tap puts a view in the panel's place, so each has a way back.
        if not reply.public and self.show.view not in ("choices", "status"):
            reply.buttons = [*reply.buttons, panels.my_choices(self.campaign.id)]
        return reply

    async def choices(self) -> Reply:
        proxy = self.show.faction if isinstance(self.show.faction, int) and self.show.faction else None
        return panels.panel(self.campaign, self.caller, proxy, self.show.page)

    async def more(self) -> Reply:
        campaign = self.campaign
        views = {
            "Standings": "standings",
            "Map" if campaign.rules.has_map(campaign.game) else "Board": "board",
            "Ledger": "ledger",
        }
        views |= {"History": "history", "Rules": "rules", "Chart": "chart", "Chronicle": "chronicle"}
        views |= {"My notices": "notices"}
        if any(dates.coming(campaign)):
            views["Calendar file"] = "calendar"
        if arrangements.may_stand_in(campaign, self.caller):
            views["Report for somebody…"] = "absentees"
        faction = campaign.desk.seats.get(self.caller.user)
        buttons = choices.tucked_away(campaign, faction) if faction else []
        buttons += choices.buttons(campaign, self.caller, None, choices.for_fighters(campaign, self.caller))
        buttons += [panels.look(campaign, label, view) for label, view in views.items()]
        if self.caller.user in campaign.listing.users:
            buttons.append(panels.look(campaign, "My faction…" if faction else "My alerts…", "faction"))
        report = Report(CALLER, campaign.desk.name, sections=[self._people()])
        return Reply([report], panels.paged(campaign, buttons, self.show))

    async def faction(self) -> Reply:
        campaign = self.campaign
        buttons = choices.buttons(campaign, self.caller, None, choices.for_members(campaign, self.caller))
        report = said("What would you like to change?", title=campaign.desk.name)
        return Reply([report], panels.paged(campaign, buttons, self.show))

    async def coordinating(self) -> Reply:
        campaign = self.campaign
        require_authority(campaign, self.caller.user, COORDINATOR)
        buttons = choices.tucked_away(campaign, COORDINATOR)
        buttons.append(panels.look(campaign, "Dates and channels…", "arrangements"))
        buttons += choices.buttons(campaign, self.caller, None, choices.for_coordinators(campaign, self.caller))
        if campaign.rules.rulebook:
            buttons.insert(0, panels.look(campaign, "Rulebook", "rulebook"))
        if campaign.running:
            buttons.insert(0, panels.look(campaign, "Corrections…", "corrections"))
        lines = [campaign.game.when, f"Pace: {describe(campaign.desk.pace)}."]
        report = said(*lines, title=f"Coordinating {campaign.desk.name}")
        return Reply([report], panels.paged(campaign, buttons, self.show))

    async def arrangements(self) -> Reply:
        campaign, caller = self.campaign, self.caller
        require_authority(campaign, caller.user, COORDINATOR)
        buttons = choices.buttons(campaign, caller, None, arrangements.for_coordinators(campaign, caller))
        buttons += [panels.look(campaign, "Report for somebody…", "absentees")] * campaign.running
        lines = list(arrangements.date_lines(campaign)) or ["No battle has a date."]
        return Reply([said(*lines, title="Dates and channels")], buttons)

    async def calendar(self) -> Reply:
        return Reply([arrangements.calendar(self.campaign, self.caller)])

    async def absentees(self) -> Reply:
        """Ask for whom the caller reports, and then offer that faction's reports."""
        campaign, user, game, named = self.campaign, self.caller.user, self.campaign.game, self.show.faction
        advice = "Everyone will see that it came from you. The other side still has to confirm a result."
        if named is None:
            buttons = [
                Button(f"For {game.name(faction)}", Look(campaign.id, Show("absentees", faction=faction)), "main")
                for faction in arrangements.absentees(campaign, self.caller)
            ]
            if not buttons:
                raise Refusal("There is nobody to report for. It takes a battle, and a team-mate who is absent.")
            return Reply([said(advice, title="For whom do you report?")], panels.paged(campaign, buttons, self.show))
        faction = game.find(named) if isinstance(named, str) else named
        if refusal := standing_in.why_not(campaign, user, faction):
            raise refusal
        if not (prompts := standing_in.prompts(campaign, user, faction)):
            raise Refusal(f"{game.name(faction)} has nothing to report just now.")
        report = said(*campaign.rules.status(game, PUBLIC), advice, title=f"Reporting for {game.name(faction)}")
        buttons = choices.buttons(campaign, self.caller, faction, prompts)
        return Reply([report], panels.paged(campaign, buttons, replace(self.show, faction=faction)))

    async def corrections(self) -> Reply:
        campaign = self.campaign
        require_authority(campaign, self.caller.user, COORDINATOR)
        buttons = choices.buttons(campaign, self.caller, COORDINATOR, choices.corrections(campaign))
        if not buttons:
            raise WrongStep("Corrections are made while the campaign is running.")
        if campaign.rules.verdicts:
            buttons.insert(0, panels.look(campaign, "Change the last result", "result"))
        report = said(
            "Each correction is posted with its reason. For a figure, use /gm adjust.", title="What needs correcting?"
        )
        return Reply([report], panels.paged(campaign, buttons, self.show))

    async def result(self) -> Reply:
        campaign = self.campaign
        require_authority(campaign, self.caller.user, COORDINATOR)
        battle = await last_battle.find(self.store, campaign)
        buttons = choices.buttons(campaign, self.caller, COORDINATOR, battle.prompts)
        report = said(*campaign.rules.status(battle.game, PUBLIC), title=f"Change the result of {battle.game.when}")
        return Reply([report], panels.paged(campaign, buttons, self.show))

    async def status(self) -> Reply:
        reply = panels.panel(self.campaign, self.caller)
        if self.campaign.game.step != SETUP:
            reply.reports[0].sections = [*reply.reports[0].sections, self._people()]
        return reply

    async def standings(self) -> Reply:
        game = self.campaign.game
        if not game.round:
            raise WrongStep("There are no standings until the campaign starts.")
        table, title = standings(self.campaign.rules, game, self.viewer), f"Standings · {game.when}"
        if self.show.view != "standings":
            return Reply([said(*in_words(table).lines, title=title, colour="yellow")])
        buttons = [] if self.show.post else [panels.look(self.campaign, "As text", "standings as text")]
        return Reply([drawn(table, CALLER, title)], buttons)

    async def board(self) -> Reply:
        rules, game = self.campaign.rules, self.campaign.game
        picture = rules.picture(game, self.viewer, self.show.around)
        sections = [] if picture and self.show.around else rules.board(game, self.viewer)
        lines = [] if sections or picture else ["There is nothing on the board yet."]
        return Reply([Report(CALLER, self.campaign.desk.name, lines, sections, picture=picture)])

    async def rules(self) -> Reply:
        rules, game = self.campaign.rules, self.campaign.game
        # A rulebook's summary says in sentences what its settings do, so only whoever sets them needs their names.
        is_brief = rules.rulebook and (self.show.post or self.caller.user not in self.campaign.desk.coordinators)
        settings: list[Line] = []
        for setting in rules.settings(game):
            name = setting.field.name
            coming = ""
            if name in game.next_settings:
                coming = f" ({setting.show(game.next_settings[name])} from next {game.round_name.lower()})"
            elif is_brief:
                continue
            settings.append(row(f"{name}: {setting.show(getattr(game.settings, name))}{coming}", setting.field.label))
        sections = [*rules.summary(game), Section("Settings", settings)]
        own = paragraphs(game.settings.house_rules or "")
        house_rules = [said(*own, title="📜 House rules", colour="orange")] if own else []
        return Reply([Report(CALLER, rules.title, [rules.credit], sections), *house_rules])

    async def rulebook(self) -> Reply:
        return rulebook(self.campaign, self.caller, self.show)

    async def inbox(self) -> Reply:
        return inbox(self.campaign, self.caller, self.show)

    async def export(self) -> Reply:
        content = await export.export(self.store, self.campaign, self.caller)
        note = said("Here is all that you may see of this campaign. The shell command warroom verify checks its dice.")
        return Reply([note], files={"campaign.json": content})

    async def spreadsheet(self) -> Reply:
        content = await spreadsheet(self.store, self.campaign, self.caller)
        note = said("Here are the books, as far as you may see them. That includes any private figures of your own.")
        return Reply([note], files={"campaign.xlsx": content})

    async def chart(self) -> Reply:
        rules, game = self.campaign.rules, self.campaign.game
        if not game.round:
            raise WrongStep("There is nothing to chart until the campaign starts.")
        return Reply([Report(CALLER, f"The course of {self.campaign.desk.name}", picture=chart(rules, game))])

    async def chronicle(self) -> Reply:
        story = "whole story, secrets included" if self.campaign.game.ending else "story so far, with no secret in it"
        note = said(f"Here is the {story}. Open it in a browser, or share it.")
        return Reply([note], files={"chronicle.html": await chronicle(self.store, self.campaign, self.caller)})

    async def help(self) -> Reply:
        buttons = [panels.look(self.campaign, "Rules", "rules")]
        return Reply([guide.help_with(self.campaign, self.caller)], buttons)

    def _people(self) -> Section:
        coordinators = ("Coordinated by ", *panels.people(self.campaign.desk, self.campaign.desk.coordinators))
        game, links = self.campaign.game, self.campaign.desk.lists
        lists = [
            row(f"{game.whose(faction)} list", links[faction].url) for faction in game.factions if faction in links
        ]
        return Section("Who is who", [*panels.roll_call(self.campaign), coordinators, *lists])


async def answer_query(
    store: Store, campaign: Campaign, caller: Caller, query: Query, actor: FactionId | None
) -> Reply:
    """Return one of the rule set's own views, as the caller or the faction they answer for may see it."""
    viewer = campaign.game.viewer(actor) if actor else campaign.viewer(caller.user)
    side = viewer.side if isinstance(query, LedgerQuery) else None
    entries = await history.side_entries(store, campaign, side) if side else []
    return Reply(referee.ask(campaign.rules, campaign.game, viewer, query, entries), [panels.my_choices(campaign.id)])
