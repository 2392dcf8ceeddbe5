"""The table of each person's progress in the lessons."""

from sqlalchemy import JSON, BigInteger, Integer, Table

from bot.features.lessons.model.learner import Learner
from bot.storage.schema import keys, metadata, required
from bot.storage.sql import Queries

learners = Table(
    "learners",
    metadata,
    *keys(BigInteger, "user_id"),
    *required(Integer, "step"),
    *required(JSON, "done"),
)


class Learners(Queries):
    async def get(self, user_id: int) -> Learner:
        return await self._find_or_new(Learner, learners, user_id=user_id)

    async def save(self, learner: Learner) -> None:
        await self._put(learners, vars(learner))
