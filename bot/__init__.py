"""The Discord bot, and the `uttt` command."""
