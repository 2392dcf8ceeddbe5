"""Every button and menu that a release has sent still does what it did.

Messages stay in Discord for good, so each id here is a literal in its released form. Add samples, and never
change one. States are arranged by commands and ids alone, since labels, layout and wording may change.
"""

from functools import wraps

import discord

from tests.bot.released.pressing import match, menu_values, offers, select, select_channels

RELEASED = {
    *("accept", "decline", "withdraw", "anew", "rematch", "show", "dismiss"),
    *("move", "pick", "typed", "offer", "answer", "resign", "giveup", "resigned", "hint"),
    *("playon", "export", "history", "past", "season", "page"),
    *("tjoin", "tleave", "tstart", "tquit", "tleft", "tstop", "tstopped"),
    *("lesson", "lpick", "lmove", "puzzle", "ppick", "pmove", "pshow"),
    *("channels", "threads", "goal", "twists", "clock", "language", "reset", "wipe"),
    *("notices", "theme", "erase"),
}
SAMPLED = set()

X_WINS = "51 15 52 25 53 37 79 97 78 85 77 43 31 13 32 23 33"
SIXTY_MOVES = (
    "77 71 13 38 88 87 75 54 49 92 23 31 19 95 51 18 81 14 48 85 53 34 42 29 96 61 12 22 28 86 "
    "63 37 76 64 45 59 94 98 83 11 15 52 27 72 21 17 78 89 62 24 84 65 57 73 67 55 58 82 25 56"
)
# The code of 55 51 15 under each rule set. A code holds its rules as a place in a list that must not shift.
CODES = {
    "XDYU": "standard",
    "XDYV": "codingame",
    "XDYW": "goal=1",
    "XDYX": "goal=2",
    "XDYY": "goal=3",
    "XDYZ": "goal=4",
    "XDYa": "goal=5",
    "XDYb": "crazy",
    "XDYc": "tied=both,goal=most",
    "XDYd": "tied=both,goal=1",
    "XDYe": "tied=both,goal=2",
    "XDYf": "tied=both,goal=3",
    "XDYg": "tied=both,goal=4",
    "XDYh": "tied=both,goal=5",
    "XDYi": "orlin",
    "XDYj": "won=open,goal=most",
    "XDYk": "won=open,goal=1",
    "XDYl": "won=open,goal=2",
    "XDYm": "won=open,goal=3",
    "XDYn": "won=open,goal=4",
    "XDYo": "won=open,goal=5",
    "XDYp": "won=open,tied=both",
    "XDYq": "won=open,tied=both,goal=most",
    "XDYr": "won=open,tied=both,goal=1",
    "XDYs": "won=open,tied=both,goal=2",
    "XDYt": "won=open,tied=both,goal=3",
    "XDYu": "won=open,tied=both,goal=4",
    "XDYv": "won=open,tied=both,goal=5",
}


def samples(*actions):
    """Counts these actions as sampled, and fails the test unless it really presses each."""
    SAMPLED.update(actions)

    def decorate(test):
        @wraps(test)
        async def checked(world):
            await test(world)
            sent = (each[2] for each in world.env.backend.transcript if each[1] == "INTERACTION_CREATE")
            pressed = {each["data"]["custom_id"].split(":")[1] for each in sent if "message" in each}
            assert set(actions) <= pressed

        return checked

    return decorate


def test_every_released_action_has_a_pressed_sample():
    assert sorted(RELEASED - SAMPLED) == []


def manager_of(world):
    role = world.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    return world.member("mod", roles=[role])


async def private_panel(world, who):
    """Any private message will do to carry a private panel's button, because the id says everything."""
    return await world.slash(who, "games")


async def first_game(world, moves="", **options):
    """Game 1, with Alice as X and Bob as O."""
    game = await world.slash(world.alice, "challenge", opponent=world.bob, side="x", **options)
    await world.late_click(world.bob, game, "uttt:accept:1")
    for number, move in enumerate(moves.split()):
        await world.slash((world.alice, world.bob)[number % 2], "move", move=move)
    return game


async def rated_win(world):
    game = await first_game(world, "55 51 15 52")
    await world.late_click(world.bob, await private_panel(world, world.bob), "uttt:resigned:1")
    return game


@samples("accept", "decline", "withdraw")
async def test_a_challenge(world):
    alice, bob, press = world.alice, world.bob, world.late_click
    await press(bob, await world.slash(alice, "challenge", opponent=bob), "uttt:decline:1")
    assert match(world, 1, "status, reason") == ("unplayed", "declined")
    await press(alice, await world.slash(alice, "challenge"), "uttt:withdraw:2")
    assert match(world, 2, "status, reason") == ("unplayed", "withdrawn")
    await press(bob, await world.slash(alice, "challenge", side="o"), "uttt:accept:3")
    assert match(world, 3, "status, x_id, o_id") == ("running", bob.id, alice.id)


@samples("pick", "move", "typed", "hint", "offer", "answer")
async def test_moves_and_offers(world):
    alice, bob, press = world.alice, world.bob, world.late_click
    game = await first_game(world, rated=False)
    await press(alice, game, "uttt:pick:1:1:5")
    assert offers(game, 55)
    await press(alice, game, "uttt:pick:1:1:0")
    assert not offers(game, 55)
    await press(alice, game, "uttt:move:1:1:55")
    await press(bob, game, "uttt:move:1:2:51")
    assert world.moves() == "55 51"
    await press(alice, game, "uttt:move:1:1:15")
    assert world.moves() == "55 51", "a button of an earlier revision must not move"

    hint = await press(alice, await private_panel(world, alice), "uttt:hint:1")
    assert (hint.private, hint.picture.format) == (True, "PNG")
    await press(alice, await private_panel(world, alice), "uttt:typed:1:15")
    assert world.moves() == "55 51 15"

    await press(alice, game, "uttt:offer:1:4:takeback")
    assert match(world, 1, "offer, offer_side") == ("takeback", "X")
    await press(bob, game, "uttt:answer:1:1:1")
    assert match(world, 1, "offer, moves") == (None, "55 51")
    await press(bob, game, "uttt:offer:1:5:draw")
    assert match(world, 1, "offer, offer_side") == ("draw", "O")
    await press(alice, game, "uttt:answer:1:2:0")
    assert match(world, 1, "offer, status") == (None, "running")
    await press(alice, game, "uttt:offer:1:5:draw")
    await press(bob, game, "uttt:answer:1:3:1")
    assert match(world, 1, "status, reason, winner") == ("finished", "agreed", None)


@samples("resign", "giveup", "dismiss", "resigned", "rematch")
async def test_resigning_and_a_rematch(world):
    alice, bob, press = world.alice, world.bob, world.late_click
    game = await first_game(world, "55 51")
    question = await press(bob, game, "uttt:resign:1")
    assert question.private
    assert "resign" in question.text.lower()
    assert question.buttons
    await press(bob, question, "uttt:dismiss")
    assert not (question.exists and question.buttons)

    question = await press(bob, await private_panel(world, bob), "uttt:giveup:1")
    assert "resign" in question.text.lower()
    assert question.buttons
    assert match(world, 1, "status") == ("running",)
    await press(bob, question, "uttt:resigned:1")
    assert match(world, 1, "status, reason, winner") == ("finished", "resigned", "X")

    await press(bob, game, "uttt:rematch:1")
    assert match(world, 2, "status") == ("invited",)
    await press(alice, game, "uttt:rematch:1")
    assert match(world, 2, "status, x_id, o_id") == ("running", bob.id, alice.id)


@samples("show", "anew")
async def test_resuming_or_starting_anew(world):
    alice = world.alice

    async def press(custom_id):
        await world.late_click(alice, await private_panel(world, alice), custom_id)

    game = await world.slash(alice, "play")
    await press("uttt:show:1")
    assert match(world, 1, "message_id")[0] == world.messages()[-1].id != game.id

    columns = "status, kind, level, rules, x_id, o_id"
    await world.slash(alice, "move", move="55")  # before that, a game is aborted and not resigned
    await press("uttt:anew:1:easy::x")
    assert match(world, 1, "status, reason") == ("finished", "resigned")
    assert match(world, 2, columns) == ("running", "ai", "easy", "standard", alice.id, None)
    await press("uttt:anew:2:adaptive:won=open,goal=3:o")
    assert match(world, 3, columns) == ("running", "ai", "adaptive", "won=open,goal=3", None, alice.id)
    await press("uttt:anew:3:solo:crazy:random")
    assert match(world, 4, columns) == ("running", "solo", None, "crazy", alice.id, alice.id)


@samples("playon")
async def test_reviewing_a_game_that_only_the_button_holds(world):
    alice, press = world.alice, world.late_click
    panel = await press(alice, await private_panel(world, alice), "uttt:rview:XDYw..0")
    assert "accuracy" in panel.text.lower()
    for custom_id, shows in (
        ("uttt:rstep:XDYw..0:1:", "55"),
        ("uttt:rstep:XDYw..0:2:turn", "51"),
        ("uttt:rstep:XDYw..0:4:3", "52"),
    ):
        assert f"played {shows}" in (await press(alice, panel, custom_id)).text.replace("*", "")
    start = await press(alice, panel, "uttt:rstep:XDYw..0:0:0")
    assert ("played" in start.text, start.picture.format) == (False, "PNG")
    assert "accuracy" in (await press(alice, panel, "uttt:rall:XDYw..0")).text.lower()

    replay = (await press(alice, panel, "uttt:rplay:XDYw..0")).picture
    assert (replay.format, replay.n_frames >= 4) == ("GIF", True)

    await select(world, alice, panel, "uttt:playon:XDYm:2", "hard")
    columns = "status, level, rules, moves, x_id"
    assert match(world, 1, columns) == ("running", "hard", "won=open,goal=3", "55 51", alice.id)


@samples("export")
async def test_exporting_every_kind_of_code_and_ending(world):
    panel = await private_panel(world, world.alice)
    cases = {
        "uttt:export:XDYw:": ("standard", "55 51 15 52", "unfinished"),
        "uttt:export:XDYw:X": ("standard", "55 51 15 52", "X"),
        "uttt:export:XDYw:O": ("standard", "55 51 15 52", "O"),
        "uttt:export:XDYw:draw": ("standard", "55 51 15 52", "draw"),
        "uttt:export:OA:": ("standard", "11 12", "unfinished"),
        "uttt:export:CEHPXQr6esRc:X": ("standard", X_WINS, "X"),
        "uttt:export:DA5k6-o_OSAB4BEWHI6YDQsWwkVrMA:O": ("standard", SIXTY_MOVES, "O"),
        **{f"uttt:export:{code}:": (rules, "55 51 15", "unfinished") for code, rules in CODES.items()},
    }
    for custom_id, (rules, moves, result) in cases.items():
        (file,) = (await world.late_click(world.alice, panel, custom_id)).files
        record = " ".join(file.decode().split()) + " "
        for line in (f"Rules: {rules} ", f"Moves: {moves} ", f"Result: {result} "):
            assert line in record, custom_id


@samples("history", "past", "season", "page", "reset", "wipe", "erase")
async def test_looking_back_and_erasing(world):
    alice, bob, press = world.alice, world.bob, world.late_click
    await rated_win(world)
    history = await press(alice, await private_panel(world, alice), "uttt:history:1")
    assert "1" in menu_values(history)
    past = await select(world, alice, history, "uttt:past", "1")
    assert ("resigned" in past.text, past.picture.format) == (True, "PNG")

    # The simulator's clock starts in January 2026. Nobody is in the hall, nor in the month before.
    table = await world.slash(alice, "leaderboard")
    for season, listed in (("hall", False), ("2026-01", True), ("2025-12", False), ("all", True)):
        await select(world, alice, table, f"uttt:season:{alice.id}", season)
        assert ("bob" in table.text) is listed, season
    for season, listed in (("2025-12", False), ("2026-01", True), ("hall", False), ("all", True)):
        await press(alice, table, f"uttt:page:{alice.id}:{season}:1")
        assert ("bob" in table.text) is listed, season

    manager = manager_of(world)
    question = await press(manager, await private_panel(world, manager), "uttt:reset")
    assert "reset" in question.text.lower()
    assert question.buttons
    assert world.query("SELECT * FROM ratings")
    await press(manager, question, "uttt:wipe")
    assert not world.query("SELECT * FROM ratings")

    await press(bob, await private_panel(world, bob), "uttt:erase")
    assert bob.id not in match(world, 1, "x_id, o_id")
    assert not world.query("SELECT * FROM names WHERE user_id = ?", bob.id)


@samples("tjoin", "tleave", "tstart", "tquit", "tleft", "tstop", "tstopped")
async def test_a_tournament(world):
    alice, bob, carol, press = world.alice, world.bob, world.carol, world.late_click
    others = world.member("dave"), world.member("erin")
    poster = await world.slash(alice, "tournament")
    for who in (alice, bob, carol, *others):
        await press(who, poster, "uttt:tjoin:1")
    await press(alice, poster, "uttt:tleave:1")
    await press(alice, poster, "uttt:tstart:1")
    playing = {each for pair in world.query("SELECT x_id, o_id FROM matches") for each in pair}
    assert playing == {who.id for who in (bob, carol, *others)}

    bobs = "SELECT reason FROM matches WHERE ? IN (x_id, o_id)"
    question = await press(bob, poster, "uttt:tquit:1")
    assert "leave" in question.text.lower()
    assert question.buttons
    assert world.query(bobs, bob.id) == [(None,)]
    await press(bob, question, "uttt:tleft:1")
    assert world.query(bobs, bob.id) == [("resigned",)]

    question = await press(alice, poster, "uttt:tstop:1")
    assert "cancel" in question.text.lower()
    assert question.buttons
    assert world.query("SELECT stage FROM tournaments") == [("running",)]
    await press(alice, question, "uttt:tstopped:1")
    assert world.query("SELECT stage FROM tournaments") == [("cancelled",)]


@samples("lesson", "lpick", "lmove", "lgo", "llist")
async def test_the_lessons(world):
    panel = await private_panel(world, world.alice)

    async def press(custom_id):
        return await world.late_click(world.alice, panel, custom_id)

    assert offers(await press("uttt:lesson:0"), 53)
    assert not offers(await press("uttt:lesson:2"), 77)
    assert offers(await press("uttt:lpick:2:7"), 77)
    assert not offers(await press("uttt:lpick:2:0"), 77)
    for step, answer in ((1, 79), (3, 33), (4, 56), (5, 35)):
        assert offers(await press(f"uttt:lesson:{step}"), answer)
    assert offers(await press("uttt:lmove:0:59"), 53), "a wrong move leaves the task open"
    for custom_id, praise in (
        ("uttt:lmove:0:53", "is yours"),
        ("uttt:lmove:1:79", "destination"),
        ("uttt:lmove:2:77", "free move is strong"),
        ("uttt:lmove:3:33", "you win"),
        ("uttt:lmove:4:56", "is tied"),
        ("uttt:lmove:5:35", "force a win"),
    ):
        assert praise in (await press(custom_id)).text
    assert offers(await press("uttt:lgo:0"), 53)
    assert offers(await select(world, world.alice, panel, "uttt:llist", "11"), 81)
    assert offers(await press("uttt:lesson:0"), 81), "it opens the lessons where they were left"


@samples("puzzle", "ppick", "pmove", "pshow")
async def test_puzzles(world):
    panel = await private_panel(world, world.alice)

    async def press(custom_id):
        return await world.late_click(world.alice, panel, custom_id)

    def attempt(mode):
        return world.query("SELECT state, slips FROM attempts WHERE mode = ?", mode)

    await press("uttt:puzzle:daily")
    assert attempt("daily") == [("open", 0)]
    await press("uttt:pshow:daily:1")
    assert attempt("daily") == [("shown", 0)]

    await press("uttt:puzzle:endless")
    # The run draws by lot, so swap in a known puzzle: a free move, where only 72 wins.
    world.query("UPDATE attempts SET puzzle_id = '065102bcd3' WHERE mode = 'endless'")
    assert offers(await press("uttt:ppick:endless:1:7"), 72)
    assert not offers(await press("uttt:ppick:endless:1:0"), 72)
    await press("uttt:pmove:endless:1:63")
    assert attempt("endless") == [("open", 1)]
    await press("uttt:pmove:endless:2:72")
    assert attempt("endless") == [("solved", 1)]


@samples("channels", "threads", "goal", "twists", "clock", "language")
async def test_a_servers_settings(world):
    manager = manager_of(world)
    panel = await world.slash(manager, "settings")
    clocks = "3+2", "5+5", "10+5", "15+10", "30+20", "1h", "6h", "12h", "1d", "3d", "7d", "none"
    for custom_id, value, column, stored in (
        ("uttt:threads", "1", "threads", True),
        ("uttt:threads", "0", "threads", False),
        ("uttt:goal", "most", "rules", "codingame"),
        *(("uttt:goal", count, "rules", f"goal={count}") for count in "12345"),
        ("uttt:twists", "open/both", "rules", "won=open,tied=both,goal=5"),
        ("uttt:goal", "line", "rules", "won=open,tied=both"),
        ("uttt:twists", "open/neither", "rules", "orlin"),
        ("uttt:twists", "closed/both", "rules", "crazy"),
        ("uttt:twists", "closed/neither", "rules", "standard"),
        *(("uttt:clock", clock, "clock", clock) for clock in clocks),
        ("uttt:language", "nl", "language", "nl"),
        ("uttt:language", "en", "language", "en"),
        ("uttt:language", "auto", "language", None),
    ):
        await select(world, manager, panel, custom_id, value)
        assert world.query(f"SELECT {column} FROM servers") == [(stored,)], (custom_id, value)

    allowed = world.guild.create_text_channel("one"), world.guild.create_text_channel("two")
    await select_channels(world, manager, panel, "uttt:channels", *allowed)
    await world.slash(world.alice, "play", level="solo")
    await world.slash(world.alice, "play", allowed[1], level="solo")
    await select_channels(world, manager, panel, "uttt:channels")
    await world.slash(world.bob, "play", level="solo")
    started = world.query("SELECT x_id, channel_id FROM matches ORDER BY id")
    assert started == [(world.alice.id, allowed[1].id), (world.bob.id, world.channel.id)]


@samples("notices", "theme")
async def test_a_players_preferences(world):
    panel = await world.slash(world.alice, "preferences")
    for custom_id, column, values in (
        ("uttt:notices", "notices", ("dm", "off", "channel")),
        ("uttt:theme", "theme", ("light", "contrast", "text", "dark")),
    ):
        for value in values:
            await select(world, world.alice, panel, custom_id, value)
            assert world.query(f"SELECT {column} FROM players") == [(value,)]
