"""The bot stands by what it has said: its own advice is good, and a promised DM can arrive."""

from tests.bot.season import buttons, phrases

LEAST_MISTAKE = 15  # percentage points of winning chances, which nobody would call a good move


class Advice:
    def __init__(self, world):
        self.world, self.check = world, world.check
        self._better = {}  # by a review's game and move
        world.after_press.append(self._judge)

    async def _judge(self, step):
        if not step.calm or not step.answers:
            return
        move = tuple(step.control.arguments[:2])
        if step.kind in (buttons.REVIEW_STEP, buttons.RETRY_ANSWER) and (better := phrases.advice(step.text)):
            self._better[move] = better
        elif step.kind == buttons.RETRY_MOVE:
            if self._better.get(move) == step.control.arguments[2]:
                self.check(
                    phrases.BAD_MOVE not in step.text, "a retry refuses the review's better move", step.text
                )
            if phrases.GOOD_MOVE in step.text and (chances := phrases.chances(step.text)):
                self.check(
                    chances[0] - chances[1] < LEAST_MISTAKE, "a retry's verdict and figures differ", step.text
                )
        elif step.kind == buttons.REMIND and self.world.chat.dm(step.person) in self.world.outages.closed_dms:
            self.check(
                phrases.PROMISED_REMINDER not in step.text, "a DM is promised that cannot arrive", step.text
            )
