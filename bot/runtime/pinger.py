"""Turn notices. An edit notifies nobody, so a notice is a message, removed once it is answered."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING, Any

import discord

from bot.model.match import Match
from bot.model.people import Notices
from bot.runtime.failures import Failure, classify
from bot.runtime.pace import Pace
from bot.runtime.tokens import Tokens
from bot.service import displays
from bot.ui.displayed import turn_notice

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)


class Pinger:
    def __init__(self, bot: Bot, tokens: Tokens, pace: Pace) -> None:
        self._bot = bot
        self._tokens = tokens
        self._pace = pace

    async def update(self, match: Match) -> None:
        """Remove an outdated notice and send a due one. A passing failure is raised, and so stays due."""
        outdated = match.ping_message_id and (match.ping_due or match.ping_revision != match.revision)
        if not (outdated or match.ping_due):
            return
        async with self._pace.write():
            if outdated:
                await self._remove(match)
            sent = await self._send(match, match.mover_id) if match.ping_due and match.mover_id else None
        await displays.pinged(self._bot.context(), match, (sent.channel.id, sent.id) if sent else None)

    async def _remove(self, match: Match) -> None:
        assert match.ping_channel_id and match.ping_message_id
        try:
            if token := self._tokens.get(match.ping_message_id, self._bot.now()):
                await token.reply.interaction.followup.delete_message(match.ping_message_id)
            elif match.reachable or match.ping_channel_id != match.channel_id:
                await self._bot.http.delete_message(match.ping_channel_id, match.ping_message_id)
        except discord.HTTPException as error:
            _unless_passing(error)

    async def _send(self, match: Match, user_id: int) -> discord.Message | None:
        wanted = await displays.notices(self._bot.context(), user_id)
        if wanted is Notices.OFF:
            return None
        arguments = turn_notice(match).arguments(self._bot.command_ids, ping=True)
        nonce = f"n{match.id}-{match.revision}-{match.reminded:d}"  # makes a repeated try harmless
        ways = [self._in_channel]
        if wanted is Notices.DM:
            ways.insert(0, self._by_dm)  # if their DMs are closed, the channel is better than silence
        elif match.reminded or match.stranded:
            ways.append(self._by_dm)  # silence could cost them the game
        for way in ways:
            try:
                if sent := await way(match, nonce, arguments):
                    return sent
            except discord.HTTPException as error:
                if way == self._in_channel and match.reachable and classify(error) is Failure.CHANNEL_GONE:
                    raise  # for the courier, who finds the game another place
                _unless_passing(error)
        return None

    async def _by_dm(self, match: Match, nonce: str, arguments: dict[str, Any]) -> discord.Message | None:
        direct = await self._bot.create_dm(discord.Object(match.mover_id or 0))
        return await direct.send(nonce=nonce, **arguments)

    async def _in_channel(
        self, match: Match, nonce: str, arguments: dict[str, Any]
    ) -> discord.Message | None:
        if match.reachable:
            return await self._bot.get_partial_messageable(match.channel_id).send(nonce=nonce, **arguments)
        if token := self._tokens.get(match.message_id, self._bot.now()):
            sent = await token.reply.interaction.followup.send(wait=True, **arguments)
            self._tokens.keep(sent.id, token)
            return sent
        return None


def _unless_passing(error: discord.HTTPException) -> None:
    if classify(error) is Failure.PASSING:
        raise error
    log.info("A turn notice was refused: %s", error)
