"""Nothing of one server or DM shows in another, and nothing of an erased person stays."""

import re
from collections import defaultdict

from tests.bot.season import buttons, phrases
from tests.bot.season.host import KEPT_BY

SNOWFLAKE = re.compile(r"\d{17,20}")


class Privacy:
    def __init__(self, world, leaderboards):
        self.world, self.chat, self.check, self.leaderboards = world, world.chat, world.check, leaderboards
        self._met = set()  # each pair of people who may have a game or a challenge together
        self._entrants = defaultdict(set)
        world.readers += [self._judge_place, self._judge_erased]
        world.before_step.append(self._before_step)
        world.after_press.append(self._after_press)

    async def _before_step(self, step):
        named = set(map(int, SNOWFLAKE.findall(step.named)))
        if step.kind in KEPT_BY:
            self.world.model.sanctions |= {(user_id, step.kind) for user_id in named}
        self.world.model.erased -= {step.person.id, *named}
        self._met |= {frozenset((step.person.id, user_id)) for user_id in named}
        if step.kind in (buttons.JOIN, buttons.RESUME):  # they may be paired, and get no board
            entrants = self._entrants[step.message.server_id, step.control.arguments[0]]
            self._met |= {frozenset((step.person.id, user_id)) for user_id in entrants}
            entrants.add(step.person.id)
        if step.kind == buttons.ERASE:
            for server in self.chat.servers.values():
                await self.leaderboards.catch_up(server)
            self.world.model.erase(step.person.id)

    async def _after_press(self, step):
        if step.kind == buttons.ERASE:
            step.person.quiet = True
            self.audit()
            public = [
                each for each in step.written if each.reader_id is None and not each.stored.edited_timestamp
            ]
            final = [each for each in public if phrases.FINAL_STANDINGS in each.alt_text]
            for message in final:
                tournament = self.world.model.tournaments[buttons.first_id(message, buttons.OF_A_TOURNAMENT)]
                self.check(not tournament.final, "an erasure posts a finished tournament again", message)

    def _kept_in(self, user_id):
        model = self.world.model
        kinds = {kind for each, kind in model.sanctions if each == user_id}
        if not any(self._may_be_running(each) for each in model.tournaments.values()):
            kinds.discard(buttons.REMOVE)
        return {table for kind in kinds for table in KEPT_BY[kind]}

    def _may_be_running(self, tournament):
        return not tournament.final and self.chat.latest[tournament.message_id].control(buttons.MANAGE)

    def audit(self):
        for user_id in self.world.model.erased:
            name, host = self.chat.people[user_id].name, self.world.host
            tables = host.tables_with(str(user_id)) - self._kept_in(user_id)
            tables |= host.tables_with(name) | host.tables_with(name.lower())
            self.check(not tables, "the database keeps an erased person", f"{name} is in {tables}", name)

    def _judge_erased(self, message, step):
        for user_id in self.world.model.erased:
            name, shown = self.chat.people[user_id].name, message.everything
            if self._kept_in(user_id):  # the moderators' record, and what someone is told of their own blocks
                for file, content in message.files.items():
                    if file.endswith(("rulings.csv", ".json")):
                        shown = shown.replace(content, content.replace(str(user_id), ""))
            is_gone = str(user_id) not in shown and name.lower() not in shown.lower()
            self.check(is_gone, "an erased person is shown", f"{name} ({user_id}) is in:\n{message}", name)

    def _judge_place(self, message, step):
        if message.id in self.world.model.game_of and message.server_id:
            named = phrases.people_in(message.text)
            self._met |= {frozenset((one, other)) for one in named for other in named}
        if any(name.endswith(".json") for name in message.files):
            return  # someone's own data, from everywhere
        channel = message.channel
        reader_id = message.reader_id or next(iter(channel.recipient_ids), None)
        shown = message.everything
        for other in self.chat.people.values():  # one's own opponents have the names of where the game is
            if reader_id == other.id or frozenset((reader_id, other.id)) in self._met:
                shown = re.sub(rf"{other.name} \w+", "", shown)
        servers = (each for each in self.chat.servers.values() if each.id != message.server_id)
        strangers = [server.name for server in servers if server.name in shown]
        for number in set(map(int, SNOWFLAKE.findall(message.everything))):
            if person := self.chat.people.get(number):
                is_own = reader_id == number or frozenset((reader_id, number)) in self._met
                if message.server_id not in person.roles and not is_own:
                    strangers.append(person.name)
            elif (other := self.chat.backend.channels.get(number)) and other is not channel:
                if other.guild_id is None:
                    is_allowed = reader_id in other.recipient_ids
                else:
                    reader = self.chat.people.get(reader_id)
                    is_allowed = other.guild_id == message.server_id or (
                        reader and other.guild_id in reader.roles
                    )
                strangers += [] if is_allowed else [self.chat.place(number)]
        detail = f"{strangers} in {channel.name or 'a DM'}:\n{message}"
        self.check(not strangers, "something of one place shows in another", detail)
