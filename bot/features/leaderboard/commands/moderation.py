"""The buttons with which moderators keep a leaderboard honest. They start from a member's `/stats`."""

from bot.features.leaderboard import buttons
from bot.features.leaderboard.screens.moderation import game_panel, member_panel, title_changes
from bot.features.leaderboard.service import rulings
from bot.interactions.feature import Feature, handles
from bot.interactions.reply import Reply
from bot.model.people import mention
from bot.ui.entries import own_cost


class Moderation(Feature):
    @handles(buttons.MEMBER_GAMES)
    async def list_games(self, reply: Reply, user_id: int, page: int) -> None:
        await reply.draw(member_panel, await rulings.games_of(reply.request, user_id, page))

    @handles(buttons.OPEN_MEMBER_GAME)
    async def open_game(self, reply: Reply, user_id: int, match_id: int) -> None:
        await reply.draw(game_panel, await rulings.open_game(reply.request, match_id), user_id)

    @handles(buttons.ASK_TO_VOID)
    async def ask_to_void(self, reply: Reply, user_id: int, match_id: int, voided: bool) -> None:
        found, _ = await rulings.if_voided(reply.request, match_id, voided=voided), reply.speaker
        question = (
            _("Void game #{number}? Every rating becomes what it would be without it.", number=match_id)
            if voided
            else _("Restore game #{number}? Every rating becomes what it would be with it.", number=match_id)
        )
        # Translators: A button. To void a game is to stop it counting. At most 34 characters.
        label = _("Void") if voided else _("Restore")
        question = "\n".join([question, *title_changes(_, found)])
        await reply.confirm(question, label, buttons.VOID(user_id, match_id, voided))

    @handles(buttons.VOID)
    async def void(self, reply: Reply, user_id: int, match_id: int, voided: bool) -> None:
        await rulings.set_voided(reply.request, match_id, voided=voided)
        await self.open_game(reply, user_id, match_id)

    @handles(buttons.ASK_TO_STOP)
    async def ask_to_stop(self, reply: Reply, user_id: int, match_id: int) -> None:
        tournament = await rulings.to_stop(reply.request, match_id)
        _ = reply.speaker
        question = _("Stop game #{number}? It ends without a result, and cannot go on.", number=match_id)
        if tournament:
            question += " " + _("Its tournament gives the two players a new game.")
        if tournament and (cost := own_cost(_, tournament, reply.request.user_id)):
            question += f"\n{cost}"
        # Translators: A button, which stops a game. At most 34 characters.
        await reply.confirm(question, _("Stop"), buttons.STOP(user_id, match_id))

    @handles(buttons.STOP)
    async def stop(self, reply: Reply, user_id: int, match_id: int) -> None:
        await rulings.stop(reply.request, match_id)
        await self.open_game(reply, user_id, match_id)

    @handles(buttons.ASK_TO_BAR)
    async def ask_to_bar(self, reply: Reply, user_id: int, barred: bool) -> None:
        found, events, has_games = await rulings.if_barred(reply.request, user_id, barred=barred)
        _, player = reply.speaker, mention(user_id)
        question = (
            _(
                "Bar {player} from the leaderboard? They can still play, but none of their games count, "
                "for them or for their opponents, until you readmit them.",
                player=player,
            )
            if barred
            else _("Readmit {player}? Their games from before the bar count again.", player=player)
            if has_games
            else _("Readmit {player}? Their new rated games will count.", player=player)
        )
        lines = [question, *title_changes(_, found)]
        if events:
            lines.append(_("They are also removed from the rated tournaments that they are in."))
        costs = (own_cost(_, each, reply.request.user_id, against=user_id) for each in events)
        lines += dict.fromkeys(filter(None, costs))
        question = "\n".join(lines)
        # Translators: A button. To bar is to shut out of the leaderboard. At most 34 characters.
        await reply.confirm(question, _("Bar") if barred else _("Readmit"), buttons.BAR(user_id, barred))

    @handles(buttons.BAR)
    async def bar(self, reply: Reply, user_id: int, barred: bool) -> None:
        await rulings.set_barred(reply.request, user_id, barred=barred)
        await self.list_games(reply, user_id, 1)
