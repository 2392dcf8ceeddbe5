"""A position in; image bytes or text out. Every function may be called from any thread."""

from rendering.board import render_board, render_replay
from rendering.chances import render_chances
from rendering.font import can_draw, text_width
from rendering.lesson import render_lesson
from rendering.marks import render_mark
from rendering.ratings import render_ratings
from rendering.scene import RANKS
from rendering.table import render_table
from rendering.text import text_board
from rendering.theme import THEMES
from rendering.words import describe, describe_fully

__all__ = [
    "RANKS",
    "THEMES",
    "can_draw",
    "describe",
    "describe_fully",
    "render_board",
    "render_chances",
    "render_lesson",
    "render_mark",
    "render_ratings",
    "render_replay",
    "render_table",
    "text_board",
    "text_width",
]
