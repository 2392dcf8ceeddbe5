"""What a finished game leaves behind for each person in it."""

from dataclasses import dataclass

NO_SERVER = 0  # the scope of games in DMs, and in servers that have not added the bot


@dataclass(kw_only=True)
class Result:
    """One person's side of a finished game, rated or not."""

    match_id: int
    user_id: int
    server_id: int
    opponent_id: int | None
    level: str | None
    half_points: int
    in_hall: bool = False
