"""What the season believes, from what people have seen and done. It shares no code with the bot."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

ALL_TIME = "all"
START, STAKE = 1000, 20
EQUAL = 1e-9  # ratings closer than this differ only by rounding
X_SCORES = {"X": 1, "draw": 0.5, "O": 0}


@dataclass
class Game:
    """Someone who has been erased is a negative number in a seat, as they are everywhere in the model."""

    id: int
    server_id: int | None
    seats: dict
    rated: bool
    live: bool
    against_ai: bool
    in_tournament: bool
    running_at: datetime  # when it was last seen running
    board_id: int | None = None
    mover: str | None = None
    moves: int = 0  # at least
    result: str | None = None  # as `phrases.Board` has it; None while no end has been seen
    over_at: datetime | None = None
    shown_ratings: dict = field(default_factory=dict)  # on its board, as it ended
    shown_score: tuple | None = None  # between its players, likewise
    month: str | None = None  # once it is in the ledger
    voided: bool = False
    voided_by_ruling: bool = False  # and not just by the erasure of a barred player

    @property
    def tag(self):
        """How the steps of a story name it."""
        return f"game {self.id})"

    def score(self, player):
        x_score = X_SCORES.get(self.result)
        return x_score if x_score is None or self.seats["X"] == player else 1 - x_score


@dataclass
class Tournament:
    id: int
    server_id: int
    rated: bool
    message_id: int = 0
    format: str | None = None
    started: bool = False
    signed_up: list = field(default_factory=list)
    had_a_pause: bool = False
    unplaced: set = field(default_factory=set)  # entrants who used an organiser's powers
    final: list | None = None  # its table when it was first seen finished

    @property
    def tag(self):
        return f"tournament {self.id})"


@dataclass
class Row:
    rating: float = START
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def record(self):
        return self.won, self.drawn, self.lost

    def add(self, score, change):
        self.rating += change
        self.won += score == 1
        self.drawn += score == 0.5
        self.lost += score == 0


@dataclass
class League:
    """One server's leaderboard."""

    ledger: list = field(default_factory=list)  # its rated games, in the order in which they ended
    barred: set = field(default_factory=set)
    rulings: list = field(default_factory=list)  # the name of each act
    passed_over: dict = field(
        default_factory=dict
    )  # by each month that has ended: who had left or was erased

    def counts(self, game):
        return not game.voided and self.barred.isdisjoint(game.seats.values())

    def seasons(self):
        return [ALL_TIME, *sorted({game.month for game in self.ledger})]

    def tally(self, season):
        """Return each player's row, and what each game gave X."""
        rows, changes = defaultdict(Row), {}
        for game in self.ledger:
            if self.counts(game) and season in (ALL_TIME, game.month):
                x, o, score = rows[game.seats["X"]], rows[game.seats["O"]], X_SCORES[game.result]
                changes[game.id] = change = STAKE * (score - 1 / (1 + 10 ** ((o.rating - x.rating) / 400)))
                x.add(score, change)
                o.add(1 - score, -change)
        return dict(rows), changes

    def table(self, season):
        return self.tally(season)[0]

    def champions(self, month):
        if month not in self.passed_over:
            return set()
        rows = self.table(month).items()
        ratings = {player: row.rating for player, row in rows if player not in self.passed_over[month]}
        best = max(ratings.values(), default=START)
        return {player for player, rating in ratings.items() if START + EQUAL < rating > best - EQUAL}


@dataclass
class Model:
    """A backup is a deep copy of this."""

    leagues: dict
    games: dict = field(default_factory=dict)
    tournaments: dict = field(default_factory=dict)
    game_of: dict = field(default_factory=dict)  # by the id of a message
    highest_ids: dict = field(default_factory=lambda: {"game": 0, "tournament": 0})
    former: list = field(default_factory=list)  # the number that stands for each erased person
    erased: set = field(
        default_factory=set
    )  # ids of those who have given the bot no cause to know them since
    sanctions: set = field(
        default_factory=set
    )  # each person and kind of button that barred, blocked or removed

    def games_of(self, player):
        return [game for game in self.games.values() if player in game.seats.values()]

    def tournaments_in(self, server_id):
        return [each for each in self.tournaments.values() if each.server_id == server_id]

    def erase(self, user_id):
        """From here on they are two players: the former one, and a newcomer with their id."""
        self.former.append(alias := -1 - len(self.former))
        self.erased.add(user_id)
        for league in self.leagues.values():
            for game in league.ledger:
                game.voided |= user_id in league.barred and user_id in game.seats.values()
            for players in league.passed_over.values():
                if user_id in players:
                    players.remove(user_id)
                    players.add(alias)
        for game in self.games.values():
            game.seats = {side: alias if player == user_id else player for side, player in game.seats.items()}
        for tournament in self.tournaments.values():
            tournament.unplaced.discard(user_id)
            tournament.signed_up = [each for each in tournament.signed_up if each != user_id]
            for row in tournament.final or ():
                row["id"] = "" if row["id"] == str(user_id) else row["id"]
