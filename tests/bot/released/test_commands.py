"""Discord is still told of every released slash command, as people have learnt to type it."""

from typing import NamedTuple

TEXT, YES_NO, USER, FILE = 3, 5, 6, 11
EVERYWHERE = {"contexts": {0, 1, 2}, "integration_types": {0, 1}}
IN_SERVERS = {"contexts": {0}, "integration_types": {0}}
MANAGE_SERVER = 32


class Option(NamedTuple):
    name: str
    type: int = TEXT
    choices: tuple = ()
    required: bool = False
    suggests: bool = False


class Command(NamedTuple):
    options: tuple = ()
    places: dict = EVERYWHERE
    permissions: int | None = None


CLOCKS = "3+2", "5+5", "10+5", "15+10", "30+20", "1h", "6h", "12h", "1d", "3d", "7d"
LADDER = "beginner", "easy", "medium", "hard", "expert", "master", "grandmaster", "max"
RULES = Option("rules", suggests=True)
SIDE = Option("side", choices=("x", "o", "random"))
RECORD = Option("record"), Option("file", FILE)
RELEASED = {
    "play": Command((Option("level", choices=(*LADDER, "adaptive", "orlin", "solo")), RULES, SIDE)),
    "challenge": Command(
        (
            Option("opponent", USER),
            RULES,
            SIDE,
            Option("clock", choices=("none", *CLOCKS)),
            Option("rated", YES_NO),
        ),
    ),
    "move": Command((Option("move", required=True, suggests=True),)),
    "board": Command(),
    "resign": Command(),
    "games": Command(),
    "leaderboard": Command((Option("season", choices=("all", "month", "hall")),)),
    "stats": Command((Option("player", USER),)),
    "tournament": Command(
        (
            Option("format", choices=("round-robin", "knockout")),
            RULES,
            Option("clock", choices=CLOCKS),
        ),
        IN_SERVERS,
    ),
    "learn": Command(),
    "rules": Command(),
    "hint": Command(),
    "review": Command(RECORD),
    "replay": Command(RECORD),
    "history": Command(),
    "puzzle": Command(
        (
            Option("mode", choices=("daily", "endless", "table")),
            Option("rules", choices=("standard", "orlin", "crazy", "codingame")),
        ),
    ),
    "preferences": Command(),
    "settings": Command(places=IN_SERVERS, permissions=MANAGE_SERVER),
    "forgetme": Command(),
}


def check_option(released, synced, where):
    found = synced["type"], bool(synced.get("required"))
    assert found == (released.type, released.required), where
    choices = {choice["value"] for choice in synced.get("choices", [])}
    assert choices >= set(released.choices), where
    assert released.choices or not choices, f"{where} took any value"
    assert synced.get("autocomplete") or not released.suggests, where


async def test_every_released_command_is_synced_with_its_options(world):
    commands = {each["name"]: each for each in world.env.backend.commands[None].values()}
    assert RELEASED.keys() - commands.keys() == set()
    for name, released in RELEASED.items():
        synced = commands[name]
        permissions = synced.get("default_member_permissions")
        assert (permissions and int(permissions)) == released.permissions
        for field, places in released.places.items():
            assert set(synced[field]) >= places, (name, field)

        options = {each["name"]: each for each in synced.get("options", [])}
        names = [option.name for option in released.options]
        assert [each for each in options if each in names] == names, name
        for option in released.options:
            check_option(option, options.pop(option.name), f"/{name} {option.name}")
        # A required option or a subcommand (types 1 and 2) would break the command as it was typed.
        assert not [each for each in options.values() if each.get("required") or each["type"] < TEXT], name
