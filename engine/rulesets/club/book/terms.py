"""The words of a club's campaign, its own figures and ticks among them."""

from engine.rulesets.club.book.sentences import award_text, figure_text
from engine.rulesets.club.state import ClubGame
from engine.wording import clipped

LONGEST_MEANING = 600
WORDS = {
    "Award": "What the rulebook pays for a win, a draw, a tick or the like.",
    "Bye": "A round without an opponent, when the number of factions is odd.",
    "Extra game": "A game that two factions arrange for themselves, besides any that they were paired for.",
    "Fog": "You see only the places where you have a marker or a holding, and their neighbours.",
    "Hold": "To give no more orders this round. Markers that have none stay where they are.",
    "Holding": "Something that one faction owns at a time, such as a territory. It may pay each round.",
    "Marker": "A piece that you move on the map. When rivals' markers meet, they fight a game.",
    "Rulebook": "The club's own rules: its figures, awards, holdings and tables. /campaign rules tells them.",
    "Score difference": "Your scores less your opponents', in all of your games. It breaks ties, after wins.",
    "Secret dice": "Rolls that only some may see. Their seed is shown when the campaign ends, and can be checked then.",
    "Spoils": "The step in which each win is a secret try at a holding.",
    "Stakes": "The holdings that a game is fought over.",
    "Swiss": "A way of pairing in which you meet a faction near you in the standings.",
    "Tick": "A box that you tick when you report a game, for a deed that the rulebook rewards.",
    "Try": "A secret attempt to take a holding, which a win earns. It may need a roll of the dice.",
    "W D L": "Wins, draws and losses, as in 2W 1D 0L. A signed number after them is the score difference.",
}


def terms(game: ClubGame) -> dict[str, str]:
    book = game.rulebook
    own = {rule.name: [figure_text(rule)] for rule in book.figures if not rule.figure.counts}
    for award in book.awards:
        if award.when == "tick":
            own.setdefault(award.name, []).append(award_text(book, award))
        if award.figure:
            own.setdefault(book.figure_rules[award.figure.lower()].name, []).append(award_text(book, award))
    return WORDS | {term: clipped(" ".join(dict.fromkeys(lines)), LONGEST_MEANING) for term, lines in own.items()}
