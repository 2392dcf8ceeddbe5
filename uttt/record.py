"""Game records: short text that holds a game's rules, moves and result.

>>> print(write_record(Game.from_moves("55 51", "orlin")))
Rules: orlin
Moves: 55 51
Result: unfinished
>>> str(read_record("Club night\\n1. 55, 51\\n2. 15"))
'55 51 15'
"""

import re
import unicodedata
from contextlib import suppress
from enum import Enum
from itertools import pairwise
from typing import Literal

from uttt.errors import RulesError, quoted
from uttt.game import Game
from uttt.notation import parse_move
from uttt.position import Position
from uttt.rules import PRESETS, STANDARD, Rules, Side
from uttt.text import decode

MAX_RECORD_BYTES = 16_384  # a whole game takes under 300

_DRAW, _UNFINISHED = "draw", "unfinished"
_RESULTS = {"x": "X", "1-0": "X", "o": "O", "0-1": "O", _DRAW: _DRAW, "1/2-1/2": _DRAW, _UNFINISHED: None}
# Windows code pages agree on the moves and labels, and the title is dropped. cp1256 reads the five bytes
# that cp1252 leaves undefined, and has the same quotation marks and dashes.
_CODE_PAGES = ("cp1252", "cp1256")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_END_OF_FILE = "\x1a"  # which DOS tools append
# What spreadsheets, quotation and Markdown put around words.
_DECORATION = re.compile(r"""[;|`*>"'“”‘’„«»\[\]]""")  # noqa: RUF001
_OPTION_OR_PRESET = rf"(?:(?!moves|result|rules)[a-z]+ ?= ?\w+|(?:{'|'.join(PRESETS)})\b)"
_RULES_WORD = r"\b(?:rules?|regels)"
_RULES_AFTER = re.compile(  # `Orlin rules`
    rf"\b({'|'.join(PRESETS)})[ -]{_RULES_WORD}\b(?! ?[:=]? ?{_OPTION_OR_PRESET}):?", re.IGNORECASE
)
_RULES = re.compile(
    rf"(?:\brules ?[:=][\s,]*|{_RULES_WORD}[ ,:=–—-]+(?={_OPTION_OR_PRESET}))"
    rf"((?:{_OPTION_OR_PRESET}|\w+)(?:[\s,]+{_OPTION_OR_PRESET})*)",
    re.IGNORECASE,
)
_RESULT = re.compile(
    rf"\bresult ?[:=,]?[\s,]*({'|'.join(_RESULTS)})\b(?: wins| won)?\.?|\bresult ?[:=]", re.IGNORECASE
)
_MOVES = re.compile(r"\bmoves ?[:=]", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]{1,3})(?:\.+|[):])")
_FIRST_NUMBERS = ("1.", "1)", "1:")
_JOINED_NUMBER = re.compile(r"([0-9]{1,3}(?:\.+|\)))([0-9]{2}\.?)")
_MOVE = re.compile(r"[1-9]{2}")
_SLIP = re.compile(r"[0-9][^.:)]|[^#][0-9]")  # a move with one wrong character, unlike `2:` and `#2`
# Or a date, a year, a heading, an underline.
_WORD = re.compile(r"[^\W\d_]{2}|\d[-/.]\d+[-/.]\d|^20\d\d$|^#|^[-=_]{3}")
_DAY = re.compile(  # of a month, in English or Dutch
    r"\b[1-3][0-9] (?=(?:(?:jan|febr)uar[yi]|march|maart|april|may|mei|ju[nl][eiy]|august(?:us)?|o[ck]tober"
    r"|(?:sept|nov|dec)ember|jan|feb|mar|apr|ju[nl]|aug|sep|o[ck]t|nov|dec)\b)",
    re.IGNORECASE,
)


class Problem(Enum):
    """Why a record was refused."""

    TOO_LARGE = f"it is over {MAX_RECORD_BYTES} bytes"
    UNDECODABLE = "it is not text; save it as plain text"
    NO_MOVES = "it has no moves; write them like 55 51 15"
    UNKNOWN_RULES = f"its rules, {{detail}}, are unknown; use {', '.join(PRESETS)} or options such as goal=3"
    CONFLICTING_RULES = "two rule sets are named, {detail}; keep one"
    BAD_NUMBERING = "the move number {detail} is out of order; number from 1, or remove the numbers"
    WRONG_RESULT = "its moves do not give its result, {detail}; check its rules"
    SEVERAL_GAMES = "it holds more than one game; keep one"


class RecordError(ValueError):
    """The text is not one game's record. `detail` is the part at fault, where there is one."""

    def __init__(self, problem: Problem, detail: str = "") -> None:
        super().__init__("cannot read the record: " + problem.value.format(detail=quoted(detail)))
        self.problem = problem
        self.detail = detail


def write_record(game: Game, *, result: Side | Literal["draw"] | None = None) -> str:
    """The record of `game`. `result` is for one that ended early, as by resignation."""
    return f"Rules: {game.rules}\nMoves: {game}\nResult: {_result_of(game) or result or _UNFINISHED}"


def read_record(data: bytes | str, rules: Rules | None = None) -> Game:
    """Read a record, or bare moves. `rules` applies if it names none, and must agree if it does.

    Raises `RecordError`, `UnreadableMoveError` or `IllegalMoveError`, for the first fault.
    """
    text = _RULES_AFTER.sub(r"rules: \1", _DAY.sub("", _tidy(_decode(data))))
    if len(_MOVES.findall(text)) > 1:
        raise RecordError(Problem.SEVERAL_GAMES)
    named = [_parse_rules(name) for name in _RULES.findall(text)]
    results = [_RESULTS[word.lower()] for word in _RESULT.findall(text) if word]
    title, words = _split_title(_RESULT.sub(" ", _RULES.sub(" ", text)))
    if not named:
        with suppress(RecordError):  # most titles are not the name of a rule set
            named.append(_parse_rules(" ".join(title).rstrip(":")))
    choices = list(dict.fromkeys([*named, rules] if rules else named)) or [STANDARD]
    if len(choices) > 1:
        raise RecordError(Problem.CONFLICTING_RULES, f"{choices[0]} / {choices[1]}")

    game = Game((), Position(choices[0]))
    for number, word in enumerate(_without_numbers(words), start=1):
        game = game.play(parse_move(word, number))
    if not game.moves:
        raise RecordError(Problem.NO_MOVES)
    # A game that the rules have not ended may have any result: someone resigned, or ran out of time.
    for result in results:
        if result and _result_of(game) not in (None, result):
            raise RecordError(Problem.WRONG_RESULT, result)
    return game


def _result_of(game: Game) -> str | None:
    outcome = game.position.outcome
    return (outcome.winner or _DRAW) if outcome else None


def _decode(data: bytes | str) -> str:
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(Problem.TOO_LARGE)
    if isinstance(data, str):
        if len(data.encode(errors="replace")) > MAX_RECORD_BYTES:
            raise RecordError(Problem.TOO_LARGE)
        return data
    if (text := decode(data, *_CODE_PAGES)) is None:
        raise RecordError(Problem.UNDECODABLE)
    return text


def _tidy(text: str) -> str:
    """Plain characters, with one space between words and no blank lines."""
    text = unicodedata.normalize("NFKC", text).removesuffix(_END_OF_FILE)
    if _CONTROL.search(text):
        raise RecordError(Problem.UNDECODABLE)
    visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
    lines = (" ".join(line.split()) for line in _DECORATION.sub(" ", visible).splitlines())
    return "\n".join(filter(None, lines))


def _parse_rules(name: str) -> Rules:
    try:
        return Rules.parse(",".join(_words(re.sub(" ?= ?", "=", name))))
    except RulesError:
        raise RecordError(Problem.UNKNOWN_RULES, name) from None


def _words(text: str) -> list[str]:
    """Split at spaces and commas, and between a move number and its move, as in `1.55`."""
    words: list[str] = []
    for word in text.replace(",", " ").split():
        joined = _JOINED_NUMBER.fullmatch(word)
        words += joined.groups() if joined else [word]
    return words


def _split_title(text: str) -> tuple[list[str], list[str]]:
    """The words of the title, and those of the moves. What might be a move is left with the moves."""
    if label := _MOVES.search(text):
        title = _words(text[: label.start()])
        # Bare moves before the label are not a title. Left in, they make the label an unreadable move.
        if not title or not all(_MOVE.fullmatch(word) or _NUMBER.fullmatch(word) for word in title):
            return title, _words(text[label.end() :])
    lines = [words for line in text.splitlines() if (words := _words(line))]
    title = []
    while len(lines) > 1 and _is_a_title(lines[0]):
        title += lines.pop(0)
    words = [word for line in lines for word in line]
    if not lines or not _opens_a_title(lines[0]):
        return title, words
    # The title shares its line with the moves, as when line breaks were turned into spaces.
    end = next((index for index, word in enumerate(words) if _MOVE.fullmatch(word)), len(words))
    for index, (word, following) in enumerate(pairwise(words)):
        starts = word in _FIRST_NUMBERS or (word == "1" and index < end and _bare_rows(words[index:]))
        if starts and _MOVE.fullmatch(following) and not _holds_moves(words[:index]):
            return title + words[:index], words[index:]
    if end < len(words) and _SLIP.fullmatch(words[end - 1]):
        end -= 1
    return title + words[:end], words[end:]


def _is_a_title(line: list[str]) -> bool:
    if _opens_a_title(line):
        return not _holds_moves(line)
    has_letters_alone = any(word.isalpha() for word in line)  # as in `7B final` and `A v B`
    return len(line) > 1 and has_letters_alone and not any(map(_MOVE.match, line))


def _opens_a_title(words: list[str]) -> bool:
    starts_as_moves = _SLIP.fullmatch(words[0]) or _NUMBER.fullmatch(words[0])
    return not starts_as_moves and any(map(_WORD.search, words))


def _holds_moves(words: list[str]) -> bool:
    """Whether two moves come in a row, or one after the first move number."""
    return any(
        (_MOVE.fullmatch(word) or word in _FIRST_NUMBERS) and _MOVE.fullmatch(following)
        for word, following in pairwise(words)
    )


def _without_numbers(words: list[str]) -> list[str]:
    """Drop move numbers, which count moves or pairs of moves. `12.` is a number only in its place."""
    if width := _bare_rows(words):
        return [word for index, word in enumerate(words) if index % width]
    moves: list[str] = []
    strides = {1, 2} if words and _NUMBER.fullmatch(words[0]) else set()
    for index, word in enumerate(words):
        if not (number := _NUMBER.fullmatch(word)):
            moves.append(word)
            continue
        fitting = {stride for stride in strides if len(moves) // stride + 1 == int(number[1])}
        is_last = index == len(words) - 1
        if fitting and not (is_last and len(moves) % min(fitting)):
            strides = fitting
        elif is_last and word == number[1] + "." and int(number[1]) != len(moves) + 1:  # a full stop
            moves.append(number[1])
        else:
            raise RecordError(Problem.BAD_NUMBERING, word)
    return moves


def _bare_rows(words: list[str]) -> int | None:
    """The width of a spreadsheet's rows, if each is a number with no dot, then a move or a pair."""
    for width in (2, 3):
        if words and all(word == str(row) for row, word in enumerate(words[::width], start=1)):
            return width
    return None
