"""A campaign in which one faction takes all that it can by its own word, and the others only let defaults apply."""

from engine import forfeits, referee
from engine.audiences import PUBLIC
from engine.fields import Flag, Number, Pick, Quantity
from engine.game import ANNOUNCEMENT, COORDINATOR, SETUP
from engine.hearing import Response
from engine.refusal import Refusal
from engine.selfplay import SelfPlay, random_value
from engine.waiting import debtors, debts, prompts_of

CHEAT = 1


def extreme(field, random):
    """Return an answer at one end of a field's range, mostly the top."""
    match field:
        case Number(low=low, high=high):
            return random.choice([high, high, high, low])
        case Quantity():
            return random.choice([999, 0.5])
        case Pick(options=options, many=True) if options:
            return random.choice([list(options), None if not field.required else [*options][:1]])
        case Flag():
            return random.random() < 0.5
    return random_value(field, random)


def modest(field, random):
    """Return the answer that a form offers, or else any."""
    return random_value(field, random) if field.unchanged() is None and field.required else field.unchanged()


class Cheating(SelfPlay):
    """The others answer only what has no default, and consent to nothing. A battle that then sticks is voided.

    A rule set's tests may extend this, with tricks of its own and with its own commands of consent.
    """

    consents = (Response, forfeits.AcceptForfeit)

    def tricks(self, game):
        """Return commands that the cheat might type, beyond the extremes of its forms."""
        return []

    def _set_up(self, effects):
        super()._set_up(effects)
        effects.game.settings = type(effects.game.settings)()
        setattr(effects.game.settings, self.rules.length_setting, 4)

    def _act(self, effects):
        rules, game, luck = self.rules, effects.game, self.random.random()
        if game.step == ANNOUNCEMENT and luck > 0.3:
            referee.announce(rules, effects)
        elif game.step == SETUP and luck > 0.9:
            referee.start(rules, effects)
        elif game.step == SETUP or luck < 0.6:
            self._cheat(effects)
        elif not referee.use_defaults(rules, effects, debtors(rules, game)):
            self._answer_modestly(effects)

    def _cheat(self, effects):
        rules, game, luck = self.rules, effects.game, self.random.random()
        battles = [fixture for fixture in rules.fixtures(game, PUBLIC) if CHEAT in fixture.factions]
        if battles and luck < 0.05:
            forfeits.offer(rules, effects, self.random.choice(battles), CHEAT)
        elif luck < 0.3 and (tricks := self.tricks(game)):
            referee.play(rules, effects, CHEAT, self.random.choice(tricks))
        elif prompts := [prompt for prompt in prompts_of(rules, game, CHEAT) if prompt.command not in rules.queries]:
            self._send(effects, CHEAT, self.random.choice(prompts), extreme)

    def _answer_modestly(self, effects):
        rules, game = self.rules, effects.game
        owed = [
            (actor, prompt)
            for actor in debts(rules, game)
            for prompt in prompts_of(rules, game, actor)
            if actor != CHEAT and (prompt.owed or not prompt.aside) and self._is_own_move(actor, prompt)
        ]
        if owed and self.random.random() < 0.95:
            self._send(effects, *self.random.choice(owed), self.random.choice([modest, modest, random_value]))
        elif set(debts(rules, game)) != {CHEAT} and (fixtures := rules.fixtures(game, PUBLIC)):
            rules.void(game, self.random.choice(fixtures), effects)
        else:
            raise Refusal("Only the cheat can move.")

    def _is_own_move(self, actor, prompt):
        """Tell whether a prompt is neither consent to the cheat's word, nor the coordinator's ruling on it."""
        is_ruling = actor == COORDINATOR and prompt.revises
        return prompt.command in self.rules.plays and not is_ruling and not issubclass(prompt.command, self.consents)

    def _send(self, effects, actor, prompt, choose):
        answers = {}
        while fields := prompt.unanswered(answers):
            answers |= {field.name: choose(field, self.random) for field in fields}
        referee.play(self.rules, effects, actor, prompt.build(answers))
        self.played[prompt.command.__name__] += actor == CHEAT
