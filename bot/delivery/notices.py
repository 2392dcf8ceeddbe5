"""Turn notices. An edit notifies nobody, so a notice is a message, removed once it is answered."""

import logging
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import dataclass
from typing import Any

import discord

from bot.delivery.failures import Failure, classify
from bot.delivery.throttle import Throttle
from bot.delivery.tokens import Token
from bot.model.match import Match
from bot.model.notice import SentNotice
from bot.model.people import Notices
from bot.service import messages
from bot.service.context import Context
from bot.ui.items import turn_notice

log = logging.getLogger(__name__)


@dataclass
class TurnNotices:
    _client: discord.Client
    _context: Callable[[], Context]
    _command_ids: Mapping[str, int]
    _tokens: MutableMapping[int, Token]
    _throttle: Throttle

    async def update(self, match: Match) -> None:
        """Remove an outdated notice and send a due one. A passing failure is raised, and so stays due."""
        due, old = match.notice.due, match.notice.sent
        if not (due or (old and old.revision != match.revision)):
            return
        async with self._throttle.slot():
            if old:
                await self._remove(match, old)
            sent = await self._send(match, match.mover_id) if due and match.mover_id else None
        await messages.notified(
            self._context(), match, SentNotice(sent.channel.id, sent.id, match.revision) if sent else None
        )

    async def _remove(self, match: Match, old: SentNotice) -> None:
        try:
            if token := self._tokens.get(old.message_id):
                await token.responder.followup.delete_message(old.message_id)
            elif match.message.reachable or old.channel_id != match.message.channel_id:
                await self._client.http.delete_message(old.channel_id, old.message_id)
        except discord.HTTPException as error:
            _unless_passing(error)

    async def _send(self, match: Match, user_id: int) -> discord.Message | None:
        wanted = await messages.chosen_notices(self._context(), user_id)
        if wanted is Notices.OFF:
            return None
        arguments = turn_notice(match).arguments(self._command_ids, ping=True)
        nonce = f"n{match.id}-{match.revision}-{match.notice.reminded:d}"  # makes a repeated try harmless
        ways = [self._in_channel]
        if wanted is Notices.DM:
            ways.insert(0, self._by_dm)  # if their DMs are closed, the channel is better than silence
        elif match.notice.reminded or match.message.stranded:
            ways.append(self._by_dm)  # silence could cost them the game
        for way in ways:
            try:
                if sent := await way(match, nonce, arguments):
                    return sent
            except discord.HTTPException as error:
                if (
                    way == self._in_channel
                    and match.message.reachable
                    and classify(error) is Failure.CHANNEL_GONE
                ):
                    raise  # so that the game is found another channel
                _unless_passing(error)
        return None

    async def _by_dm(self, match: Match, nonce: str, arguments: dict[str, Any]) -> discord.Message | None:
        direct = await self._client.create_dm(discord.Object(match.mover_id or 0))
        return await direct.send(nonce=nonce, **arguments)

    async def _in_channel(
        self, match: Match, nonce: str, arguments: dict[str, Any]
    ) -> discord.Message | None:
        if match.message.reachable:
            return await self._client.get_partial_messageable(match.message.channel_id).send(
                nonce=nonce, **arguments
            )
        if token := self._tokens.get(match.message.id or 0):
            sent = await token.responder.followup.send(wait=True, **arguments)
            self._tokens[sent.id] = token
            return sent
        return None


def _unless_passing(error: discord.HTTPException) -> None:
    if classify(error) is Failure.PASSING:
        raise error
    log.info("A turn notice was refused: %s", error)
