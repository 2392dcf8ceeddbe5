"""The real bot at the stand-in for Discord, and what a person there can see and do."""

import asyncio

from benchmarks.seats import buttons_for, pad
from benchmarks.standin import TOKEN
from bot.client import Bot
from bot.jobs import cancel_all
from tests.bot.databases import query


class WireWorld:
    def __init__(self, standin, settings):
        self.standin, self.settings = standin, settings
        self.guild = standin.people.add_guild()
        self.channel = standin.people.add_channel(self.guild)
        self.alice, self.bob, self.carol = (standin.state.new_id() for _ in range(3))
        self.bot = self._running = None

    async def start(self):
        self.bot = Bot(self.settings)
        await self.bot.db.open()
        self._running = asyncio.create_task(self.bot.start(TOKEN))
        await self.until(lambda: self.bot.is_ready() or self._running.done())
        if self._running.done():
            running, self._running = self._running, None
            await running  # which raises the reason

    async def stop(self):
        bot, running, self.bot, self._running = self.bot, self._running, None, None
        try:
            if bot:
                await bot.close()
        finally:
            # A bot that outlived the test would reconnect to real Discord.
            if running and not running.cancel():
                running.result()
            elif running:
                await cancel_all(running)

    async def restart(self):
        await self.stop()
        await self.start()

    async def write(self, sql, *parameters):
        """In a thread, since the bot needs the event loop to end a transaction that this may wait for."""
        await asyncio.to_thread(query, self.settings.database, sql, *parameters)

    async def until(self, condition):
        """Wait for a true value and return it. A failure lists the latest calls."""
        try:
            return await self.standin.until(condition)
        except TimeoutError:
            calls = [(call.name, call.status, call.code) for call in self.standin.calls[-10:]]
            raise AssertionError(f"It never happened. Calls: {calls}\n{self.channel.messages}") from None

    async def shows(self, message, text):
        await self.until(lambda: text in message.text)

    async def sees(self, user, text, channel=None):
        """Wait until the channel shows this person a message with `text`, and return the latest such."""

        def found():
            messages = reversed((channel or self.channel).messages)
            return next(
                (each for each in messages if each.only_for in (None, user) and text in each.text), None
            )

        return await self.until(found)

    async def slash(self, user, name, /, *, channel=None, **options):
        """Run a command, and return the first message that answers it, past any deferral."""
        interaction = self.standin.people.slash(user, channel or self.channel, name, **options)

        def answer():
            messages = filter(None, (interaction.original, *interaction.follow_ups))
            return next((each for each in messages if each.text and not each.deleted), None)

        return await self.until(answer)

    def click(self, user, message, custom_id):
        """Press a button, which may have left the message. Returns the interaction without waiting."""
        return self.standin.people.click(user, message, custom_id)

    async def press(self, user, message, label):
        """Press the enabled button with this label once it is there, and wait for the first response."""

        def ids():
            usable = (button for button in message.buttons if not button.get("disabled"))
            return [button["custom_id"] for button in usable if button.get("label") == label]

        (custom_id,) = await self.until(ids)
        interaction = self.click(user, message, custom_id)
        await self.until(lambda: interaction.response_type)
        return interaction

    async def game(self, **options):
        """A running game with Alice as X and Bob as O. Returns its message."""
        board = await self.slash(self.alice, "challenge", opponent=self.bob, side="x", **options)
        self.click(self.bob, board, *buttons_for(board, "accept"))
        await self.until(lambda: pad(board))
        return board

    async def key(self, user, board, move):
        """The id of the key that plays `move`, after picking its board if there is a choice."""
        await self.until(lambda: pad(board))
        if move[0] in pad(board):
            self.click(user, board, pad(board)[move[0]])
        return await self.until(lambda: pad(board).get(move))

    async def move(self, user, board, move):
        """Play a move such as "51", wait until the message follows, and return the tap's interaction."""
        key = await self.key(user, board, move)
        interaction = self.click(user, board, key)
        await self.until(lambda: key not in pad(board).values())
        return interaction

    async def play(self, board, moves):
        """Alice and Bob take turns from the start of a game."""
        for ply, move in enumerate(moves.split()):
            await self.move((self.alice, self.bob)[ply % 2], board, move)
