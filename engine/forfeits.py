"""Giving a battle up. One that may have been fought is given up only if the other side does not report it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict, replace

from engine.audiences import EVERYONE, PUBLIC
from engine.contract import Fixture, Rules
from engine.effects import Effects
from engine.game import Command, FactionId, Forfeit, Game
from engine.prompts import Default, Prompt
from engine.refusal import Refusal
from engine.reports import Report

BATTLE = "battle"
"""The subject by which a prompt says which of several battles it is about. As text, it is the Fixture's id."""


class AcceptForfeit(Command, frozen=True):
    battle: str
    faction: FactionId


def offer(rules: Rules, effects: Effects, fixture: Fixture, faction: FactionId) -> str:
    """Take a faction's own forfeit, and return the public account of it."""
    game, name = effects.game, effects.game.name(faction)
    if fixture.reported:
        raise Refusal(f"There is already a report from {fixture.title}, so it is too late to forfeit.")
    if not fixture.reportable:
        return impose(rules, effects, fixture, faction)
    for forfeit in game.forfeits:
        if forfeit.battle == fixture.id and faction in (forfeit.faction, *_awaited(game, fixture, forfeit)):
            raise Refusal(f"{game.whose(forfeit.faction)} forfeit is already waiting for an answer, under My choices.")
    forfeit = Forfeit(fixture.id, faction, [faction])
    if not (awaited := _awaited(game, fixture, forfeit)):
        return impose(rules, effects, fixture, faction)
    game.forfeits.append(forfeit)
    effects.call(*awaited)
    account = f"{name} offers to forfeit {fixture.title}."
    following = f"If it was fought, {game.names(awaited, 'or')} can report the result instead of accepting."
    _proclaim(effects, "🏳️ A forfeit is offered", account, following)
    return f"{account} {following}"


def accept(rules: Rules, effects: Effects, actor: FactionId, command: AcceptForfeit) -> str:
    """Agree that a battle was not fought."""
    game = effects.game
    for fixture, forfeit in _open(rules, game):
        if AcceptForfeit(fixture.id, forfeit.faction) == command and actor in _awaited(game, fixture, forfeit):
            forfeit.accepted.append(actor)
            if awaited := _awaited(game, fixture, forfeit):
                effects.note(f"{game.name(actor)} accepts {game.whose(forfeit.faction)} forfeit.")
                return f"You accept the forfeit. It still waits for {game.names(awaited)}."
            return impose(rules, effects, fixture, forfeit.faction)
    raise Refusal("No forfeit is waiting for your answer.")


def impose(rules: Rules, effects: Effects, fixture: Fixture, faction: FactionId, manner: str = "") -> str:
    """Take a faction out of its battle now, and return the public account of it."""
    account = f"{effects.game.name(faction)} forfeits {fixture.title}{manner}."
    _proclaim(effects, "🏳️ A forfeit", account)
    rules.forfeit(effects.game, fixture, faction, effects)
    effects.game.forfeits = [other for other in effects.game.forfeits if other[:2] != (fixture.id, faction)]
    # An offer that was waiting for this faction alone now has everybody's word.
    for battle, other in _open(rules, effects.game):
        if not _awaited(effects.game, battle, other):
            return f"{account} {impose(rules, effects, battle, other.faction)}"
    return account


def prompts(rules: Rules, game: Game, actor: FactionId) -> Iterator[Prompt]:
    """Ask a faction about each forfeit that waits for it."""
    asked = [(fixture, forfeit) for fixture, forfeit in _open(rules, game) if actor in _awaited(game, fixture, forfeit)]
    several = len({fixture.id for fixture, _ in asked}) > 1
    for fixture, forfeit in asked:
        what = f"{game.whose(forfeit.faction)} forfeit{f' of {fixture.title}' * several}"
        command, owed = AcceptForfeit(fixture.id, forfeit.faction), f"accept {what}, unless it was fought"
        default = Default(command, f"{what} stands", consents=True)
        yield Prompt(f"Accept {what}", AcceptForfeit, None, asdict(command), owed, default)


def excuse_reports(rules: Rules, game: Game, actor: FactionId, own: Iterable[Prompt]) -> Iterator[Prompt]:
    """Yield a faction's own prompts. It owes no result for a battle that is being forfeited."""
    offered = {fixture.id for fixture, _ in _open(rules, game)}
    unreported = {f.id for f in rules.fixtures(game, PUBLIC) if actor in f.factions and f.reportable and not f.reported}
    for prompt in own:
        meant = unreported & {str(prompt.subject[BATTLE])} if BATTLE in prompt.subject else unreported
        is_excused = prompt.command in rules.verdicts and meant and meant <= offered
        yield replace(prompt, owed="") if is_excused else prompt


def drop_lapsed(rules: Rules, game: Game) -> None:
    """Forget the forfeits of battles that have been reported, or are off."""
    if game.forfeits:
        game.forfeits = [forfeit for _, forfeit in _open(rules, game)]


def _open(rules: Rules, game: Game) -> list[tuple[Fixture, Forfeit]]:
    return [
        (fixture, forfeit)
        for forfeit in game.forfeits
        for fixture in rules.fixtures(game, PUBLIC)
        if fixture.id == forfeit.battle and forfeit.faction in fixture.factions and not fixture.reported
    ]


def _awaited(game: Game, fixture: Fixture, forfeit: Forfeit) -> list[FactionId]:
    """Return those whose side has yet to accept."""
    return [faction for faction in fixture.factions if not set(game.allies(faction)) & set(forfeit.accepted)]


def _proclaim(effects: Effects, title: str, account: str, *more: str) -> None:
    effects.note(account)
    effects.tell(Report(EVERYONE, title, [account, *more], colour="orange"))
