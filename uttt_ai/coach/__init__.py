"""Reviews, hints and puzzles, as plain data. Importing this does not import numba."""

from uttt_ai.coach.candidates import Candidate, best_moves
from uttt_ai.coach.hints import Hint, Reason, hint
from uttt_ai.coach.judging import Judging, retry
from uttt_ai.coach.moves import Grade, Harm, JudgedMove
from uttt_ai.coach.puzzle import Puzzle, puzzles
from uttt_ai.coach.review import Review
from uttt_ai.coach.solver import defence, solution, wins_in_time
from uttt_ai.coach.verdict import Verdict, judge

__all__ = [
    "Candidate",
    "Grade",
    "Harm",
    "Hint",
    "JudgedMove",
    "Judging",
    "Puzzle",
    "Reason",
    "Review",
    "Verdict",
    "best_moves",
    "defence",
    "hint",
    "judge",
    "puzzles",
    "retry",
    "solution",
    "wins_in_time",
]
