"""What a coordinator can change in any rule set: figures and settings."""

from collections.abc import Sequence
from typing import Any

from engine.audiences import EVERYONE
from engine.contract import Rules
from engine.effects import Effects
from engine.game import SETUP, FactionId, Game
from engine.ledger import Figure
from engine.names import clean_reason, find
from engine.referee import correct
from engine.refusal import OutOfRange, Refusal, WrongStep
from engine.reports import Report
from engine.settings import HOUSE_RULES, Setting
from engine.wording import listed, numeral, paragraphs, possessive, signed

LARGEST_ADJUSTMENT = 1_000_000


def find_figure(rules: Rules, game: Game, text: str) -> Figure:
    """Return the figure that text names."""
    return find(text, {figure.name: figure for figure in rules.figures(game)}, "figure")


def adjust(
    rules: Rules, effects: Effects, factions: Sequence[FactionId], figure: Figure, number: float, reason: str
) -> str:
    """Add to some factions' figure, or once to each of their sides', and return the public account of it."""
    game = effects.game
    if game.step == SETUP:
        raise WrongStep("The books open when the campaign starts. Adjust them after /gm start.")
    if figure.counts:
        raise Refusal(f"That figure is counted from the {figure.counts}. Change those with /gm correct.")
    if not abs(number) <= LARGEST_ADJUSTMENT:
        raise OutOfRange(
            f"The amount must be from {-LARGEST_ADJUSTMENT} to {LARGEST_ADJUSTMENT}, not {numeral(number)}."
        )
    amount = figure.amount(number)
    if not amount:
        raise Refusal("The amount is added to the figure, so 0 would change nothing.")
    holders = list(dict.fromkeys(_holder(game, faction, figure) for faction in factions))
    names = {holder: game.holder_name(figure.account(holder)) for holder in holders}
    poorest = min(holders, key=lambda holder: game.has(holder, figure))
    if (least := game.has(poorest, figure)) + amount < 0 and not figure.private:
        most = numeral(figure.number(least))
        raise Refusal(f"{names[poorest]} has {figure(least)}, so {most} is the most that can be taken.")
    change, each = f"{figure.label} {signed(number)}", []
    for holder, name in names.items():
        # A refusal would give a private figure away, so that one stops at zero instead.
        has = game.has(holder, figure)
        paid = min(amount, max(0, figure.most - has)) if figure.most else amount
        effects.pay(holder, figure, max(paid, -has), f"Correction: {clean_reason(reason)}")
        outcome = f"{possessive(name)} {change}: now {figure(game.has(holder, figure))}."
        if figure.private:
            effects.tell(Report(figure.audience(holder), "Your books were corrected", [outcome]))
        each.append(name if figure.private else f"{name} (now {numeral(figure.number(game.has(holder, figure)))})")
    if len(holders) > 1:
        account = f"{figure.title} {signed(number)} for {listed(each)}."
    else:
        account = f"{possessive(name)} {change}." if figure.private and not game.has_umpire else outcome
    account += " It stops at 0." * (figure.private and amount < 0 and not game.has_umpire)
    if figure.most and amount > 0 and (figure.private or any(game.has(h, figure) >= figure.most for h in holders)):
        account += f" It stops at {figure.most}."
    return correct(rules, effects, account, reason, is_secret=figure.private)


def _holder(game: Game, faction: FactionId, figure: Figure) -> int:
    if (holder := game.holder_for(faction, figure)) is None:
        raise Refusal(f"That figure belongs to a side, and {game.name(faction)} is not on one yet.")
    return holder


def settings_of(rules: Rules, game: Game) -> list[Setting]:
    """Return a rule set's own settings, and those of every campaign."""
    return [*rules.settings(game), HOUSE_RULES]


def find_setting(rules: Rules, game: Game, text: str) -> Setting:
    """Return the setting that text names."""
    return find(text, {setting.field.name: setting for setting in settings_of(rules, game)}, "setting")


def change_setting(rules: Rules, effects: Effects, name: str, text: str) -> str:
    """Change a setting: at once during set-up, and afterwards when the setting says, with a notice."""
    game = effects.game
    setting = find_setting(rules, game, name)
    name, value = setting.field.name, setting.read(text)
    if setting is HOUSE_RULES:
        return _change_house_rules(effects, value)
    if value == coming_value(game, name):
        return f"{name} stays {setting.show(value)}."
    if game.step != SETUP:
        _require_effect(rules, game, setting, value)
    if game.step == SETUP or setting.applies == "at once" or value == getattr(game.settings, name):
        setattr(game.settings, name, value)
        game.next_settings.pop(name, None)
        account = f"{name} is now {setting.show(value)}."
    else:
        game.next_settings[name] = value
        account = f"From {game.round_name.lower()} {game.round + 1}, {name} is {setting.show(value)}."
    if game.step != SETUP:
        last = [f"This is the last {game.round_name.lower()}."] * _is_last_round(rules, game)
        account = " ".join([account, *last])
        effects.tell(Report(EVERYONE, "⚙️ A setting changes", [account, f"({setting.field.label}.)"], colour="orange"))
        rules.mend(game, effects)
    effects.note(account)
    return account


def coming_value(game: Game, name: str) -> Any:
    """Return what a setting will be in the next round."""
    return game.next_settings.get(name, getattr(game.settings, name))


def _change_house_rules(effects: Effects, text: str | None) -> str:
    game = effects.game
    if text == game.settings.house_rules:
        return "The house rules stay as they are."
    game.settings.house_rules = text
    account = "The house rules have changed." if text else "There are no house rules now."
    if game.step != SETUP:
        effects.tell(Report(EVERYONE, "📜 House rules", [account, *paragraphs(text or "")], colour="orange"))
    effects.note(account)
    return account + " /campaign rules shows them." * bool(text)


def _require_effect(rules: Rules, game: Game, setting: Setting, value: Any) -> None:
    name, round = setting.field.name, game.round_name.lower()
    if setting.applies == "never":
        raise Refusal(f"{name} was used when the campaign started, so changing it would do nothing.")
    if name == rules.length_setting and value is not None and value < game.length:
        raise Refusal(f"The campaign is already past that. To end it with this {round}, set {name} to {game.length}.")
    if setting.applies == "next round" and _is_last_round(rules, game):
        raise Refusal(f"{name} would change from the next {round}, and this {round} is the last.")


def _is_last_round(rules: Rules, game: Game) -> bool:
    if game.is_decided:
        return rules.ending(game) is not None
    length = getattr(game.settings, rules.length_setting)
    return length is not None and game.length >= length
