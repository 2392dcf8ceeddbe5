"""Playing a game: the pad and the row under it, `/move`, `/board`, `/resign` and `/games`."""

import asyncio

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.errors import PlayerError
from bot.i18n import language_for, speaker
from bot.interactions import options
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import DEFER_AFTER, Reply
from bot.interactions.request import request_of
from bot.interactions.typed import finds, folded
from bot.model.grid import board_name, cell_name
from bot.model.item import Key
from bot.model.match import Match
from bot.model.match_state import OfferKind
from bot.model.people import TEXT_THEME
from bot.service import items
from bot.service.games import lookup, moves
from bot.ui import actions, prompts
from uttt import Move


class Games(Feature):
    @handles(actions.PLAY_MOVE)
    async def tap_cell(self, reply: Reply, match_id: int, revision: int, move: Move) -> None:
        await moves.move(reply.request, match_id, revision, move)

    @handles(actions.PICK_BOARD)
    async def tap_board(self, reply: Reply, match_id: int, revision: int, board: int) -> None:
        await moves.pick_board(reply.request, match_id, revision)
        await self.core.messages.pick(Key(Match, match_id), reply, revision, board)

    @handles(actions.MAKE_OFFER)
    async def offer(self, reply: Reply, match_id: int, revision: int, kind: OfferKind) -> None:
        await moves.offer(reply.request, match_id, revision, kind)

    @handles(actions.ANSWER_OFFER)
    async def answer_offer(self, reply: Reply, match_id: int, number: int, accept: bool) -> None:
        await moves.answer_offer(reply.request, match_id, number, accept=accept)

    async def suggest_moves(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        _ = speaker(language_for(str(interaction.locale)))
        request = request_of(interaction, self.core.context())
        try:
            async with asyncio.timeout(DEFER_AFTER):
                found = await lookup.here(request)
        except (PlayerError, TimeoutError):
            return []
        mine = (match for match in found if match.is_running and match.is_turn_of(request.user_id))
        digits = folded(typed).replace(" ", "")
        suggestions = []
        for legal in sorted({legal for match in mine for legal in match.position.legal_moves}):
            # Translators: A suggested move. Its words are what people can type to search.
            label = _(
                "{board_name}, {cell_name}",
                board_name=board_name(legal.board),
                cell_name=cell_name(legal.cell),
            )
            if str(legal).startswith(digits) or finds(typed, label):
                suggestions.append(Choice(name=f"{legal} · {label}", value=str(legal)))
        return suggestions[: options.MAX_SUGGESTIONS]

    @command("Make a move by keyboard.")
    @app_commands.describe(move="Two digits from 1 to 9, board then cell. 55 is the very centre.")
    @app_commands.autocomplete(move=suggest_moves)
    async def move(self, reply: Reply, move: str) -> None:
        found = await lookup.to_move_here(reply.request)
        typed = options.read_move(move, [match.position for match in found])
        found = lookup.where_legal(found, typed)
        if match := await reply.choose_game(found, lambda match_id: actions.PLAY_TYPED_MOVE(match_id, typed)):
            await self._play(reply, match.id, None, typed, receipt=True)

    @handles(actions.PLAY_TYPED_MOVE)
    async def play_from_panel(self, reply: Reply, match_id: int, move: Move) -> None:
        """The panel goes away, since a pile of receipts would push the board off a phone's screen."""
        await self._play(reply, match_id, None, move, receipt=False)

    @handles(actions.PLAY_HINT)
    async def play_hint(self, reply: Reply, match_id: int, revision: int, move: Move) -> None:
        await self._play(reply, match_id, revision, move, receipt=False)

    async def _play(
        self, reply: Reply, match_id: int, revision: int | None, move: Move, *, receipt: bool
    ) -> None:
        match = await moves.move(reply.request, match_id, revision, move)
        if await self.core.messages.ensure_shown(match.key, reply):
            return
        in_words = match.seats[match.position.turn.other].theme == TEXT_THEME
        if in_words:
            # A screen reader announces a new message but not an edit, so the answer holds the AI's move.
            await self.core.ai_turns.played(match_id)
            match = await items.latest(reply.request, Match, match_id) or match
        if receipt or in_words:
            await reply.show(prompts.move_receipt(reply.speaker, match, move, in_words=in_words))
        else:
            await reply.dismiss()

    @command("Bring your game to the bottom of this channel.")
    async def board(self, reply: Reply) -> None:
        await self.core.messages.check_unlisted(await lookup.of_player(reply.request))
        found = await lookup.to_show_here(reply.request)
        if match := await reply.choose_game(found, actions.SHOW_GAME):
            await self.core.messages.post(match.key, reply)

    @handles(actions.SHOW_GAME)
    async def show(self, reply: Reply, match_id: int) -> None:
        match = await lookup.to_show(reply.request, match_id)
        await reply.defer()
        await self.core.messages.post(match.key, reply)
        await reply.dismiss()

    @command("Give up your game in this channel.")
    async def resign(self, reply: Reply) -> None:
        found = await lookup.here(reply.request, challenges=True)
        if match := await reply.choose_game(found, actions.ASK_TO_RESIGN_CHOSEN):
            await self.ask_to_resign(reply, match.id)

    @handles(actions.ASK_TO_RESIGN)
    @handles(actions.ASK_TO_RESIGN_CHOSEN)
    async def ask_to_resign(self, reply: Reply, match_id: int) -> None:
        match = await lookup.own(reply.request, match_id)
        await reply.show(prompts.confirm_resignation(reply.speaker, match, reply.request.user_id))

    @handles(actions.RESIGN)
    async def resigned(self, reply: Reply, match_id: int) -> None:
        match, _ = await moves.resign(reply.request, match_id), reply.speaker
        await reply.update(prompts.closing(_, _("You resigned.") if match.winner else _("The game is over.")))
        await self.core.messages.ensure_shown(match.key, reply)

    @handles(actions.ABORT)
    async def abort(self, reply: Reply, match_id: int) -> None:
        match, _ = await moves.abort(reply.request, match_id), reply.speaker
        await reply.update(prompts.closing(_, _("That is called off, with no result.")))
        await self.core.messages.ensure_shown(match.key, reply)

    @handles(actions.ASK_THE_AI_FOR_A_DRAW)
    async def ask_the_ai_for_a_draw(self, reply: Reply, match_id: int, revision: int) -> None:
        await lookup.current(reply.request, match_id, revision)
        _ = reply.speaker
        question = _("End this game in a draw? The AI always agrees, so it is not counted.")
        await reply.confirm(question, _("Draw"), actions.DRAW_WITH_THE_AI(match_id, revision))

    @handles(actions.DRAW_WITH_THE_AI)
    async def draw_with_the_ai(self, reply: Reply, match_id: int, revision: int) -> None:
        await moves.offer(reply.request, match_id, revision, OfferKind.DRAW)
        _ = reply.speaker
        await reply.update(prompts.closing(_, _("The game is over.")))
        await self.core.messages.ensure_shown(Key(Match, match_id), reply)

    @handles(actions.NEVER_MIND)
    async def dismiss(self, reply: Reply) -> None:
        _ = reply.speaker
        await reply.update(_("Nothing has changed."))

    @command("List your running games, those that await your move first.", name="games")
    async def list_games(self, reply: Reply) -> None:
        found = await lookup.of_player(reply.request)
        await reply.private(prompts.games_list(reply.speaker, found, reply.request))
