"""A position in; image bytes or text out. Every function may be called from any thread."""

from rendering.board import render_board
from rendering.text import text_board
from rendering.theme import THEMES
from rendering.words import describe, describe_fully

__all__ = ["THEMES", "describe", "describe_fully", "render_board", "text_board"]
