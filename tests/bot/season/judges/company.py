"""A tally is of the votes that were cast, and only those who asked for it are pinged or listed."""

from collections import Counter, defaultdict

from tests.bot.season import buttons, phrases

REDRAWN_WITHIN, LAST_RETRY = 3, 120  # seconds after a vote, and after an outage


class Company:
    def __init__(self, world):
        self.world, self.chat, self.check = world, world.chat, world.check
        self._votes = defaultdict(dict)  # by game and revision, each voter's move, earliest first
        self._in_doubt = set()  # turns with a vote that may or may not have counted
        self._voted_at = {}
        self._asked = defaultdict(set)  # by server and kind of button
        self._has_restored = False
        world.readers.append(self._read)
        world.before_step.append(self._before_step)
        world.after_press.append(self._note_vote)
        world.after_waiting.append(self._judge_tallies)

    def forget(self):
        """A restore gives ids to other games, and brings back votes."""
        self._has_restored = True

    async def _before_step(self, step):
        if step.message:
            kind = buttons.JOIN if step.kind == buttons.RESUME else step.kind
            self._asked[step.message.server_id, kind].add(step.person.id)

    async def _note_vote(self, step):
        if step.kind == buttons.ERASE:
            self._in_doubt |= {turn for turn, votes in self._votes.items() if step.person.id in votes}
        if step.kind not in (buttons.VOTE, buttons.BALLOT_KEYS[1]):
            return
        *turn, move = step.control.arguments
        votes, refusals = self._votes[turn := tuple(turn)], [each for each in step.answers if each.reader_id]
        if not step.calm or self._has_restored or (refusals and phrases.VOTE_TAKEN not in step.text):
            self._in_doubt.add(turn)
        elif votes.get(step.person.id) != move:
            votes.pop(step.person.id, None)
            votes[step.person.id], self._voted_at[turn] = move, self.chat.backend.clock.elapsed

    async def _judge_tallies(self):
        for turn, time in list(self._voted_at.items()):
            waited = self.chat.backend.clock.elapsed - time
            if waited < REDRAWN_WITHIN:
                continue
            del self._voted_at[turn]
            boards = [
                each
                for each in self.chat.latest.values()
                if each.reader_id is None and self.chat.exists(each)
                if any(
                    tuple(key.arguments[:2]) == turn
                    for key in each.keys
                    if key.kind in (buttons.VOTE, "bpick")
                )
            ]
            is_calm = self.world.outages.kind is None or self.world.outages.calm_for > waited + LAST_RETRY
            if boards and turn not in self._in_doubt and is_calm:
                cast = Counter(self._votes[turn].values()).most_common()
                self.check(
                    phrases.tally(boards[-1].alt_text) == cast, "a tally is wrong", f"{cast}\n{boards[-1]}"
                )

    def _read(self, message, step):
        if message.control(buttons.BALLOT, buttons.FROM_POST):
            self.check(not message.pings, "a vote or a daily post pings someone", message)
        if message.control(buttons.FROM_POST):
            listed = set(phrases.people_in(message.text))
            asked = self._asked[message.server_id, buttons.FROM_POST]
            self.check(listed <= asked, "a post lists someone who did not solve from it", message)
        if message.text.startswith(phrases.ANNOUNCEMENT) and message.server_id:
            joined = self._asked[message.server_id, buttons.JOIN]
            self.check(set(message.pings) <= joined, "an event pings someone who has not joined", message)

    def audit(self):
        sql = "SELECT match_id FROM voters JOIN matches ON id = match_id WHERE status <> 'running'"
        self.check(not self.world.host.query(sql), "votes outlive their game")
        sql = "SELECT poll FROM voters JOIN matches ON id = match_id WHERE move IS NOT NULL"
        stale = [poll for (poll,) in self.world.host.query(sql) if '"tally": []' in poll]
        self.check(not stale, "votes outlive their move", stale)
