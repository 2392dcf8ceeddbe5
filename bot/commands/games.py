"""Playing a game: the pad and the row under it, `/board`, `/resign` and `/games`."""

from bot.commands import coaching
from bot.interactions.feature import Feature, command, handles
from bot.interactions.reply import Reply
from bot.model.item import Key
from bot.model.match import Match
from bot.model.match_state import OfferKind
from bot.service.games import lookup, moves
from bot.ui import actions, prompts
from uttt import Move


class Games(Feature):
    @handles(actions.PLAY_MOVE)
    @handles(actions.PLAY_ANYWAY)
    async def tap_cell(self, reply: Reply, match_id: int, revision: int, move: Move) -> None:
        await coaching.play(self.core, reply.request, match_id, revision, move)

    @handles(actions.THINK_AGAIN)
    async def think_again(self, reply: Reply, match_id: int, revision: int) -> None:
        await moves.think_again(reply.request, match_id, revision)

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

    @command("Bring your game to the bottom of this channel.")
    async def board(self, reply: Reply) -> None:
        await self.core.messages.check_unlisted(await lookup.of_player(reply.request))
        found = await lookup.here(reply.request, challenges=True, to_show=True)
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
        match, _ = await lookup.current(reply.request, match_id, revision), reply.speaker
        question = _("End this game in a draw? The AI always agrees, so it is not counted.")
        if match.ai and match.ai.at_stake:
            question = _("End this game in a draw? The AI always agrees, so your rating counts it as a loss.")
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
