"""Reviews, hints and puzzles, as plain data. Importing this does not import numba."""

from uttt_ai.coach.hints import Hint, Reason, hint
from uttt_ai.coach.puzzle import Puzzle, puzzles
from uttt_ai.coach.review import Grade, JudgedMove, Review
from uttt_ai.coach.solver import defence, solution, wins_in_time
from uttt_ai.coach.verdict import Verdict, judge

__all__ = [
    "Grade",
    "Hint",
    "JudgedMove",
    "Puzzle",
    "Reason",
    "Review",
    "Verdict",
    "defence",
    "hint",
    "judge",
    "puzzles",
    "solution",
    "wins_in_time",
]
