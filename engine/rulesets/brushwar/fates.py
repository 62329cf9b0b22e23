"""The Fates: a warlord who has lost the last objective confederates or dies, and absent vassals are judged."""

from collections import Counter
from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.fields import Pick
from engine.game import COORDINATOR, FactionId
from engine.prompts import Default, Prompt, pick_faction
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.brushwar import diplomacy
from engine.rulesets.brushwar.battle import let_go
from engine.rulesets.brushwar.commands import Fate, Judge, Withdraw
from engine.rulesets.brushwar.state import (
    BATTLE,
    FATES,
    OBJECTIVE_VALUE,
    POINTS,
    SKILL_POINTS,
    TITLES,
    Campaign,
    Orders,
)
from engine.table import Table

CONFEDERATE = Default(Fate("confederate"), "confederation with the captor of most value")


def losers(campaign: Campaign) -> list[FactionId]:
    """Return the free warlords who lost their last objective in this battle."""
    robbed = {capture.former for capture in campaign.battle.captures.values()} - set(campaign.owners.values())
    return [faction for faction in campaign.free() if faction in robbed or campaign.warlords[faction].reprieved]


def captors(campaign: Campaign, loser: FactionId) -> Counter[FactionId]:
    """Return a loser's possible overlords, each with the value that its bloc captured.

    A captor who was beaten in the same battle gives way to its own captors. Failing those, any survivor will do.
    """
    beaten, victims = losers(campaign), {loser}
    unbeaten = [faction for faction in campaign.free() if faction not in beaten]
    for _ in beaten:
        taken: Counter[FactionId] = Counter()
        for objective, capture in campaign.battle.captures.items():
            if capture.former in victims and capture.bloc:
                taken[capture.bloc] += campaign.theatre.values[objective]
        if choice := Counter({captor: value for captor, value in taken.items() if captor in unbeaten}):
            return choice
        victims |= taken.keys()
    return Counter(dict.fromkeys(sorted(unbeaten, key=lambda faction: -campaign.has(faction, OBJECTIVE_VALUE)), 0))


def absent_vassals(campaign: Campaign) -> list[FactionId]:
    return [f for f in campaign.living() if f in campaign.battle.absent and campaign.warlords[f].overlord]


def prompts(campaign: Campaign, faction: FactionId) -> Iterator[Prompt]:
    if faction in losers(campaign) and (choice := captors(campaign, faction)):
        owed = "" if faction in campaign.battle.fates else "confederate or refuse"
        options = {campaign.name(captor): f"Captured {value}" * bool(value) for captor, value in choice.most_common()}
        label = f"Confederate with {campaign.names(choice)}" if len(options) == 1 else "Confederate"
        chosen = campaign.battle.fates.get(faction)
        form = [Pick("overlord", "With whom, for good?", options, prefill=chosen and campaign.name(chosen))]
        yield Prompt(
            label,
            Fate,
            lambda _: form,
            {"choice": "confederate"},
            owed,
            CONFEDERATE,
            aside=not owed,
            revises=bool(chosen),
        )
        yield Prompt("Refuse, and die", Fate, subject={"choice": "refuse"}, aside=not owed)


def coordinator_prompts(campaign: Campaign) -> Iterator[Prompt]:
    if waiting := [vassal for vassal in absent_vassals(campaign) if vassal not in campaign.battle.judged]:
        form = [pick_faction(campaign, "vassal", "Which absent vassal?", waiting)]
        doom = Default(Judge("", "eliminate"), f"{campaign.names(waiting)} will be eliminated for not showing up")
        yield Prompt("Spare", Judge, lambda _: form, {"verdict": "spare"})
        yield Prompt("Eliminate", Judge, lambda _: form, {"verdict": "eliminate"}, "judge an absent vassal", doom)


def choose(campaign: Campaign, faction: FactionId, command: Fate, table: Table) -> str:
    campaign.acting(faction, FATES, "Choosing a fate")
    choice = captors(campaign, faction) if faction in losers(campaign) else Counter()
    if not choice:
        raise Refusal("That choice is for a warlord whose last objective has fallen.")
    if command.choice == "refuse":
        table.warn("Your warlord will be killed and your forces disbanded. As a vassal you could win a minor victory.")
        campaign.battle.fates[faction] = None
        return "You refuse to confederate."
    overlord = campaign.find(command.overlord) if command.overlord else choice.most_common(1)[0][0]
    if overlord not in choice:
        raise Refusal(f"You can confederate only with {campaign.names(choice, 'or')}.")
    campaign.battle.fates[faction] = overlord
    return f"You confederate with {campaign.name(overlord)} for good, and keep your savings and units."


def judge(campaign: Campaign, actor: FactionId, command: Judge, table: Table) -> str:
    """Spare or eliminate an absent vassal or, with no name, all who have yet to be judged."""
    campaign.require_step(FATES, "Judging an absence")
    if actor != COORDINATOR:
        raise Refusal("Only the coordinator judges an absent vassal.")
    absent, judged = absent_vassals(campaign), campaign.battle.judged
    vassals = [campaign.find(command.vassal)] if command.vassal else [f for f in absent if f not in judged]
    if not set(vassals) <= set(absent):
        raise Refusal(f"The absent vassals are: {campaign.names(absent)}.")
    eliminated = command.verdict == "eliminate"
    if command.vassal and judged.get(vassals[0]) == eliminated:
        raise Refusal(f"That is already your verdict on {campaign.names(vassals)}.")
    judged |= dict.fromkeys(vassals, eliminated)
    if eliminated:
        table.warn(f"{campaign.names(vassals)} will be out of the war for good, with every unit.")
    return f"{'Eliminated' if eliminated else 'Spared'}: {campaign.names(vassals)}."


def withdraw(campaign: Campaign, faction: FactionId, command: Withdraw, table: Table) -> str:
    if (overlord := campaign.warlords[faction].overlord) is None:
        raise Refusal("Only a vassal can withdraw. The coordinator can retire any other faction.")
    table.warn("Your warlord will be killed and all your units eliminated. There is no way back.")
    news = f"{campaign.name(faction)} withdraws from the war."
    eliminate(campaign, faction, table, news)
    table.note(news)
    table.tell(Report(EVERYONE, "🏳️ A vassal withdraws", [news]))
    if campaign.step == BATTLE:
        let_go(campaign, faction, overlord)
    return "You have withdrawn. To fight for another warlord, /campaign leave and then join them."


def eliminate(campaign: Campaign, faction: FactionId, table: Table, news: str) -> None:
    """Kill a warlord and disband its forces. Its vassals share its fate."""
    warlord = campaign.warlords[faction]
    warlord.fallen, warlord.reprieved, warlord.overlord = True, False, None
    warlord.inventory, warlord.orders = {}, Orders()
    for figure in (POINTS, SKILL_POINTS):
        table.charge(faction, figure, campaign.has(faction, figure), "Eliminated")
    campaign.record("Fates", f"💀 {news}")
    _drag_down_vassals(campaign, faction, table)


def void_illegal(campaign: Campaign, table: Table) -> None:
    """Ask again whoever chose an overlord that they can no longer have."""
    fates, defeated = campaign.battle.fates, losers(campaign)
    for faction, overlord in list(fates.items()):
        choice = captors(campaign, faction) if faction in defeated else Counter()
        if not choice or overlord not in (None, *choice):
            del fates[faction]
            if faction in campaign.living():
                table.whisper(faction, "Your fate is open again", "A correction has overtaken what you chose.")
    table.call(*(faction for faction in defeated if faction not in fates))


def close(campaign: Campaign, table: Table) -> None:
    """Settle every fate. Titles and skills follow even a victory, since they decide the final ranks."""
    battle, defeated = campaign.battle, losers(campaign)
    for vassal in absent_vassals(campaign):
        if battle.judged.get(vassal):
            eliminate(campaign, vassal, table, f"{campaign.name(vassal)} did not show up, and is eliminated.")
    for faction in campaign.free():
        warlord, name = campaign.warlords[faction], campaign.name(faction)
        if overlord := battle.fates.get(faction):
            warlord.overlord, warlord.reprieved = overlord, False
            campaign.record("Fates", f"⛓️ {name} confederates, and is now a vassal of {campaign.name(overlord)}.")
            _drag_down_vassals(campaign, faction, table)
        elif faction in battle.fates:
            eliminate(campaign, faction, table, f"{name} refuses to confederate, and is killed.")
        elif faction in defeated:
            eliminate(campaign, faction, table, f"{name} is beaten, with nobody left to submit to.")
    table.open(TITLES, sealed=True)


def _drag_down_vassals(campaign: Campaign, overlord: FactionId, table: Table) -> None:
    for vassal in campaign.vassals(overlord):
        eliminate(campaign, vassal, table, f"{campaign.name(vassal)} falls with {campaign.name(overlord)}.")
    diplomacy.lapse(campaign)
