"""A tournament's table, games, message and title agree, and an organiser gains nothing by their powers."""

from collections import Counter, defaultdict

from tests.bot.season import buttons, phrases
from tests.bot.season.model import X_SCORES

FIGURES = ("place", "id", "points", "round", "won", "drawn", "lost")


class Tournaments:
    def __init__(self, world, witness):
        self.world, self.chat, self.check, self.witness = world, world.chat, world.check, witness
        self._at_stake = None  # the tournament in which an entrant is about to use an organiser's powers
        world.readers.append(self._read)
        world.before_step.append(self._before_act)
        world.after_press.append(self._after_act)

    def _read(self, message, step):
        if phrases.is_tournament(message.text) and phrases.NO_WINNER in message.text:
            first = phrases.first_places(" ".join(message.alt_texts))
            self.check(not first, "nobody has won a tournament that has a first place", message)

    async def _before_act(self, step):
        if step.kind not in (buttons.REMOVE, buttons.END_EARLY) or self.witness.is_lost(step):
            return
        tournament = self.world.model.tournaments.get(int(step.control.arguments[0]))
        is_entrant = tournament and tournament.started and step.person.id in tournament.signed_up
        self._at_stake = tournament if is_entrant else None

    async def _after_act(self, step):
        if step.kind not in (buttons.REMOVE, buttons.END_EARLY):
            return
        tournament, self._at_stake = self._at_stake, None
        if tournament and (phrases.REMOVED in step.text or phrases.ENDED_EARLY in step.text):
            tournament.unplaced.add(step.person.id)
            await self.world.wait(2)  # for the boards that it has stopped
            for game in self.world.model.games.values():
                is_own = game.in_tournament and step.person.id in game.seats.values()
                if (
                    is_own
                    and game.server_id == tournament.server_id
                    and game.over_at
                    and game.over_at >= step.answer.time
                ):
                    kind = "an organiser's own game vanishes"
                    self.check(game.result != "none", kind, game, f"game {game.id})")

    async def audit(self, server):
        """Return how many titles each person has there, and how many tournaments could not be looked up."""
        titles, unknown = Counter(), 0
        for tournament in list(self.world.model.tournaments.values()):
            if tournament.server_id != server.id:
                continue
            message = self._message_with(buttons.STANDINGS, tournament)
            if message is None:
                unknown += not self.chat.exists(self.chat.latest[tournament.message_id]) or tournament.started
                continue
            panel = (await self.world.press(server.owner, message, message.control(buttons.STANDINGS))).answer
            if not self.check(panel.control(buttons.TOURNAMENT_CSV), "a tournament is lost", panel):
                continue
            is_final = phrases.FINAL_STANDINGS in " ".join(panel.alt_texts)
            self.check(is_final or not tournament.final, "a finished tournament changes", panel)
            export = (
                await self.world.press(server.owner, panel, panel.control(buttons.TOURNAMENT_CSV))
            ).answer
            self._judge_games(tournament, export)
            if is_final:
                self._judge_result(tournament, export, panel)
                titles.update(
                    int(row["id"] or 0)
                    for row in export.sheet("results.csv")
                    if row["status"] == phrases.WINNER
                )
        return titles, unknown

    def _message_with(self, kind, tournament):
        item, owner = ("tournament", tournament.id), self.chat.servers[tournament.server_id].owner
        for message in reversed(self.chat.latest.values()) if tournament.started else ():
            control = message.control(kind)
            names_it = control and buttons.item_named_by(control) == item
            if names_it and self.chat.can_see(owner, message) and (message.id, item) not in self.witness.lost:
                return message
        return None

    def _judge_games(self, tournament, export):
        results, games = export.sheet("results.csv"), export.sheet("games.csv")
        gone = {row["id"] for row in results if not row["place"]} | {""}
        scores, points = defaultdict(list), Counter()
        for row in games:
            game, about = self.world.model.games.get(int(row["game"] or 0)), f"game {row['game']})"
            if game and game.result:
                listed = (
                    "none" if row["how"] in ("forfeit", "no_show", "called_off") else row["winner"] or "none"
                )
                self.check(
                    listed == game.result,
                    "a tournament and a board differ on a game",
                    f"{game}\n{export}",
                    about,
                )
            if tournament.format == phrases.ROUND_ROBIN and row["how"] == "forfeit" and not row["game"]:
                self.check(
                    gone & {row["x_id"], row["o_id"]}, "a round robin forfeits a game with no board", export
                )
            if row["how"] == "bye":
                points[row["x_id"] or row["o_id"]] += tournament.format == phrases.SWISS
            elif (score := X_SCORES.get(row["winner"])) is not None:
                for player, scored in ((row["x_id"], score), (row["o_id"], 1 - score)):
                    points[player] += scored
                    scores[player] += [] if row["how"] == "forfeit" else [scored]
        # A round robin gives no points for the games of someone who has missed half of theirs.
        all_played = all(row["winner"] and row["how"] != "forfeit" for row in games if row["how"] != "bye")
        for row in results:
            if row["id"]:
                record = [scores[row["id"]].count(score) for score in (1, 0.5, 0)]
                agrees = record == [int(row[column]) for column in ("won", "drawn", "lost")]
                if (
                    "points" in row
                    and all_played
                    and all(each["place"] for each in results)
                    and not tournament.had_a_pause
                ):
                    agrees &= float(row["points"]) == points[row["id"]]
                self.check(agrees, "a tournament's table does not follow from its games", f"{row}\n{export}")
        message = self.chat.latest[tournament.message_id]
        if phrases.RAN_OUT_OF_PAIRINGS in message.text:
            all_stayed = all_played and all(row["place"] for row in results) and not tournament.had_a_pause
            self.check(not all_stayed, "a Swiss stops early with everyone there", f"{message}\n{export}")

    def _judge_result(self, tournament, export, panel):
        league, results = self.world.model.leagues[tournament.server_id], export.sheet("results.csv")
        table = [{column: row.get(column) for column in FIGURES} for row in results]
        tournament.final = tournament.final or table
        self.check(
            table == tournament.final, "a finished tournament changes", f"{tournament.final}\n{export}"
        )
        placed = [row for row in results if row["place"]]
        ranks = [(float(row.get("points") or row["round"]), float(row.get("tie_break", 0))) for row in placed]
        in_order = ranks == sorted(ranks, reverse=True)
        self.check(in_order, "a tournament's table is not in order of points", export)
        first = [row for row in results if row["place"] == "1"]
        agrees = len(first) == len(phrases.first_places(" ".join(panel.alt_texts)))
        self.check(agrees, "a tournament's picture and its export differ", f"{panel}\n{export}")
        played = {int(row["game"] or 0) for row in export.sheet("games.csv")}
        voided = [game for game in self.world.model.games.values() if game.id in played and game.voided]
        for row in results:
            if not (player := int(row["id"] or 0)):
                continue
            if player in tournament.unplaced:
                self.check(
                    not row["place"], "an entrant who used the organiser's powers keeps a place", export
                )
            claims = row["status"] in (phrases.WINNER, phrases.TITLE_WITHDRAWN)
            self.check(claims == (row in first), "a tournament's title is not its first place's", export)
            if claims and all(game in league.ledger for game in voided):  # a reset forgets what was voided
                scored = any(player in game.seats.values() and game.score(player) for game in voided)
                withdrawn = tournament.rated and (player in league.barred or scored)
                agrees = (row["status"] == phrases.TITLE_WITHDRAWN) == withdrawn
                self.check(
                    agrees, "a tournament's title ignores a ruling", f"{league.barred} {voided}\n{export}"
                )
