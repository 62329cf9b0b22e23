"""What the coordinator places on the map: secrets, and calamities."""

from collections.abc import Iterator

from engine.audiences import EVERYONE, Viewer
from engine.fields import Pick, Text, pick_one
from engine.game import COORDINATOR, FactionId
from engine.names import clean
from engine.prompts import Prompt
from engine.refusal import Refusal
from engine.reports import Report
from engine.rulesets.numbers.commands import Calamity, PlaceSecret
from engine.rulesets.numbers.state import Campaign
from engine.table import Table

MOST_SECRETS = 20
LONGEST_SECRET = 300
LONGEST_CALAMITY = 60


def prompts(campaign: Campaign) -> Iterator[Prompt]:
    def where() -> Pick:
        return pick_one("location", "Where?", campaign.locations)

    what = Text("what", "What strikes it?", LONGEST_CALAMITY, examples=("A plague",))
    secret = Text("secret", "What Investigate will show", LONGEST_SECRET, examples=("A tunnel",))
    yield Prompt("Send a calamity", Calamity, lambda _: [where(), what], aside=True, lasting=True)
    yield Prompt("Hide a secret", PlaceSecret, lambda _: [where(), secret], aside=True, lasting=True)


def send_calamity(campaign: Campaign, actor: FactionId, command: Calamity, table: Table) -> str:
    place = _place(campaign, actor, command.location)
    what = clean(command.what, "A calamity", LONGEST_CALAMITY)
    if what == campaign.locations[place].calamity:
        raise Refusal(f"{place} has that calamity already.")
    campaign.locations[place].calamity = what
    effect = "It yields no ECO until a Fight Calamity order ends this."
    table.tell(Report(EVERYONE, f"🌋 Calamity at {place}", [what, effect], colour="orange"))
    table.note(f"A calamity struck {place}.")
    return f"The calamity strikes {place}."


def place_secret(campaign: Campaign, actor: FactionId, command: PlaceSecret, table: Table) -> str:
    place = _place(campaign, actor, command.location)
    secrets = [*_all(campaign).get(place, []), clean(command.secret, "A secret", LONGEST_SECRET)]
    if len(secrets) > MOST_SECRETS:
        raise Refusal(f"A location can have {MOST_SECRETS} secrets at most.")
    table.shelve("secrets", {**_all(campaign), place: secrets})
    table.note("The coordinator hid a secret.")
    return "The secret is hidden. Whoever investigates there will come to it."


def investigate(campaign: Campaign, table: Table, faction: FactionId, place: str) -> None:
    """Show a nation the next of a location's secrets."""
    discovered, secrets = campaign.nations[faction].discovered, _all(campaign).get(place, [])
    seen = discovered.get(place, 0)
    if seen < len(secrets):
        discovered[place] = seen + 1
    finding = secrets[seen] if seen < len(secrets) else "Your agents find nothing new."
    table.whisper(faction, f"🔎 You investigate {place}", finding)


def known(campaign: Campaign, viewer: Viewer, place: str) -> list[str]:
    """Return those of a location's secrets that a viewer has found."""
    secrets = _all(campaign).get(place, [])
    if viewer.hindsight:
        return secrets
    return secrets[: campaign.nations[viewer.faction].discovered.get(place, 0)] if viewer.faction else []


def _all(campaign: Campaign) -> dict[str, list[str]]:
    return campaign.shelved("secrets", dict[str, list[str]]) if "secrets" in campaign.shelf else {}


def _place(campaign: Campaign, actor: FactionId, text: str) -> str:
    if actor != COORDINATOR:
        raise Refusal("Calamities and secrets are the coordinator's to place.")
    return campaign.find_location(text)
