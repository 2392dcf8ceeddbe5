"""Who meets whom in each round of a tournament, and the standings."""

from dataclasses import dataclass

from bot.model.tournament import Format, Pairing, Tournament

KNOCKOUT_GAMES = 3  # if all are drawn, O of the last goes through, since X has the easier game
MOST_ENTRANTS = {Format.ROUND_ROBIN: 32, Format.KNOCKOUT: 64}


def rounds(tournament: Tournament) -> int:
    count = len(tournament.entrants)
    return count - 1 + count % 2 if tournament.format is Format.ROUND_ROBIN else (count - 1).bit_length()


def next_pairings(tournament: Tournament) -> list[Pairing]:
    """The round after the current one, which must be decided."""
    number, count = tournament.round + 1, len(tournament.entrants)
    if tournament.format is Format.ROUND_ROBIN:
        pairs = _circle(count, number)
    else:
        order = _seeded(count) if number == 1 else [pairing.winner for pairing in tournament.current]
        pairs = list(zip(order[::2], order[1::2], strict=True))
    return [Pairing(number, x, o) for x, o in pairs]


def _circle(count: int, number: int) -> list[tuple[int | None, int | None]]:
    """The circle method, with sides given so that everyone is X in half of their games."""
    ring = count - 1 + count % 2
    pivot = None if count % 2 else ring
    facing = number - 1
    pairs: list[tuple[int | None, int | None]] = [(facing, pivot) if number % 2 else (pivot, facing)]
    for step in range(1, ring // 2 + 1):
        ahead, behind = (facing + step) % ring, (facing - step) % ring
        pairs.append((ahead, behind) if step % 2 else (behind, ahead))
    return pairs


def _seeded(count: int) -> list[int | None]:
    """The bracket from top to bottom: the best seeds meet last, and get the byes."""
    order = [0]
    while len(order) < count:
        order = [seed for upper in order for seed in (upper, 2 * len(order) - 1 - upper)]
    return [seed if seed < count else None for seed in order]


@dataclass
class Standing:
    user_id: int
    place: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    reached: int = 0  # the last round that a knockout's entrant is in

    @property
    def half_points(self) -> int:
        return 2 * self.wins + self.draws


def standings(tournament: Tournament) -> list[Standing]:
    """Best first; equals share a place. A round robin breaks ties by Sonneborn-Berger."""
    table = [Standing(entrant.user_id) for entrant in tournament.entrants]
    met: list[tuple[int, int, int]] = []
    for pairing in tournament.pairings:
        for seat, (entrant, opponent) in enumerate(((pairing.x, pairing.o), (pairing.o, pairing.x))):
            if entrant is None:
                continue
            row = table[entrant]
            through = pairing.half_points is None or pairing.winner == entrant
            row.reached = pairing.round + (through and pairing.half_points is not None)
            row.draws += pairing.draws
            if pairing.half_points and pairing.draws < KNOCKOUT_GAMES and opponent is not None:
                scored = pairing.half_points[seat]
                row.wins += scored == 2
                row.draws += scored == 1
                row.losses += scored == 0
                met.append((entrant, opponent, scored))

    def merit(index: int) -> tuple[int, int]:
        if tournament.format is Format.KNOCKOUT:
            return table[index].reached, 0
        beaten = sum(scored * table[opponent].half_points for who, opponent, scored in met if who == index)
        return table[index].half_points, beaten

    merits = [merit(index) for index in range(len(table))]
    for row, own in zip(table, merits, strict=True):
        row.place = 1 + sum(other > own for other in merits)
    return sorted(table, key=lambda row: row.place)
