"""What may happen, and what follows. Nothing here knows Discord.

A function that a command calls takes a `Request`, opens one transaction, and refuses with
`PlayerError`. A function that takes a `Transaction` is a step within one.
"""
