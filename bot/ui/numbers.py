"""A move's place in the game, written so that it cannot be taken for a move, which is two digits too."""


def on_button(number: int) -> str:
    return f"#{number}"


def in_text(number: int | None) -> str:
    """Some languages begin a heading with it, and the invisible joiner keeps it apart from that markup."""
    return f"\N{WORD JOINER}#{number}"
