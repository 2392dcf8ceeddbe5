"""`/move`, and the other moves that come from a private panel. Each answer says which game it is about."""

import asyncio
from itertools import chain, zip_longest

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.commands import coaching
from bot.errors import PlayerError
from bot.i18n import Phrase, Speaker, language_for, speaker
from bot.interactions import options
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import DEFER_AFTER, Reply
from bot.interactions.request import request_of
from bot.interactions.typed import finds, folded
from bot.model.grid import board_name, cell_name
from bot.model.item import Key
from bot.model.match import Match
from bot.model.people import TEXT_THEME
from bot.service import items
from bot.service.context import Request
from bot.service.games import lookup, moves
from bot.ui import actions, limits, prompts
from bot.ui.notices import game_over_panel
from uttt import Move

GAME_SIGN = " #"  # in a suggestion's value, between the move and the id of its game


class TypedMoves(Feature):
    async def suggest_moves(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        _ = speaker(language_for(str(interaction.locale)))
        request = request_of(interaction, self.core.context())
        try:
            async with asyncio.timeout(DEFER_AFTER):
                found = await lookup.here(request)
        except (PlayerError, TimeoutError):
            return []
        mine = (match for match in found if match.is_running and match.is_turn_of(request.user_id))
        by_game = [_suggestions(_, match, request.user_id, typed, is_only=len(found) == 1) for match in mine]
        # The games take turns, or a free move in one would leave no room for the others.
        return list(filter(None, chain.from_iterable(zip_longest(*by_game))))[: options.MAX_SUGGESTIONS]

    @command("Make a move by keyboard.")
    @app_commands.describe(move="Two digits from 1 to 9, board then cell. 55 is the very centre.")
    @app_commands.autocomplete(move=suggest_moves)
    async def move(self, reply: Reply, move: str) -> None:
        request, (text, _sign, chosen) = reply.request, move.partition(GAME_SIGN)
        if chosen:
            found = [match for match in await lookup.here(request) if str(match.id) == chosen]
        else:
            found = await lookup.to_move_here(request)
        if not found:
            raise PlayerError("This game is over. Start a new one with `/play` or `/challenge`.")
        if not found[0].is_running:
            await reply.private(game_over_panel(reply.speaker, found[0]))
            return
        readings = [(match, _reading(request, match, text)) for match in found]
        (match, reading), *others = readings
        if others or not isinstance(reading, Move):  # a move is for good, so its game is never guessed
            await reply.private(prompts.where_to_move(reply.speaker, readings, request.user_id))
        else:
            await self._play(reply, match.id, match.revision, reading, receipt=True)

    @handles(actions.PLAY_TYPED_MOVE)
    async def play_from_panel(self, reply: Reply, match_id: int, move: Move) -> None:
        """The panel goes away, since a pile of receipts would push the board off a phone's screen."""
        request = reply.request
        match = await items.read(request, Match, match_id)
        if isinstance(reading := _reading(request, match, str(move)), Move):
            await self._play(reply, match_id, match.revision, move, receipt=False)
        else:
            await reply.private(prompts.where_to_move(reply.speaker, [(match, reading)], request.user_id))

    @handles(actions.PLAY_HINT)
    async def play_hint(self, reply: Reply, match_id: int, revision: int, move: Move) -> None:
        await self._play(reply, match_id, revision, move, receipt=False)

    async def _play(self, reply: Reply, match_id: int, revision: int, move: Move, *, receipt: bool) -> None:
        request, messages = reply.request, self.core.messages
        with messages.holding(Key(Match, match_id)):
            match = await coaching.play(self.core, request, match_id, revision, move)
            if await messages.ensure_shown(match.key, reply):
                return
        if match.ai and match.ai.held:
            await reply.draw(prompts.held_back, match, match.ai.held)
            return
        in_words = match.seats[match.position.turn.other].theme == TEXT_THEME
        if not (receipt or in_words):
            await reply.dismiss()
            return
        if in_words:
            # A screen reader announces a new message but not an edit, so the answer holds the AI's move.
            await self.core.ai_turns.played(match_id)
        match = await items.latest(request, Match, match_id) or match  # its board may have moved
        await reply.show(prompts.move_receipt(reply.speaker, match, request.user_id, move, in_words=in_words))


def _reading(request: Request, match: Match, text: str) -> Move | Phrase:
    """Return the move that the text means in this game, or else why it cannot be played there."""
    try:
        move = options.read_move(text, match.position)
        moves.require_legal(match, request, None, move)
    except PlayerError as error:
        return error.phrase
    return move


def _suggestions(_: Speaker, match: Match, user_id: int, typed: str, *, is_only: bool) -> list[Choice[str]]:
    digits, found = folded(typed).replace(" ", ""), []
    opponent = prompts.opponent_in_a_menu(_, match, user_id)
    for legal in sorted(match.position.legal_moves):
        # Translators: A suggested move. Its words are what people can type to search.
        place = _(
            "{board_name}, {cell_name}", board_name=board_name(legal.board), cell_name=cell_name(legal.cell)
        )
        if str(legal).startswith(digits) or finds(
            typed, place if is_only or digits.isdigit() else f"{place} {opponent}"
        ):
            label = limits.shortened(f"{legal} · {opponent} · {place}", limits.OPTION_LABEL)
            found.append(Choice(name=label, value=str(legal) if is_only else f"{legal}{GAME_SIGN}{match.id}"))
    return found
