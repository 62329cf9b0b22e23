"""A solo campaign against the computer, for learning a rule set."""

from bot.campaigns.absentees import foes_of
from bot.campaigns.orders.base import Order
from bot.campaigns.orders.joining import found, seat
from bot.campaigns.orders.keeping import Create, Founding
from bot.campaigns.replies import Caller, said
from bot.campaigns.sitting import Sitting
from bot.store.queries import Store
from engine import computer, corrections, referee
from engine.game import COORDINATOR
from engine.names import LONGEST_NAME, key, same
from engine.refusal import Refusal
from engine.wording import count

RIVALS = ("Clockwork Host", "Tin Legion")
ROUNDS = 3
MOST_MOVES = 200


class Practice(Founding, frozen=True):
    ruleset: str

    async def begin(self, store: Store, caller: Caller, guild: int, channel: int, now: int) -> tuple[Sitting, str]:
        sitting, _ = await Create(self.ruleset, "Practice").begin(store, caller, guild, channel, now)
        rules, desk, name = sitting.rules, sitting.desk, caller.name[:LONGEST_NAME]
        usable = key(name) and not same(name, [*RIVALS, *rules.reserved_names, "The coordinator"])
        seat(sitting, caller.user, found(sitting, name if usable else "Recruits"))
        desk.computers = [found(sitting, rival) for rival in RIVALS]
        desk.alerts[caller.user] = "none"
        for setting in {rules.length_setting: str(ROUNDS), **rules.practice_settings}.items():
            corrections.change_setting(rules, sitting.table, *setting)
        referee.start(rules, sitting.table)
        length = count(ROUNDS, sitting.game.round_name.lower())
        return sitting, f"You play, and coordinate, {length} against the computer. /gm delete clears it away."


class Autoplay(Order, frozen=True):
    """In practice, answer for the caller as the computer would, until they owe nothing or a battle is ready."""

    by = "member"

    async def apply(self, sitting: Sitting) -> str:
        if not sitting.desk.computers:
            raise Refusal("That is only for a practice campaign.")
        receipts: list[str] = []
        was_ready, foes = _is_ready(sitting), foes_of(sitting.campaign, sitting.faction)
        # The learner coordinates too, and some rule sets have the coordinator report the battle.
        for actor in (COORDINATOR, sitting.faction):
            while (
                len(receipts) < MOST_MOVES
                and (was_ready or not _is_ready(sitting))
                and (receipt := computer.answer(sitting.rules, sitting.table, actor, foes, sitting.chance))
            ):
                receipts.append(receipt)
                sitting.record.note_receipt(actor, receipt)
        if not receipts:
            raise Refusal("You owe nothing just now.")
        sitting.table.show(said(*receipts[-5:]))
        return "Chance has answered for you."


def _is_ready(sitting: Sitting) -> bool:
    return any(battle.ready and sitting.faction in battle.factions for battle in sitting.rules.fixtures(sitting.game))
