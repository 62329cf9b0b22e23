"""Markers: who starts with which and where, and the coordinator's placing of them."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial

from engine.effects import Effects
from engine.fields import Field, Pick, pick_one
from engine.game import COORDINATOR, FactionId
from engine.names import clean, find, same
from engine.prompts import Answers, Default, Prompt, correction, pick_faction
from engine.refusal import NotAllowed, NotFound, OutOfRange, Refusal, require_within
from engine.reports import Report
from engine.rulesets.club import drawing, figures, holdings
from engine.rulesets.club.commands import PlaceMarker, Retreat
from engine.rulesets.club.rulebook import FARTHEST_MOVE, MOST_MARKERS, MarkerRule, Rulebook
from engine.rulesets.club.state import ClubGame, Marker

OFF_THE_MAP, NEAREST = "Off the map", "The nearest free place"


def title(game: ClubGame, marker: Marker) -> str:
    return f"{game.whose(marker.owner)} {marker.name}"


def named(game: ClubGame, faction: FactionId, text: str) -> Marker:
    """Return the marker of a faction that text names."""
    if not (own := game.markers_of(faction)):
        raise NotFound(f"{game.name(faction)} has no marker.")
    return find(text, {marker.name: marker for marker in own}, "marker")


def find_place(game: ClubGame, text: str) -> str:
    """Return the place that the coordinator names for a marker, which is empty if it is off the map."""
    return "" if same(text, [OFF_THE_MAP]) and not same(text, game.rulebook.holding) else holdings.find(game, text)


def put(marker: Marker, place: str) -> None:
    """Set a marker down. It takes nothing, and meets whoever is there when the next orders close."""
    marker.place, marker.route, marker.beaten = place, [], False


def create(game: ClubGame, faction: FactionId, text: str, place: str, move: int) -> Marker:
    """Give a faction a marker that the rulebook does not list."""
    # Or the first one would change what everybody is sent when the orders close.
    if not game.rulebook.markers:
        raise Refusal("This campaign has no markers. Add a row to the rulebook's markers first.")
    name, own = clean(text, "A marker's name"), [marker.name for marker in game.markers_of(faction)]
    if taken := same(name, own):
        raise Refusal(f"{game.name(faction)} already has {taken}.")
    if len(own) >= MOST_MARKERS:
        raise OutOfRange(f"A faction can have {MOST_MARKERS} markers at most.")
    require_within(move, 1, FARTHEST_MOVE, "A marker's move")
    game.markers.append(marker := Marker(name, faction, holdings.find(game, place), move, unlisted=True))
    return marker


def hostile_places(game: ClubGame, faction: FactionId) -> set[str]:
    """Return where a faction's enemies have markers."""
    return {marker.place for marker in game.markers if game.side_of(marker.owner) != game.side_of(faction)}


def equip(game: ClubGame, effects: Effects, factions: Sequence[FactionId]) -> None:
    """Give new factions their markers, once they have their holdings."""
    for faction in factions:
        game.markers += [_new(game, rule, faction) for rule in _rules_for(game, game.rulebook, faction)]
    _find_homes(game, effects, [marker for marker in game.markers if marker.owner in factions and not marker.place])


def follow_rulebook(game: ClubGame, effects: Effects, old: Rulebook) -> None:
    """Bring the markers into line with a rulebook that has just replaced another."""
    book, kept, homeless = game.rulebook, [], []
    for faction in game.factions:
        own = {marker.name: marker for marker in game.markers_of(faction)}
        had = {rule.name for rule in _rules_for(game, old, faction)}
        rules = {rule.name: rule for rule in _rules_for(game, book, faction)}
        # A row names its owner as it was called then, so one that has been renamed since keeps what is still listed.
        rules |= {rule.name: rule for rule in book.markers if rule.name in own.keys() - had - rules.keys()}
        rules = {name: MarkerRule(name, move=m.move) for name, m in own.items() if m.unlisted and book.markers} | rules
        for name, rule in rules.items():
            kept.append(marker := own.get(name) or _new(game, rule, faction))
            marker.move = rule.move
            if marker.place not in book.holding and (marker.place or name not in own):
                put(marker, "")
                homeless.append(marker)
    game.markers = kept
    _find_homes(game, effects, homeless)
    for battle in game.pending:
        battle.place *= battle.place in book.holding


def nearest_free(game: ClubGame, effects: Effects, marker: Marker) -> str:
    """Return the nearest other place with no enemy marker: its owner's if there is one, and otherwise by dice."""
    assert game.rulebook.graph
    hostile = hostile_places(game, marker.owner)
    free = {place: steps for place, steps in game.rulebook.graph.walk([marker.place]) if steps and place not in hostile}
    ranks = {
        place: (steps, game.owners.get(place) != marker.owner, place in game.owners) for place, steps in free.items()
    }
    best = min(ranks.values(), default=None)
    places = [place for place, rank in ranks.items() if rank == best] or [marker.place]
    return figures.shuffled(effects, f"retreat of {marker.owner} {marker.name}", places, game.map_audience)[0]


def duties(game: ClubGame) -> Iterator[Prompt]:
    """Ask the coordinator to put each beaten marker that has no way back.

    Under fog that is an umpire, who owes nothing: for the round to wait would tell everyone how the marker stood.
    """
    for marker in game.markers:
        if marker.beaten:
            name = title(game, marker)
            default = Default(Retreat(marker.owner, marker.name, NEAREST), f"{name} goes to the nearest free place")
            subject: dict[str, str | int] = {"faction": marker.owner, "marker": marker.name}
            form = partial(_retreat_form, game, marker)
            owed = "place a beaten marker" * (not game.is_fogged)
            yield Prompt(f"Place {name}", Retreat, form, subject, owed, default if owed else None, lasting=True)


def retreat(game: ClubGame, actor: FactionId, command: Retreat, effects: Effects) -> str:
    if actor != COORDINATOR:
        raise NotAllowed("Only the coordinator places a beaten marker.")
    beaten = (marker for marker in game.markers_of(command.faction) if marker.beaten and marker.name == command.marker)
    if not (marker := next(beaten, None)):
        raise Refusal("That marker is no longer waiting to be placed.")
    place = nearest_free(game, effects, marker) if command.place == NEAREST else find_place(game, command.place)
    return _withdraw(game, effects, marker, place)


def place_the_beaten(game: ClubGame, effects: Effects) -> None:
    """Send each marker that an umpire has left unplaced to the nearest free place."""
    for marker in game.markers:
        if marker.beaten and game.is_fogged:
            _withdraw(game, effects, marker, nearest_free(game, effects, marker))


def _withdraw(game: ClubGame, effects: Effects, marker: Marker, place: str) -> str:
    put(marker, place)
    void_lapsed_orders(game, effects)
    news = f"{title(game, marker)} {f'retreats to {marker.place}' if marker.place else 'leaves the map'}."
    if game.is_fogged:
        drawing.send_map(game, effects, marker.owner, "🏳️ A retreat", [news])
    else:
        effects.note(news)
        effects.tell(Report(game.map_audience, "🏳️ A retreat", [news]))
    return news


def corrections(game: ClubGame) -> Iterator[Prompt]:
    if game.rulebook.markers and game.round:
        yield correction("Move a marker", PlaceMarker, partial(_place_form, game))


def place(game: ClubGame, actor: FactionId, command: PlaceMarker, effects: Effects) -> str:
    """Put a marker anywhere. Under fog only its owner is told where, and nothing about the map can refuse it."""
    marker, where = named(game, game.find(command.faction), command.marker), find_place(game, command.place)
    put(marker, where)
    news = f"{title(game, marker)} is now {f'at {where}' if where else 'off the map'}."
    if not game.is_fogged:
        return news
    effects.whisper(marker.owner, "The coordinator has moved your marker", news)
    return f"The coordinator has moved a marker of {game.whose(marker.owner)}."


def void_lapsed_orders(game: ClubGame, effects: Effects) -> None:
    """Have a marker hold if a correction has put its goal out of reach. To the others, its owner has still answered."""
    for marker in game.markers:
        if marker.to and marker.to not in reach(game, marker):
            marker.to = marker.place
            effects.whisper(marker.owner, "An order is void", f"{marker.name} has been moved, and now holds.")


def reach(game: ClubGame, marker: Marker) -> dict[str, int]:
    """Return the steps to each place that a marker can be ordered to. That depends on the bare terrain alone."""
    graph = game.rulebook.graph
    return graph.distances(marker.place, marker.move) if graph and marker.place else {}


def _rules_for(game: ClubGame, book: Rulebook, faction: FactionId) -> list[MarkerRule]:
    return [rule for rule in book.markers if not rule.owner or same(rule.owner, [game.name(faction)])]


def _new(game: ClubGame, rule: MarkerRule, faction: FactionId) -> Marker:
    return Marker(rule.name, faction, rule.place * (rule.place in game.rulebook.holding), rule.move)


def _find_homes(game: ClubGame, effects: Effects, homeless: Collection[Marker]) -> None:
    """Spread markers over their owners' holdings. A faction with none starts as far as can be from the others."""
    for marker in homeless:
        hostile, own = hostile_places(game, marker.owner), [m.place for m in game.markers_of(marker.owner) if m.place]
        homes = [place for place in game.holdings_of(marker.owner) if place not in hostile] or own
        marker.place = min(homes, key=own.count) if homes else _farthest(game, effects, marker.owner)


def _farthest(game: ClubGame, effects: Effects, faction: FactionId) -> str:
    graph = game.rulebook.graph
    assert graph
    occupied = [marker.place for marker in game.markers if marker.place]
    steps = dict(graph.walk([*occupied, *game.owners]))
    places = figures.shuffled(effects, f"start of {faction}", graph.places, game.map_audience)
    return max(places, key=lambda place: (place not in occupied, steps.get(place, len(places))))


def _retreat_form(game: ClubGame, marker: Marker, answers: Answers) -> Iterator[Field]:
    assert game.rulebook.graph
    hostile = hostile_places(game, marker.owner)
    near = [place for place, _ in game.rulebook.graph.walk([marker.place]) if place not in hostile]
    notes = {place: game.whose(game.owners[place]) if place in game.owners else "" for place in near}
    yield Pick("place", f"From {marker.place}, where to?", {NEAREST: "", **notes, OFF_THE_MAP: ""})


def _place_form(game: ClubGame, answers: Answers) -> Iterator[Field]:
    """Only a coordinator who sees everything is shown where the markers are."""
    yield pick_faction(game, "faction", "Whose marker?")
    if "faction" not in answers:
        return
    viewer, faction = game.viewer(None, coordinator=True), same(answers["faction"], game.by_name())
    own = game.markers_of(game.by_name()[faction]) if faction else []
    notes = {marker.name: (marker.place or OFF_THE_MAP) * (game.sight(viewer) is None) for marker in own}
    yield Pick("marker", "Which marker?", notes) if notes else pick_one("marker", "Which marker?", ["It has none"])
    yield Pick("place", "Where to?", dict.fromkeys([*game.rulebook.holding, OFF_THE_MAP], ""))
