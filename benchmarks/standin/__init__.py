"""A stand-in for Discord on loopback, which unmodified discord.py talks to over HTTP and a gateway socket."""

from benchmarks.standin.call import Call
from benchmarks.standin.gateway import TOKEN
from benchmarks.standin.limits import Limits
from benchmarks.standin.server import StandIn, redirected
from benchmarks.standin.state import Channel, Interaction, Message

__all__ = ["TOKEN", "Call", "Channel", "Interaction", "Limits", "Message", "StandIn", "redirected"]
