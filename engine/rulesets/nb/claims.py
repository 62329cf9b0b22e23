"""Unusual figures, which count only once an opponent or the coordinator allows them."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.game import COORDINATOR, FactionId
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.nb.commands import Allow, Refuse
from engine.rulesets.nb.state import BATTLE, BENNIES, MUSTER, Campaign, Ruling, Tally
from engine.table import Table
from engine.wording import count, listed

USUAL_FORTIFICATION = 10
USUAL_BENNIES_GAINED = 5


def prompts(campaign: Campaign, actor: FactionId) -> Iterator[Prompt]:
    for faction in _put_to(campaign, actor):
        ruling, whose, subject = _ruling(campaign, faction), campaign.whose(faction), {"faction": faction}
        is_contested = ruling is not None and ruling.word == "contested"
        is_awaited = is_contested if actor == COORDINATOR else ruling is None
        yield Prompt(f"Allow {whose} claim", Allow, subject=subject, aside=not is_awaited)
        if is_awaited:
            default = Default(Refuse(faction, by_default=True), f"{whose} claim is not allowed")
            yield Prompt(f"Refuse {whose} claim", Refuse, None, subject, f"allow or refuse {whose} claim", default)


def allow(campaign: Campaign, actor: FactionId, command: Allow, table: Table) -> str:
    faction = _find_claimant(campaign, actor, command.faction)
    claim = _claim(campaign, faction)
    table.warn(f"This allows {campaign.whose(faction)} claim to {claim}.")
    campaign.fight.rulings[faction] = Ruling(claim, actor, "allowed")
    account = f"{campaign.name(actor)} allows {campaign.whose(faction)} claim to {claim}."
    table.note(account)
    # The coordinator may be the claimant, or be overruling an opponent.
    if actor == COORDINATOR:
        table.tell(Report(EVERYONE, "⚖️ A claim is allowed", [account]))
    return f"You allow {campaign.whose(faction)} claim to {claim}."


def refuse(campaign: Campaign, actor: FactionId, command: Refuse, table: Table) -> str:
    """An opponent's refusal goes to the coordinator, so that a sore loser cannot strike out a true claim."""
    faction = _find_claimant(campaign, actor, command.faction)
    claim, is_final = _claim(campaign, faction), actor == COORDINATOR or command.by_default
    campaign.fight.rulings[faction] = Ruling(claim, actor, "refused" if is_final else "contested")
    if not is_final:
        table.call(COORDINATOR)
    account = standing(campaign, faction)
    table.note(account)
    table.whisper(faction, "Your claim is not allowed", account)
    return account


def lodge(campaign: Campaign, faction: FactionId, table: Table) -> list[str]:
    """Put a faction's new figures to its opponents if they are unusual, and return what its receipt should add."""
    if not _is_open(campaign, faction):
        return []
    if not _ruling(campaign, faction):
        table.call(*_opponents(campaign, faction))
    return [standing(campaign, faction)]


def unallowed(campaign: Campaign) -> list[FactionId]:
    """Return the factions whose figures do not yet count in full."""
    if campaign.step not in (MUSTER, BATTLE):
        return []
    claimants = [campaign.fight.host] if campaign.step == MUSTER else campaign.fight.tallies
    return [faction for faction in claimants if _is_open(campaign, faction)]


def standing(campaign: Campaign, faction: FactionId) -> str:
    """Say what a faction claims, whose word it waits for, and what counts without that."""
    if ruling := _ruling(campaign, faction):
        refusal = f"is refused by {campaign.name(ruling.judge)}, so the coordinator decides"
        state = refusal if ruling.word == "contested" else "is not allowed"
    else:
        state = (
            f"needs the word of {listed([*campaign.by_name(_opponents(campaign, faction)), 'the coordinator'], 'or')}"
        )
    usual = listed(usual for _, usual in _excesses(campaign, faction))
    return (
        f"{campaign.whose(faction)} claim to {_claim(campaign, faction)} {state}. As it stands, that counts as {usual}."
    )


def counted_fortification(campaign: Campaign) -> int:
    """Return the Fortification level that places Loot."""
    battle = campaign.fight
    return USUAL_FORTIFICATION if _is_open(campaign, battle.host) else battle.fortification or 0


def counted_tally(campaign: Campaign, faction: FactionId) -> Tally:
    """Return a tally, less whatever in it is unusual and has not been allowed."""
    tally = campaign.fight.tallies[faction]
    if not _is_open(campaign, faction):
        return tally
    survivors = min(tally.survivors or 0, campaign.fight.armies[faction].headcount)
    return replace(
        tally, survivors=survivors, bennies_gained=min(tally.bennies_gained, USUAL_BENNIES_GAINED), prizes=[]
    )


def _excesses(campaign: Campaign, faction: FactionId) -> Iterator[tuple[str, str]]:
    """Yield each unusual figure that a faction has given in this step, with what counts on its word alone."""
    battle = campaign.fight
    if campaign.step == MUSTER:
        if (battle.fortification or 0) > USUAL_FORTIFICATION:
            yield f"Fortification {battle.fortification}", f"Fortification {USUAL_FORTIFICATION}"
        return
    tally, headcount = battle.tallies[faction], battle.armies[faction].headcount
    if tally.survivors and tally.survivors > headcount:
        yield count(tally.survivors, "survivor"), count(headcount, "survivor")
    if tally.bennies_gained > USUAL_BENNIES_GAINED:
        yield f"a gain of {BENNIES(tally.bennies_gained)}", f"a gain of {BENNIES(USUAL_BENNIES_GAINED)}"
    if tally.prizes:
        yield listed(f'a captured {prize.name} ({prize.size}")' for prize in tally.prizes), "no captured MOC"


def _claim(campaign: Campaign, faction: FactionId) -> str:
    claimed = [claimed for claimed, _ in _excesses(campaign, faction)]
    return listed(claimed) if claimed else ""


def _ruling(campaign: Campaign, faction: FactionId) -> Ruling | None:
    """Return the word given on a claim, unless the claim has changed since or the judge has proved to be an ally."""
    ruling = campaign.fight.rulings.get(faction)
    if ruling and ruling.claim == _claim(campaign, faction) and _may_judge(campaign, ruling.judge, faction):
        return ruling
    return None


def _is_open(campaign: Campaign, faction: FactionId) -> bool:
    ruling = _ruling(campaign, faction)
    return bool(_claim(campaign, faction)) and not (ruling and ruling.word == "allowed")


def _opponents(campaign: Campaign, faction: FactionId) -> list[FactionId]:
    """Return who fights against a faction. If all have won together, any of the others will do."""
    battle = campaign.fight
    fighters = battle.principals if campaign.step == MUSTER else battle.armies
    others = [other for other in fighters if other != faction and other not in battle.forfeited]
    allies = battle.outcome.winners if battle.outcome and faction in battle.outcome.winners else []
    return [other for other in others if other not in allies] or others


def _may_judge(campaign: Campaign, actor: FactionId, faction: FactionId) -> bool:
    return actor == COORDINATOR or actor in _opponents(campaign, faction)


def _put_to(campaign: Campaign, actor: FactionId) -> list[FactionId]:
    """Return whose claims an actor may rule on. Nothing is asked about a battle that is not going to be fought."""
    if campaign.step == BATTLE and len(campaign.fight.armies) < 2:
        return []
    return [faction for faction in unallowed(campaign) if _may_judge(campaign, actor, faction)]


def _find_claimant(campaign: Campaign, actor: FactionId, meant: FactionId | None) -> FactionId:
    claimants = [faction for faction in _put_to(campaign, actor) if meant in (None, faction)]
    if not claimants:
        raise Refusal("No opponent's claim is waiting for your word.")
    if len(claimants) > 1:
        raise Refusal(f"{campaign.names(claimants)} each have a claim. Tap the one you mean in /todo.")
    return claimants[0]
