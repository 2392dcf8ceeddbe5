"""`/puzzle`."""

from functools import partial

from discord import app_commands
from discord.app_commands import Choice

from bot.features.puzzles import buttons
from bot.features.puzzles.model import Mode, State
from bot.features.puzzles.screens import puzzles as panels
from bot.features.puzzles.service import company, puzzles
from bot.features.puzzles.service.puzzles import Progress
from bot.i18n import N_
from bot.interactions import options
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.model.clock import DAY
from bot.ui import words
from uttt import PRESETS, Move

_TABLE = "table"


class Puzzles(Feature):
    @command("Find the forced win: a daily puzzle, or as many as you like.")
    @app_commands.describe(
        mode="The daily puzzle is the default, after an easy first one.", rules="The rules of an endless run."
    )
    @app_commands.choices(
        mode=[
            Choice(name=N_("Today's puzzle"), value=Mode.DAILY.value),
            Choice(name=N_("An endless run, matched to you"), value=Mode.ENDLESS.value),
            Choice(name=N_("This server's streaks"), value=_TABLE),
        ],
        rules=[options.choice(name, partial(words.rules, chosen=rules)) for name, rules in PRESETS.items()],
    )
    async def puzzle(self, reply: Reply, mode: str | None = None, rules: str | None = None) -> None:
        request = reply.request
        if mode == _TABLE:
            solvers, names = await puzzles.table(request, panels.TABLE_ROWS)
            await reply.publish(panels.streaks_panel, solvers, names, request.user_id, request.now // DAY)
            return
        progress = await puzzles.open_puzzle(request, Mode(mode) if mode else None, rules)
        if rules and rules != progress.puzzle.rules:
            await reply.draw(panels.confirm_rules, progress, rules)
        else:
            await self._show(reply, progress)

    @handles(buttons.SWITCH_RULES)
    async def switch_rules(self, reply: Reply, revision: int, rules: str) -> None:
        await self._show(
            reply, await puzzles.open_puzzle(reply.request, Mode.ENDLESS, rules, giving_up=revision)
        )

    async def _show(self, reply: Reply, progress: Progress) -> None:
        line = None
        if progress.attempt.state is State.SHOWN:
            line = await self.core.analysis.run(
                reply.request.user_id, partial(puzzles.winning_line, progress)
            )
        await reply.draw(panels.puzzle_panel, progress, line=line)

    @handles(buttons.FIRST_PUZZLE)
    async def any_puzzle(self, reply: Reply) -> None:
        await self._show(reply, await puzzles.open_puzzle(reply.request, None))

    @handles(buttons.SOLVE_FROM_POST)
    async def solve_from_post(self, reply: Reply) -> None:
        """Even a newcomer gets the puzzle that the post shows."""
        await company.join(reply.request)
        await self.next_puzzle(reply, Mode.DAILY)

    @handles(buttons.OPEN_PUZZLE)
    async def next_puzzle(self, reply: Reply, mode: Mode) -> None:
        await self._show(reply, await puzzles.open_puzzle(reply.request, mode))

    @handles(buttons.PUZZLE_BOARD)
    async def tap_board(self, reply: Reply, mode: Mode, revision: int, board: int) -> None:
        await reply.draw(
            panels.puzzle_panel, await puzzles.current(reply.request, mode, revision), picked=board
        )

    @handles(buttons.PUZZLE_MOVE)
    async def tap_cell(self, reply: Reply, mode: Mode, revision: int, move: Move) -> None:
        progress = await puzzles.current(reply.request, mode, revision)
        guess = await self.core.analysis.run(reply.request.user_id, partial(puzzles.judge, progress, move))
        progress = await puzzles.record(reply.request, progress, guess)
        await reply.draw(panels.puzzle_panel if guess.wins else panels.refutation, progress, guess=guess)

    @handles(buttons.ASK_FOR_SOLUTION)
    async def ask_for_solution(self, reply: Reply, mode: Mode, revision: int) -> None:
        await reply.draw(panels.confirm_solution, await puzzles.current(reply.request, mode, revision))

    @handles(buttons.PUZZLE_SOLUTION)
    async def show_solution(self, reply: Reply, mode: Mode, revision: int) -> None:
        progress = await puzzles.current(reply.request, mode, revision)
        await self._show(reply, await puzzles.record(reply.request, progress, None))
