"""What games and tournaments share: one Discord message that follows them."""

from dataclasses import dataclass

from bot.model.clock import MINUTE, SECOND

FIRST_RETRY = 5 * SECOND
LONGEST_RETRY = 10 * MINUTE


@dataclass(kw_only=True)
class Displayed:
    id: int = 0
    created_at: int
    deadline: int | None = None
    language: str

    guild_id: int | None
    server_id: int | None  # the guild, if it has added the bot: only there do results count
    channel_id: int
    message_id: int | None = None
    reachable: bool  # whether the bot can write to the channel without an interaction's token
    post_at: int | None = None  # from when the bot is to post a new message by itself

    look: int = 0  # rises whenever the message should change
    shown: int = 0  # the look that the message has
    retry_at: int | None = None  # set until the message is up to date, so that a failed edit stays due
    retries: int = 0

    @property
    def due_at(self) -> int | None:
        """When the timer next has something to do here."""
        return min((time for time in self._times() if time is not None), default=None)

    def _times(self) -> tuple[int | None, ...]:
        return self.deadline, self.retry_at

    @property
    def where(self) -> int:
        """The server or chat whose lock guards it."""
        return self.guild_id or self.channel_id

    @property
    def link(self) -> str:
        """The address of the message, or of its channel while it has none."""
        channel = f"https://discord.com/channels/{self.guild_id or '@me'}/{self.channel_id}"
        return f"{channel}/{self.message_id}" if self.message_id else channel

    def redraw(self, now: int) -> None:
        self.look += 1
        self.keep_due(now)

    def keep_due(self, now: int) -> None:
        if self.retry_at is None:
            self.retry_at = now + FIRST_RETRY

    def back_off(self, now: int) -> None:
        self.retries += 1
        self.retry_at = now + min(FIRST_RETRY << min(self.retries, 16), LONGEST_RETRY)
