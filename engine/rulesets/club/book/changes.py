"""Changing the rulebook: at once during set-up, and afterwards from the next round."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from engine.audiences import EVERYONE
from engine.corrections import change_setting, coming_value
from engine.effects import Effects
from engine.game import SETUP
from engine.names import same
from engine.refusal import Refusal
from engine.reports import Line, Report
from engine.rulesets import rule_sets
from engine.rulesets.club import figures
from engine.rulesets.club.book.checks import setting_of
from engine.rulesets.club.book.sentences import differences
from engine.rulesets.club.book.tabs import SETTINGS as SETTINGS_TAB
from engine.rulesets.club.book.tabs import rulebook_of, tabs_of
from engine.rulesets.club.rulebook import Rulebook
from engine.rulesets.club.settings import SETTINGS, Settings
from engine.rulesets.club.state import NEXT_RULEBOOK, RULEBOOK, ClubGame
from engine.sheets import Tabs
from engine.wording import clipped, count, listed

MOST_ON_A_MAP = 24


def coming(game: ClubGame) -> Rulebook:
    """Return the rulebook as it will be in the next round."""
    return game.shelved(NEXT_RULEBOOK, Rulebook) if NEXT_RULEBOOK in game.shelf else game.written


def export(game: ClubGame) -> Tabs:
    names = {setting.field.name: setting for setting in SETTINGS}
    book = _with_start_of(Rulebook(), coming(game)) if _hides_start(game) else coming(game)
    return tabs_of(book, {name: setting.show(coming_value(game, name)) for name, setting in names.items()})


def load(game: ClubGame, tabs: Tabs, effects: Effects) -> list[Line]:
    """Replace the parts that some checked tabs hold."""
    book = rulebook_of({**tabs_of(coming(game)), **tabs})
    settings = list(_change_settings(game, tabs, effects)) if SETTINGS_TAB.name in tabs else []
    lines = [*change(game, book, effects), *settings]
    if lines and game.step != SETUP:
        # The question that the coordinator confirms has every change, so this need not repeat them.
        effects.warning = "\n".join([*settings, effects.warning]).strip()
        lines = ["Earlier rounds do not change, nor does the owner of any holding that stays."]
    return [*(lines or ["It is the same as the campaign's own."]), *_remarks(game, book)]


def change(game: ClubGame, book: Rulebook, effects: Effects) -> list[str]:
    """Take a new rulebook, and say how it differs. Once the campaign has started, that is asked and announced."""
    old = coming(game)
    if book.graph and len(game.factions) > MOST_ON_A_MAP:
        raise Refusal(f"A campaign with a map takes {MOST_ON_A_MAP} factions, and this has {len(game.factions)}.")
    book = _with_the_past(game, _with_start_of(old, book, keeps_new=True) if _hides_start(game) else book)
    if book == old:
        return []
    lines = differences(old, book)
    if game.step == SETUP:
        effects.shelve(RULEBOOK, book)
        return lines
    effects.shelve(NEXT_RULEBOOK, book)
    if book == game.written:
        del game.shelf[NEXT_RULEBOOK]
    when, warnings = f"From round {game.round + 1}:", [*_losses(game, old, book), *_new_sight(game, old, book)]
    is_last = game.settings.rounds is not None and game.round >= game.settings.rounds
    last = "This round is the last, so it will apply only if you add more. " * is_last
    effects.warn("\n".join([when, *lines, *warnings, f"{last}Everyone will be told, and no earlier round changes."]))
    effects.tell(Report(EVERYONE, "📖 The rulebook changes", [when, *lines, *warnings], colour="orange"))
    effects.note(f"The rulebook changes from round {game.round + 1}.")
    return lines


def adopt(game: ClubGame, effects: Effects) -> None:
    """Put the waiting rulebook in force, as a round opens."""
    if NEXT_RULEBOOK not in game.shelf:
        return
    old, new = game.written, coming(game)
    for faction, profile in game.factions.items():
        for name in (name for name in old.kept if name not in new.kept):
            effects.charge(faction, old.kept[name], profile.figures.get(name, 0), "Taken out of the rulebook")
            for kept in (profile.figures, profile.before, profile.trail):
                kept.pop(name, None)
    game.shelf[RULEBOOK] = game.shelf.pop(NEXT_RULEBOOK)
    for faction in game.factions:
        for rule in (rule for rule in new.figures if rule.name.lower() not in old.kept):
            figures.pay_amount(game, effects, faction, rule.name, rule.start, "Start")


def prepare(book: Rulebook, settings: Mapping[str, str], game: ClubGame, effects: Effects) -> None:
    """Give a new game a ready rulebook."""
    effects.shelve(RULEBOOK, book)
    for setting in (setting for setting in SETTINGS if setting.field.name in settings):
        setattr(game.settings, setting.field.name, setting.read(settings[setting.field.name]))


def _hides_start(game: ClubGame) -> bool:
    """Tell whether the coordinator is not to be shown, or to change, who starts where."""
    return game.step != SETUP and game.sight(game.viewer(None, coordinator=True)) is not None


def _with_start_of(source: Rulebook, book: Rulebook, keeps_new: bool = False) -> Rulebook:
    """Return a rulebook with another's owners and markers' places. Rows that the other lacks have none, or theirs."""
    owners = {holding.name: holding.owner for holding in source.holdings}
    places = {(rule.name, rule.owner): rule.place * (rule.place in book.holding) for rule in source.markers}
    return replace(
        book,
        holdings=tuple(replace(h, owner=owners.get(h.name, h.owner * keeps_new)) for h in book.holdings),
        markers=tuple(replace(m, place=places.get((m.name, m.owner), m.place * keeps_new)) for m in book.markers),
    )


def _with_the_past(game: ClubGame, book: Rulebook) -> Rulebook:
    """Return a rulebook in which the rounds that have opened are as they were played."""
    past = [rule for rule in game.rulebook.rounds if rule.round <= game.round]
    rounds = [*past, *(rule for rule in book.rounds if rule.round > game.round)]
    return replace(book, rounds=tuple(sorted(rounds, key=lambda rule: rule.round)))


def _change_settings(game: ClubGame, tabs: Tabs, effects: Effects) -> Iterator[str]:
    rows = {setting_of(row)[0].field.name: row for row in tabs[SETTINGS_TAB.name]}
    for setting in SETTINGS:
        name = setting.field.name
        text = setting_of(rows[name])[1] if name in rows else setting.show(getattr(Settings(), name))
        if setting.read(text) != coming_value(game, name):
            try:
                account = change_setting(rule_sets()["club"], effects, name, text)
            except Refusal as refusal:
                where = f"row {rows[name].number}" if name in rows else f"which leaves {name} out"
                raise Refusal(f"Tab settings, {where}: {refusal} Nothing was imported.") from refusal
            yield clipped(account, 200)


def _losses(game: ClubGame, old: Rulebook, new: Rulebook) -> Iterator[str]:
    """Say what factions stand to lose. Of a secret figure this says the same whatever anybody has."""
    old, new = (old.fogged, new.fogged) if game.settings.fog else (old, new)
    for name, figure in ((name, figure) for name, figure in game.rulebook.kept.items() if name in old.kept):
        holders = [f"{game.name(f)} {game.has(f, figure)}" for f in game.factions if game.has(f, figure)]
        if name in new.kept:
            if figure.private and old.kept[name].private and not new.kept[name].private:
                yield f"⚠️ Everyone will see each faction's {figure.many}."
        elif figure.private:
            yield f"⚠️ Factions lose whatever {figure.many} they have."
        elif holders:
            yield clipped(f"⚠️ These factions lose their {figure.many}: {listed(holders)}.", 500)
    owners = game.owners_seen_by(game.viewer(None))
    if gone := [
        f"{game.whose(owners[name])} {name}" for name in old.holding if name in owners and name not in new.holding
    ]:
        yield clipped(f"⚠️ These holdings are lost: {listed(gone)}.", 500)
    if game.is_fogged and (gone := [name for name in old.holding if name not in new.holding]):
        yield clipped(f"⚠️ Whoever holds these loses them: {listed(gone)}.", 500)
    kept = {(rule.name, rule.owner) for rule in new.markers}
    if gone := list(dict.fromkeys(rule.name for rule in old.markers if (rule.name, rule.owner) not in kept)):
        yield clipped(f"⚠️ Markers whose rows have gone leave the map: {listed(gone)}.", 500)


def _new_sight(game: ClubGame, old: Rulebook, new: Rulebook) -> Iterator[str]:
    """Say who may come to see more through the fog, since the coordinator who made the change may be playing."""
    if not (_hides_start(game) and new.graph):
        return
    known = old.graph.neighbours if old.graph else {}
    pairs = ((place, other) for place, others in new.graph.neighbours.items() for other in others if place < other)
    if borders := [f"{place} to {other}" for place, other in pairs if other not in known.get(place, ())]:
        yield f"⚠️ Sight will reach across {count(len(borders), 'new border')}: {clipped(listed(borders), 400)}."
    had = {(rule.name, rule.owner) for rule in old.markers}
    owners = [rule.owner or "every faction" for rule in new.markers if (rule.name, rule.owner) not in had]
    owners += [holding.owner for holding in new.holdings if holding.owner and holding.name not in old.holding]
    if owners:
        yield clipped(f"⚠️ New markers or holdings will give more sight to {listed(dict.fromkeys(owners))}.", 500)


def _remarks(game: ClubGame, book: Rulebook) -> Iterator[str]:
    """Point out what is allowed, but may not be meant."""
    new = [holding for holding in book.holdings if game.step == SETUP or holding.name not in game.rulebook.holding]
    if absent := list(dict.fromkeys(h.owner for h in new if h.owner and not same(h.owner, game.by_name()))):
        by = "the start" if game.step == SETUP else "the next round"
        yield clipped(
            f"A holding is nobody's unless its owner has joined by {by}. Not here yet: {listed(absent)}.", 500
        )
    if not book.holdings and (coming_value(game, "stakes") != "none" or coming_value(game, "deal")):
        yield "There are no holdings, so stakes and deal do nothing."
    if book.markers and "orders" not in coming_value(game, "steps"):
        yield "No round has an Orders step, so only the coordinator moves the markers. /gm set steps adds one."
    if coming_value(game, "pairing") == "map" and not book.markers:
        yield "There are no markers, so map pairing makes no games."
    if not book.awards:
        yield "There are no awards, so games pay nothing."
