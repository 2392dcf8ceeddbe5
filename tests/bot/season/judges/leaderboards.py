"""Tables, titles and exports agree with the boards, and with Elo worked out separately."""

from datetime import UTC, datetime, timedelta

from tests.bot.season import buttons, phrases
from tests.bot.season.model import ALL_TIME, EQUAL, Game, Row

CHANGE_THE_LEDGER = (buttons.VOID, buttons.BAR, buttons.RESET)
BETWEEN_EXPORTS = 6  # seconds, which keeps the owner within the limit on costly requests
SECOND = timedelta(seconds=1)


def is_shown_as(shown, exact, decimals=0):
    return abs(float(shown) - exact) <= 0.5 / 10**decimals + EQUAL


class Leaderboards:
    def __init__(self, world):
        self.world, self.chat, self.check = world, world.chat, world.check
        self._settings = {}  # each owner's panel, which has the button for the export
        self._podiums = []  # posted since the last audit
        world.before_step.append(self._before_act)
        world.readers.append(self._read)

    def _read(self, message, step):
        if phrases.month_of_podium(message.text):
            self._podiums.append(message)

    async def _before_act(self, step):
        if step.kind in CHANGE_THE_LEDGER:
            await self.catch_up(self.chat.server_of(step.channel_id))

    async def catch_up(self, server):
        """Bring the ledger up to this instant, so that what comes next is known to follow all its games."""
        await self.world.until_calm()
        await self.world.wait(BETWEEN_EXPORTS)
        return await self._export(server)

    async def _export(self, server):
        if server.id not in self._settings:
            step = await self.world.type(server.owner, server.channel_ids[0], "settings")
            self._settings[server.id] = step.answer
        panel = self._settings[server.id]
        export = (await self.world.press(server.owner, panel, panel.control(buttons.LEADERBOARD_CSV))).answer
        self._judge_ledger(server, export)
        return export

    def _judge_ledger(self, server, export):
        model, rows = self.world.model, export.sheet("games.csv")
        league = model.leagues[server.id]
        listed, known = [int(row["game"]) for row in rows], [game.id for game in league.ledger]
        self.check(listed[: len(known)] == known, "a rated game is lost", f"Expected {known}\n{export}")
        for row in rows:
            if int(row["game"]) not in known:
                self._enter(server, league, row)
        for game in model.games.values():
            if game.server_id == server.id and game.shown_ratings:
                self.check(game.month, "a rated game is lost", f"{game}\n{export}", game.tag)
        changes = league.tally(ALL_TIME)[1]
        for game, row in zip(league.ledger, rows, strict=False):
            status = "voided" if game.voided else "counted" if league.counts(game) else "barred"
            ids = [str(player) if player > 0 else "" for player in game.seats.values()]
            agrees = (row["status"], row["winner"], row["x_id"], row["o_id"]) == (status, game.result, *ids)
            agrees = agrees and (status != "counted" or is_shown_as(row["x_change"], changes[game.id], 2))
            self.check(agrees, "games.csv is wrong", f"{game}\n{row}", game.tag)
        acts = [row["act"] for row in export.sheet("rulings.csv") if row["act"] != "stop"]
        self.check(
            acts == league.rulings, "a moderator's act is not on record", f"{league.rulings}\n{export}"
        )

    def _enter(self, server, league, row):
        """Only the export gives the order of games, and the end of one whose board was gone."""
        model, number = self.world.model, int(row["game"])
        ended = datetime.fromisoformat(row["ended_utc"]).replace(tzinfo=UTC)
        seats = {side: int(row[f"{side.lower()}_id"] or model.former[-1]) for side in "XO"}
        game = model.games.setdefault(
            number, Game(number, server.id, seats, True, False, False, False, ended)
        )
        game.result, game.month, game.mover = game.result or row["winner"], f"{ended:%Y-%m}", None
        belongs = game.rated and game.server_id == server.id and game.result != "none"
        in_time = game.running_at - SECOND <= ended <= (game.over_at or self.chat.now)
        if not self.check(belongs and in_time, "games.csv is wrong", f"{game}\n{row}", game.tag):
            return
        league.ledger.append(game)
        table, changes = league.tally(ALL_TIME)
        for side, player in game.seats.items():
            if (shown := game.shown_ratings.get(player)) and self.check(
                league.counts(game), "a barred game is rated", game
            ):
                exact = changes[number] * (1 if side == "X" else -1), table[player].rating
                agrees = all(map(is_shown_as, shown, exact))
                self.check(agrees, "a board shows wrong ratings", f"Expected {exact}\n{game}", game.tag)
        players = set(game.seats.values())
        if game.shown_ratings.keys() == players:
            met = [
                each for each in league.ledger if set(each.seats.values()) == players and league.counts(each)
            ]
            (most, leader), (fewest, _) = sorted(
                ((sum(g.score(each) for g in met), each) for each in players), reverse=True
            )
            score = leader if most > fewest else None, most, fewest
            self.check(
                game.shown_score == score,
                "a board shows a wrong score",
                f"Expected {score}\n{game}",
                game.tag,
            )

    async def audit(self, server):
        """No time passes during an audit, so no game can end in the middle of it."""
        league = self.world.model.leagues[server.id]
        # The bot finds out who has left when someone opens a table.
        panel = (await self.world.type(server.owner, server.channel_ids[0], "leaderboard")).answer
        export = await self._export(server)
        for season in league.seasons():
            rows = [row for row in export.sheet("leaderboard.csv") if row["season"] == season]
            self._judge_sheet(server, league, season, rows)
            step = await self.world.press(server.owner, panel, panel.control(buttons.SEASON), [season])
            self._judge_table(server, league, season, step.answer, rows)
        for podium in [each for each in self._podiums if each.server_id == server.id]:
            self._podiums.remove(podium)
            self._judge_crown(league, phrases.month_of_podium(podium.text), podium)

    def _places(self, server, table):
        """Return the places that each member may have. Ratings that are all but equal leave a choice."""
        ratings = {
            each.id: table[each.id].rating for each in self.chat.members(server.id) if each.id in table
        }
        return {
            player: range(
                1 + sum(other > rating + EQUAL for other in ratings.values()),
                1 + sum(other > rating - EQUAL for other in ratings.values()),
            )
            for player, rating in ratings.items()
        }

    def _judge_sheet(self, server, league, season, rows):
        table = league.table(season)
        places, detail = self._places(server, table), f"Expected in {season}: {table}\nGot {rows}"
        listed = {int(row["id"]): row for row in rows if row["id"]}
        players = {player for player in table if player > 0}
        self.check(listed.keys() == players, "leaderboard.csv lists the wrong players", detail)
        for player in players & listed.keys():
            row, expected = listed[player], table[player]
            record = tuple(int(row[column]) for column in ("won", "drawn", "lost"))
            agrees = record == expected.record and is_shown_as(row["rating"], expected.rating, 2)
            self.check(agrees, "a rating is not what Elo gives", detail)
            in_place = int(row["place"] or 0) in places.get(player, [0])
            self.check(in_place, "a table is not in order of rating", detail)
            if "champion" in row:
                self.check((row["left"] == "no") == (player in places), "a leaver is not marked", detail)
                agrees = (row["champion"] == "yes") == (player in league.champions(season))
                self.check(agrees, "a month's title is not its leader's", detail)

    def _judge_table(self, server, league, season, message, rows):
        shown, table = phrases.table(message.text), league.table(season)
        placed = [row for row in rows if row["place"]]
        agrees = len(shown) >= min(len(placed), 10) and len(shown) <= len(placed)
        for (place, name, rating, record), row in zip(shown, placed, strict=False):
            expected = table.get(int(row["id"]), Row())
            agrees &= (place, name, record) == (int(row["place"]), row["name"], expected.record)
            agrees &= is_shown_as(rating, expected.rating)
        self.check(agrees, "a leaderboard and its export differ", f"{message}\n{rows}")
        if season in league.passed_over:
            self._judge_crown(league, season, message)

    def _judge_crown(self, league, month, message):
        named = {each.id for each in self.chat.people.values() if each.name in phrases.crowned(message.text)}
        champions = {player for player in league.champions(month) if player > 0}
        detail = f"Expected {champions} from {league.table(month)}\n{message}"
        self.check(named == champions, "a past month's table does not name its champion", detail)
