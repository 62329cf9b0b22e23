"""The club's own campaign, run from a rulebook."""

from engine.contract import RuleSet
from engine.rulesets.club import book, commands, figures, rounds, settings
from engine.rulesets.club.book import sentences
from engine.rulesets.club.state import ClubGame

RULES = RuleSet(
    key="club",
    title="The club's own campaign",
    state=ClubGame,
    figures=figures.figures,
    settings=settings.settings,
    most_factions=lambda game: 24 if game.rulebook.graph else 64,
    admit=rounds.admit,
    start=rounds.start,
    open_round=rounds.open_round,
    prompts=rounds.prompts,
    plays={commands.CloseGames: rounds.close_games},
    close=rounds.close,
    rank=figures.rank,
    ending=rounds.ending,
    credit="Its rules come from a rulebook, which the coordinator can change.",
    prepare=book.prepare,
    ready=book.READY,
    rulebook=book.WORKBOOK,
    summary=sentences.summary,
    trial_settings={"rounds": ("2", "3", "5")},
)
