"""The phrases that the bot can say, and the catalogues that translate them."""
