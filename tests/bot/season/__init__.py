"""A seeded season in the life of two servers and some DMs, judged only by what people see.

`season` is the calendar. `habits` and `people` act, through `chat`, while `outages` makes Discord fail.
`witness` keeps `model` up to date from the messages, and the modules of `judges` compare the two.
Only `host` imports the bot, only `phrases` knows English, and only `buttons` knows what ids mean.
"""
