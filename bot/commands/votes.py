"""The buttons of a channel's game against the AI."""

from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.model.clock import MINUTE
from bot.model.item import Key
from bot.model.match import Match
from bot.service import levels
from bot.service.games import votes
from bot.service.games.challenges import Terms
from bot.ui import actions, prompts
from bot.ui import votes as panels
from uttt import Move

USUAL_TIME = "30s"
WATCHED = MINUTE  # in a vote this short, people see the tally change, and receipts would bury the board


class Votes(Feature):
    @handles(actions.PLAN_VOTING)
    async def plan(self, reply: Reply) -> None:
        votes.require_place(reply.request)
        if running := await votes.running_here(reply.request):
            await self._post(reply, running)
        else:
            await self.set_time(reply, votes.USUAL_LEVEL, USUAL_TIME)

    @handles(actions.SET_VOTING_LEVEL)
    async def set_level(self, reply: Reply, time: str, level: str) -> None:
        await self.set_time(reply, level, time)

    @handles(actions.SET_VOTING_TIME)
    async def set_time(self, reply: Reply, level: str, time: str) -> None:
        await reply.draw(panels.planning_panel, levels.ladder(self.core.settings), level, time)

    @handles(actions.START_VOTING)
    async def start(self, reply: Reply, level: str, time: str) -> None:
        await self._post(
            reply, await votes.start(reply.request, level, Terms(side=levels.default_side(level)), time)
        )

    async def _post(self, reply: Reply, match: Match) -> None:
        await reply.defer()
        await self.core.messages.post(match.key, reply)
        await reply.dismiss()

    @handles(actions.VOTE)
    async def vote(self, reply: Reply, match_id: int, revision: int, move: Move) -> None:
        ballot = await votes.vote(reply.request, match_id, revision, move)
        if ballot.is_late or (ballot.match.poll and ballot.match.poll.vote_time > WATCHED):
            await self.core.messages.answer_tap(Key(Match, match_id), reply)
            await reply.private(panels.receipt(reply.speaker, ballot))

    @handles(actions.OPEN_BALLOT)
    async def open_ballot(self, reply: Reply, match_id: int) -> None:
        ballot = await votes.ballot(reply.request, match_id)
        await self._show(reply, ballot, ballot.own.board if ballot.own else None)

    @handles(actions.PICK_ON_BALLOT)
    async def pick(self, reply: Reply, match_id: int, revision: int, board: int) -> None:
        await self._show(reply, await votes.ballot(reply.request, match_id, revision), board)

    @handles(actions.VOTE_ON_BALLOT)
    async def vote_privately(self, reply: Reply, match_id: int, revision: int, move: Move) -> None:
        await self._show(reply, await votes.vote(reply.request, match_id, revision, move), move.board)

    async def _show(self, reply: Reply, ballot: votes.Ballot, picked: int | None) -> None:
        await reply.draw(panels.ballot_panel, ballot, await reply.request.theme(), picked)

    @handles(actions.ASK_TO_STOP_VOTING)
    async def ask_to_stop(self, reply: Reply, match_id: int) -> None:
        await votes.require_right_to_stop(reply.request, match_id)
        _ = reply.speaker
        await reply.confirm(
            _("End this game without a result?"), _("End game"), actions.STOP_VOTING(match_id)
        )

    @handles(actions.STOP_VOTING)
    async def stop(self, reply: Reply, match_id: int) -> None:
        await votes.stop(reply.request, match_id)
        _ = reply.speaker
        await reply.update(prompts.closing(_, _("The game is over.")))
