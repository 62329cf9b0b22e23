"""The players' reports of their games: reporting, agreeing and disputing."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from engine.contract import Acts
from engine.effects import Effects
from engine.fields import MOST_FIELDS, Field, Photo, Pick, Text, read_choice
from engine.game import Command, FactionId
from engine.hearing import Hearing, Peril, Which
from engine.names import clean_prose, key
from engine.prompts import Answers, Default, Prompt
from engine.refusal import Ambiguous, NotAllowed, OutOfRange, Refusal, WrongStep
from engine.rulesets.club import archive, games, stakes, ticks
from engine.rulesets.club.commands import Agree, AgreeAndTick, Amend, Dispute, Result, Retract, Take
from engine.rulesets.club.state import GAMES, Account, Battle, ClubGame, Seat

OUTCOMES = {"win": "You won", "draw": "You drew", "loss": "You lost"}
SPELLINGS = {"won": "win", "drew": "draw", "tie": "draw", "lost": "loss", "lose": "loss"}
LONGEST_STORY = 1000
MOST_GAMES = 30
"""The most that one faction can report in a round, counting those that earn nothing."""
SCORE = Text(
    "score", "The score", games.LONGEST_SCORE, required=False, hint="Yours first: 12-7", examples=("12-7", "3-3", "0-9")
)
PHOTO = Photo("photo", "A photo", required=False)
STORY = Text("story", "The story", LONGEST_STORY, required=False)


def hearing(game: ClubGame, battle: Battle, viewer: FactionId) -> Hearing[Account]:
    name = f"{game.name(battle.opponent(viewer))} {battle.label}".rstrip()
    name += f" (round {battle.round})" * (battle.round != game.round)
    which = Which(battle.id, game.title(battle), name)
    perils = partial(_perils, game, battle)
    return Hearing(game, battle, list(battle.seats), partial(describe, game, battle), _alike, perils, which=which)


def describe(game: ClubGame, battle: Battle, account: Account) -> Iterator[str]:
    """Yield a report in sentences."""
    yield f"{games.headline(game, replace(battle, seats=seats(battle, account)))}."
    if battle.round != game.round:
        yield f"It counts in round {battle.round}."
    if account.stake:
        yield f"{'The pick is' if battle.drawn else 'At stake:'} {account.stake}."
    yield from (games.ticked(game, faction, names) for faction, names in account.ticks.items())
    if account.doubtful:
        yield "It lapses unless it is agreed."


def acts(game: ClubGame) -> Acts:
    """Offer each outcome while a game may be reported, a way to any report that waits, and any pick that a winner owes.

    The status does not show the reports. So that way is not labelled Agree, and leads to the panel that shows them.
    """
    is_awaited = any(len(battle.seats) == 2 and not (battle.outcome or battle.carried) for battle in game.pending)
    offers: dict[str, type[Command]] = {}
    if is_awaited or (game.arranging and game.pairing == "free"):
        offers |= {f"Report a {outcome}": Result for outcome in OUTCOMES}
    if any(battle.outcome and not battle.outcome.disputers for battle in game.pending):
        offers["Answer a report"] = Agree
    if offers and game.prizes:
        offers["Pick a holding"] = Take
    return offers


def prompts(game: ClubGame, actor: FactionId, *, for_debts: bool = False) -> Iterator[Prompt]:
    """Yield a faction's prompts for the games that it has yet to finish. A game's first shows all that it owes."""
    own = game.pending_of(actor)
    for battle in (battle for battle in own if len(battle.seats) == 2):
        if not battle.outcome:
            offers = _reports(game, battle, actor)
        elif for_debts and battle.outcome.reporter == actor:
            continue
        else:
            only_one = sum(other.outcome is not None for other in own) == 1
            offers = _answers(game, battle, battle.outcome, actor, only_one)
        yield from islice(offers, 1 if for_debts else None)


def extra_prompts(game: ClubGame, actor: FactionId) -> Iterator[Prompt]:
    """Offer a game of the players' own arranging. An outcome on the button leaves the form room for a photo."""
    if game.arranging and game.pairing == "free":
        form = partial(_form, game, actor, None, False)
        is_busy = any(battle.outcome for battle in game.pending_of(actor))
        for outcome in OUTCOMES:
            yield Prompt(f"Report a {outcome}", Result, form, {"outcome": outcome}, aside=is_busy)
    elif game.arranging:
        yield Prompt("Report an extra game", Result, partial(_form, game, actor, None, True), aside=True)


def report(game: ClubGame, actor: FactionId, command: Result, effects: Effects) -> str:
    battle = _battle_to_report(game, actor, command, effects)
    if len(battle.seats) > 2:
        raise NotAllowed(f"{game.title(battle)} has more than two players, so the coordinator enters its result.")
    opponent, earlier = battle.opponent(actor), battle.outcome
    account = _account(game, battle, actor, command, effects)
    if earlier is None and battle.extra:
        account.doubtful = _is_repeat(game, battle, effects) or opponent in effects.away
    if earlier and earlier.reporter == actor and _alike(earlier, account):
        if (earlier.story, earlier.photo) != (account.story, account.photo):
            earlier.story, earlier.photo = account.story, account.photo
            return "Your report has its new story or photo."
        if not isinstance(command, Amend):
            raise Refusal(f"You have already reported that game. It waits for {game.name(opponent)} to agree.")
    trial = hearing(game, battle, actor)
    receipt = trial.report(account, effects)
    if earlier and trial.is_decided():
        earlier.story, earlier.photo = account.story, account.photo
        return f"{receipt} {_finish(game, effects, battle, earlier, actor, account.ticks.get(actor, []))}"
    if battle.carried and battle.outcome is account:
        effects.invite(opponent)
    if battle.extra and not games.has_room(game, battle.round, actor):
        receipt += " It will be recorded, and earn you nothing: you have had this round's extra games."
    return receipt


def agree(game: ClubGame, actor: FactionId, command: Agree, effects: Effects) -> str:
    if command.battle is None and any(command.ticks) and not _awaiting(game, actor, command):
        return ticks.add(game, actor, command, effects)
    battle = _battle_to_answer(game, actor, command)
    receipt = hearing(game, battle, actor).agree(actor, command.result, effects)
    assert battle.outcome
    own = ticks.read(game, battle, command.ticks)
    return f"{receipt} {_finish(game, effects, battle, battle.outcome, actor, own)}"


def dispute(game: ClubGame, actor: FactionId, command: Dispute, effects: Effects) -> str:
    battle = _battle_to_answer(game, actor, command)
    return hearing(game, battle, actor).dispute(actor, command.result, effects)


def retract(game: ClubGame, actor: FactionId, command: Retract, effects: Effects) -> str:
    for battle in game.pending_of(actor):
        account = battle.outcome
        if battle.id == command.battle and battle.extra and account and (actor == account.reporter or account.doubtful):
            if _is_contested(account):
                raise NotAllowed("There are two accounts of that game. Agree on one, or let the coordinator settle it.")
            games.drop(game, battle)
            news = f"The report of {game.title(battle)} is dropped."
            effects.note(news)
            effects.whisper(battle.opponent(actor), "A report is dropped", news)
            return news
    raise NotAllowed("You have no report of an extra game to take back.")


def _reports(game: ClubGame, battle: Battle, actor: FactionId) -> Iterator[Prompt]:
    form = partial(_form, game, actor, battle, battle.carried)
    if battle.carried:
        yield Prompt(f"Report {game.title(battle)}", Result, form, {"battle": battle.id}, aside=True, lasting=True)
        return
    is_forfeited = game.forfeits and any(forfeit.battle == str(battle.id) for forfeit in game.forfeits)
    owed = "" if is_forfeited else "report the game"
    if sum(not (other.carried or other.extra) for other in game.pending_of(actor)) > 1:
        form = partial(_form, game, actor, battle, True)
        yield Prompt(f"Report {game.title(battle)}", Result, form, {"battle": battle.id}, owed)
        return
    # As the target, the opponent is left out of the form's title, where they would seem to be the winner.
    opponent = game.name(battle.opponent(actor))
    for outcome in OUTCOMES:
        subject: dict[str, str | int] = {"battle": battle.id, "outcome": outcome}
        yield Prompt(f"Report a {outcome}", Result, form, subject, owed, target=opponent)


def _answers(game: ClubGame, battle: Battle, account: Account, actor: FactionId, only_one: bool) -> Iterator[Prompt]:
    form = partial(_form, game, actor, battle, True)
    for prompt in hearing(game, battle, actor).prompts(actor, form, Amend, Agree, Dispute, only_battle=only_one):
        prompt = replace(prompt, lasting=battle.carried)
        if prompt.command is not Agree:
            yield prompt
            continue
        if account.doubtful and prompt.owed:
            lapse = Default(Retract(battle.id), f"the report of {game.title(battle)} lapses", consents=True)
            prompt = replace(prompt, default=lapse)
        # A game that was carried over is awaited only while the step would be open anyway.
        yield replace(prompt, owed="") if battle.carried and not (game.arranging and prompt.default) else prompt
        if games.ticks_of(game, battle.round):
            label, boxes = prompt.label.replace("Agree", "Agree, with ticks", 1), partial(ticks.form, game, battle)
            yield Prompt(label, AgreeAndTick, boxes, prompt.subject, aside=True, lasting=battle.carried)
    if battle.extra and actor == account.reporter and not _is_contested(account):
        label = "Take back my report" + f": {game.name(battle.opponent(actor))}" * (not only_one)
        yield Prompt(label, Retract, subject={"battle": battle.id}, aside=True, rare=True)


def _is_contested(account: Account) -> bool:
    """Tell whether a report may stand in place of the opponent's, which taking it back would wipe out."""
    return account.amended and bool(account.disputers)


def _form(game: ClubGame, actor: FactionId, battle: Battle | None, asks_outcome: bool, answers: Answers) -> list[Field]:
    """Ask for all of a report on one page. Where that has no room, the opponent and then the outcome come first."""
    account = battle.outcome if battle and battle.outcome and battle.outcome.reporter == actor else None
    rivals = [battle.opponent(actor)] if battle else _free_opponents(game, actor)
    names = dict.fromkeys(map(game.name, rivals), "")
    said = account and ("draw" if account.winner is None else "win" if account.winner == actor else "loss")
    score = f"{account.scores[actor]}-{account.scores[rivals[0]]}" if account and account.scores else None
    who = Pick("opponent", "Whom did you play?", names, prefill=game.name(rivals[0]) if battle else None)
    outcome = [Pick("outcome", "How did it go?", OUTCOMES, prefill=said)] * asks_outcome
    hint = f"Yours first, then {game.whose(rivals[0])}: 12-7" if battle else SCORE.hint
    rest: list[Field] = [replace(SCORE, prefill=score, hint=hint)]
    rest += ticks.form(game, battle, answers, account.ticks.get(actor) if account else None)
    has_stake = (battle.stakes if battle else game.stakes) == "named" and bool(game.rulebook.holdings)
    if has_stake or (battle and battle.drawn):
        players = [actor, *(rival for rival in rivals if battle or game.name(rival) == answers.get("opponent"))]
        rest += stakes.form(game, battle, players, account.stake if account else "")
    rest += [PHOTO, replace(STORY, prefill=account and account.story)]
    if not battle and "opponent" not in answers and (has_stake or len(outcome + rest) >= MOST_FIELDS):
        return [who]
    is_crowded = "outcome" not in answers and len(outcome + rest) > MOST_FIELDS
    return [who, *outcome] if is_crowded else [who, *outcome, *rest]


def _free_opponents(game: ClubGame, actor: FactionId) -> list[FactionId]:
    return sorted(game.rivals(actor), key=lambda rival: key(game.name(rival)))


def _battle_to_report(game: ClubGame, actor: FactionId, command: Result, effects: Effects) -> Battle:
    """Return the unfinished game that a report is about, or else a new one."""
    if command.battle is not None:
        return _by_id(game, actor, command.battle)
    opponent = game.find(command.opponent)
    if opponent == actor:
        raise NotAllowed("That is your own faction. Name your opponent.")
    if unfinished := [battle for battle in game.pending_of(actor) if opponent in battle.seats]:
        return _only([battle for battle in unfinished if battle.outcome] or unfinished, game)
    if not game.arranging:
        if played := [battle for battle in game.played_by(actor) if opponent in battle.seats]:
            raise NotAllowed(f"That game is final: {games.headline(game, played[-1])}. The coordinator can change it.")
        game.require_step(GAMES, "Reporting a game")
        raise NotAllowed(f"You are not paired with {game.name(opponent)}, and no extra games are being taken.")
    if len(game.played_by(actor)) + len(game.pending_of(actor)) >= MOST_GAMES:
        raise OutOfRange(f"A faction can report {MOST_GAMES} games a round at most.")
    game.pending.append(game.new_battle([actor, opponent], extra=True))
    return game.pending[-1]


def _battle_to_answer(game: ClubGame, actor: FactionId, command: Agree | Dispute) -> Battle:
    if command.battle is not None:
        return _by_id(game, actor, command.battle)
    if awaiting := _awaiting(game, actor, command):
        return _only(awaiting, game)
    if not command.opponent and any(battle.outcome for battle in game.pending_of(actor)):
        raise NotAllowed("That is your own report, which your opponent has to agree to. To change it, report again.")
    final = " An agreed game is final, and only the coordinator can change it." * bool(game.played_by(actor))
    source = f" from {game.name(game.find(command.opponent))}" if command.opponent else ""
    raise Refusal(f"No report{source} is waiting for your answer.{final}")


def _awaiting(game: ClubGame, actor: FactionId, command: Agree | Dispute) -> list[Battle]:
    reporters = [game.find(command.opponent)] if command.opponent else game.factions
    return [b for b in game.pending_of(actor) if b.outcome and actor != b.outcome.reporter in reporters]


def _by_id(game: ClubGame, actor: FactionId, id: int) -> Battle:
    for battle in game.pending_of(actor):
        if battle.id == id:
            return battle
    raise WrongStep("That game is no longer waiting for a result.")


def _only(battles: list[Battle], game: ClubGame) -> Battle:
    if len(battles) > 1:
        titles = " or ".join(map(game.title, battles[:5]))
        raise Ambiguous(f"That could be {titles}. Name the opponent, or tap the game under My choices.")
    return battles[0]


def _account(game: ClubGame, battle: Battle, actor: FactionId, command: Result, effects: Effects) -> Account:
    """Read a report. A typed one keeps what it leaves out from the report that stands, if it has the same winner."""
    opponent, earlier = battle.opponent(actor), battle.outcome
    outcome = SPELLINGS.get(key(command.outcome)) or read_choice(command.outcome, OUTCOMES, "outcome")
    account = Account(reporter=actor, winner={"win": actor, "draw": None, "loss": opponent}[outcome])
    account.scores = games.read_scores(command.score, [actor, opponent])
    account.stake = stakes.read(game, battle, command.stake, account.winner == actor)
    account.story = clean_prose(command.story, "A story", LONGEST_STORY)
    account.photo = effects.keep("photo.jpg", command.photo) if command.photo else ""
    own = ticks.read(game, battle, command.ticks)
    if earlier:
        given = account.scores, account.stake
        account.ticks, account.doubtful = dict(earlier.ticks), earlier.doubtful
        account.story, account.photo = account.story or earlier.story, account.photo or earlier.photo
        is_typed = not isinstance(command, Amend)
        own = own or earlier.ticks.get(actor, []) * is_typed
        if earlier.winner == account.winner and (is_typed or earlier.reporter != actor):
            account.scores, account.stake = account.scores or earlier.scores, account.stake or earlier.stake
        if earlier.reporter != actor and (given != (account.scores, account.stake) or opponent in earlier.ticks):
            # The opponent's report may have come a moment ago, and nothing of it is accepted unseen.
            text = f"{game.name(opponent)} has already reported: {' '.join(describe(game, battle, earlier))}"
            effects.warn(
                f"{text} You accept that, except where your report differs.", "join", battle.id, earlier.number
            )
    account.ticks = {faction: names for faction, names in (account.ticks | {actor: own}).items() if names}
    if command.score.strip() and account.winner is not None:
        mine, theirs = account.scores[actor], account.scores[opponent]
        if mine != theirs and (mine > theirs) != (outcome == "win"):
            text = f"That is a {outcome} with {mine} to you and {theirs} to {game.name(opponent)}."
            effects.warn(f"{text} Your own score goes first.", "score", opponent, outcome, mine, theirs)
    return account


def _is_repeat(game: ClubGame, battle: Battle, effects: Effects) -> bool:
    """Tell whether two have already finished a game this round, and if so, ask whether this is another."""
    if not any(other.seats.keys() == battle.seats.keys() and not other.void for other in archive.recent(game)):
        return False
    text = f"A game of {game.title(battle)} is already in the books. Confirm only if this is another one."
    effects.warn(text, "repeat", sorted(battle.seats))
    return True


def _alike(earlier: Account, later: Account) -> bool:
    """An opponent's matching report is an agreement, whatever ticks of their own it has."""
    facts = [(account.winner, account.scores, account.stake) for account in (earlier, later)]
    return facts[0] == facts[1] and (earlier.reporter != later.reporter or earlier.ticks == later.ticks)


def _perils(game: ClubGame, battle: Battle, account: Account) -> Iterator[Peril]:
    owner = game.owners.get(account.stake)
    if owner is not None and account.winner not in (None, owner):
        yield Peril(owner, f"{game.name(owner)} loses {account.stake}.")


def seats(battle: Battle, account: Account) -> dict[FactionId, Seat]:
    return {
        faction: Seat(
            "draw" if account.winner is None else "win" if faction == account.winner else "loss",
            account.scores.get(faction),
            list(account.ticks.get(faction, ())),
        )
        for faction in battle.seats
    }


def _finish(
    game: ClubGame, effects: Effects, battle: Battle, account: Account, actor: FactionId, own: list[str]
) -> str:
    """Finish a game that the actor has agreed to, with their own ticks, and say what they have had from it."""
    battle.seats = seats(battle, account)
    seat = battle.seats[actor]
    seat.unseen = [tick for tick in own if tick not in seat.ticks]
    seat.ticks += seat.unseen
    statements, _ = games.finish(game, effects, battle, account.stake, account.story, account.photo)
    if not seat.earns:
        return "It earns you nothing: you have had this round's extra games."
    words = statements[actor].words(game)
    return f"You get {' · '.join(words)}." if words else "It is in the books."
