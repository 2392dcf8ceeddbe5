"""One class for each feature, with its slash commands and buttons. They translate, and decide nothing."""

from collections.abc import Callable

from bot.commands.analysis import AnalysisBoard
from bot.commands.daily import Daily
from bot.commands.games import Games
from bot.commands.hints import Hints
from bot.commands.history import History
from bot.commands.home import HomeCard
from bot.commands.leaderboard import Leaderboard
from bot.commands.leaderboard_settings import LeaderboardSettings
from bot.commands.lessons import Lessons
from bot.commands.moderation import Moderation
from bot.commands.organising import Organising
from bot.commands.preferences import Preferences
from bot.commands.privacy import Privacy
from bot.commands.puzzles import Puzzles
from bot.commands.review import Reviews
from bot.commands.settings import Settings
from bot.commands.starts import Starts
from bot.commands.tournaments import Tournaments
from bot.delivery.sync import MessageSync
from bot.interactions.cooldown import Cooldown
from bot.interactions.feature import Feature
from bot.service.context import Context
from bot.settings import Settings as HostSettings
from bot.workers.ai_turns import AiTurns
from bot.workers.analysis import Analysis
from bot.workers.daily import DailyWorker
from bot.workers.leaderboards import LeaderboardWorker


def features(
    context: Callable[[], Context],
    settings: HostSettings,
    messages: MessageSync,
    ai_turns: AiTurns,
    analysis: Analysis,
    leaderboards: LeaderboardWorker,
    daily: DailyWorker,
    cooldown: Cooldown,
) -> list[Feature]:
    return [
        HomeCard(),
        Starts(messages, settings),
        Games(context, messages, ai_turns),
        Leaderboard(cooldown, leaderboards.members),
        Moderation(leaderboards),
        Tournaments(messages, cooldown),
        Organising(),
        Lessons(),
        Puzzles(analysis),
        Reviews(messages, analysis, cooldown),
        AnalysisBoard(analysis, cooldown),
        Hints(analysis, cooldown),
        History(analysis, cooldown),
        Settings(daily),
        Preferences(),
        Daily(daily, cooldown),
        LeaderboardSettings(leaderboards, cooldown),
        Privacy(cooldown, leaderboards.roles),
    ]
