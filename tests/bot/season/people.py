"""How people find what to type and press: by looking at what Discord shows them."""

from tests.bot.season import buttons, phrases
from tests.bot.season.chat import USER_COMMAND
from tests.bot.season.messages import CHANNEL_MENU, ROLE_MENU, USER_MENU
from tests.bot.season.outages import KINDS
from tests.bot.world import LOST_AT_41, QUICK_WIN

STRING, INTEGER, BOOLEAN, USER = 3, 4, 5, 6
TEXTS = ("55", "5", "20m", "2m", "nonsense", "**@everyone**", LOST_AT_41, QUICK_WIN)
# What people type in the fields of a form, by the kind of button that opens it. None leaves one as it is.
FORMS = {
    buttons.ASK_FOR_ZONE: [("Berlin", "New York", "utc+5:30", "nonsense", "")],
    buttons.EDIT: [(None, "", "**@everyone**"), (None, "", "20", "2h", "friday 19:00", "nonsense")],
}
NUMBERS = (0, 1, 3, 4, 5, 5, 10)
# These undo much of a season, so people mostly think better of them.
RELUCTANCE = {buttons.RESET: 0.4, buttons.ERASE: 0.6, buttons.CANCEL: 0.3}
MOST_PRESSES = 8  # in a row
OUTAGE_CHANCE = 0.025  # at each step
OUTAGE_SECONDS = (1, 3, 3, 10, 40)


class People:
    def __init__(self, world):
        self.world, self.chat, self.luck, self.story = world, world.chat, world.luck, world.story

    def chance(self, probability):
        return self.luck.random() < probability

    def present(self, server_id=None):
        people = self.chat.members(server_id) if server_id else self.chat.people.values()
        return [each for each in people if not each.quiet]

    def somewhere(self, person, dm=0.2):
        channels = [each for server in self.chat.servers.values() for each in server.channel_ids]
        channels = [each for each in channels if self.chat.can_enter(person, each)]
        return self.luck.choice(channels) if channels and not self.chance(dm) else self.chat.dm(person)

    def someone(self, channel_id):
        server = self.chat.server_of(channel_id)
        people = self.chat.members(server.id) if server else self.chat.people.values()
        return self.luck.choice([each for each in people if each.id not in self.world.model.erased])

    def talk(self, channel_id):
        """Most moves in a server come after a few lines of chat."""
        server = self.chat.server_of(channel_id)
        talkers = (
            [each for each in self.present(server.id) if self.chat.can_enter(each, channel_id)]
            if server
            else []
        )
        if talkers and not self.chat.backend.channels[channel_id].is_thread and self.chance(0.6):
            self.world.tell(f"People chat in {self.chat.place(channel_id)}")
            for _ in range(self.luck.randint(1, 4)):
                self.chat.backend.create_message(channel_id, self.luck.choice(talkers).id, "nice one")

    def risk_an_outage(self, chance):
        outages = self.world.outages
        if outages.calm_for > 0 and self.chance(chance):
            outages.begin(kind := self.luck.choice(KINDS), seconds := self.luck.choice(OUTAGE_SECONDS))
            self.world.tell(f"Discord fails for {seconds} s: {kind}")

    async def _look_at(self, step):
        """Return the answer as it is a moment later."""
        await self.world.wait(1)
        if step is None or step.answer is None:
            return None
        step.person.advice = phrases.advice(step.text) or step.person.advice
        return self.chat.latest[step.answer.id]

    async def type(self, person, channel_id, name, **values):
        self.risk_an_outage(OUTAGE_CHANCE)
        return await self._look_at(await self.world.type(person, channel_id, name, **values))

    async def type_anything(self, person, channel_id, name=None, **chosen):
        """Fill in a command, by default one that has seldom been typed, from its registered options."""
        commands = [each for each in self.chat.commands(person, channel_id) if name in (None, each["name"])]
        if not commands:
            return None
        weights = [1 / (1 + self.story.typed[each["name"]]) ** 2 for each in commands]
        (command,) = self.luck.choices(commands, weights)
        values = {"target": self.someone(channel_id)} if command["type"] == USER_COMMAND else {}
        for option in command.get("options", ()):
            if option["name"] not in chosen and (option.get("required") or self.chance(0.1 if name else 0.3)):
                values[option["name"]] = await self._value(person, channel_id, command, option)
        values = {option: value for option, value in (values | chosen).items() if value is not None}
        return await self.type(person, channel_id, command["name"], **values)

    def choices(self, person, channel_id, name, option):
        commands = (each for each in self.chat.commands(person, channel_id) if each["name"] == name)
        options = (each for command in commands for each in command["options"] if each["name"] == option)
        return [choice["value"] for each in options for choice in each["choices"]]

    async def _value(self, person, channel_id, command, option):
        name, choices = option["name"], option.get("choices")
        if option.get("autocomplete"):
            typed = {name: self.luck.choice(("", "", "5", "c"))}
            choices = (
                await self.world.type(person, channel_id, command["name"], focused=name, **typed)
            ).suggestions
        if choices:
            return self.luck.choice(choices)["value"]
        if option["type"] == USER:
            return self.someone(channel_id)
        values = {STRING: TEXTS, INTEGER: NUMBERS, BOOLEAN: (True, False)}.get(option["type"], [None])
        return self.luck.choice(values)

    async def press(self, person, message, control, texts=None):
        """Press it if it is there to be pressed, and return the answer."""
        if not (message and control and self.chat.can_see(person, message)):
            return None
        values = self._selection(message, control) if control.is_menu else ()
        if control.kind in self.world.shunned or not self.chance(RELUCTANCE.get(control.kind, 1)):
            return None
        self.risk_an_outage(OUTAGE_CHANCE)
        step = await self.world.press(person, message, control, values)
        if step.form:
            step = await self.world.submit(step, texts or list(map(self.luck.choice, FORMS[control.kind])))
        return await self._look_at(step)

    async def press_kind(self, person, message, *kinds, texts=None):
        message = message and self.chat.latest[message.id]
        return await self.press(person, message, message and message.control(*kinds), texts)

    def _selection(self, message, menu):
        kind, server = menu.part["type"], self.chat.server_of(message.channel_id)
        if menu.part.get("min_values") == 0 and self.chance(0.4):
            return []
        if kind == USER_MENU:
            return [self.someone(message.channel_id).id]
        if kind == ROLE_MENU:
            return [server.role_ids["champion"]]
        if kind == CHANNEL_MENU:
            return self.luck.sample(server.channel_ids, min(2, menu.part.get("max_values", 1)))
        values = [option["value"] for option in menu.part["options"]]
        if menu.kind == buttons.LANGUAGE:
            values = [each for each in values if each in phrases.READABLE_LANGUAGES]
        return [self.luck.choice(values)]

    def novelty(self, kind):
        return 1 / (1 + self.story.pressed[kind]) ** 2

    def pick(self, person, message):
        """Choose a kind of button, mostly one that has seldom been pressed, and then one of that kind."""
        kinds = list(dict.fromkeys(each.kind for each in message.controls))
        (kind,) = self.luck.choices(kinds, list(map(self.novelty, kinds)))
        control = self.luck.choice([each for each in message.controls if each.kind == kind])
        return self.key(person, message) if control.is_key else control

    def key(self, person, message):
        """Choose a key of a pad: towards the move that the bot has advised, or else any."""
        advice, keys = person.advice or "  ", message.keys
        advised = [each for each in keys if each.arguments[-1] in (advice, advice[0])]
        if advised and advised[0].arguments[-1] == advice:
            person.advice = None
        return self.luck.choice(advised or keys)

    async def explore(self, person, message, presses=3):
        """Go from one answer to the next. A question or a new kind of button keeps them going."""
        for number in range(MOST_PRESSES):
            if not (message and message.controls):
                return
            first = message.controls[0]
            is_new = any(not self.story.pressed[each.kind] for each in message.controls)
            if first.is_red and len(message.controls) == 2 and self.chance(0.7):
                message = await self.press(person, message, first)
            elif number < presses or is_new:
                message = await self.press(person, message, self.pick(person, message))
            else:
                return

    async def move(self, person, message):
        """Tap a cell, after a board if one has to be picked. Return the answer."""
        for _ in range(2):
            if not (message and message.keys):
                break
            key = self.key(person, message)
            message = await self.press(person, message, key)
            if len(key.arguments[-1]) == 2:
                break
        return message
