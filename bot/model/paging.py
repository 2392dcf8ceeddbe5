"""Cutting a list into pages."""

import math


def paged(count: int, size: int, wanted: int) -> tuple[int, int, slice]:
    """Return the nearest page that exists, the number of pages, and what is on that one."""
    pages = max(1, math.ceil(count / size))
    page = min(max(1, wanted), pages)
    return page, pages, slice((page - 1) * size, page * size)
