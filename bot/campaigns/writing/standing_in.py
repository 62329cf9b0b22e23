"""Reporting a battle for somebody who is absent. It opens no secret, and is nobody's way to speak for both sides."""

from bot.campaigns.replies import Receipt
from bot.campaigns.state.campaign import Campaign
from bot.campaigns.state.desk import UserId
from bot.campaigns.writing.closing import carry_on, closes_now
from bot.campaigns.writing.update import Update
from engine import foresight, referee
from engine.audiences import EVERYONE, PUBLIC
from engine.forfeits import BATTLE
from engine.game import Command, FactionId
from engine.hearing import Response
from engine.prompts import Prompt
from engine.refusal import NotAllowed, Refusal
from engine.reports import Report
from engine.waiting import prompts_of


def why_not(campaign: Campaign, user: UserId, faction: FactionId) -> Refusal | None:
    """Return why somebody cannot report for a faction, if they cannot. It rests on public facts alone."""
    desk, game = campaign.desk, campaign.game
    if faction not in game.factions or faction == desk.seats.get(user):
        return NotAllowed("Name somebody else's faction. Your own reports are under My choices.")
    name = game.name(faction)
    if user not in desk.coordinators:
        if faction not in _team_of(campaign, desk.seats.get(user)):
            return NotAllowed(f"Only a team-mate or the coordinator can report for {name}.")
        # A side wins and loses as one. A team-mate is a rival too, and so needs more than their own say-so.
        if faction not in campaign.away and desk.members(faction) and not _is_ally(campaign, user, faction):
            return NotAllowed(f"{name} is not away. They or the coordinator can say so, with /faction away.")
    own = {mate for seat in desk.factions_of(user) for mate in _team_of(campaign, seat)}
    battles = [fixture for fixture in campaign.rules.fixtures(game, PUBLIC) if faction in fixture.factions]
    opponents = {other for battle in battles for other in battle.factions} - set(game.allies(faction))
    if own & opponents:
        return NotAllowed(f"You cannot report for {name}, whose opponent is your own faction or team.")
    if spoken_for := [other for other in desk.stand_ins.get(user, ()) if other in opponents]:
        return NotAllowed(f"You have reported for {game.names(spoken_for)}, so {name}'s word must come from another.")
    return None


def prompts(campaign: Campaign, user: UserId, faction: FactionId) -> list[Prompt]:
    """Return what somebody can report for a faction. They cannot change what has been said for it."""
    if why_not(campaign, user, faction):
        return []
    rules, game = campaign.rules, campaign.game
    kinds = {*rules.verdicts, *rules.reports, *(rules.secret_reports if _is_ally(campaign, user, faction) else ())}
    reports = [
        prompt
        for prompt in prompts_of(rules, game, faction)
        if (prompt.command in kinds or issubclass(prompt.command, Response)) and not game.seals(prompt.command)
    ]
    owed = {prompt.subject.get(BATTLE) for prompt in reports if prompt.owed}
    return [
        prompt
        for prompt in reports
        if not prompt.revises
        and (prompt.subject.get(BATTLE) in owed or not (prompt.aside or issubclass(prompt.command, Response)))
    ]


def play(update: Update, faction: FactionId, command: Command) -> Receipt:
    """Give a faction's word for it, and say so wherever it shows."""
    campaign, effects, user = update.campaign, update.effects, update.caller.user
    if not any(prompt.command is type(command) for prompt in prompts(campaign, user, faction)):
        raise why_not(campaign, user, faction) or NotAllowed("That choice belongs to another faction.")
    # The faction's own receipt, and what it stands to lose, may hold its secrets.
    is_ally, name = _is_ally(campaign, user, faction), update.game.name(faction)
    receipt = (foresight.play if is_ally else referee.play)(update.rules, effects, faction, command)
    # A report can open a battle, and only now is its opponent known.
    if refusal := why_not(campaign, user, faction):
        raise refusal
    if effects.warning:
        update.confirm(f"Are you sure, for {name}?", effects.warning, facts=("warning", effects.warned))
    update.desk.stand_ins[user] = list(dict.fromkeys([*update.desk.stand_ins.get(user, ()), faction]))
    role = "a team-mate" if faction in _team_of(campaign, update.desk.seats.get(user)) else "the coordinator"
    account, label = " ".join(effects.notes) or f"{name} answered.", f"Reported for {name}, who is absent, by {role}"
    credit = (f"{label}, ", update.desk.person(user), ".")
    effects.reports.insert(0, Report(EVERYONE, "📝 A report for an absent player", [credit, account], colour="orange"))
    effects.whisper(faction, f"{role.capitalize()} reported for you", receipt)
    effects.note_receipt(faction, receipt)
    effects.summary = f"{account} ({label}.)"
    closing = closes_now(update)
    update.end_move()
    carry_on(update, closing)
    return Receipt(f"Reported for {name}, who is absent: {receipt if is_ally else account}")


def _team_of(campaign: Campaign, faction: FactionId | None) -> set[FactionId]:
    """Return a faction with its side or team."""
    if faction is None or faction not in campaign.game.factions:
        return set()
    teams = campaign.rules.teams(campaign.game).values()
    return {*campaign.game.allies(faction), *(mate for team in teams if faction in team for mate in team)}


def _is_ally(campaign: Campaign, user: UserId, faction: FactionId) -> bool:
    return campaign.desk.seats.get(user) in campaign.game.allies(faction)
