"""/help term: what a word or a sign means, in the caller's campaigns or in any."""

from collections.abc import Iterable

from bot.campaigns.replies import Reply, said
from bot.campaigns.state.campaign import Campaign
from engine.game import Command
from engine.names import find, key, meant, same
from engine.reports import Line, row

MOST_SHOWN = 10
SHARED = {
    "Announcement": "The last step of a round. The coordinator posts its results, which opens the next round.",
    "Coordinator": "Whoever runs the campaign. They can move it on and mend mistakes. They see no secrets unless they "
    "are an umpire, or take an emergency look, which is announced.",
    "Default": "The answer that is given for you if the deadline passes, or the coordinator moves on without you.",
    "Faction": "One party to the campaign. It has one player or several, and the first is its leader.",
    "Figure": "A number that is kept for you, such as money or points.",
    "Forfeit": "To lose a battle without fighting it.",
    "Ledger": "Every change to a figure, with its reason. /campaign ledger shows it.",
    "Pace": "How long each step may take before its deadline.",
    "Proof of fair dice": "The seed's fingerprint, posted before any roll. Once the seed is shown, anyone can check "
    "that it fits, and so that no roll was changed.",
    "Sealed": "Kept secret, even from a coordinator who plays, until the step closes. Until then you can change it.",
    "Seed": "A secret number that fixes the bot's dice. Its fingerprint is posted before any roll, and the number "
    "itself afterwards, so anyone can check that no roll was changed.",
    "Step": "One part of a round. It closes when nobody owes an answer.",
    "Umpire": "A coordinator who plays no faction, and sees everything.",
    "👉 Your move": "Something that you owe. The step waits for it.",
    "🔒 Secret": "Your rivals cannot see this line.",
    "⚠️ Warning": "Something is wrong, or is about to cost you. Read it before you go on.",
    "⏰ Deadline": "When the step closes, with a default for whoever has not answered.",
    "⏸️ Paused": "Answers are taken, but no step closes by itself.",
    "📅 Date": "When a battle is to be fought. /battle proposes one, or agrees to it.",
    "▲ ▼ Movement": "The places that a faction has gained or lost in the standings this round.",
    "🎲 Dice": "A roll. /campaign history lists every one that you may see.",
}


class Explain(Command, frozen=True):
    """A request for the meaning of a term."""

    term: str


def terms(campaigns: Iterable[Campaign]) -> dict[str, str]:
    """Return every term with its meaning, the games' own first. Where two games share a word, both are given."""
    own: dict[str, list[str]] = {}
    for campaign in campaigns:
        for term, meaning in campaign.rules.terms(campaign.game).items():
            own.setdefault(same(term, own) or term, []).append(meaning)
    joined = {term: " Or: ".join(dict.fromkeys(meanings)) for term, meanings in own.items()}
    return joined | {term: meaning for term, meaning in SHARED.items() if not same(term, own)}


def explain(campaigns: Iterable[Campaign], typed: str) -> Reply:
    """Return the meaning of a term, or of each that the text could be the start of."""
    known = terms(campaigns)
    abbreviated = [term for term in known if key(term.partition(" (")[0]) == key(typed)]
    found = abbreviated or meant(typed, known) or [find(typed, {term: term for term in known}, "term")]
    lines: list[Line] = [row(term, known[term]) for term in found[:MOST_SHOWN]]
    return Reply([said(*lines, colour="blue")])
