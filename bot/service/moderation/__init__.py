"""What moderators and managers can do with a leaderboard: rule on it, and take a copy."""
