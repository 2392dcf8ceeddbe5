"""A tournament's table: who has a place, and which."""

from bot.model.crosstable import Crosstable, Standing
from bot.model.formats import Format


def standings(format_: Format, table: Crosstable, *, over: bool, has_winner: bool = True) -> list[Standing]:
    """Return the entrants best first. Equals have the same place, and those without one come last.

    Once it is `over`, first place is the title. So if nobody has won, nobody has a place.
    """
    rows = [Standing(index, entrant) for index, entrant in enumerate(table.entrants)]
    for pairing in table.pairings:
        for result in format_.results(pairing):
            for index, scored in zip(pairing.seated, result, strict=True):
                rows[index].wins += scored == 2
                rows[index].draws += scored == 1
                rows[index].losses += scored == 0
    if not any(entrant.final for entrant in table.entrants):
        _give_places(format_, table, rows, over=over, has_winner=has_winner)
    for row in rows:
        if row.entrant.final:
            row.place, row.score, row.tie_break = row.entrant.final
    return sorted(
        rows, key=lambda row: (row.place is None, row.entrant.withdrawn, -row.score, -row.tie_break)
    )


def _give_places(
    format_: Format, table: Crosstable, rows: list[Standing], *, over: bool, has_winner: bool
) -> None:
    ranks, struck_out = format_.rank(table), format_.struck_out(table)
    for row, rank in zip(rows, ranks, strict=True):
        row.score, row.tie_break = rank
    came = [not over or table.has_turned_up(row.index) for row in rows]
    keys = {
        # A bye needs nobody to come, so someone with nothing else is the last of those with equal points.
        row.index: (row.score, came[row.index], row.tie_break)
        for row in rows
        if not (row.entrant.withdrawn or row.entrant.unplaced or row.index in struck_out)
        and (came[row.index] or not any(each.is_forfeit for each in table.histories[row.index]))
    }
    order = sorted(keys.values(), reverse=True)
    if not over or (has_winner and any(came) and order and format_.can_win_with(order[0][0], table.rounds)):
        for index, key in keys.items():
            rows[index].place = 1 + order.index(key)
