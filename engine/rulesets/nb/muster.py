"""The Muster, which the text calls the Construction Phase: the battlefield, who takes part, and paying for it."""

from collections.abc import Iterator

from engine.audiences import EVERYONE
from engine.contract import Acts
from engine.effects import Effects
from engine.fields import MOST_FIELDS, Field, Number, TextList, note
from engine.game import Command, FactionId
from engine.prompts import Default, Prompt
from engine.refusal import NotAllowed, Refusal
from engine.reports import Line, Report, Section, row, what_next
from engine.rulesets.nb import claims
from engine.rulesets.nb.armies import army_fields, describe_army, field_army, send_home, void_illegal
from engine.rulesets.nb.commands import Battlefield, FieldArmy, Pass
from engine.rulesets.nb.fortification import LONGEST_LIST, fortification_level
from engine.rulesets.nb.holds import can_afford_army, joining_fee
from engine.rulesets.nb.payments import ARMY, EXTRA_LOOT, JOINING_FEE, UNDERDOG, pay_toward
from engine.rulesets.nb.state import BATTLE, BENNIES, LOOT, MUSTER, TREASURY, NbGame, Offer
from engine.rulesets.nb.targets import battle_title, require_budget

STAY_OUT = Default(Pass(by_default=True), "stays out")
STRUCTURES = (
    "Fortification is how built up the battlefield is. For each structure, multiply its cover (how well it hides "
    "a minifig) by its structure level (how strong it is)."
)
UNOPPOSED = "Unless somebody joins in, the invader is unopposed and takes all your land."


def prompts(game: NbGame, faction: FactionId) -> Iterator[Prompt]:
    battle = game.fight
    if faction == battle.host and faction not in battle.forfeited:
        unbuilt = battle.fortification is None
        plain = Default(Battlefield(), f"budget {battle.budget or game.settings.max_budget}, no Fortification")
        yield Prompt(
            "Build the battlefield" if unbuilt else "Change the battlefield",
            Battlefield,
            lambda _: _battlefield_fields(game),
            owed="build the battlefield" if unbuilt else "",
            default=None if is_defenceless(game) else plain,
            aside=not unbuilt,
            revises=not unbuilt,
        )
        if _has_last_word(game):
            yield Prompt("Pass", Pass, owed="find help or pass", aside=True)
    if not _may_field(game, faction):
        return
    is_principal = faction in battle.principals
    undecided = _is_undecided(game, faction)
    if battle.budget is not None:
        label = "Change my army" if faction in battle.armies else "Field an army" if is_principal else "Join the battle"
        owed = "field an army" if undecided and is_principal else ""
        yield Prompt(
            label,
            FieldArmy,
            lambda _: _army_fields(game, faction),
            owed=owed,
            aside=not undecided,
            revises=faction in battle.armies,
        )
    if not is_principal and faction not in battle.staying_out:
        owed = "join the battle or stay out" if undecided else ""
        label = "Withdraw my army" if faction in battle.armies else "Stay out"
        yield Prompt(label, Pass, owed=owed, default=STAY_OUT, aside=True)


def acts(game: NbGame) -> Acts:
    """Return what the Muster still waits for. A host who can build and field in one form is led to that."""
    battle = game.fight
    undecided = [faction for faction in game.factions if _is_undecided(game, faction)]
    offers: dict[str, type[Command]] = {}
    if battle.fortification is None and battle.host not in battle.forfeited and not _builds_too(game, battle.host):
        offers["Build the battlefield"] = Battlefield
    if undecided:
        offers["Field an army"] = FieldArmy
    if not set(undecided) <= set(battle.principals):
        offers["Stay out"] = Pass
    return offers


def field_and_build(game: NbGame, faction: FactionId, command: FieldArmy, effects: Effects) -> str:
    """Field an army and, if its form asked for the Fortification, build the battlefield."""
    receipt = field_army(game, faction, command, effects)
    if command.fortification is None:
        return receipt
    return f"{build_battlefield(game, faction, Battlefield(fortification=command.fortification), effects)} {receipt}"


def is_defenceless(game: NbGame) -> bool:
    """Tell whether an Invasion's defender cannot pay for an army while its invader can, and neither has given up."""
    if game.step != MUSTER or (battle := game.fight).kind != "Invasion" or battle.host in battle.forfeited:
        return False
    assert battle.attacker is not None
    return _may_field(game, battle.attacker) and not can_afford_army(game, battle.host)


def build_battlefield(game: NbGame, faction: FactionId, command: Battlefield, effects: Effects) -> str:
    game.require_step(MUSTER, "Building the battlefield")
    battle = game.fight
    if faction != battle.host:
        raise NotAllowed(f"The battlefield is for the host to build, and that is {game.name(battle.host)}.")
    if battle.invader_set_budget and command.budget not in (None, battle.budget):
        raise Refusal(
            f'The invader set the budget at {battle.budget} U", and that stands. Give only the Fortification.'
        )
    if command.budget is not None:
        require_budget(game, command.budget)
    if battle.fortification is None and _stands_alone(game) and not _is_help_on_offer(game):
        effects.warn(f'You have no U" for an army. {UNOPPOSED}', "no army")
        battle.last_word = "given"
    if battle.budget is None:
        effects.call(*game.rivals(faction))
    elif command.budget and command.budget > battle.budget:
        # Otherwise the host could outspend an army made for a small budget, and close the Muster before it can grow.
        for rival in [rival for rival in battle.armies if rival != faction]:
            send_home(game, rival, f"The budget has been raised to {TREASURY(command.budget)}.", effects)
    battle.budget = command.budget or battle.budget or game.settings.max_budget
    if command.fortification is not None or battle.fortification is None:
        battle.fortification = fortification_level(command.fortification or "0")
    void_illegal(game, effects)
    terms = f"budget {TREASURY(battle.budget)}, Fortification {battle.fortification}"
    effects.note(f"{game.name(faction)} built the battlefield: {terms}.")
    placed = f"Fortification {battle.fortification} puts {LOOT(battle.fortification)} on it."
    return " ".join(["Your battlefield is ready.", *(claims.lodge(game, faction, effects) or [placed])])


def stay_out(game: NbGame, faction: FactionId, by_default: bool, effects: Effects) -> str:
    battle = game.fight
    if faction in battle.principals and _may_field(game, faction):
        raise Refusal("This battle is yours, so you cannot stay out. Field an army, or use /battle forfeit.")
    if faction == battle.host and _has_last_word(game):
        offered = _is_help_on_offer(game)
        effects.warn('A trade that would bring you U" is still open. ' * offered + UNOPPOSED, "unopposed", offered)
        battle.last_word = "given"
        effects.note(f"{game.name(faction)} waits no longer for help.")
        return "You wait no longer for help."
    if faction in battle.principals:
        unbuilt = faction == battle.host and battle.fortification is None
        return "You field no army." + " The battlefield is still yours to build." * unbuilt
    if by_default and battle.last_word == "given":
        battle.last_word = None
    battle.armies.pop(faction, None)
    review_last_word(game, effects)
    if faction not in battle.staying_out:
        battle.staying_out.append(faction)
    effects.note(f"{game.name(faction)} stays out.")
    return "You stay out of this battle."


def review_last_word(game: NbGame, effects: Effects) -> None:
    """After anything that may have brought the defender help or taken it away, alert one who is newly alone."""
    if game.step != MUSTER:
        return
    battle = game.fight
    if not _stands_alone(game):
        battle.last_word = None
    elif _has_last_word(game) and not battle.last_word:
        battle.last_word = "asked"
        effects.call(battle.host)


def await_trade(game: NbGame, offer: Offer) -> None:
    """Take back the last word of a defender whom a new offer would arm, so that the Muster waits for it."""
    if is_defenceless(game) and game.fight.last_word and _arms_defender(game, offer):
        game.fight.last_word = "asked"


def close(game: NbGame, effects: Effects) -> None:
    """Charge for the armies, place the Loot, and give the defender any Underdog Bennies."""
    battle = game.fight
    battle.loot = loot_placed(game)
    for faction, army in battle.armies.items():
        pay_toward(battle, effects, faction, TREASURY, joining_fee(game, faction), JOINING_FEE)
        pay_toward(battle, effects, faction, TREASURY, army.total, ARMY)
        pay_toward(battle, effects, faction, BENNIES, army.extra_loot, EXTRA_LOOT)
    effects.open(BATTLE)
    if len(battle.armies) < 2:
        return
    lines: list[Line] = [f"Place {LOOT(battle.loot)} on the battlefield."] if battle.loot else []
    if battle.attacker in battle.armies and battle.host not in battle.forfeited:
        defence = battle.armies[battle.host].total if battle.host in battle.armies else 0
        if (underdog := battle.armies[battle.attacker].total - defence) > 0:
            pay_toward(battle, effects, battle.host, BENNIES, -underdog, UNDERDOG)
            lines.append(f"{game.name(battle.host)} is the Underdog, and receives {BENNIES(underdog)} for bonus dice.")
    armies = [_army_row(game, faction) for faction in battle.armies]
    following = "Fight it out! Then one of you reports the result, and each of you tallies survivors and Loot."
    title = f"🧱 To the table: {battle_title(game, battle)}"
    effects.tell(Report(EVERYONE, title, lines, [Section("Armies", armies), what_next(following)], "red"))


def loot_placed(game: NbGame) -> int:
    """Return one Loot for each Fortification level, each joiner and each Benny spent on it."""
    battle = game.fight
    joiners = sum(faction not in battle.principals for faction in battle.armies)
    return claims.counted_fortification(game) + joiners + sum(army.extra_loot for army in battle.armies.values())


def _has_last_word(game: NbGame) -> bool:
    """Tell whether the defender would fall unasked. One who has yet to build the battlefield is asked then."""
    battle = game.fight
    return battle.fortification is not None and battle.last_word != "given" and _stands_alone(game)


def _stands_alone(game: NbGame) -> bool:
    return is_defenceless(game) and set(game.fight.armies) <= set(game.fight.principals)


def _is_help_on_offer(game: NbGame) -> bool:
    return any(_arms_defender(game, offer) for offer in game.offers)


def _arms_defender(game: NbGame, offer: Offer) -> bool:
    host = game.fight.host
    is_given = offer.partner == host and TREASURY.name in offer.gives
    return is_given or (offer.maker == host and TREASURY.name in offer.wants)


def _army_row(game: NbGame, faction: FactionId) -> Line:
    bennies = game.has(faction, BENNIES)
    in_hand = f"{BENNIES(bennies)} in hand" if bennies else ""
    return row(game.banner(faction), describe_army(game.fight.armies[faction]), in_hand)


def _is_undecided(game: NbGame, faction: FactionId) -> bool:
    battle = game.fight
    has_answered = faction in battle.armies or faction in battle.staying_out
    return battle.budget is not None and not has_answered and _may_field(game, faction)


def _builds_too(game: NbGame, faction: FactionId) -> bool:
    """Tell whether a faction owes both the battlefield and an army, as when an invader has set the budget."""
    return faction == game.fight.host and game.fight.fortification is None and _is_undecided(game, faction)


def _may_field(game: NbGame, faction: FactionId) -> bool:
    battle = game.fight
    invited = faction not in battle.forfeited and (battle.kind != "Escapade" or faction in battle.principals)
    return invited and can_afford_army(game, faction)


def _army_fields(game: NbGame, faction: FactionId) -> list[Field]:
    fields = list(army_fields(game, faction))
    if not _builds_too(game, faction):
        return fields
    fields.insert(0, _fortification_field(game))
    # The note gives way where it would make a second page.
    return [*[note(STRUCTURES)] * (len(fields) < MOST_FIELDS), *fields]


def _battlefield_fields(game: NbGame) -> Iterator[Field]:
    battle, most = game.fight, game.settings.max_budget
    if not battle.invader_set_budget:
        hint = 'The most that an army may cost. A minifig is 1 U" (Unit Inch).'
        yield Number("budget", 'U" budget for each army', 1, most, prefill=battle.budget or most, hint=hint)
    yield note(STRUCTURES)
    yield _fortification_field(game)


def _fortification_field(game: NbGame) -> TextList:
    return TextList(
        "fortification",
        "Fortification level of your battlefield",
        LONGEST_LIST,
        required=False,
        prefill=game.fight.fortification or 0,
        hint="Each level places 1 Loot. 0 is open ground. A log cabin and a low rock wall: 3x1, 1x2, or just 5",
        examples=("3x1, 1x2", "2", "0"),
    )
