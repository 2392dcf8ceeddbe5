"""Which release this is."""

from importlib.metadata import PackageNotFoundError, version


def release() -> str:
    try:
        return version("uttt-bot")
    except PackageNotFoundError:
        return "(not installed)"
