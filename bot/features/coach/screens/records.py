"""Saying how a record was read."""

from bot.i18n import Speaker
from bot.model.text import plain
from bot.ui.panel import small
from uttt.record import OURS, Record

MAX_LISTED = 6
LONGEST_WORD = 30


def notes(_: Speaker, record: Record | None) -> list[str | None]:
    """Small print, unless the record was plainly ours."""
    if record is None:
        return []
    notation, first = record.notation, record.game.moves[0]
    read_as = _(
        "Read in the notation `{name}`, where {theirs} is our {ours}.",
        name=notation.name,
        theirs=notation.write(first),
        ours=first,
    )
    listed = [plain(word[:LONGEST_WORD]) for word in record.skipped[:MAX_LISTED]]
    listed += ["…"] if len(record.skipped) > MAX_LISTED else []
    return [
        small(None if notation is OURS else read_as),
        small(_("Left out of the game: {words}", words=", ".join(listed)) if listed else None),
    ]
