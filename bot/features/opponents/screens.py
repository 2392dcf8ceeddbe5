"""The panel of level, side, rules and coach."""

from discord import ButtonStyle

from bot.features.opponents import buttons
from bot.i18n import Speaker
from bot.service import levels
from bot.service.games.choices import RANDOM, Choice
from bot.settings import Settings
from bot.ui import actions, words
from bot.ui.panel import Panel, button, home_button, menu, small
from uttt import ALL_RULES, Rules, Side


def choice_panel(_: Speaker, choice: Choice, settings: Settings) -> Panel:
    player, rules = choice.player, choice.rules
    panel = Panel(colour=words.BLUE).text("### " + _("Choose your opponent"))
    own = _("Your level: {level}", level=words.level(_, levels.standing(settings, player)))
    named = [(buttons.OWN_LEVEL, own), *((name, words.level(_, name)) for name in levels.names(settings))]
    chosen = player.level if player.level in levels.names(settings) else buttons.OWN_LEVEL
    panel.row(menu(named, buttons.SET_LEVEL(), chosen))
    sides = [
        *((side.lower(), _("You play {side}", side=side)) for side in Side),
        (RANDOM, _("X and O are chosen at random")),
    ]
    panel.row(menu(sides, buttons.SET_SIDE(), choice.side))
    # A menu holds 25 options, so the 28 rule sets take two.
    goals = {each.goal: _.capital(words.goal(_, each.goal)) for each in ALL_RULES}
    panel.row(menu(goals.items(), buttons.SET_GOAL(), rules.goal))
    twists = {
        _twists(each): _.capital(words.clauses(_, words.twists(_, each))) or _("No twists")
        for each in ALL_RULES
    }
    panel.row(menu(twists.items(), buttons.SET_TWISTS(), _twists(rules)))
    coach = button(_("Turn off") if player.coach else _("Turn on"), buttons.SET_COACH(not player.coach))
    panel.section(_("**The coach is on.**") if player.coach else _("**The coach is off.**"), coach)
    panel.text(
        small(_("It holds back a bad move, up to three times a game. Once it has, a win is not rated.")),
        small(
            None
            if rules == Rules()
            else _("Only games under standard rules count for your rating and level.")
        ),
    )
    return panel.row(button(_("Play"), actions.PLAY_CHOSEN(), ButtonStyle.primary), home_button(_))


def _twists(rules: Rules) -> str:
    return f"won={rules.won},tied={rules.tied}"
