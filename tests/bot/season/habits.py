"""What people set out to do. Each habit leads somewhere that aimless pressing would seldom reach."""

from collections import defaultdict

from tests.bot.season import buttons, phrases
from tests.bot.season.gatherings import Gatherings

SHORT_GAME = 4  # moves, after which a game can be rated and people begin to give up


class Habits(Gatherings):
    def __init__(self, people):
        self.people, self.world, self.chat, self.luck = people, people.world, people.chat, people.luck
        self.chance = people.chance

    async def follow_one(self):
        person = self.luck.choice(self.people.present())
        (habit,) = self.luck.choices(list(person.habits), list(person.habits.values()))
        await getattr(self, habit)(person)

    async def wander(self, person):
        channel_id = self.people.somewhere(person)
        if self.chat.server_of(channel_id) is None and self.chance(0.3):
            self.world.tell(f"{person.name} sends the bot a DM")
            self.world.model.erased.discard(person.id)
            self.chat.backend.create_message(channel_id, person.id, "hello")
            await self.world.wait(1)
        await self.people.explore(person, await self.people.type_anything(person, channel_id), presses=3)

    async def rummage(self, person):
        """Scroll back to a kind of button that has seldom been pressed, on a message of any age."""
        found = defaultdict(list)
        for message in self.chat.latest.values():
            for control in message.controls if self.chat.can_see(person, message) else ():
                found[control.kind].append((message, control))
        kinds = list(found)
        for kind in self.luck.choices(kinds, list(map(self.people.novelty, kinds)), k=2) if kinds else ():
            message, control = self.luck.choice(found[kind][-5:] if self.chance(0.5) else found[kind])
            await self.people.explore(person, await self.people.press(person, message, control), presses=1)

    async def look_back(self, messages):
        """Return to a few messages about games and tournaments, which may have changed or gone since."""
        found = defaultdict(list)
        for message in messages:
            for control in filter(buttons.item_named_by, message.controls):
                found[control.kind].append(message.id)
        for kind in self.luck.sample(list(found), min(len(found), 5)):
            message = self.chat.latest[self.luck.choice(found[kind])]
            if readers := [each for each in self.people.present() if self.chat.can_see(each, message)]:
                await self.people.press_kind(self.luck.choice(readers), message, kind)

    async def challenge(self, person):
        channel_id = self.people.somewhere(person, dm=0)
        server = self.chat.server_of(channel_id)
        others = [each for each in self.people.present(server.id) if each is not person] if server else []
        if not others:
            return
        opponent = self.luck.choice(others[:3] if self.chance(0.6) else others)  # the regulars meet often
        clock = self.luck.choice([None, *self.people.choices(person, channel_id, "challenge", "clock")])
        rules = "standard" if self.chance(0.85) else "goal=1"
        invitation = await self.people.type_anything(
            person,
            channel_id,
            "challenge",
            opponent=opponent if self.chance(0.7) else None,
            clock=clock,
            rules=rules,
        )
        if invitation is None or self.chance(0.12):
            await self.people.explore(self.luck.choice([person, opponent]), invitation, presses=2)
            return
        if self.chance(0.15):  # they come by way of the card, or ask for the same game
            card = await self.people.type(opponent, channel_id, "help")
            if not await self.people.press_kind(opponent, card, buttons.JOIN_FROM_CARD):
                await self.people.type_anything(opponent, channel_id, "challenge", opponent=None, clock=clock)
        await self.people.press_kind(opponent, invitation, buttons.ACCEPT)
        if game := self.world.model.games.get(buttons.first_id(invitation, buttons.OF_A_GAME)):
            await self._play(game, turns=self.luck.choice([3, 12, 12, 12]))

    async def play_on(self, person):
        games = [
            each
            for each in self.world.model.games.values()
            if each.mover and person.id in each.seats.values()
        ]
        if not games:
            await self.challenge(person)
            return
        game = self.luck.choice(games)
        board = self.chat.latest[game.board_id]
        if self.chat.can_enter(person, board.channel_id) and (
            self.chance(0.5) or not self.chat.exists(board)
        ):
            name = self.luck.choice(["board", "board", "move", "resign", "hint", "play"])
            await self.people.explore(
                person, await self.people.type_anything(person, board.channel_id, name), 1
            )
        await self._play(game, turns=8)

    async def answer_a_notice(self, person):
        """Someone who has been pinged moves from there, and goes on with whatever they are offered next."""
        pings = [
            (reader, message)
            for message in self.chat.latest.values()
            for reader in self.people.present()
            if message.control(*buttons.ON_A_NOTICE) and reader.id in message.pings
            if self.chat.can_see(reader, message)
        ]
        if not pings:
            await self.play_on(person)
            return
        reader, message = self.luck.choice(pings)
        self.people.talk(message.channel_id)
        for _ in range(3):
            receipt = await self.people.move(reader, message)
            message = await self.people.press_kind(reader, receipt, buttons.OPEN_TURN)
        await self.people.explore(reader, message or receipt, presses=1)

    async def _play(self, game, turns, patience=SHORT_GAME):
        for _ in range(turns):
            person = game.mover and self.chat.people.get(game.seats[game.mover])
            if not person or person.quiet:
                return
            board = self.chat.latest[game.board_id]
            self.people.talk(board.channel_id)
            if self.chance(0.04):
                await self.people.explore(person, board, presses=2)
            elif game.moves >= patience and self.chance(0.6):
                await self._end(game, person, board)
            elif board.control(buttons.HINT) and self.chance(0.1):
                hint = await self.people.press_kind(person, board, buttons.HINT)
                await self.people.press_kind(person, hint, buttons.PLAY_HINT)
            elif not await self.people.move(person, board):
                return

    async def _end(self, game, person, board):
        players = [self.chat.people.get(each) for each in game.seats.values()]
        players = [each for each in players if each and not each.quiet]
        draw = next(
            (each for each in board.controls if each.kind == buttons.OFFER and "draw" in each.arguments), None
        )
        if draw and self.chance(0.2):
            board = await self.people.press(person, board, draw)
            agree = board and next(
                (each for each in board.controls if each.id.endswith(":1") and each.kind == buttons.ANSWER),
                None,
            )
            await self.people.press(players[players[0] is person and -1], board, agree)
        else:
            # Those who joined later are weaker, so that tables have leaders.
            loser = max(players, key=lambda each: each.id) if self.chance(0.5) else person
            question = await self.people.press_kind(loser, board, buttons.RESIGN)
            await self.people.press(loser, question, question and next(iter(question.controls), None))

    async def study(self, person):
        """Play the AI at length, review the game, and retry its mistakes with the review's better moves."""
        level = self.luck.choice([None, "hard", "master"])
        board = await self.people.type_anything(
            person, self.people.somewhere(person, dm=0.7), "play", level=level
        )
        game = board and self.world.model.games.get(self.world.model.game_of.get(board.id))
        if not game:
            await self.people.explore(person, board, presses=1)
            return
        for _ in range(self.luck.choice([2, 14, 40])):
            if game.mover:
                await self._play(game, turns=1, patience=81)
        if game.mover and self.chance(0.7):
            await self._end(game, person, self.chat.latest[game.board_id])
        review = await self.people.press_kind(person, self.chat.latest[game.board_id], buttons.REVIEW)
        for _ in range(3):
            task = await self.people.press_kind(person, review, buttons.RETRY)
            if task and self.chance(0.7):
                shown = await self.people.press_kind(person, task, buttons.RETRY_ANSWER)
                task = await self.people.press_kind(person, shown, buttons.RETRY)
            review = await self.people.move(person, task)
        await self.people.explore(person, review, presses=3)

    async def puzzle(self, person):
        """Try keys until one is right, and then take the first way on."""
        name, tries = self.luck.choice([("puzzle", 8), ("puzzle", 8), ("learn", 30)])
        message = await self.people.type_anything(person, self.people.somewhere(person, dm=0.5), name)
        for _ in range(tries):
            if message and message.controls and not message.keys:
                message = await self.people.press(person, message, message.controls[0])
            message = await self.people.move(person, message)
        await self.people.explore(person, message, presses=2)

    async def juggle(self, person):
        """Start two games in one channel, so that a command has to ask which is meant."""
        channel_id = self.people.somewhere(person, dm=0.5)
        for level in ("easy", "solo"):
            await self.people.type(person, channel_id, "play", level=level)
        name, options = self.luck.choice(
            [("move", {"move": "55"}), ("resign", {}), ("hint", {}), ("board", {})]
        )
        await self.people.explore(person, await self.people.type(person, channel_id, name, **options), 1)

    async def organise(self, person):
        channel_id = self.people.somewhere(person, dm=0)
        if not (server := self.chat.server_of(channel_id)):
            return
        format_ = self.luck.choice([None, *self.people.choices(person, channel_id, "tournament", "format")])
        options = {
            "format": format_,
            "title": self.luck.choice([None, f"Cup {len(self.world.story.steps)} of {server.name}"]),
            "rules": "standard",
            "rounds": self.luck.choice([None, 2, 4]) if format_ == "swiss" else None,
            "minutes": 5 if format_ == "arena" else None,
        }
        options |= {"clock": "5+5"} if self.chance(0.6) else {}
        sign_up = await self.people.type_anything(person, channel_id, "tournament", **options)
        if not (sign_up and sign_up.control(buttons.START)):
            await self.people.explore(person, sign_up)
            return
        others = [each for each in self.people.present(server.id) if each is not person]
        entrants = self.luck.sample(others, min(len(others), self.luck.choice([2, 2, 3, 3, 4, 5])))
        for entrant in [*entrants, *([person] if self.chance(0.8) else [])]:
            await self.people.press_kind(entrant, sign_up, buttons.JOIN)
        if self.chance(0.25):
            await self.people.explore(self.luck.choice([person, *entrants]), self.chat.latest[sign_up.id], 2)
        self.people.risk_an_outage(chance=0.2)
        await self.people.press_kind(person, sign_up, buttons.START)
        await self._hold_rounds(person, entrants, buttons.first_id(sign_up, buttons.OF_A_TOURNAMENT))

    async def _hold_rounds(self, organiser, entrants, tournament_id):
        model, late = self.world.model, self.luck.choice(entrants) if self.chance(0.3) else None
        tournament, idle = model.tournaments[tournament_id], 0
        for number in range(14):
            await self.world.wait(5 if not idle else 90)
            message = self.chat.latest[tournament.message_id]
            if not message.control(buttons.MANAGE) or idle > 4:
                break
            games = [
                game
                for game in model.games.values()
                if game.mover and game.in_tournament and game.server_id == tournament.server_id
                if number > 3 or not late or game.seats[game.mover] != late.id
            ]
            before = len(self.world.story.steps)
            for game in games:
                if self.chance(0.2):
                    await self._play(game, turns=SHORT_GAME)
                    await self._meddle(organiser, entrants, tournament)
                await self._play(game, turns=10, patience=self.luck.choice([1, SHORT_GAME]))
            idle = idle + 1 if len(self.world.story.steps) == before else 0
            if idle:
                await self.rummage(self.luck.choice(entrants))
        if not (entrant := self.luck.choice(entrants)).quiet and self.chat.can_see(entrant, message):
            await self.people.explore(
                entrant, await self.people.type(entrant, message.channel_id, "tournament"), 1
            )

    async def _meddle(self, organiser, entrants, tournament):
        message = self.chat.latest[tournament.message_id]
        listed = await self.people.press_kind(organiser, message, buttons.WATCH)
        await self.people.explore(
            organiser, await self.people.press_kind(organiser, listed, buttons.CHOOSE_GAME), 1
        )
        if self.chance(0.5):
            panel = await self.people.press_kind(organiser, message, buttons.MANAGE)
            await self.people.explore(organiser, panel, presses=1)
        elif not (entrant := self.luck.choice(entrants)).quiet:
            await self.people.explore(entrant, message, presses=2)

    async def moderate(self, person):
        servers = [each for each, role in person.roles.items() if role != "member"]
        channel_id = self.luck.choice(self.chat.servers[self.luck.choice(servers)].channel_ids)
        if not self.chat.can_enter(person, channel_id):
            return
        if self.chance(0.3):
            await self.people.explore(
                person, await self.people.type(person, channel_id, "settings"), presses=5
            )
            return
        # Moderators look at those who are doing well, and at those who are playing.
        table = await self.people.type(person, channel_id, "leaderboard")
        leaders = [name for _, name, *_ in phrases.table(table.text)[:3]] if table else []
        members = self.chat.members(self.chat.server_of(channel_id).id)
        suspects = [each for each in members if any(each.name in name for name in leaders)]
        running = [game for game in self.world.model.games.values() if game.mover and game.rated]
        suspects += [each for each in members for game in running if each.id in game.seats.values()]
        player = self.luck.choice(suspects) if suspects else self.people.someone(channel_id)
        stats = await self.people.type(person, channel_id, "stats", player=player)
        await self.people.explore(
            person, await self.people.press_kind(person, stats, buttons.MODERATE), presses=3
        )
