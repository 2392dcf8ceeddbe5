"""All that the season knows of the bot's English. When a message is reworded, only this file changes."""

import re
from dataclasses import dataclass
from typing import NamedTuple

READABLE_LANGUAGES = ("auto", "en")
VOTE_TAKEN, ANNOUNCEMENT = "Your vote:", "🔔 **"
FORMER_PLAYERS = "Former players"
NO_LONGER_STORED = "no longer stored"
GOOD_MOVE, BAD_MOVE = "is a good move", "is not good enough"
BOTH_FORFEIT = "Neither player came"
PROMISED_REMINDER = "I will send you a DM"
REMOVED, ENDED_EARLY = "has been removed", "The tournament has ended"
NO_WINNER, FINAL_STANDINGS = "Nobody has won the title", "Final standings"
RAN_OUT_OF_PAIRINGS = "could not all get a new opponent"
ROUND_ROBIN, SWISS, KNOCKOUT = "Round robin", "Swiss", "Knockout"
WINNER, TITLE_WITHDRAWN = "winner", "title withdrawn"  # in a tournament's CSV
OUTCOMES = {"Won": 1, "Drawn": 0.5, "Lost": 0}
MONTHS = "January February March April May June July August September October November December"

IDS = {}  # of the cast, by the name with which each of their nicknames begins

_RECORD = r"(\d+) won, (\d+) drawn, (\d+) lost"
_LINK = r"https://discord.com/channels/[@\w]+/(\d+)(?:/(\d+))?"


def _first(pattern, text):
    found = re.search(pattern, text, re.MULTILINE)
    return found and found[1]


def _record(label, text):
    found = re.search(rf"\*\*{label}:\*\* {_RECORD}", text)
    return tuple(map(int, found.groups())) if found else (0, 0, 0)


def people_in(text):
    """Return the ids of those who are mentioned or named."""
    found = re.findall(rf"<@(\d+)>|({'|'.join(IDS)})", text)
    return [int(mentioned) if mentioned else IDS[name] for mentioned, name in found]


def advice(text):
    return _first(r"(?:Better was|💡 \*\*Try) (\d\d)", text)


def chances(text):
    """Return the percentages before and after a move, if both are estimates."""
    found = re.search(r"about (\d+)% → about (\d+)%", text)
    return found and (int(found[1]), int(found[2]))


@dataclass
class Board:
    seats: dict  # the id of X and of O, with None for the AI and for a former player
    mover: str | None  # None once the game is over
    against_ai: bool
    in_tournament: bool
    rated: bool
    live: bool
    result: str | None  # "X", "O", "draw", or "none" for a game that was stopped or forfeited
    says_unrated: bool
    ratings: dict  # the change and the new rating of each player, by id


def board(text):
    """Read a game's message, or return None if this is none."""
    marks = re.findall(r"^(<:uttt_[xo]:\d+>|❌|⭕) (.*)", text, re.MULTILINE)
    lines = [("X" if "_x" in mark or mark == "❌" else "O", rest) for mark, rest in marks]
    mover = lines[2][0] if len(lines) == 3 else None  # the third says whose move it is
    if not (mover or (len(lines) == 2 and result(text))):
        return None
    terms = (_first(r"\A-# (.*)", text) or "").split(" · ")
    changes = re.findall(r"^(.*) \*\*([+−±]\d+)\*\* → (\d+)", text, re.MULTILINE)
    return Board(
        seats={side: next(iter(people_in(name)), None) for side, name in lines[:2]},
        mover=mover,
        against_ai=any(name.startswith("AI (") for _, name in lines),
        in_tournament="Tournament" in terms,
        rated="Rated" in terms,
        live=any(" s a move" in each for each in terms),
        result=None if mover else result(text),
        says_unrated="Not rated:" in text,
        ratings={
            user_id: (int(change.replace("−", "-").replace("±", "")), int(rating))
            for name, change, rating in changes
            for user_id in people_in(name)
        },
    )


def result(text):
    if re.search(r"by forfeit|\*\*The game was (aborted|stopped)|Neither player came", text):
        return "none"
    return "draw" if "🤝 **A draw" in text else _first(r"🏆 \*\*.* \(([XO])\) wins", text)


def rated_score(text):
    """Return who leads, if anybody, and the points of the leader and of the other; or None."""
    found = re.search(r"Rated score: (?:level at|(.*) leads) ([\d½]+)\W+([\d½]+)", text)
    points = found and [int(each.rstrip("½") or 0) + each.count("½") / 2 for each in found.groups()[1:]]
    return found and (next(iter(people_in(found[1] or "")), None), *points)


def is_tournament(text):
    return "Organised by" in text


def is_rated_tournament(text):
    return "Rated" in _first(r"^-# (.*Organised by.*)", text).split(" · ")


def tournament_format(text):
    return _first(rf"^(?:### Tournament: |-# )({ROUND_ROBIN}|{SWISS}|{KNOCKOUT})", text)


def signed_up(text):
    return people_in(_first(r"^\*\*\d+ players?:\*\* (.*)", text) or "")


def games_under_way(text):
    return int(_first(r"(\d+) games? under way", text) or 0)


def first_places(alt_text):
    """Return the names that have place 1 in a picture of standings."""
    return re.findall(r"; 1\. ([^,]+),", alt_text)


def winners(text):
    return people_in(_first(r"First place: (.*)", text) or "")


def tally(alt_text):
    return [(move, int(count)) for move, count in re.findall(r"(\d\d) ×(\d+)", alt_text)]


def crowned(text):
    """Return the line that names a month's champions, or else nothing."""
    return _first(r"^(👑.*)", text) or ""


def month_of_podium(text):
    """Return the month that an announcement of its end is about, or None if this is none."""
    return min(_months(text.splitlines()[0])) if "A new month has begun" in text else None


def _months(text):
    names = MONTHS.split()
    found = re.findall(rf"({'|'.join(names)}) (\d+)", text)
    return {f"{year}-{names.index(name) + 1:02}" for name, year in found}


def table(text):
    """Return each row's place, name, rating, and games won, drawn and lost."""
    rows = re.findall(
        r"^\*\*(\d+)\.\*\* ([^<].*?) · \*\*(\d+)\??\*\* · (\d+)–(\d+)–(\d+)", text, re.MULTILINE
    )
    return [(int(place), name, int(rating), tuple(map(int, record))) for place, name, rating, *record in rows]


@dataclass
class Stats:
    rating: int | None
    rated: tuple
    unrated: tuple
    months: set  # of which they are champion, such as "2026-01"
    tournaments: int


def stats(text):
    rating = _first(r"\*\*Rating:\*\* (\d+)", text)
    return Stats(
        rating=rating and int(rating),
        rated=_record("Rated", text),
        unrated=_record("Not rated", text),
        months=_months(crowned(text)),
        tournaments=int(_first(r"\*\*Winner of\*\* (\d+)", text) or 0),
    )


def history(text):
    """Return, by each game's id, the reader's score in it, which is None without a result."""
    lines = re.findall(r"^`#(\d+)` \*\*([^*]+)\*\*", text, re.MULTILINE)
    return {int(game_id): OUTCOMES.get(outcome) for game_id, outcome in lines}


class Link(NamedTuple):
    channel_id: int
    message_id: int | None
    in_tournament: bool


def own_moves(text):
    """Read `/games`, and return a link to each game that waits for the reader."""
    lines = re.findall(rf"\*\*Your move\*\* against .*{_LINK}(\n-# Tournament)?", text)
    return [Link(int(channel), int(message or 0) or None, bool(event)) for channel, message, event in lines]
