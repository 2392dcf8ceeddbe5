"""A stand-in for Discord on loopback, which unmodified discord.py talks to over HTTP and a gateway socket."""

from bot.cli.bench.standin.gateway import TOKEN
from bot.cli.bench.standin.limits import Limits
from bot.cli.bench.standin.routes import Call
from bot.cli.bench.standin.server import StandIn, redirected
from bot.cli.bench.standin.state import Channel, Interaction, Message

__all__ = ["TOKEN", "Call", "Channel", "Interaction", "Limits", "Message", "StandIn", "redirected"]
