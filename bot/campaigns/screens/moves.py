"""The status message's buttons for what is owed. All see the same ones, and each finds the tapper's own prompt."""

from bot.campaigns.replies import LONGEST_ON_A_BUTTON, Button, Caller, MyMove, Tap, said
from bot.campaigns.screens import choices
from bot.campaigns.state.campaign import Campaign
from engine.contract import Acts
from engine.game import COORDINATOR, FactionId, Query
from engine.prompts import Prompt
from engine.reports import Report
from engine.waiting import awaited_by_debt, debts_of

MOST_TASKS = 3
ANY_TASK = "My move"

Offer = tuple[FactionId, Prompt]


def buttons(campaign: Campaign) -> list[Button]:
    """Return the step's acts if its rules name them, or else its tasks. Neither depends on a secret."""
    awaited = awaited_by_debt(campaign.rules, campaign.game) if campaign.running else {}
    if acts := campaign.rules.open_acts(campaign.game):
        labels = list(acts)
        if all(actors == [COORDINATOR] for actors in awaited.values()):
            duties = [prompt.label for prompt in choices.offered(campaign, COORDINATOR)]
            # Nobody owes the report of a game that players arrange for themselves.
            unowed = (label for label in acts if label in duties or acts[label] in campaign.rules.reports)
            labels = [*unowed, *map(_label, awaited)]
    else:
        labels = list(map(_label, awaited))
        if len(labels) > MOST_TASKS or ANY_TASK in labels:
            labels = [ANY_TASK]
    return [Button(label, MyMove(campaign.id, campaign.desk.opening, label), "main") for label in dict.fromkeys(labels)]


def find(campaign: Campaign, caller: Caller, move: MyMove) -> Tap | None:
    """Return the one prompt that a button means for somebody. If there is none, or a choice, they need their panel."""
    match _meant(campaign, caller, move):
        # Without a form it is done at once, so the button must have said all, and must not replace an answer.
        case [(actor, prompt)] if prompt.fields({}) or (
            prompt.label == move.label and debts_of(campaign.rules, campaign.game, actor)
        ):
            return Tap(campaign.id, campaign.desk.opening, actor, prompt.id)
    return None


def excuse(campaign: Campaign, caller: Caller, move: MyMove) -> list[Report]:
    """Say why a tap has only brought up somebody's panel, unless that is to let them choose."""
    desk, meant = campaign.desk, _meant(campaign, caller, move)
    if not meant and move not in (button.link for button in buttons(campaign)):
        return [said(f"Things have changed since “{move.label}” was offered, so that tap did nothing.")]
    if caller.user in desk.seats:
        actors = [desk.seats[caller.user], *[COORDINATOR] * (caller.user in desk.coordinators)]
        if not any(debts_of(campaign.rules, campaign.game, actor) for actor in actors):
            return [said("You owe no answer now, so that tap changed nothing. Here is what you can do.")]
        if move.label not in campaign.rules.open_acts(campaign.game) and not meant:
            return [said("That button is for somebody else. Here is how things stand for you.")]
    return [] if meant else [said(f"“{move.label}” is not open to you now.")]


def _meant(campaign: Campaign, caller: Caller, move: MyMove) -> list[Offer]:
    desk = campaign.desk
    if move.opening != desk.opening:
        return []
    actors = [desk.seats[caller.user]] if caller.user in desk.seats else []
    actors += campaign.run_by_umpire if campaign.is_umpire(caller.user) else []
    actors += [COORDINATOR] * (caller.user in desk.coordinators)
    offers = [(actor, prompt) for actor in actors for prompt in choices.offered(campaign, actor)]
    acts = campaign.rules.open_acts(campaign.game)
    return _for_act(offers, move.label, acts) if move.label in acts else _for_task(offers, move.label)


def _for_act(offers: list[Offer], label: str, acts: Acts) -> list[Offer]:
    """Return the offers of an act's command: those with its very label, or else those with a form, or else all.

    The coordinator's count only by their label, and only if the tapper has none for a faction.
    """
    offers = [(actor, prompt) for actor, prompt in offers if prompt.command is acts[label] and not prompt.rare]
    # A prompt with a button of its own is not meant by another.
    offers = [(actor, prompt) for actor, prompt in offers if prompt.label == label or prompt.label not in acts]
    own = [(actor, prompt) for actor, prompt in offers if actor != COORDINATOR]
    named = [(actor, prompt) for actor, prompt in own or offers if prompt.label == label]
    return named or [(actor, prompt) for actor, prompt in own if prompt.form] or own


def _for_task(offers: list[Offer], label: str) -> list[Offer]:
    """Return the offers that are owed for a task, and whatever else those who owe it could do instead."""
    owed = [(actor, prompt) for actor, prompt in offers if prompt.owed and label in (_label(prompt.owed), ANY_TASK)]
    owing = {actor for actor, _ in owed}
    return owed + [(actor, prompt) for actor, prompt in offers if actor in owing and _is_alternative(prompt)]


def _label(task: str) -> str:
    return task[0].upper() + task[1:] if len(task) <= LONGEST_ON_A_BUTTON else ANY_TASK


def _is_alternative(prompt: Prompt) -> bool:
    """Tell whether a prompt may be meant in place of the one that is owed."""
    return not (prompt.owed or prompt.aside or prompt.rare or issubclass(prompt.command, Query))
