"""Ratings: openskill, limited so that one opponent cannot be farmed."""

from openskill.models import PlackettLuce

from bot.model.leaderboard import Rating, Rivalry

# Further games against one opponent say little about the rest of the server.
FULL_GAMES = 3
REPEAT_WEIGHT = 0.5
MOST_GAIN = 7.0  # of mu, net, from one opponent: just over a newcomer's first three wins

_MODEL = PlackettLuce()


def rate(ratings: list[Rating], rivalries: list[Rivalry], half_points: list[int]) -> None:
    """Apply one game to both players' ratings, and to what each owes to the other."""
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    proposed = [team[0] for team in _MODEL.rate(teams, scores=list(map(float, half_points)))]
    changes = [new.mu - old.mu for new, old in zip(proposed, ratings, strict=True)]
    repeat = max(rivalry.games for rivalry in rivalries) >= FULL_GAMES

    weight = REPEAT_WEIGHT if repeat else 1.0
    for change, rivalry in zip(changes, rivalries, strict=True):
        if change > 0:
            weight = min(weight, max(0.0, MOST_GAIN - rivalry.gained) / change)

    for rating, rivalry, new, change, scored in zip(
        ratings, rivalries, proposed, changes, half_points, strict=True
    ):
        rating.mu += weight * change
        if not repeat:
            rating.sigma = new.sigma
        rivalry.gained += weight * change
        rivalry.games += 1
        rating.wins += scored == 2
        rating.draws += scored == 1
        rating.losses += scored == 0
