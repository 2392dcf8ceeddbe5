"""Starting games: `/challenge`, `/play` and rematches."""

from collections.abc import Awaitable
from dataclasses import dataclass

import discord
from discord import app_commands

from bot.interactions import options
from bot.interactions.feature import Feature, command, handles, user_command
from bot.interactions.reply import Reply
from bot.interactions.request import chosen_user, named_user
from bot.model.item import Key
from bot.model.match import Match
from bot.model.people import ERASED
from bot.service import levels
from bot.service.games import challenges, choices, starts, votes
from bot.service.games.challenges import Terms
from bot.ui import actions, prompts


@dataclass
class Starts(Feature):
    def __post_init__(self) -> None:
        app_commands.choices(level=options.level_choices(self.core.settings))(self.play)

    @command("Challenge a friend, or anyone in this channel.")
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
        self,
        reply: Reply,
        opponent: discord.User | None = None,
        rules: str | None = None,
        side: str | None = None,
        clock: str | None = None,
        rated: bool | None = None,
    ) -> None:
        terms = Terms(options.read_rules(reply.speaker, rules), options.read_side(side), clock, rated)
        named = named_user(reply.interaction, opponent)
        await self._start(reply, starts.challenge(reply.request, named, terms))

    @user_command("Challenge")
    async def challenge_member(self, reply: Reply, opponent: discord.User) -> None:
        await self._start(
            reply, starts.challenge(reply.request, named_user(reply.interaction, opponent), Terms())
        )

    @handles(actions.CHOOSE_OPPONENT)
    async def choose_opponent(self, reply: Reply) -> None:
        await reply.draw(prompts.opponent_panel)

    @handles(actions.CHALLENGE_PERSON)
    async def challenge_person(self, reply: Reply, user_id: int) -> None:
        await self._start(
            reply, starts.challenge(reply.request, chosen_user(reply.interaction, user_id), Terms())
        )

    @handles(actions.CHALLENGE_ANYONE)
    async def challenge_anyone(self, reply: Reply) -> None:
        await self._start(reply, starts.challenge(reply.request, None, Terms()))

    async def _start(self, reply: Reply, starting: Awaitable[Match | starts.GameInTheWay]) -> bool:
        """Post the new game and return True, or else ask what to do with the one that is in its way."""
        if isinstance(started := await starting, Match):
            await self._post(reply, started)
            return True
        running, level, terms = started
        anew = actions.START_ANEW(
            running.id, level, str(terms.rules or ""), (terms.side or choices.RANDOM).lower()
        )
        await reply.draw(prompts.resume_or_restart, running, reply.request.user_id, anew)
        return False

    async def _post(self, reply: Reply, match: Match) -> None:
        if await self.core.messages.post(match.key, reply):
            await self._welcome(reply)

    async def _welcome(self, reply: Reply) -> None:
        if await starts.is_first_visit(reply.request):
            await reply.private(prompts.offer_of_lessons(reply.speaker))

    @handles(actions.ACCEPT_CHALLENGE)
    async def accept(self, reply: Reply, match_id: int) -> None:
        await challenges.accept(reply.request, match_id)
        # The tap is answered first, or the welcome would take the response.
        await self.core.messages.answer_tap(Key(Match, match_id), reply)
        await self._welcome(reply)

    @handles(actions.JOIN_FROM_CARD)
    async def join(self, reply: Reply, match_id: int) -> None:
        match = await challenges.accept(reply.request, match_id)
        await reply.defer()
        await self._post(reply, match)
        await reply.dismiss()

    @handles(actions.DECLINE_CHALLENGE)
    async def decline(self, reply: Reply, match_id: int) -> None:
        match = await challenges.decline(reply.request, match_id)
        await self.core.messages.answer_tap(match.key, reply)
        await reply.private(prompts.offer_to_block(reply.speaker, match.challenger_id or ERASED))

    @handles(actions.WITHDRAW_CHALLENGE)
    async def withdraw(self, reply: Reply, match_id: int) -> None:
        await challenges.withdraw(reply.request, match_id)

    @command("Play the AI, or both sides on one device.")
    @app_commands.describe(
        level="How strong the AI is. Leave it out for the level that you have chosen or reached.",
        rules=options.RULES_HELP,
        side=options.SIDE_HELP,
        vote="Let everyone in this channel vote on the moves, with this much time for each.",
    )
    @app_commands.autocomplete(rules=options.suggest_rules)
    @app_commands.choices(side=options.SIDES, vote=options.VOTE_CHOICES)
    async def play(
        self,
        reply: Reply,
        level: str | None = None,
        rules: str | None = None,
        side: str | None = None,
        vote: str | None = None,
    ) -> None:
        if vote and (running := await votes.running_here(reply.request)):
            await self.core.messages.post(running.key, reply)  # in case its board is buried or gone
        if vote:  # the asker's own choices are not the channel's
            terms = Terms(
                options.read_rules(reply.speaker, rules),
                options.read_side(side or levels.default_side(level)),
            )
            await self.core.messages.post((await votes.start(reply.request, level, terms, vote)).key, reply)
        else:
            await self._start(
                reply, starts.play(reply.request, level, await self._terms(reply, level, rules, side))
            )

    async def _terms(
        self, reply: Reply, level: str | None = None, rules: str | None = None, side: str | None = None
    ) -> Terms:
        """What is not named is as they have chosen before."""
        usual = await choices.of(reply.request, level)
        return Terms(
            options.read_rules(reply.speaker, rules) or usual.rules, options.read_side(side or usual.side)
        )

    @handles(actions.PLAY_LEVEL)
    async def play_level(self, reply: Reply, level: str, rules: str) -> None:
        terms = await self._terms(reply, level or None, rules or None)
        if level:  # it is a step on the ladder, so Play follows that again
            await choices.change(reply.request, level=None)
            await self._start(reply, starts.play(reply.request, level, terms))
        else:
            await self._post(reply, await starts.play_or_resume(reply.request, terms))

    @handles(actions.PLAY_CHOSEN)
    async def play_chosen(self, reply: Reply) -> None:
        await reply.defer()
        if await self._start(reply, starts.play(reply.request, None, await self._terms(reply))):
            await reply.dismiss()

    @handles(actions.PLAY_COACHED)
    async def play_coached(self, reply: Reply) -> None:
        await choices.set_coach(reply.request, wanted=True)
        await self.play_level(reply, "", "")

    @handles(actions.START_ANEW)
    async def start_anew(self, reply: Reply, match_id: int, level: str, rules: str, side: str) -> None:
        terms = Terms(options.read_rules(reply.speaker, rules or None), options.read_side(side))
        await reply.defer()
        if await self._start(reply, starts.play(reply.request, level, terms, instead_of=match_id)):
            await reply.dismiss()

    @handles(actions.REMATCH)
    @handles(actions.REMATCH_FROM_NOTICE)
    async def rematch(self, reply: Reply, match_id: int) -> None:
        match, is_new = await starts.rematch(reply.request, match_id)
        if is_new:
            await self._post(reply, match)
        elif not await self.core.messages.ensure_shown(match.key, reply):
            _ = reply.speaker
            await reply.private(_("The rematch is here: {link}", link=match.message.link))
