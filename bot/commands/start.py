"""Starting games: `/challenge`, `/play` and rematches."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import PlayerError
from bot.model.clock import UNTIMED
from bot.model.match import Match, Status
from bot.model.people import mention
from bot.runtime import options
from bot.runtime.clicks import click
from bot.runtime.reply import Interaction, Reply, answering
from bot.service import challenges, lessons, levels, starts
from bot.service.challenges import Terms
from bot.service.displays import Key
from bot.settings import SOLO
from bot.ui import prompts
from bot.ui.lessons import offer


@app_commands.command(description="Challenge a friend, or anyone in this channel.")
@app_commands.describe(
    opponent="Whom to play. Leave it out to let anyone join.",
    rules=options.RULES_HELP,
    side=options.SIDE_HELP,
    clock=options.CLOCK_HELP,
    rated="Whether it counts for the leaderboard. Standard games in a server do, unless you say no.",
)
@app_commands.autocomplete(rules=options.suggest_rules)
@app_commands.choices(side=options.SIDES, clock=options.CLOCK_CHOICES)
async def challenge(
    interaction: Interaction,
    opponent: discord.User | None = None,
    rules: str | None = None,
    side: str | None = None,
    clock: str | None = None,
    rated: bool | None = None,
) -> None:
    async with answering(interaction) as reply:
        if opponent and opponent == reply.bot.user:
            if rated or clock not in (None, UNTIMED):
                raise PlayerError(
                    "Games against the AI have no clock and are not rated. Leave those options out."
                )
            await _play(reply, levels.DEFAULT, rules, side or options.RANDOM)
            return
        if opponent:
            _require_able(interaction, opponent)
        terms = Terms(options.read_rules(rules), options.read_side(side), clock, rated)
        await _post(
            reply, await challenges.challenge(reply.request, opponent.id if opponent else None, terms)
        )


def _require_able(interaction: Interaction, opponent: discord.User | discord.Member) -> None:
    if opponent.bot:
        raise PlayerError("Other bots cannot press my buttons. Challenge a person, or `/play` my AI.")
    if interaction.guild_id and not _can_see(interaction, opponent):
        raise PlayerError(
            "{opponent} cannot see this channel. Challenge them somewhere they can.",
            opponent=mention(opponent.id),
        )


def _can_see(interaction: Interaction, user: discord.User | discord.Member) -> bool:
    if not isinstance(user, discord.Member):
        return False
    allowed = user.resolved_permissions
    if allowed is None and (channel := interaction.client.get_channel(interaction.channel_id or 0)):
        allowed = channel.permissions_for(user) if isinstance(channel, discord.abc.GuildChannel) else None
    return allowed is None or allowed.view_channel or allowed.administrator


async def _post(reply: Reply, match: Match) -> None:
    if not await reply.bot.courier.post(Key.of(match), reply) and match.status is Status.INVITED:
        # After a rematch, what was clicked is the old game's message.
        await challenges.withdraw(replace(reply.request, clicked_id=None), match.id)
    else:
        await _welcome(reply)


async def _welcome(reply: Reply) -> None:
    if await lessons.is_first_visit(reply.request):
        await reply.private(offer(reply.speaker))


@click("accept", on=Match)
async def accept(reply: Reply, match_id: int) -> None:
    await challenges.accept(reply.request, match_id)
    await _welcome(reply)


@click("decline", on=Match)
async def decline(reply: Reply, match_id: int) -> None:
    await challenges.decline(reply.request, match_id)


@click("withdraw", on=Match)
async def withdraw(reply: Reply, match_id: int) -> None:
    await challenges.withdraw(reply.request, match_id)


@app_commands.command(description="Play the AI, or both sides on one device.")
@app_commands.describe(level="How strong the AI is.", rules=options.RULES_HELP, side=options.SIDE_HELP)
@app_commands.autocomplete(rules=options.suggest_rules)
@app_commands.choices(side=options.SIDES)
async def play(
    interaction: Interaction, level: str = levels.DEFAULT, rules: str | None = None, side: str | None = None
) -> None:
    async with answering(interaction) as reply:
        await _play(reply, level, rules, side or ("o" if level == "orlin" else "x"))  # the gambit is X's


async def _play(
    reply: Reply, level: str, rules: str | None, side: str, instead_of: int | None = None
) -> bool:
    terms = Terms(options.read_rules(rules), options.read_side(side))
    if level != SOLO:
        reply.bot.thinker.require_room()
    try:
        match = await starts.play(reply.request, level, terms, instead_of=instead_of)
    except starts.AlreadyPlayingError as busy:
        wanted = level, terms.rules or "", side
        await reply.show(prompts.resume_or_restart(reply.speaker, busy.match, reply.request.user_id, *wanted))
        return False
    await _post(reply, match)
    return True


@click("anew")
async def start_anew(reply: Reply, match_id: int, level: str, rules: str, side: str) -> None:
    if await _play(reply, level, rules or None, side, instead_of=match_id):
        await reply.dismiss()


@click("rematch", on=Match)
async def rematch(reply: Reply, match_id: int) -> None:
    match, is_new = await starts.rematch(reply.request, match_id, reply.bot.thinker.require_room)
    if is_new:
        await _post(reply, match)
    elif not await reply.bot.courier.ensure_shown(Key.of(match), reply):
        _ = reply.speaker
        await reply.private(_("The rematch is here: {link}", link=match.link))
