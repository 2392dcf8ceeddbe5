"""One step of a season: someone acts or time passes, the bot comes to rest, and the judges look."""

import random
from dataclasses import dataclass, field

from tests.bot.season import buttons
from tests.bot.season.chat import Person
from tests.bot.season.messages import Control, Message

TIME_TO_ANSWER = 3  # seconds, as Discord has it
TIME_TO_FINISH = 30  # after the bot has said that it is thinking
FIRST_STRIDE = 30  # a wait is cut into ever longer strides, with a look at the boards after each
MOST_SUGGESTIONS, LONGEST_SUGGESTION = 25, 100


@dataclass
class Step:
    """An interaction, and what the bot wrote before it came to rest."""

    person: Person
    channel_id: int
    named: str  # its arguments, in which the ids of other people can be looked for
    message: Message | None = None
    control: Control | None = None
    calm: bool = True  # Discord was working
    written: list = field(default_factory=list)
    answers: list = field(default_factory=list)  # the messages that the interaction brought or changed
    suggestions: list = field(default_factory=list)
    form: dict | None = None  # the modal that it opened

    @property
    def answer(self):
        """The first answer that has something to press, if there is one."""
        return max(self.answers, key=lambda each: bool(each.controls), default=None)

    @property
    def kind(self):
        return self.control and self.control.kind

    @property
    def text(self):
        return "\n".join(each.text for each in self.answers)


class World:
    def __init__(self, host, chat, outages, story, model):
        self.host, self.chat, self.outages, self.story, self.model = host, chat, outages, story, model
        self.env, self.check, self.luck = host.env, story.check, random.Random(f"people {story.seed}")
        self.readers = []  # each is called with every message that is written, and the step or None
        self.before_step, self.after_press, self.after_waiting = [], [], []
        self.shunned = set()  # kinds of button that have hung the bot, since each hang takes long
        self._is_looking = False

    def tell(self, text):
        self.story.tell(self.chat.now, text)

    async def type(self, person, channel_id, name, focused=None, **values):
        """Returns None if Discord does not offer that command there."""
        command = next(
            (each for each in self.chat.commands(person, channel_id) if each["name"] == name), None
        )
        if command is None:
            return None
        step = Step(person, channel_id, str([getattr(value, "id", value) for value in values.values()]))
        await self._prepare(step)
        said = " ".join(f"{option}:{getattr(value, 'name', value)}" for option, value in values.items())
        verb = "begins" if focused else "types"
        self.tell(f"{person.name} {verb} /{name} {said} in {self.chat.place(channel_id)}")
        self.story.typed[name] += 1
        return await self._finish(step, self.chat.send_command(person, channel_id, command, values, focused))

    async def press(self, person, message, control, values=()):
        step = Step(person, message.channel_id, f"{control.id} {values}", message, control)
        await self._prepare(step)
        if not self.chat.exists(message):
            return step
        item = " of {} {}".format(*named) if (named := buttons.item_named_by(control)) else ""
        what = f"{control.label or values} ({control.kind}{item})"
        self.tell(f"{person.name} presses {what} in {self.chat.place(step.channel_id)}")
        self.story.pressed[control.kind] += 1
        await self._finish(step, self.chat.send_press(person, message, control, values))
        for judge in self.after_press:
            await judge(step)
        return step

    async def submit(self, opened, texts):
        """Fill in the form that a step has opened."""
        step = Step(
            opened.person,
            opened.channel_id,
            "",
            opened.message,
            Control({"custom_id": opened.form["custom_id"]}),
        )
        await self._prepare(step)
        self.tell(f"{step.person.name} submits {texts} ({step.kind})")
        self.story.pressed[step.kind] += 1
        return await self._finish(step, self.chat.send_form(step.person, step.message, opened.form, texts))

    async def _prepare(self, step):
        for prepare in self.before_step:
            await prepare(step)

    async def _finish(self, step, record):
        step.calm = self.outages.calm_for >= 0
        try:
            await self.env.settle()
        except TimeoutError as error:
            await self._get_past_a_hang(step, error)
            return step
        for second in range(TIME_TO_FINISH):
            if (record.responded or second >= TIME_TO_ANSWER) and not record.loading:
                break
            await self.env.advance_time(1)
        step.written = self.read(step)
        ids = record.message_id, *record.followup_ids
        step.answers = [self.chat.latest[each] for each in ids if each in self.chat.latest]
        step.form = record.modal
        step.suggestions = record.autocomplete_choices or []
        if step.answer:
            self.story.steps[-1] += f" → {self.story.brief(step.answer.text)}"
        if record.token not in self.outages.spoiled_tokens:
            # simcord refuses a late answer, as Discord does.
            self.check(record.responded and not record.loading, "an interaction is not answered in time")
        if step.suggestions:
            longest = max(len(str(each[key])) for each in step.suggestions for key in ("name", "value"))
            fits = len(step.suggestions) <= MOST_SUGGESTIONS and longest <= LONGEST_SUGGESTION
            self.check(fits, "a message breaks Discord's limits", step.suggestions)
        return step

    async def _get_past_a_hang(self, step, error):
        self.check(False, "the bot hangs", error)
        self.shunned.add(step.kind)
        self.tell("The host restarts the bot")
        await self.host.stop()
        await self.host.start()

    def read(self, step=None):
        written = self.chat.take_written()
        for message in written:
            for reader in self.readers:
                reader(message, step)
        return written

    async def wait(self, seconds):
        stride = FIRST_STRIDE
        while seconds > 0:
            await self.env.advance_time(min(seconds, stride))
            seconds, stride = seconds - stride, stride * 2
            self.read()
            if not self._is_looking:  # a judge may wait too
                self._is_looking = True
                for look in self.after_waiting:
                    await look()
                self._is_looking = False

    async def until_calm(self, margin=0):
        await self.wait(margin - self.outages.calm_for)
