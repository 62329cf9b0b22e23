"""A solo campaign against the computer, for learning a rule set."""

from bot.campaigns.commands.base import CampaignCommand
from bot.campaigns.commands.joining import found, seat
from bot.campaigns.commands.lifecycle import Create, Founding
from bot.campaigns.replies import Caller, said
from bot.campaigns.writing.absentees import foes_of
from bot.campaigns.writing.update import Update
from bot.store.queries import Store
from engine import computer, corrections, referee
from engine.audiences import PUBLIC
from engine.game import COORDINATOR
from engine.names import LONGEST_NAME, key, same
from engine.refusal import Refusal
from engine.wording import count

RIVALS = ("Clockwork Host", "Tin Legion")
ROUNDS = 3
MOST_MOVES = 200


class Practice(Founding, frozen=True):
    ruleset: str

    async def begin(self, store: Store, caller: Caller, guild: int, channel: int, now: int) -> tuple[Update, str]:
        update, _ = await Create(self.ruleset, "Practice").begin(store, caller, guild, channel, now)
        rules, desk, name = update.rules, update.desk, caller.name[:LONGEST_NAME]
        usable = key(name) and not same(name, [*RIVALS, *rules.reserved_names, "The coordinator"])
        seat(update, caller.user, found(update, name if usable else "Recruits"))
        desk.computers = [found(update, rival) for rival in RIVALS]
        desk.alerts[caller.user] = "none"
        for setting in {rules.length_setting: str(ROUNDS), **rules.practice_settings}.items():
            corrections.change_setting(rules, update.effects, *setting)
        referee.start(rules, update.effects)
        length = count(ROUNDS, update.game.round_name.lower())
        return update, f"You play, and coordinate, {length} against the computer. /gm delete clears it away."


class Autoplay(CampaignCommand, frozen=True):
    """In practice, answer for the caller as the computer would, until they owe nothing or a battle is ready."""

    by = "member"

    async def apply(self, update: Update) -> str:
        if not update.desk.computers:
            raise Refusal("That is only for a practice campaign.")
        receipts: list[str] = []
        was_ready, foes = _is_ready(update), foes_of(update.campaign, update.faction)
        # The learner coordinates too, and some rule sets have the coordinator report the battle.
        for actor in (COORDINATOR, update.faction):
            while (
                len(receipts) < MOST_MOVES
                and (was_ready or not _is_ready(update))
                and (receipt := computer.answer(update.rules, update.effects, actor, foes, update.chance))
            ):
                receipts.append(receipt)
                update.effects.note_receipt(actor, receipt)
        if not receipts:
            raise Refusal("You owe nothing just now.")
        update.effects.show(said(*receipts[-5:]))
        return "Chance has answered for you."


def _is_ready(update: Update) -> bool:
    return any(
        battle.ready and update.faction in battle.factions for battle in update.rules.fixtures(update.game, PUBLIC)
    )
