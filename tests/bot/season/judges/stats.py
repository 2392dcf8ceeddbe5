"""A person's `/stats` and `/history` agree with the boards and the tables."""

from tests.bot.season import buttons, phrases
from tests.bot.season.judges.leaderboards import is_shown_as
from tests.bot.season.model import ALL_TIME, Row


class Stats:
    def __init__(self, world):
        self.world, self.chat, self.check = world, world.chat, world.check

    async def audit(self, person, titles):
        """`titles` gives, by server, the least and the most tournaments that they can have won."""
        model = self.world.model
        games = [game for game in model.games.values() if person.id in game.seats.values()]
        all_seen = await self._judge_history(person, games)
        for server in self.chat.servers.values():
            if person not in self.chat.members(server.id):
                continue
            league = model.leagues[server.id]
            step = await self.world.type(person, server.channel_ids[0], "stats")
            stats, row = phrases.stats(step.text), league.table(ALL_TIME).get(person.id)
            agrees = stats.rated == (row or Row()).record and bool(row) == bool(stats.rating)
            agrees = agrees and (not row or is_shown_as(stats.rating, row.rating))
            self.check(agrees, "/stats has the wrong rated games", f"Expected {row}\n{step.text}")
            counted = [game for game in league.ledger if league.counts(game)]
            others = [
                game
                for game in games
                if game.server_id == server.id and game not in counted and _is_between_people(game)
            ]
            if all_seen:
                expected = _record_of(others, person.id)
                self.check(
                    stats.unrated == expected, "/stats has the wrong other games", f"{others}\n{step.text}"
                )
            months = {month for month in league.passed_over if person.id in league.champions(month)}
            self.check(
                stats.months == months,
                "a month's title is not its leader's",
                f"Expected {months}\n{step.text}",
            )
            least, most = titles[server.id]
            agrees = least <= stats.tournaments <= most
            self.check(agrees, "/stats has the wrong tournament titles", f"Expected {least}\n{step.text}")

    async def _judge_history(self, person, games):
        """Return whether the end of every game in it has been seen."""
        step, page = await self.world.type(person, self.chat.dm(person), "history"), 1
        scores = phrases.history(step.text)
        while later := [
            each
            for each in step.answer.controls
            if each.kind == buttons.HISTORY_PAGE and int(each.arguments[0]) > page
        ]:
            step, page = await self.world.press(person, step.answer, later[0]), page + 1
            scores |= phrases.history(step.text)
        for game in games:
            agrees = game.id in scores
            if agrees and game.result not in (None, "none"):
                # A practice game and a game against oneself have no score there.
                unscored = scores[game.id] is None and not _is_between_people(game)
                agrees = unscored or scores[game.id] == game.score(person.id)
            self.check(agrees, "/history and a board differ", f"{game}\n{scores}", game.tag)
        seen = {game.id for game in games if game.result}
        return all(game_id in seen for game_id, score in scores.items() if score is not None)


def _is_between_people(game):
    return not game.against_ai and game.seats["X"] != game.seats["O"]


def _record_of(games, player):
    scores = [game.score(player) for game in games if player in game.seats.values()]
    return scores.count(1), scores.count(0.5), scores.count(0)
