"""How names, times, levels, clocks and rules are put into words."""

import math
from collections.abc import Mapping

from babel.lists import format_list

from bot.i18n import N_, Speaker
from bot.model.clock import DAY, HOUR, MINUTE, SECOND, TIME_CONTROLS
from bot.model.match import Match
from bot.model.people import ERASED, Person
from bot.model.seat import Holder
from bot.model.text import named
from bot.service import levels
from bot.ui import phone
from bot.ui.marks import mark
from uttt import PRESETS, Rules, Side
from uttt_ai import LEVELS

BLUE, ORANGE, GREY = 0x0072B2, 0xE69F00, 0x6D7480
SIDE_COLOURS = {Side.X: BLUE, Side.O: ORANGE}

# Translators: A level of the AI, which is {level} in other phrases. At most 20 characters.
LEVEL_NAMES = {
    "beginner": N_("Beginner"),
    "easy": N_("Easy"),
    "medium": N_("Medium"),
    "hard": N_("Hard"),
    "expert": N_("Expert"),
    "master": N_("Master"),
    "grandmaster": N_("Grandmaster"),
    "max": N_("Full strength"),
    "adaptive": N_("Adaptive"),
    "orlin": N_("Orlin"),
}
# Translators: The name of a rule set. At most 14 characters.
_PRESET_NAMES = {"standard": N_("Standard"), "crazy": N_("Crazy")}


# Translators: It stands for a name in other phrases. List the forms that they need.
def person(_: Speaker, user_id: int, name: str | None = None) -> str:
    return _("a former player") if user_id <= ERASED else named(user_id, name)


def known_person(_: Speaker, names: dict[int, Person], user_id: int) -> str:
    return person(_, user_id, names[user_id].display_name if user_id in names else None)


def listed_name(_: Speaker, names: dict[int, Person], user_id: int) -> str:
    name = known_person(_, names, user_id)
    return name if user_id in names else _.capital(name)


def level(_: Speaker, name: str) -> str:
    return _(LEVEL_NAMES[name]) if name in LEVEL_NAMES else name.capitalize()


# Translators: Adaptive is the level that follows the player's results.
def adaptive(_: Speaker, strength: float | None) -> str:
    """Say where the adaptive level stands among the named ones."""
    rungs = list(LEVELS)
    lower, upper = (level(_, rungs[rounded(strength or 0)]) for rounded in (math.floor, math.ceil))
    if lower == upper:
        return _("Adaptive now plays like {level}", level=lower)
    return _("Adaptive now plays between {lower} and {upper}", lower=lower, upper=upper)


def player(_: Speaker, match: Match, side: Side, room: float = phone.NAME) -> str:
    """Name a side's player, within `room` on a phone."""
    held = match.seats[side]
    if held.holder is Holder.AI:
        # Translators: It stands for a name in other phrases. List the forms that they need.
        return _("the AI")
    if held.holder is Holder.CHANNEL:
        # Translators: It stands for a name in other phrases. List the forms that they need.
        return _("the channel")
    other = match.seats[side.other]
    has_namesake = held.name and held.name == other.name and held.user_id != other.user_id
    tag = f" ({side})" if has_namesake else ""
    return person(
        _, held.user_id or ERASED, held.name and phone.cut(held.name, room - phone.width(tag)) + tag
    )


def about(_: Speaker, template: str, match: Match, side: Side, room: float, **values: object) -> str:
    """Fill in `{player}`, whose name is cut so that the whole phrase fits in `room`."""
    rest = phone.width(_(template, player="", **values))
    return _(template, player=player(_, match, side, room - rest), **values)


def seat(_: Speaker, match: Match, side: Side, clock: str = "") -> str:
    held, before, after = match.seats[side], f"{mark(side)} ", clock and f" · **{clock}**"
    if match.ai and held.holder is Holder.AI:
        return before + _("AI ({level})", level=level(_, match.ai.level))
    # The name is cut for the widest clock, so that it stays the same as the time runs down.
    name = player(_, match, side, phone.LINE - phone.width(before + (clock and " · 40:00")))
    return before + (name if held.user_id else _.capital(name)) + after


# Translators: A score between two people, such as 5–1. {player} is whoever is ahead.
def lead(_: Speaker, match: Match, half_points: Mapping[Side, int]) -> str:
    ahead = max(Side, key=half_points.__getitem__)
    # The joiners keep the score in one line.
    figures = "\u2060–\u2060".join(score(half_points[side]) for side in (ahead, ahead.other))
    if half_points[ahead] == half_points[ahead.other]:
        return _("level at {score}", score=figures)
    # It follows a colon, so `str` keeps "the AI" from getting a capital.
    return _("{player} leads {score}", player=str(player(_, match, ahead)), score=figures)


def rated_score(_: Speaker, match: Match, half_points: Mapping[Side, int] | None) -> str | None:
    if not (half_points and any(half_points.values())):
        return None
    # Translators: {standing} is "{player} leads {score}" or "level at {score}".
    return _("Rated score: {standing}", standing=lead(_, match, half_points))


# Translators: {change} is the last game's, such as +12. {level} is the AI's level that is about as strong.
def ai_rating(_: Speaker, rating: float, change: float) -> str:
    values = {"rating": points(rating), "change": signed(change), "level": level(_, levels.matching(rating))}
    return _("Your rating: **{rating}** ({change}), about like {level}", **values)


def relative(time: int) -> str:
    return f"<t:{time // SECOND}:R>"


def date(time: int) -> str:
    return f"<t:{time // SECOND}:f>"


# Translators: It is {time} in the phrases about how long a tournament lasts.
def duration(_: Speaker, time: int) -> str:
    """In the largest unit of which there are at least four."""
    if time >= 4 * DAY:
        return _.plural("{count} day", "{count} days", round(time / DAY))
    if time >= 4 * HOUR:
        return _.plural("{count} hour", "{count} hours", round(time / HOUR))
    return _.plural("{count} minute", "{count} minutes", round(time / MINUTE))


def minutes_and_seconds(time: int) -> str:
    minutes, seconds = divmod(round(time / SECOND), MINUTE // SECOND)
    return f"{minutes}:{seconds:02}"


def score(half_points: int) -> str:
    whole, half = divmod(half_points, 2)
    return f"{whole or ''}½" if half else str(whole)


# Translators: "A move" means for each move.
def clock(_: Speaker, name: str) -> str:
    control = TIME_CONTROLS[name]
    if control.bank:
        return _(
            "{minutes} min + {seconds} s a move",
            minutes=control.bank // MINUTE,
            seconds=control.increment // SECOND,
        )
    return time_a_move(_, control.per_move) if control.per_move else _("No clock")


# Translators: "A move" means for each move.
def time_a_move(_: Speaker, time: int) -> str:
    if time >= DAY:
        return _.plural("{count} day a move", "{count} days a move", time // DAY)
    if time >= HOUR:
        return _.plural("{count} hour a move", "{count} hours a move", time // HOUR)
    if time >= MINUTE:
        return _.plural("{count} minute a move", "{count} minutes a move", time // MINUTE)
    return _.plural("{count} second a move", "{count} seconds a move", time // SECOND)


# Translators: How a game is won. It and both twists are joined into one label. At most 40 characters.
def goal(_: Speaker, name: str) -> str:
    if name == "line":
        return _("three boards in a row win")
    if name == "most":
        return _("three in a row, or else most boards")
    if name == "1":
        return _("the first board wins")
    return _.plural("any {count} board wins", "any {count} boards win", int(name))


# Translators: A twist on the rules. A tie is a full board with no line. At most 28 characters.
def twists(_: Speaker, chosen: Rules) -> list[str]:
    return [
        *([_("won boards stay in play")] if chosen.won == "open" else []),
        *([_("ties count for both")] if chosen.tied == "both" else []),
    ]


def rules(_: Speaker, chosen: Rules) -> str:
    """The rule set in plain words, within the 100 characters of a suggestion."""
    words = clauses(_, [goal(_, chosen.goal), *twists(_, chosen)])
    name = str(chosen)
    name = _(_PRESET_NAMES[name]) if name in _PRESET_NAMES else name
    return _.capital(labelled(_, name, words) if str(chosen) in PRESETS else words)


def rules_notes(_: Speaker, name: str) -> list[str | None]:
    """Small print for a game under other than standard rules."""
    if name == "standard":
        return []
    notes: list[str | None] = ["-# " + rules(_, Rules.parse(name))]
    if name == "orlin":
        notes.append("-# " + _("Under these rules X has a forced win: the Orlin Gambit."))
    return notes


def together(_: Speaker, names: list[str]) -> str:
    """Join names with the language's "and"."""
    return format_list(names, locale=_.locale)


# Translators: Only the punctuation, as in "Easy: 3 won" or "Standard: three boards in a row win".
def labelled(_: Speaker, label: str, value: object, *, bold: bool = False) -> str:
    template = N_("**{label}:** {value}") if bold else N_("{label}: {value}")
    return _(template, label=label, value=value)


# Translators: Only the punctuation, with its spaces, between clauses that may have commas of their own.
def clauses(_: Speaker, parts: list[str]) -> str:
    return _.sense("between clauses", "; ").join(parts)


def percent(_: Speaker, share: float) -> str:
    return _("{percent}%", percent=round(100 * share))


def points(rating: float) -> str:
    return str(round(rating))


def signed(change: float) -> str:
    return f"{round(change):+}".replace("-", "−") if round(change) else "±0"
