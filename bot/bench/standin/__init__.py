"""A stand-in for Discord on loopback, which unmodified discord.py talks to over HTTP and a gateway socket."""

from bot.bench.standin.gateway import TOKEN
from bot.bench.standin.limits import Limits
from bot.bench.standin.routes import Call
from bot.bench.standin.server import StandIn, redirected
from bot.bench.standin.state import Channel, Interaction, Message

__all__ = ["TOKEN", "Call", "Channel", "Interaction", "Limits", "Message", "StandIn", "redirected"]
