"""Running each benchmark and putting its figures into words."""

import asyncio
import math
import os
from dataclasses import dataclass
from statistics import median

from benchmarks import chat, day, events, history, kills, load, ratings, restart, taps, trips, veteran, votes
from benchmarks.load import Progress, Waits
from benchmarks.render import render_bench
from benchmarks.search import search_bench
from bot.cli.terminal import progress_bar
from bot.errors import UsageError

RUNNING_GAMES = 10_000
MEASURING_MEMORY = ("memory", "restart", "day")


@dataclass
class Report:
    games: int | None
    moves: int | None
    kill_count: int
    database: str | None = None
    delay_ms: int | None = None
    failed: bool = False

    def run(self, part: str) -> None:
        if part in MEASURING_MEMORY and os.name == "nt":
            raise UsageError(f"the {part} benchmark needs Linux or macOS")
        if part not in ("search", "render") and not os.access(".", os.W_OK):
            raise UsageError(f"the {part} benchmark keeps a database in this folder, which is read-only")
        with progress_bar() as show:
            lines = getattr(self, f"_{part}")(show)
        print(f"{part}:", *lines, sep="\n  ", flush=True)

    def _search(self, show: Progress) -> list[str]:
        found = search_bench(show)
        speed, baseline = found.nodes_per_second, found.baseline_nodes_per_second
        return [
            f"{speed:,.0f} nodes a second",
            f"baseline {baseline:,.0f}, the Python core making moves: {speed / baseline:.0f} times as fast",
            f"signature {found.signature}",
        ]

    def _render(self, show: Progress) -> list[str]:
        show("drawing", 0, 1)
        found = render_bench()
        return [
            f"{found.ours_ms:.2f} ms a picture, the largest {found.largest_png_bytes / 1000:.1f} kB",
            f"baseline {found.baseline_ms:.1f} ms, drawn afresh at twice the size: "
            f"{found.speedup:.1f} times as fast",
        ]

    def _load(self, show: Progress) -> list[str]:
        games = self.games or RUNNING_GAMES
        delay = None if self.delay_ms is None else self.delay_ms / 1000
        database = self.database if delay is None else self._postgres("--delay")
        found = asyncio.run(load.load(games, self.moves or 5000, show, database, delay))
        each, counted = 1000 / found.moves_per_second, found.round_trips
        return [
            f"{found.moves_per_second:.0f} moves a second among {games:,} running games, "
            f"{load.AT_ONCE} clicks at once",
            f"{each:.2f} ms a whole move, and {found.processor_ms:.2f} ms of processor time",
            f"baseline {found.baseline_ms:.1f} ms for its picture alone, drawn afresh: "
            f"{each / found.baseline_ms:.2f} of that, and {found.processor_ms / found.baseline_ms:.2f}",
            f"click to answer: {_waits(found.to_answer)}",
            f"click to new picture: {_waits(found.to_picture)}",
            *([f"{counted:.1f} round trips a move, of {self.delay_ms} ms each"] if counted else []),
        ]

    def _trips(self, show: Progress) -> list[str]:
        moves = self.moves or trips.MOVES
        kinds, alone = asyncio.run(trips.trips(self._postgres("trips"), moves, show))
        return [
            f"round trips to the database, with one sweep of the scheduler to {moves} moves",
            *(f"{kind}: {found:.1f}" for kind, found in kinds.items()),
            f"an untimed move with a sweep to itself: {alone:.0f}",
        ]

    def _postgres(self, needed_by: str) -> str:
        if not self.database:
            raise UsageError(f"{needed_by} needs --database, with the URL of an empty PostgreSQL database")
        return self.database

    def _queue(self, show: Progress) -> list[str]:
        idle, busy = asyncio.run(load.behind_the_ai(self.games or 2000, self.moves or 4000, show))
        return [
            f"click to new picture, with {load.AI_GAMES} full-strength AI turns waiting: {_waits(busy)}",
            f"baseline, with none: {_waits(idle)}: p99 is {busy.p99 / idle.p99:.2f} times that",
        ]

    def _memory(self, show: Progress) -> list[str]:
        sizes = asyncio.run(load.memory(self.games or RUNNING_GAMES, self.moves or 100_000, show))
        return [f"{size:.0f} MB at most, after {made:,} moves" for made, size in sizes]

    def _history(self, show: Progress) -> list[str]:
        games = self.games or 1_000_000
        small, large = map(vars, asyncio.run(history.history(games // 10, games, show)))
        return [
            f"{name}: {time:.1f} ms with {games:,} games, {small[name]:.1f} ms with a tenth: "
            f"{time / small[name]:.2f} times"
            for name, time in large.items()
        ]

    def _ratings(self, show: Progress) -> list[str]:
        games = self.games or 200_000
        small, large, void = asyncio.run(ratings.ratings(games, show))
        commands = ("leaderboard", large.leaderboard, small.leaderboard), ("stats", large.stats, small.stats)
        return [
            f"one server of {games // ratings.GAMES_A_PLAYER:,} players and {games:,} games",
            *(
                f"{name}: {time:.1f} ms; baseline {base:.1f} ms, with {ratings.SMALL} players: "
                f"{time / base:.2f} times that"
                for name, time, base in commands
            ),
            f"voiding the oldest game: {void.alone / 1000:.2f} s, "
            f"and {void.among_moves / 1000:.2f} s with a move always under way",
            f"click to new picture meanwhile: median {median(void.moves):.0f} ms, "
            f"slowest {max(void.moves):.0f} ms, of {len(void.moves)} moves",
            f"baseline, while idle: {void.idle_move:.0f} ms: "
            f"the slowest is {max(void.moves) / void.idle_move:.0f} times that",
        ]

    def _veteran(self, show: Progress) -> list[str]:
        games = self.games or 10_000
        small, large, erasing = asyncio.run(veteran.veteran(games, show))
        return [
            f"one person with {games:,} games, who played in all {games // veteran.GAMES_A_TOURNAMENT:,} "
            f"of the server's past arenas",
            *(
                f"/{name}: {time:.1f} ms; baseline {small[name]:.1f} ms, with a tenth: "
                f"{time / small[name]:.2f} times that"
                for name, time in large.items()
            ),
            f"/forgetme: {erasing.whole / 1000:.1f} s, with a move always under way",
            f"click to new picture meanwhile: median {median(erasing.moves):.0f} ms, "
            f"slowest {max(erasing.moves):.0f} ms, of {len(erasing.moves)} moves",
            f"baseline, while idle: {erasing.idle_move:.0f} ms",
        ]

    def _kills(self, show: Progress) -> list[str]:
        found = kills.kills(self.kill_count, show)
        self.failed |= bool(found.faults)
        summary = (
            f"{self.kill_count} kills, {found.moves_seen:,} moves seen, {found.games_ended:,} games ended"
        )
        return [f"{summary}: {len(found.faults)} faults", *dict.fromkeys(found.faults)]

    def _taps(self, show: Progress) -> list[str]:
        games = asyncio.run(taps.taps(self.moves, show))
        people, strongest = games.pop(taps.PEOPLE), games.pop("max")
        return [
            f"with {taps.LATENCY * 1000:.0f} ms a call; one call and one round trip are the least possible",
            f"between people: {_taps(people)}",
            f"levels below max: {_taps(taps.Taps.total(list(games.values())))}",
            *(f"  {level}: {_taps(found)}" for level, found in games.items()),
            f"max: {_taps(strongest)}",
        ]

    def _chat(self, show: Progress) -> list[str]:
        alone, crowd = found = asyncio.run(chat.chat(self.moves, show))
        lines = [f"with {chat.LINES} lines of chat between moves, at {taps.LATENCY * 1000:.0f} ms a call"]
        for each in found:
            waits = sorted(each.round_trips)
            lines += [
                f"{each.games} in a channel: {len(each.depths)} moves, "
                f"{each.calls / len(each.depths):.2f} calls a move, {each.rate_limited} calls rate-limited",
                f"  {each.boards_moved} boards moved, and {each.boards_left} were left behind",
                f"  a tap takes a median of {median(waits):.2f} round trips, and at most {waits[-1]:.2f}",
            ]
            if each is alone:
                lines.append(f"  after a move, the board is among the last {max(each.depths)} messages")
        self.failed |= bool(alone.boards_left or crowd.boards_left)
        return lines

    def _restart(self, show: Progress) -> list[str]:
        games = self.games or RUNNING_GAMES
        found = asyncio.run(restart.restart(games, show))
        busy = median(found.busy_taps)
        ratio = f"{'over ' * math.isinf(busy)}{min(busy, restart.WATCH) / found.idle_tap:.2f}"
        return [
            f"{games:,} slow games due after {restart.DOWNTIME_MINUTES} minutes down, with "
            f"{taps.LATENCY * 1000:.0f} ms a call: {found.redrawn:,} redrawn in {found.watched:.0f} s",
            f"tap to board meanwhile: median {_seconds(busy)}, slowest {_seconds(max(found.busy_taps))}, "
            f"of {len(found.busy_taps)} taps",
            f"baseline, while idle: {_seconds(found.idle_tap)}: the median is {ratio} times that",
            f"connection to the live mover's ping: {_seconds(found.ping)}",
            f"{found.megabytes:.0f} MB at most",
        ]

    def _day(self, show: Progress) -> list[str]:
        sizes = asyncio.run(day.day(self.moves or day.MOVES, show))
        return [f"{size:.0f} MB at most, after {part}" for part, size in sizes.items()]

    def _votes(self, show: Progress) -> list[str]:
        found = asyncio.run(votes.votes(show))
        self.failed |= not found.voters == found.acknowledged == found.counted or found.shortest_gap < 2
        return [
            f"{found.voters} votes in {votes.SECONDS} s, with {taps.LATENCY * 1000:.0f} ms a call: "
            f"{found.acknowledged} acknowledged in time, and {found.counted} counted on the board",
            f"the slowest was acknowledged after {found.slowest:.2f} s, of Discord's 3",
            f"{found.redraws} redraws, at least {found.shortest_gap:.2f} s apart",
        ]

    def _events(self, show: Progress) -> list[str]:
        arena = asyncio.run(events.arena(self.games or events.ARENA_GAMES, show))
        swiss = asyncio.run(events.swiss(show))
        return [
            f"an arena of {events.ARENA_PLAYERS}, with {events.LATENCY * 1000:.0f} ms a call: all at a board "
            f"in {arena.seated:.1f} s, with {arena.threads} threads and {arena.in_channel} in the channel",
            f"from two free players to their ping: {_spread(arena.waits)}",
            f"from a player's own last game: {_spread(arena.idle)}",
            f"a Swiss round of {events.SWISS_PLAYERS}: all at a board in {swiss.seated:.1f} s",
            f"tap to board meanwhile: {_spread(swiss.busy_taps)}",
            f"baseline, while idle: {_spread(swiss.idle_taps)}",
        ]


def _spread(times: list[float]) -> str:
    return f"median {median(times):.2f} s, slowest {max(times):.2f} s, of {len(times)}"


def _taps(found: taps.Taps) -> str:
    return (
        f"{found.calls_per_tap:.2f} calls a tap, median {found.median:.2f} round trips to the board, "
        f"of {len(found.round_trips)} taps"
    )


def _seconds(wait: float) -> str:
    return f"over {restart.WATCH} s" if math.isinf(wait) else f"{wait:.2f} s"


def _waits(waits: Waits) -> str:
    return f"p50 {waits.p50:.1f} ms, p99 {waits.p99:.1f} ms"
