"""The coach's table. A change here needs a migration."""

from sqlalchemy import JSON, BigInteger, Index, String, Table

from bot.storage.schema import keys, metadata, required

reviews = Table(
    "reviews",
    metadata,
    *keys(String, "code"),
    *required(JSON, "verdicts"),
    *required(BigInteger, "made_at"),
    Index("reviews_age", "made_at"),
)
