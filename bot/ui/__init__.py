"""Messages and their buttons, built from stored state alone.

A builder that draws a picture blocks for some milliseconds, so call it off the event loop.
"""
