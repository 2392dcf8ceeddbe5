"""Playing a game: the pad and the row under it, `/move`, `/board`, `/resign` and `/games`."""

import asyncio
import re

from discord import app_commands
from discord.app_commands import Choice

from bot.errors import PlayerError
from bot.i18n import language_for, speaker
from bot.model.match import Match, Offer
from bot.model.people import TEXT_THEME
from bot.runtime.arrival import request_of
from bot.runtime.clicks import click
from bot.runtime.options import MOST_SUGGESTIONS
from bot.runtime.reply import PATIENCE, Interaction, Reply, answering
from bot.service import displays, games, offers
from bot.service.displays import Key
from bot.service.places import place_name
from bot.ui import prompts, words
from uttt import Move, Side, UnreadableMoveError, parse_move

# Also takes "5 5", "5-5", and a suggestion's label, which some clients send instead of its value.
_TYPED_MOVE = re.compile(r"\s*(\d)[\s,./-]?(\d)\s*(?:·.*)?")


@click("move", on=Match)
async def tap_cell(reply: Reply, match_id: int, revision: int, move: Move) -> None:
    await games.move(reply.request, match_id, revision, move)


@click("pick", on=Match)
async def tap_board(reply: Reply, match_id: int, revision: int, board: int) -> None:
    await games.pick_board(reply.request, match_id, revision)
    reply.bot.courier.pick(Key(Match, match_id), revision, board)


@click("offer", on=Match)
async def offer(reply: Reply, match_id: int, revision: int, what: Offer) -> None:
    await offers.offer(reply.request, match_id, revision, what)


@click("answer", on=Match)
async def answer(reply: Reply, match_id: int, number: int, accept: int) -> None:
    await offers.answer(reply.request, match_id, number, accept=bool(accept))


async def suggest_moves(interaction: Interaction, typed: str) -> list[Choice[str]]:
    _, request = speaker(language_for(str(interaction.locale))), request_of(interaction)
    try:
        async with asyncio.timeout(PATIENCE):
            found = await games.here(request)
    except (PlayerError, TimeoutError):
        return []
    mine = (match for match in found if games.waits_for(match, request.user_id))
    wanted = typed.lower().split()
    suggestions = []
    for legal in sorted({legal for match in mine for legal in match.position.legal_moves}):
        place = _("{board} board, {cell} cell", board=place_name(legal.board), cell=place_name(legal.cell))
        if str(legal).startswith("".join(wanted)) or all(word in place for word in wanted):
            suggestions.append(Choice(name=f"{legal} · {place}", value=str(legal)))
    return suggestions[:MOST_SUGGESTIONS]


@app_commands.command(description="Make a move by keyboard.")
@app_commands.describe(move="Two digits from 1 to 9, board then cell. 55 is the very centre.")
@app_commands.autocomplete(move=suggest_moves)
async def move(interaction: Interaction, move: str) -> None:
    async with answering(interaction) as reply:
        found = await games.to_move_here(reply.request)
        digits = _TYPED_MOVE.fullmatch(move)
        try:
            typed = parse_move(digits[1] + digits[2] if digits else move)
        except UnreadableMoveError:
            raise PlayerError(
                "I cannot read “{text}” as a move. Type two digits from 1 to 9, board then cell, such as 55.",
                text=words.plain(move[:20]),
            ) from None
        if match := await reply.the_one(found, "typed", typed):
            await play_typed(reply, match.id, typed)


@click("typed")
async def play_typed(reply: Reply, match_id: int, move: Move) -> None:
    match, bot = await games.move(reply.request, match_id, None, move), reply.bot
    if await bot.courier.ensure_shown(Key.of(match), reply):
        return
    in_words = (match.o_theme if match.position.turn is Side.X else match.x_theme) == TEXT_THEME
    if in_words:
        # A screen reader announces a new message but not an edit, so the answer holds the AI's move.
        await bot.thinker.jobs.finished(match_id)
        match = await displays.latest(bot.context(), Match, match_id) or match
    await reply.show(prompts.move_receipt(reply.speaker, match, move, in_words=in_words))


@app_commands.command(description="Bring your game to the bottom of this channel.")
async def board(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        await reply.bot.courier.check_channels(await games.of_player(reply.request))
        if match := await reply.the_one(await games.here(reply.request, to_show=True), "show"):
            await reply.bot.courier.post(Key.of(match), reply)


@click("show")
async def show(reply: Reply, match_id: int) -> None:
    await reply.bot.courier.post(Key.of(await games.own(reply.request, match_id)), reply)
    await reply.dismiss()


@app_commands.command(description="Give up your game in this channel.")
async def resign(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        if match := await reply.the_one(await games.here(reply.request), "giveup"):
            await ask_to_resign(reply, match.id)


@click("resign", on=Match)
@click("giveup")
async def ask_to_resign(reply: Reply, match_id: int) -> None:
    match = await games.own(reply.request, match_id)
    await reply.show(prompts.confirm_resignation(reply.speaker, match, reply.request.user_id))


@click("resigned")
async def resigned(reply: Reply, match_id: int) -> None:
    match, _ = await games.resign(reply.request, match_id), reply.speaker
    await reply.update(_("You resigned.") if match.winner else _("The game is over."))
    await reply.bot.courier.ensure_shown(Key.of(match), reply)


@click("dismiss")
async def dismiss(reply: Reply) -> None:
    _ = reply.speaker
    await reply.update(_("Nothing has changed."))


@app_commands.command(name="games", description="List your running games, those that await your move first.")
async def list_games(interaction: Interaction) -> None:
    async with answering(interaction) as reply:
        found = await games.of_player(reply.request)
        await reply.private(prompts.games_list(reply.speaker, found, reply.request.user_id))
