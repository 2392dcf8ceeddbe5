"""The ways in which Discord fails, and those of its rules that simcord lacks."""

import random
import re

from simcord.backend.errors import BackendError
from simcord.http import router

FLAKY, FORBIDDEN, NO_INVITES, SLOW_DMS = "flaky", "forbidden", "no invites to threads", "DMs opened too fast"
KINDS = (FLAKY, FLAKY, FLAKY, FORBIDDEN, FORBIDDEN, NO_INVITES, SLOW_DMS)
LOST_ANSWER = None
FLAKES = (500, 502, 503, 429, LOST_ANSWER, LOST_ANSWER)
FLAKY_SHARE = 0.4  # of the requests during such a spell
NONCE_LIFE = 120  # seconds
INVALID_FORM = 50035


class Outages:
    def __init__(self, backend, patch, story):
        self.backend, self.story, self.luck = backend, story, random.Random(f"outages {story.seed}")
        self.kind, self.until = None, -1
        self.closed_dms = set()  # ids of channels
        self.spoiled_tokens = set()  # of the interactions whose answers met a fault
        self._nonces = {}
        self.dispatch = router.dispatch
        patch.setattr(router, "dispatch", self._request)

    def begin(self, kind, seconds):
        self.kind, self.until = kind, self.backend.clock.elapsed + seconds

    @property
    def calm_for(self):
        """The seconds since the last spell ended, which are negative during one."""
        return self.backend.clock.elapsed - self.until

    def _request(self, backend, method, path, **options):
        # A start that Discord refuses ends the process, and it is the host who starts it again.
        is_start = "/commands" in path or path.endswith("/@me")
        spell = self.kind if self.calm_for < 0 and not is_start else None
        if spell == FLAKY and self.luck.random() < FLAKY_SHARE:
            self.spoiled_tokens.update(path.split("/"))
            if (status := self.luck.choice(FLAKES)) is LOST_ANSWER:
                self._carry_out(method, path, options)
            raise BackendError(status or 502, 0, "injected")
        if spell == SLOW_DMS and path == "/users/@me/channels":
            raise BackendError(400, 40003, "injected")
        if spell == NO_INVITES and "/thread-members/" in path:
            raise BackendError(403, 50001, "injected")
        if spell == FORBIDDEN and method != "GET" and (channel := self._channel(path)) and channel.guild_id:
            raise BackendError(403, 50013, "injected")
        return self._carry_out(method, path, options)

    def _channel(self, path):
        found = re.match(r"/channels/(\d+)", path)
        return found and self.backend.channels.get(int(found[1]))

    def _carry_out(self, method, path, options):
        channel, now = self._channel(path), self.backend.clock.elapsed
        is_post = channel and method == "POST" and path.endswith("/messages")
        if is_post and channel.id in self.closed_dms:
            raise BackendError(403, 50007, "Cannot send messages to this user")
        if channel and channel.is_thread and channel.thread_metadata.archived:
            if is_post:
                self.set_archived(channel, False)
            elif method != "GET" and path != f"/channels/{channel.id}":
                raise BackendError(400, 50083, "Thread is archived")
        nonce = is_post and options["json"].get("enforce_nonce") and options["json"].get("nonce")
        if nonce in self._nonces and now < self._nonces[nonce][0] + NONCE_LIFE:
            return self._nonces[nonce][1]
        try:
            answer = self.dispatch(self.backend, method, path, **options)
        except BackendError as error:
            # simcord holds every message to Discord's limits. The bot might get round its refusal unseen.
            self.story.check(error.code != INVALID_FORM, "a message breaks Discord's limits", error.to_json())
            raise
        if nonce:
            self._nonces[nonce] = now, answer
        return answer

    def set_archived(self, thread, archived):
        self.backend.edit_channel(thread.id, {}, thread_metadata={"archived": archived})
