"""Playing from a notice, and from the private boards that then lead from one waiting game to the next."""

from collections.abc import Awaitable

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
            match, _took = await moves.move(reply.request, match_id, revision, move)
            self.core.messages.note_move(match, LONG_PAUSE)  # they were not looking at its board
            return match

        await self._act(reply, match_id, revision, playing(), move)

    @handles(actions.ANSWER_FROM_NOTICE)
    async def answer(self, reply: Reply, match_id: int, number: int, accept: bool) -> None:
        await self._act(
            reply, match_id, None, moves.answer_offer(reply.request, match_id, number, accept=accept)
        )

    @handles(actions.NEXT_TURN)
    async def show_next(self, reply: Reply) -> None:
        request, _ = reply.request, reply.speaker
        if waiting := await lookup.next_waiting(request):
            await reply.draw(turns.private_turn, waiting, request.user_id, request.origin.channel_id)
        else:
            await reply.show(prompts.closing(_, _("No game waits for you now.")))

    async def _act(
        self,
        reply: Reply,
        match_id: int,
        revision: int | None,
        act: Awaitable[Match],
        move: Move | None = None,
    ) -> None:
        messages, is_notice = self.core.messages, not reply.is_on_private_message
        try:
            with messages.holding(Key(Match, match_id)):
                match = await act
                if is_notice and (notice := reply.interaction.message):
                    messages.keep_token(notice.id, reply)  # with which the writer removes the notice
                if match.message.channel_id == reply.request.origin.channel_id:
                    await messages.ensure_shown(match.key, reply)
        except QuietError:
            await self._outdated(reply, match_id, revision)
            return
        # A mover who declines an offer keeps their notice, and a live game needs all their attention.
        keeps_notice = match.mover_id == reply.request.user_id and match.refusal is not None
        if is_notice and match.is_running and (match.clock.is_live or keeps_notice):
            return
        if is_notice:
            await reply.defer()
        await self._lead_on(reply, match, move)

    async def _lead_on(self, reply: Reply, match: Match, move: Move | None) -> None:
        request = reply.request
        if match.ai_to_move:
            await self.core.ai_turns.played(match.id)
            match = await items.latest(request, Match, match.id) or match
        waiting = await lookup.next_waiting(request, match.id)
        if waiting and match.is_running:
            await reply.draw(turns.private_turn, waiting, request.user_id, request.origin.channel_id)
        else:
            await reply.draw(turns.after_turn, match, request.user_id, move, has_next=waiting is not None)

    async def _outdated(self, reply: Reply, match_id: int, revision: int | None) -> None:
        """A double tap needs no answer. A notice that could not be removed goes now."""
        match, clicked = await items.read(reply.request, Match, match_id), reply.interaction.message
        is_standing = clicked and any(each.message_id == clicked.id for each in match.notice.sent)
        if reply.is_on_private_message:
            await self.show_next(reply)
        elif revision != match.revision and not is_standing:
            await reply.remove_clicked()
            if match.is_running and match.waits_for(reply.request.user_id):
                await self._lead_on(reply, match, None)
