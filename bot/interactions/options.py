"""Offering and reading the options of commands: move, rules, side, clock and level."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from discord import Interaction
from discord.app_commands import Choice, locale_str

from bot.errors import PlayerError
from bot.i18n import ENGLISH, LANGUAGES, N_, Speaker, language_for, speaker
from bot.interactions.typed import finds, folded
from bot.model.clock import TIME_CONTROLS
from bot.model.poll import VOTE_TIMES
from bot.model.text import plain
from bot.service import levels
from bot.service.games.choices import RANDOM
from bot.settings import ADAPTIVE, SOLO, Settings
from bot.ui import words
from uttt import ALL_RULES, PRESETS, Move, Position, Rules, RulesError, Side, UnreadableMoveError, parse_move

MAX_SUGGESTIONS = 25
# Translators: Quote words that are in your labels of the rule sets.
RULES_HELP = N_("One of 28 rule sets. Type to search them, such as “3 boards” or “ties”.")
SIDE_HELP = N_("Your side. X moves first.")
# Translators: "Live" is with a clock of minutes.
CLOCK_HELP = N_("The time to play: live, or hours or days a move.")
RECORD_HELP = N_("A pasted game record, or just its moves, such as 55 51 15.")
FILE_HELP = N_("A game record as a text file.")
# Also takes "5 5", "(5, 5)", "55." and a suggestion's label, which some clients send instead of its value.
# A Japanese keyboard gives 、。・ー「」 for the keys of the comma, full stop, slash, hyphen and brackets.
_TYPED_MOVE = re.compile(
    r"[\s(\[「【]*(?:([0-9])[\s,;:./、。・ー\u2010-\u2015\u2212-]*)?([0-9])[\s)\]」】.。!]*(?:·.*)?"
)
_AROUND_A_NAME = ' .。"“”„«»「」'
_RULES_IN_ORDER = tuple(dict.fromkeys([*PRESETS.values(), *ALL_RULES]))
# Translators: A choice of the AI's level. At most 80 characters.
_LEVEL_HELP = {
    "beginner": N_("{level}: where you start"),
    "max": N_("{level}: as well as the AI can play"),
    ADAPTIVE: N_("{level}: follows your results"),
    "orlin": N_("{level}: plays the Orlin Gambit"),
}


def choice(value: str, say: Callable[[Speaker], str]) -> Choice[str]:
    return Choice(name=locale_str(say(speaker(ENGLISH)), say=say), value=value)


# Translators: A side that is picked at random.
SIDES = [Choice(name="X", value="x"), Choice(name="O", value="o"), Choice(name=N_("Random"), value=RANDOM)]
CLOCK_CHOICES = [choice(name, partial(words.clock, name=name)) for name in TIME_CONTROLS]
VOTE_CHOICES = [choice(name, partial(words.time_a_move, time=time)) for name, time in VOTE_TIMES.items()]


def read_side(text: str | None) -> Side | None:
    return None if text in (None, RANDOM) else Side(str(text).upper())


def read_move(text: str, position: Position) -> Move:
    """One digit is a cell, if the board is forced."""
    digits = _TYPED_MOVE.fullmatch(unicodedata.normalize("NFKC", text))
    if digits and digits[2] != "0" and not (digits[1] or position.forced_board):
        raise PlayerError(
            "This is a free move, so type the board first, such as {move}.", move=f"5{digits[2]}"
        )
    try:
        return parse_move(f"{digits[1] or position.forced_board or ''}{digits[2]}" if digits else text)
    except UnreadableMoveError:
        raise PlayerError(
            "I cannot read “{text}” as a move. Type two digits from 1 to 9, board then cell, such as 55.",
            text=plain(text[:20]),
        ) from None


def read_rules(_: Speaker, text: str | None) -> Rules | None:
    if text is None:
        return None
    with suppress(RulesError):
        return Rules.parse(_as_options(text))
    # Public messages are in the server's language, so a name may have been seen in any of them.
    for language in dict.fromkeys((_.language, *LANGUAGES)):
        if rules := _rules_called(speaker(language), text):
            return rules
    raise PlayerError(
        "I do not know the rules “{text}”. Pick one of the suggestions, or leave `rules` out.",
        text=plain(text[:50]),
    )


def _rules_called(_: Speaker, text: str) -> Rules | None:
    """The rules that we call this: by their label, its name or its description, or a goal's key words."""
    typed = folded(text).strip(_AROUND_A_NAME)
    for rules in ALL_RULES:
        # Some clients send a suggestion's label instead of its value.
        label = folded(words.rules(_, rules))
        names = [label, *(label.split(":", 1) if str(rules) in PRESETS else ())]
        if typed in (name.strip(_AROUND_A_NAME) for name in names):
            return rules
    counting = [rules for rules in ALL_RULES if rules.boards_needed and rules == Rules(goal=rules.goal)]
    found = [rules for rules in counting if rules.goal in typed and finds(typed, words.rules(_, rules))]
    return found[0] if len(found) == 1 and not typed.isdigit() else None


def _as_options(text: str) -> str:
    """Turn `won=open goal:3` and `3 boards` into the form that `Rules.parse` reads."""
    text = re.sub(r"(?:any )?(\d) boards?(?: wins?)?", r"goal=\1", folded(text))
    return ",".join(re.sub(r"\s*[:=]\s*", "=", text).replace(",", " ").replace(";", " ").split())


async def suggest_rules(interaction: Interaction, typed: str) -> list[Choice[str]]:
    _ = speaker(language_for(str(interaction.locale)))
    suggestions = []
    for rules in _RULES_IN_ORDER:
        label = words.rules(_, rules)
        if finds(typed, f"{label} {rules} won={rules.won} tied={rules.tied} goal={rules.goal}"):
            suggestions.append(Choice(name=label, value=str(rules)))
    return suggestions[:MAX_SUGGESTIONS]


def level_choices(settings: Settings) -> list[Choice[str]]:
    def label(_: Speaker, name: str) -> str:
        if name == SOLO:
            return _("No AI: play both sides on one device")
        return _(_LEVEL_HELP.get(name, "{level}"), level=words.level(_, name))

    return [choice(name, partial(label, name=name)) for name in (*levels.names(settings), SOLO)]
