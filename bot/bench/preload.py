"""What the kill benchmark's fork server loads once, so that each life need not."""

from bot import commands
from uttt_ai import warm_up

commands.load()
warm_up()
