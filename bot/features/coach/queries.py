"""The verdicts of reviews, which are kept so that a game is searched once."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Index, String, Table, delete, select

from bot.storage.schema import keys, metadata, required
from bot.storage.sql import Queries

reviews = Table(
    "reviews",
    metadata,
    *keys(String, "code"),
    *required(JSON, "verdicts"),
    *required(BigInteger, "made_at"),
    Index("reviews_age", "made_at"),
)


class Verdicts(Queries):
    async def verdicts(self, code: str) -> list[list[Any]] | None:
        return await self._value(select(reviews.c.verdicts).filter_by(code=code))

    async def cache(self, code: str, verdicts: list[list[Any]], now: int, *, keep_since: int) -> None:
        await self._connection.execute(delete(reviews).where(reviews.c.made_at < keep_since))
        await self._put(reviews, {"code": code, "verdicts": verdicts, "made_at": now})
