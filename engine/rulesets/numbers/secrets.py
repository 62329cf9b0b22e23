"""What the coordinator places on the map: secrets, and calamities."""

from collections.abc import Iterator

from engine.audiences import EVERYONE, Viewer
from engine.effects import Effects
from engine.fields import Pick, Text, pick_one
from engine.game import COORDINATOR, FactionId
from engine.names import clean
from engine.prompts import Prompt
from engine.refusal import NotAllowed, OutOfRange, Refusal
from engine.reports import Report
from engine.rulesets.numbers.commands import Calamity, PlaceSecret
from engine.rulesets.numbers.state import NumbersGame

MOST_SECRETS = 20
LONGEST_SECRET = 300
LONGEST_CALAMITY = 60


def prompts(game: NumbersGame) -> Iterator[Prompt]:
    def where() -> Pick:
        return pick_one("location", "Where?", game.locations)

    what = Text("what", "What strikes it?", LONGEST_CALAMITY, examples=("A plague",))
    secret = Text("secret", "What Investigate will show", LONGEST_SECRET, examples=("A tunnel",))
    yield Prompt("Send a calamity", Calamity, lambda _: [where(), what], aside=True, lasting=True)
    yield Prompt("Hide a secret", PlaceSecret, lambda _: [where(), secret], aside=True, lasting=True)


def send_calamity(game: NumbersGame, actor: FactionId, command: Calamity, effects: Effects) -> str:
    place = _place(game, actor, command.location)
    what = clean(command.what, "A calamity", LONGEST_CALAMITY)
    if what == game.locations[place].calamity:
        raise Refusal(f"{place} has that calamity already.")
    game.locations[place].calamity = what
    effect = "It yields no ECO until a Fight Calamity order ends this."
    effects.tell(Report(EVERYONE, f"🌋 Calamity at {place}", [what, effect], colour="orange"))
    effects.note(f"A calamity struck {place}.")
    return f"The calamity strikes {place}."


def place_secret(game: NumbersGame, actor: FactionId, command: PlaceSecret, effects: Effects) -> str:
    place = _place(game, actor, command.location)
    secrets = [*_all(game).get(place, []), clean(command.secret, "A secret", LONGEST_SECRET)]
    if len(secrets) > MOST_SECRETS:
        raise OutOfRange(f"A location can have {MOST_SECRETS} secrets at most.")
    effects.shelve("secrets", {**_all(game), place: secrets})
    effects.note("The coordinator hid a secret.")
    return "The secret is hidden. Whoever investigates there will come to it."


def investigate(game: NumbersGame, effects: Effects, faction: FactionId, place: str) -> None:
    """Show a nation the next of a location's secrets."""
    discovered, secrets = game.nations[faction].discovered, _all(game).get(place, [])
    seen = discovered.get(place, 0)
    if seen < len(secrets):
        discovered[place] = seen + 1
    finding = secrets[seen] if seen < len(secrets) else "Your agents find nothing new."
    effects.whisper(faction, f"🔎 You investigate {place}", finding)


def known(game: NumbersGame, viewer: Viewer, place: str) -> list[str]:
    """Return those of a location's secrets that a viewer has found."""
    secrets = _all(game).get(place, [])
    if viewer.hindsight:
        return secrets
    return secrets[: game.nations[viewer.faction].discovered.get(place, 0)] if viewer.faction else []


def _all(game: NumbersGame) -> dict[str, list[str]]:
    return game.shelved("secrets", dict[str, list[str]]) if "secrets" in game.shelf else {}


def _place(game: NumbersGame, actor: FactionId, text: str) -> str:
    if actor != COORDINATOR:
        raise NotAllowed("Calamities and secrets are the coordinator's to place.")
    return game.find_location(text)
