"""Getting a seat: founding a faction, asking to join one, and being let in."""

from collections.abc import Iterator

from bot.campaigns.commands.base import CampaignCommand, pick_faction
from bot.campaigns.replies import Caller
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import Application, UserId
from bot.campaigns.writing.umpires import require_may_play, why_no_seat
from bot.campaigns.writing.update import Update
from engine import roster
from engine.audiences import COORDINATORS, EVERYONE, only
from engine.fields import Field, Text
from engine.game import ANNOUNCEMENT, SETUP, FactionId, Game
from engine.names import LONGEST_NAME, clean, same
from engine.prompts import Answers
from engine.refusal import OutOfRange, Refusal
from engine.reports import Person, Report, Section
from engine.standings import in_words, standings
from engine.wording import possessive

MOST_MEMBERS = 25
MOST_APPLICATIONS = 50


class Join(CampaignCommand, frozen=True):
    faction: str

    by = "anyone"

    @classmethod
    def why_not(cls, campaign: Campaign, caller: Caller) -> Refusal | None:
        if (own := campaign.desk.seats.get(caller.user)) is not None:
            return Refusal(f"You already play {campaign.game.name(own)}. To change, use /campaign leave first.")
        return super().why_not(campaign, caller) or why_no_seat(campaign.desk, campaign.game, caller.user)

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        hint = "A new name founds a faction. Give an existing one to ask to join it."
        names = list(campaign.game.by_name())
        yield Text("faction", "Your faction's name", suggestions=names, prefill=caller.name[:LONGEST_NAME], hint=hint)

    async def apply(self, update: Update) -> str:
        game, desk, user = update.game, update.desk, update.caller.user
        desk.names[user] = update.caller.name
        name = same(clean(self.faction, "A faction's name"), game.by_name())
        faction = game.find(name) if name else None
        if game.step == SETUP and not (faction and (desk.members(faction) or game.has_umpire)):
            faction = faction or found(update, self.faction)
            seat(update, user, faction)
            return f"You lead {game.name(faction)}."
        if len(desk.applications) >= MOST_APPLICATIONS:
            raise Refusal(f"{MOST_APPLICATIONS} requests to join are already waiting for an answer.")
        name = name or roster.free_name(update.rules, game, self.faction)
        desk.applications[user] = Application(desk.next_serial(), update.caller.name, faction, name)
        # With a mention, since anybody can take any display name.
        request = (
            desk.person(user),
            " (",
            Person(user),
            f") asks to {'join' if faction else 'found'} {name}. Answer under My choices.",
        )
        if faction and (members := desk.members(faction)):
            update.write_to(members[0], Report(only(faction), "🙋 A request to join", [request]))
            update.effects.invite(faction)
            return f"{possessive(name)} leader has been asked to let you in."
        update.effects.tell(Report(COORDINATORS, "🙋 A request to join", [request]))
        if faction in update.campaign.run_by_umpire:
            return f"The umpire runs {name}, and has been asked to let you in."
        return "The campaign is under way, so the coordinator has been asked to let you in."


class Consider(CampaignCommand, frozen=True):
    """Answer a request to join."""

    application: int
    verdict: str

    by = "anyone"

    async def apply(self, update: Update) -> str:
        desk = update.desk
        mine = applications_for(update.campaign, update.caller.user)
        user = next((user for user, request in mine.items() if request.number == self.application), None)
        if user is None:
            raise Refusal("That request is no longer yours to answer.")
        request = desk.applications.pop(user)
        if self.verdict != "yes":
            update.write_to(
                user, Report(EVERYONE, desk.name, [f"Your request to play as {request.name} was declined."])
            )
            return f"{request.applicant} has been told no."
        if request.faction is None:
            return enter_late(update, user, request)
        if desk.members(request.faction):
            seat(update, user, request.faction)
        else:
            seat_without_consent(update, user, request.faction)
        return f"{request.applicant} now plays {update.game.name(request.faction)}."


class Seat(CampaignCommand, frozen=True):
    """Put somebody in a faction, or found one for them, as the coordinator."""

    user: UserId
    name: str
    faction: str

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield pick_faction(campaign)

    async def apply(self, update: Update) -> str:
        game = update.game
        require_unseated(update, self.user)
        update.desk.names[self.user] = self.name
        if existing := same(self.faction, game.by_name()):
            seat_without_consent(update, self.user, game.find(existing))
            return f"{self.name} now plays {existing}."
        name = roster.free_name(update.rules, game, self.faction)
        if game.step != SETUP:
            outcome = f"No faction has that name. It would be a new one, led by {self.name}."
            update.confirm(f"Found {name}?", outcome, facts=("found",))
        return enter_late(update, self.user, Application(update.desk.next_serial(), self.name, None, name))


class Found(CampaignCommand, frozen=True):
    """Found a faction with no player, for the umpire to run."""

    faction: str

    @classmethod
    def why_not(cls, campaign: Campaign, caller: Caller) -> Refusal | None:
        if refusal := super().why_not(campaign, caller):
            return refusal
        alone = Refusal("Only an umpire can run a faction that has no player. /gm people seat founds one for a player.")
        return None if campaign.game.has_umpire else alone

    @classmethod
    def form(cls, campaign: Campaign, caller: Caller, answers: Answers) -> Iterator[Field]:
        yield Text("faction", "The faction's name", hint="It has no player, and you answer for it.")

    async def apply(self, update: Update) -> str:
        name = update.game.name(found(update, self.faction))
        if update.campaign.running:
            update.proclaim("🚩 A new faction", f"{name} enters the campaign, run by the umpire.")
        return f"You run {name}, and each step waits for its answers. /faction away has its defaults used at once."


def applications_for(campaign: Campaign, user: UserId) -> dict[UserId, Application]:
    """Return the requests that are this person's to answer: as a leader, or as coordinator where there is none."""
    desk = campaign.desk
    return {
        applicant: request
        for applicant, request in desk.applications.items()
        if not request.approved and user in (desk.members(request.faction or 0)[:1] or desk.coordinators)
    }


def require_unseated(update: Update, user: UserId) -> None:
    require_may_play(update.desk, update.game, user)
    if user in update.desk.seats:
        raise Refusal(f"They already play {update.game.name(update.desk.seats[user])}, and must leave it first.")


def found(update: Update, name: str) -> FactionId:
    faction = update.desk.next_serial()
    roster.admit(update.rules, update.effects, faction, name)
    update.effects.note(f"{update.game.name(faction)} was founded.")
    return faction


def seat(update: Update, user: UserId, faction: FactionId) -> None:
    """Give somebody a faction's secrets and its say, and brief them if the campaign is under way."""
    desk, game, rules = update.desk, update.game, update.rules
    if len(desk.members(faction)) >= MOST_MEMBERS:
        raise OutOfRange(f"A faction can have {MOST_MEMBERS} members at most.")
    desk.seats[user] = faction
    desk.applications.pop(user, None)
    update.effects.note(f"{game.name(faction)} has a new member.")
    end_absence(update, faction)
    if game.step == SETUP and user == update.caller.user:
        return
    viewer = game.viewer(faction)
    intro = [
        f"You play {game.name(faction)} in {desk.name}, a campaign of {rules.title}.",
        "/campaign rules has the rules in brief, and /campaign history the story so far.",
    ]
    sections = [Section(game.when, rules.status(game, viewer))]
    if game.step != SETUP:
        sections += [in_words(standings(rules, game, viewer)), *rules.board(game, viewer)]
    update.write_to(user, Report(only(faction), "👋 Your briefing", intro, sections, game.factions[faction].colour))


def end_absence(update: Update, faction: FactionId) -> None:
    """Have a faction asked again, since whoever has just taken it on did not say that they were away."""
    was_away, desk = faction in update.campaign.away, update.desk
    desk.away = [other for other in desk.away if other != faction]
    desk.away_rounds.pop(faction, None)
    if was_away:
        update.effects.note(f"{update.game.name(faction)} is no longer away.")


def seat_without_consent(update: Update, user: UserId, faction: FactionId) -> None:
    """Seat somebody without a leader's consent. That is a way to a faction's secrets, so it is announced."""
    if update.game.step != SETUP or update.desk.members(faction):
        name, price = update.game.name(faction), freeze_warning(update)
        update.confirm(
            f"Seat them in {name}?", "The channel will be told.", *price, facts=("seat", faction, bool(price))
        )
        news = (update.desk.person(user), f" now plays {name}, and can see its secrets.")
        notice = update.proclaim("🪑 Seated by the coordinator", news)
        for member in update.desk.members(faction):
            update.write_to(member, notice)
        update.freeze()
    seat(update, user, faction)


def freeze_warning(update: Update, game: Game | None = None) -> list[str]:
    """Return the price of opening sealed answers, now or in another game, if this caller would pay one."""
    if (game or update.game).closes_on_secrets and update.desk.factions_of(update.caller.user):
        return ["Your own answer is frozen until it is played. If you have given none, its default is used."]
    return []


def enter_late(update: Update, user: UserId, request: Application) -> str:
    """Let a new faction in now if the campaign is between rounds, and otherwise when it next is."""
    if update.game.step in (SETUP, ANNOUNCEMENT):
        seat(update, user, found(update, request.name))
        if update.game.step != SETUP:
            update.proclaim(
                "🚩 A new faction", (f"{request.name} enters the campaign, led by ", update.desk.person(user), ".")
            )
        return f"{request.name} is in the campaign."
    request.approved = True
    update.desk.applications[user] = request
    outcome = f"{request.name} enters when {update.game.this_round.lower()} is announced."
    update.write_to(user, Report(EVERYONE, update.desk.name, [outcome]))
    return outcome


def admit_waiting(update: Update) -> None:
    """Let in the late joiners who were approved in mid-round."""
    desk, game = update.desk, update.game
    for user, request in list(desk.applications.items()):
        if request.approved:
            del desk.applications[user]
            if same(request.name, game.by_name()) or len(game.factions) >= update.rules.most_factions(update.game):
                problem = (
                    f"{request.name} could not enter: the name is taken, or the campaign is full. Please ask again."
                )
                update.write_to(user, Report(EVERYONE, desk.name, [problem]))
            else:
                enter_late(update, user, request)
