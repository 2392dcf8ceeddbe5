"""Turn notices. An edit notifies nobody, so a notice is a message, removed once it is answered."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, MutableMapping
from dataclasses import dataclass
from typing import Any

import discord

from bot.delivery.failures import Failure, classify
from bot.delivery.responder import Token
from bot.delivery.ways import LONGEST_CALL
from bot.model.match import Match
from bot.model.notice import SentNotice
from bot.model.people import Notices
from bot.service import messages
from bot.service.context import Context
from bot.ui.items import turn_notice

log = logging.getLogger(__name__)
_Send = Callable[[Match, list[int]], Awaitable[discord.Message | None]]


@dataclass
class TurnNotices:
    client: discord.Client
    context: Callable[[], Context]
    command_ids: Mapping[str, int]
    tokens: MutableMapping[int, Token]

    async def update(self, match: Match) -> None:
        """Remove an outdated notice and send a due one. A passing failure is raised, and so stays due."""
        async with asyncio.timeout(LONGEST_CALL):
            if match.notice.sent:
                await self._remove(match, match.notice.sent)
            sent = await self._send(match) if match.notice.due else None
        standing = SentNotice(sent.channel.id, sent.id, match.revision) if sent else None
        await messages.notified(self.context(), match, standing)

    async def _remove(self, match: Match, old: SentNotice) -> None:
        try:
            if token := self.tokens.get(old.message_id):
                await token.responder.followup.delete_message(old.message_id)
            elif match.message.reachable or old.channel_id != match.message.channel_id:
                await self.client.http.delete_message(old.channel_id, old.message_id)
        except discord.HTTPException as error:
            _unless_passing(error)

    async def _send(self, match: Match) -> discord.Message | None:
        chosen = {each: await messages.chosen_notices(self.context(), each) for each in match.addressees}
        user_ids = [user_id for user_id, wanted in chosen.items() if wanted is not Notices.OFF]
        if not user_ids:
            return None
        ways: list[_Send] = [self._in_channel]
        # The start of a game is announced beside its board, where a mention also opens a thread to them.
        if not match.announces_start:
            if chosen[user_ids[0]] is Notices.DM:
                ways.insert(0, self._by_dm)  # if their DMs are closed, the channel is better than silence
            elif match.notice.reminded or match.message.stranded:
                ways.append(self._by_dm)  # silence could cost them the game
        for way in ways:
            try:
                if sent := await way(match, user_ids):
                    return sent
            except discord.HTTPException as error:
                in_reach = way == self._in_channel and match.message.reachable
                if in_reach and classify(error, sending=True) is Failure.CHANNEL_GONE:
                    raise  # so that the game is found another channel
                _unless_passing(error)
        return None

    async def _by_dm(self, match: Match, user_ids: list[int]) -> discord.Message | None:
        direct = await self.client.create_dm(discord.Object(user_ids[0]))
        return await direct.send(nonce=_nonce(match), **self._arguments(match, user_ids))

    async def _in_channel(self, match: Match, user_ids: list[int]) -> discord.Message | None:
        if match.message.reachable:
            channel = self.client.get_partial_messageable(match.message.channel_id)
            return await channel.send(nonce=_nonce(match), **self._arguments(match, user_ids))
        if token := self.tokens.get(match.message.id or 0):
            sent = await token.responder.followup.send(wait=True, **self._arguments(match, user_ids))
            self.tokens[sent.id] = token
            return sent
        return None

    def _arguments(self, match: Match, user_ids: list[int]) -> dict[str, Any]:
        return turn_notice(match, user_ids).arguments(self.command_ids, ping=True)


def _nonce(match: Match) -> str:
    """This makes a repeated try harmless, and tells a notice from the one that it replaces."""
    replaced = match.notice.sent.message_id % 1000 if match.notice.sent else ""
    return f"n{match.id}-{match.revision}-{match.notice.reminded:d}{replaced}"


def _unless_passing(error: discord.HTTPException) -> None:
    if classify(error) is Failure.PASSING:
        raise error
    log.info("A turn notice was refused: %s", error)
