"""The subcommands. Every call imports them all, so each imports its large libraries only when it runs."""

from bot.cli.commands import arena, copies, hosting, puzzles, records, review, searches, train

GROUPS = {
    "To run the bot": (
        hosting.setup,
        hosting.run,
        hosting.demo,
        hosting.doctor,
        copies.backup,
        copies.restore,
        copies.migrate,
    ),
    "For game records": (records.show, review.review, records.replay, records.convert),
    "The engine's tools": (
        searches.analyze,
        searches.engine,
        arena.arena,
        searches.perft,
        puzzles.puzzles,
        train.train,
    ),
}
