"""What a record states beside its moves: its rules, its result and its notation."""

import re
from typing import Literal, NamedTuple

from uttt.errors import RulesError
from uttt.game import Game
from uttt.record.notations import NOTATIONS, Notation
from uttt.record.problems import Problem, RecordError
from uttt.record.words import undecorated, words_of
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


class Labelled(NamedTuple):
    """A record with its labels taken out. `title` is what stood before `Moves:`."""

    rules: list[Rules]
    results: list[Result]
    notations: list[Notation]
    skipped: list[str]
    title: str
    body: str


def read_labels(text: str) -> Labelled:
    """Raises `RecordError` for a label that cannot be followed."""
    text = undecorated(_TAG.sub(_as_label, text))
    numbered_games = [part for part in _SCORE.split(text) if _FIRST_NUMBER.search(part)]
    if len(_MOVES.findall(text)) > 1 or len(numbered_games) > 1:
        raise RecordError(Problem.SEVERAL_GAMES)
    notations, text = _take(_NOTATION, text)
    rules, text = _take(_RULES, _RULES_AFTER.sub(r"rules: \1", text))
    results, text = _take(_RESULT, text)
    scores, text = _take(_CLOSING_SCORE, text)
    title, body = "", text
    if label := _MOVES.search(text):
        # Bare moves before the label are not a title. Left in, they make the label an unreadable move.
        before = words_of(text[: label.start()])
        if not before or not all(re.fullmatch(r"[1-9]{2}|\d{1,3}[.):]+", word) for word in before):
            title, body = text[: label.start()] or " ", text[label.end() :]
    return Labelled(
        rules=[parse_rules(name) for name in rules],
        results=[result for word in results + scores if (result := _RESULTS.get(word.lower()))],
        notations=[_parse_notation(name) for name in notations],
        skipped=_OTHER_VARIANT.findall(text),
        title=title,
        body=body,
    )


def _as_label(tag: re.Match[str]) -> str:
    """Other tags, such as `[Round "12"]`, become a word of the title that cannot be taken for a move."""
    name, value = tag.groups()
    is_result = name.lower() == "result" and value.lower() in _RESULTS
    if is_result or (name.lower() in _LABELS and value):
        return f" {name}: {value} "
    return tag[0] if _TWO_MOVES.search(value) else " tag "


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
