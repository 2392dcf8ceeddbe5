"""Keeping the model up to date with the messages that people see and the acts that they confirm."""

from tests.bot.season import buttons, phrases
from tests.bot.season.model import Game, Tournament

MODERATORS = ("manager", "moderator")
FEWEST_RATED_MOVES = 4


class Witness:
    def __init__(self, world):
        self.world, self.check = world, world.check
        self.lost = set()  # each message and item that a restore has parted
        self._invitations = {}  # by game: the message that pinged for it
        world.readers.append(self.read)
        world.after_press.append(self.note_act)

    def read(self, message, step):
        model = self.world.model
        for control in message.all_controls:
            item = buttons.item_named_by(control)
            if item and (message.id, item) not in self.lost:
                model.highest_ids[item[0]] = max(model.highest_ids[item[0]], item[1])
        if game_id := buttons.first_id(message, buttons.ON_A_GAMES_MESSAGE):
            model.game_of[message.id] = game_id
        if message.control(buttons.ACCEPT) and message.pings:
            first = self._invitations.setdefault(game_id, message.id)
            self.check(first == message.id, "one challenge pings twice", message, f"game {game_id})")
        if message.id in model.game_of and (board := phrases.board(message.text)):
            self._read_board(message, model.game_of[message.id], board)
        elif phrases.is_tournament(message.text):
            self._read_tournament(message)

    def _read_board(self, message, game_id, board):
        games, about = self.world.model.games, f"game {game_id})"
        former = None if board.against_ai else min(self.world.model.former, default=None)
        seats = {side: player or former for side, player in board.seats.items()}
        facts = seats, board.rated, board.live, board.against_ai, board.in_tournament
        game = games.setdefault(game_id, Game(game_id, message.server_id, *facts, message.time))
        self.check(game.server_id == message.server_id, "a game is shown in another server", message, about)
        self.check(
            not (board.rated and board.says_unrated), "a game is called rated and not rated", message, about
        )
        if game.result:
            self.check(board.result == game.result, "a game's result changes", f"{game}\n{message}", about)
        elif board.result:
            game.result, game.over_at, game.shown_ratings = board.result, message.time, board.ratings
            game.shown_score = phrases.rated_score(message.text)
            is_fair = game.rated and "bar" not in self.world.model.leagues[game.server_id].rulings
            if is_fair and game.moves >= FEWEST_RATED_MOVES and board.result != "none":
                self.check(board.ratings or game.voided, "a rated game is not rated", message, about)
        else:
            game.running_at = message.time
            game.moves += game.mover not in (None, board.mover)
        game.board_id, game.mover = message.id, board.mover

    def _read_tournament(self, message):
        if (number := buttons.first_id(message, buttons.OF_A_TOURNAMENT)) is None:
            return
        new = Tournament(number, message.server_id, phrases.is_rated_tournament(message.text))
        tournament = self.world.model.tournaments.setdefault(number, new)
        tournament.message_id, tournament.format = message.id, phrases.tournament_format(message.text)
        tournament.started = not message.control(buttons.START)
        if not tournament.started:
            tournament.signed_up = phrases.signed_up(message.text)

    def is_lost(self, step):
        return (step.message.id, buttons.item_named_by(step.control)) in self.lost

    def roll_back(self, model):
        self.world.model = model
        self._invitations.clear()
        for message in self.world.chat.latest.values():
            items = filter(None, map(buttons.item_named_by, message.all_controls))
            self.lost |= {(message.id, item) for item in items if item[1] > model.highest_ids[item[0]]}

    async def note_act(self, step):
        """Whether a moderator's act takes effect follows from the rules, whatever the bot answers."""
        model, kind, arguments = self.world.model, step.control.kind, step.control.arguments
        league, role = (
            model.leagues.get(step.message.server_id),
            step.person.roles.get(step.message.server_id),
        )
        if self.is_lost(step):
            if step.calm:
                stale = "a button that a restore has lost still works"
                self.check(phrases.NO_LONGER_STORED in step.text, stale, step.text)
        elif kind == buttons.VOID and role in MODERATORS:
            for game in league.ledger:
                if game.id == int(arguments[1]) and game.voided != (voided := arguments[2] == "1"):
                    game.voided = game.voided_by_ruling = voided
                    league.rulings.append("void" if voided else "restore")
        elif kind == buttons.BAR and role in MODERATORS:
            if (int(arguments[0]) in league.barred) != (barred := arguments[1] == "1"):
                league.barred ^= {int(arguments[0])}
                league.rulings.append("bar" if barred else "readmit")
        elif kind == buttons.RESET and role == "manager":
            league.ledger.clear()
            league.passed_over.clear()
        elif kind == buttons.PAUSE and int(arguments[0]) in model.tournaments:
            model.tournaments[int(arguments[0])].had_a_pause = True
