"""What the kill benchmark's fork server loads once, so that each life need not."""

import bot.client  # noqa: F401
from uttt_ai import warm_up

warm_up()
