"""What a record states beside its moves: its rules, its result and its notation."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from uttt.errors import RulesError
from uttt.game import Game
from uttt.record.layouts import SLIP, maybe_moves
from uttt.record.notations import NOTATIONS, Notation
from uttt.record.problems import Problem, RecordError
from uttt.record.words import Line, undecorated, words_of
from uttt.rules import PRESETS, Rules, Side

Result = Side | Literal["draw"]
UNFINISHED = "unfinished"

_SCORES: dict[str, Result] = {"1-0": Side.X, "0-1": Side.O, "1/2-1/2": "draw"}
_RESULTS: dict[str, Result | None] = {"x": Side.X, "o": Side.O, "draw": "draw", UNFINISHED: None, **_SCORES}
_TAG = re.compile(r"""\[ *(\w+)\s+["“]([^"”\n\[]*)["”] *\]""")
_LABELS = ("rules", "variant", "notation", "moves")
_TWO_MOVES = re.compile(r"\b[1-9]{2},? [1-9]{2}\b")
_OPTION_OR_PRESET = rf"(?:(?!moves|result|rules)[a-z]+ ?= ?\w+|(?:{'|'.join(PRESETS)})\b)"
_RULES_WORD = r"\b(?:rules?|regels)"
_RULES_AFTER = re.compile(  # `Orlin rules`
    rf"\b({'|'.join(PRESETS)})[ -]{_RULES_WORD}\b(?! ?[:=]? ?{_OPTION_OR_PRESET}):?", re.IGNORECASE
)
_RULES = re.compile(
    rf"(?:\brules ?[:=][\s,]*|(?:{_RULES_WORD}|\bvariant)[ ,:=-]+(?={_OPTION_OR_PRESET}))"
    rf"((?:{_OPTION_OR_PRESET}|\w+)(?:[\s,]+{_OPTION_OR_PRESET})*)",
    re.IGNORECASE,
)
_OTHER_VARIANT = re.compile(r"\bvariant ?[:=] ?(?!ultimate|uttt|moves)[^\W\d]+", re.IGNORECASE)
_RESULT = re.compile(
    rf"\bresult ?[:=,]?[\s,]*({'|'.join(_RESULTS)})\b(?: wins| won)?\.?|\bresult ?[:=]", re.IGNORECASE
)
_SCORE = re.compile(rf"(?<!\S)(?:{'|'.join(_SCORES)})(?!\S)")
_FIRST_NUMBER = re.compile(r"(?<!\S)1\. ?\S{2,5}\s\S{2,5}(?!\S)")
_CLOSING_SCORE = re.compile(rf"(?<![^\s,])\(?({'|'.join(_SCORES)})\)?[\s,.]*\Z")
_NOTATION = re.compile(
    rf"\b(?:notation|notatie)(?: ?[:=][ ,]*|[ ,]+(?=(?:{'|'.join(NOTATIONS)})\b))([^\W\d][\w-]*)",
    re.IGNORECASE,
)
_MOVES = re.compile(r"\bmoves ?[:=]", re.IGNORECASE)
_POSITION_TAG = re.compile(
    r"(?:start|starting|initial|setup)?_?(?:position|pos|fen|board|state)|start", re.IGNORECASE
)
_AMBIGUOUS_TAGS = ("board", "state", "start")  # they may hold a table's number, a place or a time
_CELLS = re.compile(r"[xo\d./_-]{17}", re.IGNORECASE)
_EMPTY_BOARD = re.compile(
    r"|[?*-]|start(?:pos)?|initial|standard|empty|[90./_-]{17,}(?: [^o]*)?", re.IGNORECASE
)


class Labelled(NamedTuple):
    """A record with its labels taken out. `title` is what stood before `Moves:`.

    `rules` and `results` are keyed by their words, and `set_up` is a tag that gives a position to start from.
    """

    rules: dict[str, Rules]
    results: dict[str, Result]
    set_up: str | None
    notations: list[Notation]
    skipped: list[str]
    title: str
    body: str


def read_labels(text: str) -> Labelled:
    """Raises `RecordError` for a label that cannot be followed."""
    set_up = _set_up(text)
    text = undecorated(_TAG.sub(_as_label, text))
    numbered_games = [part for part in _SCORE.split(text) if _FIRST_NUMBER.search(part)]
    if len(_MOVES.findall(text)) > 1 or len(numbered_games) > 1:
        raise RecordError(Problem.SEVERAL_GAMES)
    notations, text = _take(_NOTATION, text)
    rules, text = _take(_RULES, _RULES_AFTER.sub(r"rules: \1", text))
    text, left_out = _without_postscript(text)
    results, text = _take(_RESULT, text)
    scores, text = _take(_CLOSING_SCORE, text)
    title, body = "", text
    if label := _MOVES.search(text):
        # Bare moves before the label are not a title. Left in, they make the label an unreadable move.
        before = words_of(text[: label.start()])
        if not before or not all(re.fullmatch(r"[1-9]{2}|\d{1,3}[.):]+", word) for word in before):
            title, body = text[: label.start()] or " ", text[label.end() :]
    return Labelled(
        rules={name: parse_rules(name) for name in rules},
        results={word: result for word in results + scores if (result := _RESULTS.get(word.lower()))},
        set_up=set_up,
        notations=[_parse_notation(name) for name in notations],
        skipped=_OTHER_VARIANT.findall(text) + left_out,
        title=title,
        body=body,
    )


def _set_up(text: str) -> str | None:
    """The tag that starts the game from anything but the empty board. Chess announces one with `SetUp`."""
    tags = list(_TAG.finditer(text))
    positions = [
        tag
        for tag in tags
        if _POSITION_TAG.fullmatch(tag[1])
        and (tag[1].lower() not in _AMBIGUOUS_TAGS or _CELLS.search(tag[2]))
    ]
    announcing = [tag for tag in tags if tag[1].lower() == "setup" and tag[2] != "0"]
    return next(
        (tag[0] for tag in positions or announcing if not _EMPTY_BOARD.fullmatch(tag[2].strip())), None
    )


def _without_postscript(text: str) -> tuple[str, Line]:
    """Drop the prose after `Moves: … Result: …`, such as the rest of the message that held the record.

    Also returns its words that may be moves. If it looks like more of the game, it stays to be read as that.
    """
    moves = _MOVES.search(text)
    result = moves and _RESULT.search(text, moves.end())
    if not (moves and result and result[1]):
        return text, []
    played, rest = words_of(text[moves.end() : result.start()]), text[result.end() :]
    results, rest = _take(_RESULT, rest)
    scores, rest = _take(_CLOSING_SCORE, rest)
    words = words_of(rest)
    if not (played and words) or (SLIP.fullmatch(words[0]) and words[0][0].isdigit()):
        return text, []
    left_out: list[Line] = []
    for notation in NOTATIONS.values():
        if notation.read(notation.gather(played)[-1].removesuffix(".")):
            gathered = notation.gather(words)
            are_moves = [notation.read(word) is not None for word in gathered]
            if are_moves[0] or any(map(all, pairwise(are_moves))):
                return text, []
            left_out.append(maybe_moves(gathered, notation))
    stated = "".join(f" result: {word}" for word in results + scores)
    return text[: result.end()] + stated, left_out[0] if left_out else []


def _as_label(tag: re.Match[str]) -> str:
    """Other tags, such as `[Round "12"]`, become a word of the title that cannot be taken for a move."""
    name, value = tag.groups()
    is_result = name.lower() == "result" and value.lower() in _RESULTS
    if is_result or (name.lower() in _LABELS and value):
        return f" {name}: {value} "
    if _TWO_MOVES.search(value):
        return tag[0]
    # Its own name is what a refusal can quote, unless that would be read as something.
    is_inert = name.isalpha() and len(name) > 2 and name.lower() not in (*_LABELS, *PRESETS, "result")
    return f" {name} " if is_inert else " tag "


def _take(label: re.Pattern[str], text: str) -> tuple[list[str], str]:
    return label.findall(text), label.sub(" ", text)


def parse_rules(name: str) -> Rules:
    try:
        return Rules.parse(",".join(words_of(re.sub(" ?= ?", "=", name))))
    except RulesError:
        raise RecordError(Problem.UNKNOWN_RULES, name) from None


def _parse_notation(name: str) -> Notation:
    if name.lower() not in NOTATIONS:
        raise RecordError(Problem.UNKNOWN_NOTATION, name)
    return NOTATIONS[name.lower()]


def result_of(game: Game) -> Result | None:
    """The result that the rules give, if they have ended the game."""
    outcome = game.position.outcome
    return (outcome.winner or "draw") if outcome else None
