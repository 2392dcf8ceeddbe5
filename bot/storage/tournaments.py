"""The queries about tournaments."""

from sqlalchemy import case

from bot.model.message import Priority
from bot.model.tournament import Stage, Tournament
from bot.storage.columns import tournament_from, tournament_row
from bot.storage.items import ItemRows
from bot.storage.tables import tournaments


class Tournaments(ItemRows[Tournament]):
    table = tournaments
    kind = Tournament
    _from_row, _to_row = staticmethod(tournament_from), staticmethod(tournament_row)
    _priority = case((tournaments.c.post_at > 0, int(Priority.NOTICE)), else_=int(Priority.REDRAW))

    async def in_server(self, server_id: int) -> list[Tournament]:
        return await self._where(tournaments.c.server_id == server_id)

    async def active_in_server(self, server_id: int) -> list[Tournament]:
        stage = tournaments.c.stage.in_([Stage.SIGN_UP, Stage.RUNNING])
        return await self._where(tournaments.c.server_id == server_id, stage)
