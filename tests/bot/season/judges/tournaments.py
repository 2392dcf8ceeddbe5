"""A tournament's table, games, message and title agree, and an organiser gains nothing by their powers."""

from collections import Counter, defaultdict

from tests.bot.season import buttons, phrases
from tests.bot.season.model import X_SCORES

FIGURES = ("place", "id", "points", "round", "won", "drawn", "lost")
UNPLAYED = ("forfeit", "no_show", "called_off")


class Tournaments:
    def __init__(self, world, witness):
        self.world, self.chat, self.check, self.witness = world, world.chat, world.check, witness
        self._at_stake = None  # the tournament in which an entrant is about to use an organiser's powers
        world.readers.append(self._read)
        world.before_step.append(self._before_act)
        world.after_press.append(self._after_act)

    def _read(self, message, step):
        if not phrases.is_tournament(message.text):
            return
        if phrases.NO_WINNER in message.text:
            first = phrases.first_places(message.alt_text)
            self.check(not first, "nobody has won a tournament that has a first place", message)
        if phrases.is_rated_tournament(message.text) and (entrants := phrases.signed_up(message.text)):
            barred = self.world.model.leagues[message.server_id].barred
            self.check(barred.isdisjoint(entrants), "a barred member is in a rated tournament", message)

    async def _before_act(self, step):
        if step.kind in (buttons.REMOVE, buttons.END_EARLY) and not self.witness.is_lost(step):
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
            for game in self.world.model.games_of(step.person.id):
                if game.in_tournament and game.over_at and game.over_at >= step.answer.time:
                    is_lost = (
                        game.result != "none" or phrases.BOTH_FORFEIT in self.chat.latest[game.board_id].text
                    )
                    self.check(is_lost, "an organiser's own game vanishes", game, game.tag)

    async def audit(self, server):
        """Return how many titles each person has there, and how many tournaments could not be looked up."""
        titles, unknown = Counter(), 0
        for tournament in self.world.model.tournaments_in(server.id):
            message = self._message_with(buttons.STANDINGS, tournament)
            if message is None:
                unknown += tournament.started or not self.chat.exists(self.chat.latest[tournament.message_id])
                continue
            panel = await self._press(server.owner, message, buttons.STANDINGS)
            if not self.check(panel.control(buttons.TOURNAMENT_CSV), "a tournament is lost", panel):
                continue
            is_final = phrases.FINAL_STANDINGS in panel.alt_text
            self.check(is_final or not tournament.final, "a finished tournament changes", panel)
            export = await self._press(server.owner, panel, buttons.TOURNAMENT_CSV)
            self._judge_games(tournament, export)
            self._judge_scores(tournament, export)
            if is_final:
                self._judge_places(tournament, export, panel)
                titles.update(self._judge_titles(tournament, export))
        return titles, unknown

    async def _press(self, person, message, kind):
        return (await self.world.press(person, message, message.control(kind))).answer

    def _message_with(self, kind, tournament):
        item, owner = ("tournament", tournament.id), self.chat.servers[tournament.server_id].owner
        for message in reversed(self.chat.latest.values()) if tournament.started else ():
            control = message.control(kind)
            names_it = control and buttons.item_named_by(control) == item
            if names_it and self.chat.can_see(owner, message) and (message.id, item) not in self.witness.lost:
                return message
        return None

    def _judge_games(self, tournament, export):
        gone = {row["id"] for row in export.sheet("results.csv") if not row["place"]} | {""}
        for row in export.sheet("games.csv"):
            game = self.world.model.games.get(int(row["game"] or 0))
            if game and game.result and not self._is_left_out(game, row, export):
                agrees = game.result == ("none" if row["how"] in UNPLAYED else row["winner"] or "none")
                self.check(agrees, "a tournament and a board differ on a game", f"{game}\n{export}", game.tag)
            if tournament.format == phrases.ROUND_ROBIN and row["how"] == "forfeit" and not row["game"]:
                has_cause = gone & {row["x_id"], row["o_id"]}
                self.check(has_cause, "a round robin forfeits a game with no board", export, tournament.tag)

    def _is_left_out(self, game, row, export):
        """Whoever ends or cancels it resigns their game, which scores nothing if other games were stopped."""
        acts = export.sheet("acts.csv")
        enders = [each["by_id"] for each in acts if each["act"] in ("end_early", "cancel")]
        loser_id = {"X": row["o_id"], "O": row["x_id"]}.get(game.result)
        others_stopped = any(
            not each["winner"] and each["how"] != "bye" and each != row for each in export.sheet("games.csv")
        )
        return row["how"] == "resigned" and not row["winner"] and loser_id in enders and others_stopped

    def _judge_scores(self, tournament, export):
        results, games = export.sheet("results.csv"), export.sheet("games.csv")
        scores, byes = defaultdict(list), Counter()
        for row in games:
            if row["how"] == "bye":
                byes[row["x_id"] or row["o_id"]] += tournament.format == phrases.SWISS
            elif row["how"] not in UNPLAYED and row["winner"]:
                scores[row["x_id"]].append(X_SCORES[row["winner"]])
                scores[row["o_id"]].append(1 - X_SCORES[row["winner"]])
        # What forfeits and pauses are worth differs by format, and the formats' own tests cover that.
        all_played = all(
            row["how"] == "bye" or (row["winner"] and row["how"] not in UNPLAYED) for row in games
        )
        all_stayed = all_played and all(row["place"] for row in results) and not tournament.had_a_pause
        for row in (each for each in results if each["id"]):
            own = scores[row["id"]]
            agrees = [own.count(score) for score in (1, 0.5, 0)] == [int(row[each]) for each in FIGURES[-3:]]
            if all_stayed and "points" in row:
                agrees &= float(row["points"]) == sum(own) + byes[row["id"]]
            self.check(agrees, "a tournament's table does not follow from its games", f"{row}\n{export}")
        if phrases.RAN_OUT_OF_PAIRINGS in self.chat.latest[tournament.message_id].text:
            self.check(not all_stayed, "a Swiss stops early with everyone there", export, tournament.tag)

    def _judge_places(self, tournament, export, panel):
        results, tag = export.sheet("results.csv"), tournament.tag
        table = [{column: row.get(column) for column in FIGURES} for row in results]
        tournament.final = final = tournament.final or table
        self.check(table == final, "a finished tournament changes", f"{final}\n{export}", tag)
        placed = [row for row in results if row["place"]]
        ranks = [(float(row.get("points") or row["round"]), float(row.get("tie_break", 0))) for row in placed]
        self.check(ranks == sorted(ranks, reverse=True), "a tournament's table is out of order", export)
        agrees = sum(row["place"] == "1" for row in results) == len(phrases.first_places(panel.alt_text))
        self.check(agrees, "a tournament's picture and its export differ", f"{panel}\n{export}")
        for player in map(str, tournament.unplaced):
            has_place = any(row["id"] == player for row in placed)
            self.check(not has_place, "an entrant who used the organiser's powers keeps a place", export, tag)
            on_record = any(row["by_id"] == player for row in export.sheet("acts.csv"))
            self.check(on_record, "an organiser's act is not on record", export, tag)

    def _judge_titles(self, tournament, export):
        """Return who holds its title."""
        model, holders = self.world.model, []
        league, message = model.leagues[tournament.server_id], self.chat.latest[tournament.message_id]
        games = export.sheet("games.csv")
        if tournament.format == phrases.KNOCKOUT:  # a draw that is replayed scores nothing
            games = {(row["round"], frozenset((row["x_id"], row["o_id"]))): row for row in games}.values()
        played = {int(row["game"] or 0) for row in games}
        for row in (each for each in export.sheet("results.csv") if each["id"]):
            player, has_won = int(row["id"]), row["status"] in (phrases.WINNER, phrases.TITLE_WITHDRAWN)
            self.check(
                has_won == (row["place"] == "1"), "a tournament's title is not its first place's", export
            )
            voided = [game for game in model.games_of(player) if game.id in played and game.voided_by_ruling]
            if has_won and all(game in league.ledger for game in voided):  # a reset forgets what was voided
                is_due = tournament.rated and (
                    player in league.barred or any(each.score(player) for each in voided)
                )
                agrees = (row["status"] == phrases.TITLE_WITHDRAWN) == is_due
                self.check(
                    agrees, "a tournament's title ignores a ruling", f"{league.barred} {voided}\n{export}"
                )
            holders += [player] if row["status"] == phrases.WINNER else []
        if phrases.FINAL_STANDINGS in message.alt_text and self.chat.exists(message):
            is_named = set(holders) <= set(phrases.winners(message.text))
            self.check(is_named, "a tournament's message does not name its winner", f"{message}\n{export}")
        return holders
