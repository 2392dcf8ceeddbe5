"""Discord's limits on a message, and the one way in which text is made to fit them."""

from bisect import bisect_right

LAYOUT_TEXT = 4000  # of all of a message's text together
PLAIN_TEXT = 2000
ALT_TEXT = 1024
BUTTON_LABEL = 80
OPTION_LABEL = 100
THREAD_NAME = 100

_CUT = "…"
_ISOLATE, _END_OF_ISOLATE = "\u2068", "\u2069"  # around a name that runs from right to left
_BREAKS = (" · ", ", ", "; ", "、", " ")  # the best place to cut comes first


def length(text: str) -> int:
    """Count in UTF-16 units. Discord does not say how it counts, and no count is higher than this."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def shortened(line: str, limit: int) -> str:
    """Return the line, or as much as fits with a mark of the cut. A list loses whole entries.

    >>> shortened("Ada, Bea Bell, Cy", 15)
    'Ada, …'
    """
    if length(line) <= limit:
        return line
    kept = line[: max(0, bisect_right(range(len(line)), limit - 2, key=lambda end: length(line[:end])) - 1)]
    for mark in _BREAKS:
        if 0 < (at := kept.rfind(mark)) >= len(kept) - 100:
            kept = kept[: at + len(mark)]
            break
    return kept + _END_OF_ISOLATE * (kept.count(_ISOLATE) > kept.count(_END_OF_ISOLATE)) + _CUT


def fitted(texts: list[str], limit: int) -> list[str]:
    """Return the texts within `limit` in all. The longest lines are cut, so headings and results stay whole.

    >>> fitted(["Players: Ada, Bea, Cy, Di", "Ada wins."], 31)
    ['Players: Ada, Bea, …', 'Ada wins.']
    """
    if sum(map(length, texts)) + len(texts) - 1 <= limit:
        return texts
    lengths = [length(line) for text in texts for line in text.split("\n")]
    room = limit - (len(lengths) - 1)  # each line may need a break after it
    longest = bisect_right(range(limit), room, key=lambda cap: sum(min(each, cap) for each in lengths)) - 1
    return ["\n".join(shortened(line, longest) for line in text.split("\n")) for text in texts]
