"""Playing from a notice, and from the private boards that then lead from one waiting game to the next."""

from collections.abc import Awaitable

from bot.commands import coaching
from bot.delivery.chatter import LONG_PAUSE
from bot.errors import QuietError
from bot.i18n import speaker
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.jobs import in_thread
from bot.model.item import Key
from bot.model.match import Match
from bot.service import items
from bot.service.games import lookup, moves
from bot.ui import actions, prompts, turns
from uttt import Move


class FromNotices(Feature):
    @handles(actions.PICK_FROM_NOTICE)
    async def pick(self, reply: Reply, match_id: int, revision: int, board: int) -> None:
        request = reply.request
        try:
            match = await moves.pick_board(request, match_id, revision)
        except QuietError:
            await self._outdated(reply, match_id, revision)
            return
        shown = match, request.user_id, request.origin.channel_id, board
        if reply.is_on_private_message:
            await reply.draw(turns.private_turn, *shown)
        else:
            await reply.update(await in_thread(turns.turn_notice, speaker(match.message.language), *shown))

    @handles(actions.MOVE_FROM_NOTICE)
    async def play(self, reply: Reply, match_id: int, revision: int, move: Move) -> None:
        async def playing() -> Match:
            match = await coaching.play(self.core, reply.request, match_id, revision, move)
            self.core.messages.note_move(match, LONG_PAUSE)  # they were not looking at its board
            return match

        await self._act(reply, match_id, revision, playing(), move)

    @handles(actions.ANSWER_FROM_NOTICE)
    async def answer(self, reply: Reply, match_id: int, number: int, accept: bool) -> None:
        answering = moves.answer_offer(reply.request, match_id, number, accept=accept)
        await self._act(reply, match_id, None, answering, accept)

    @handles(actions.OPEN_TURN)
    async def open_turn(self, reply: Reply, match_id: int) -> None:
        lookup.side_in(match := await items.read(reply.request, Match, match_id), reply.request)
        await self._lead_on(reply, match, None)

    async def _act(
        self, reply: Reply, match_id: int, revision: int | None, acting: Awaitable[Match], act: Move | bool
    ) -> None:
        messages, request = self.core.messages, reply.request
        notice = None if reply.is_on_private_message else reply.interaction.message
        try:
            with messages.holding(Key(Match, match_id)):
                match = await acting
                if notice:
                    messages.keep_token(notice.id, reply)  # with which the writer removes the notice
                if not match.message.reachable:
                    await reply.defer()  # or a new board would be the answer, and all that the token reaches
                if match.message.channel_id == request.origin.channel_id:
                    await messages.ensure_shown(match.key, reply)
        except QuietError:
            await self._outdated(reply, match_id, revision, act)
            return
        # A mover who declines an offer keeps their notice, and a live game needs all their attention.
        keeps_notice = act is False and match.mover_id == request.user_id
        if notice and match.is_running and (match.clock.is_live or keeps_notice):
            return
        if notice:
            await reply.defer()
        if match.ai and match.ai.held:
            await reply.draw(prompts.held_back, match, match.ai.held)
            return
        await self.core.ai_turns.played(match_id)
        await self._lead_on(reply, await items.latest(request, Match, match_id) or match, act)

    async def _lead_on(self, reply: Reply, match: Match, act: Move | bool | None) -> None:
        """Show the game privately if it waits for them, or else what came of their act."""
        request = reply.request
        if match.is_running and match.waits_for(request.user_id):
            await reply.draw(turns.private_turn, match, request.user_id, request.origin.channel_id)
        else:
            await reply.draw(
                turns.after_turn, match, request.user_id, act, await lookup.next_waiting(request)
            )

    async def _outdated(self, reply: Reply, match_id: int, revision: int | None, act: object = None) -> None:
        """A double tap needs no answer. A notice that could not be removed goes now."""
        match, clicked = await items.read(reply.request, Match, match_id), reply.interaction.message
        is_standing = clicked and any(each.message_id == clicked.id for each in match.notice.sent)
        if reply.is_on_private_message:
            last = match.position.last_move
            await self._lead_on(
                reply, match, last if last == act and match.revision - 1 == revision else None
            )
        elif revision != match.revision and not is_standing:
            await reply.remove_clicked()
            if match.is_running and match.waits_for(reply.request.user_id):
                await self._lead_on(reply, match, None)
