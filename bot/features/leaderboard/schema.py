"""The leaderboard's tables. A change here needs a migration."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Index, Integer, String, Table, false

from bot.features.leaderboard.model.acts import Act
from bot.features.leaderboard.model.honours import RoleFault
from bot.storage.schema import OUTLIVES_ERASURE, enum_type, keys, metadata, optional, required

ratings = Table(
    "ratings",
    metadata,
    *keys(BigInteger, "server_id"),
    *keys(String, "season"),
    *keys(BigInteger, "user_id"),
    *required(Double, "points"),
    *required(Integer, "wins", "draws", "losses", "games"),
    Index("ratings_rank", "server_id", "season", "points", "user_id"),
    Index("ratings_user", "user_id"),
)

# A player's rating after each game is one text, so that a recount writes a row a player and not two a game.
histories = Table(
    "histories",
    metadata,
    *keys(BigInteger, "server_id", "user_id"),
    *required(String, "points"),
    Index("histories_user", "user_id"),
)

rated_games = Table(
    "rated_games",
    metadata,
    Column("id", Integer, primary_key=True),  # the order in which games ended
    *required(Integer, "match_id", "half_points"),
    *required(BigInteger, "server_id", "ended_at", "x_id", "o_id"),
    *required(String, "month"),
    *required(Boolean, "voided"),
    Index("rated_games_once", "match_id", unique=True),
    Index("rated_games_server", "server_id", "id"),
    Index("rated_games_month", "server_id", "month", "id"),
    # These hold all that a player's figures are added up from.
    Index("rated_games_x", "x_id", "server_id", "id", "o_id", "half_points", "voided"),
    Index("rated_games_o", "o_id", "server_id", "id", "x_id", "half_points", "voided"),
)

bars = Table("bars", metadata, *keys(BigInteger, "server_id", "user_id"), info=OUTLIVES_ERASURE)

absences = Table(
    "absences", metadata, *keys(BigInteger, "server_id", "user_id"), Index("absences_user", "user_id")
)

rulings = Table(
    "rulings",
    metadata,
    Column("id", Integer, primary_key=True),
    *required(BigInteger, "server_id", "moderator_id", "made_at"),
    *required(enum_type(Act), "act"),
    *optional(Integer, "match_id"),
    *optional(BigInteger, "user_id"),
    Index("rulings_server", "server_id"),
    info=OUTLIVES_ERASURE,
)

titles = Table(
    "titles",
    metadata,
    Column("id", Integer, primary_key=True),
    *required(BigInteger, "server_id", "user_id"),
    *optional(String, "month"),
    *optional(Integer, "tournament_id"),
    Column("kept", Boolean, nullable=False, server_default=false()),
    Index("titles_server", "server_id", "month"),
    Index("titles_user", "user_id", "server_id"),
    Index("titles_tournament", "tournament_id"),
)

# A month's players who had left the server or been erased when it ended, and so cannot be its champion.
passed_over = Table(
    "passed_over",
    metadata,
    *keys(BigInteger, "server_id"),
    *keys(String, "month"),
    *keys(BigInteger, "user_id"),
    Index("passed_over_user", "user_id"),
)

honours = Table(
    "honours",
    metadata,
    *keys(BigInteger, "server_id"),
    *optional(BigInteger, "channel_id", "role_id"),
    *required(Boolean, "channel_refused"),
    *optional(enum_type(RoleFault), "role_fault"),
)

role_holders = Table("role_holders", metadata, *keys(BigInteger, "server_id", "user_id", "role_id"))

shown_wins = Table(
    "shown_wins",
    metadata,
    *keys(BigInteger, "server_id", "user_id"),
    *required(String, "level"),
    *required(BigInteger, "shown_at"),
    Index("shown_wins_user", "user_id"),
)
