"""Discord is still told of every released slash command, as people have learnt to type it."""

from typing import NamedTuple

TEXT, YES_NO, USER, FILE = 3, 5, 6, 11
EVERYWHERE = {"contexts": {0, 1, 2}, "integration_types": {0, 1}}
IN_SERVERS = {"contexts": {0}, "integration_types": {0}}
MANAGE_SERVER = 32


class Option(NamedTuple):
    name: str
    dutch: str
    type: int = TEXT
    choices: tuple = ()
    required: bool = False
    suggests: bool = False


class Command(NamedTuple):
    dutch: str
    options: tuple = ()
    places: dict = EVERYWHERE
    permissions: int | None = None


CLOCKS = "3+2", "5+5", "10+5", "15+10", "30+20", "1h", "6h", "12h", "1d", "3d", "7d"
LADDER = "beginner", "easy", "medium", "hard", "expert", "master", "grandmaster", "max"
RULES = Option("rules", "regels", suggests=True)
SIDE = Option("side", "kant", choices=("x", "o", "random"))
RECORD = Option("record", "notatie"), Option("file", "bestand", FILE)
RELEASED = {
    "play": Command(
        "spelen", (Option("level", "niveau", choices=(*LADDER, "adaptive", "orlin", "solo")), RULES, SIDE)
    ),
    "challenge": Command(
        "uitdagen",
        (
            Option("opponent", "tegenstander", USER),
            RULES,
            SIDE,
            Option("clock", "klok", choices=("none", *CLOCKS)),
            Option("rated", "rating", YES_NO),
        ),
    ),
    "move": Command("zet", (Option("move", "zet", required=True, suggests=True),)),
    "board": Command("bord"),
    "resign": Command("opgeven"),
    "games": Command("partijen"),
    "leaderboard": Command("ranglijst", (Option("season", "seizoen", choices=("all", "month", "hall")),)),
    "stats": Command("cijfers", (Option("player", "speler", USER),)),
    "tournament": Command(
        "toernooi",
        (
            Option("format", "vorm", choices=("round-robin", "knockout")),
            RULES,
            Option("clock", "klok", choices=CLOCKS),
        ),
        IN_SERVERS,
    ),
    "learn": Command("leren"),
    "rules": Command("regels"),
    "hint": Command("hint"),
    "review": Command("analyse", RECORD),
    "replay": Command("herhaling", RECORD),
    "history": Command("geschiedenis"),
    "puzzle": Command(
        "puzzel",
        (
            Option("mode", "soort", choices=("daily", "endless", "table")),
            Option("rules", "regels", choices=("standard", "orlin", "crazy", "codingame")),
        ),
    ),
    "preferences": Command("voorkeuren"),
    "settings": Command("instellingen", places=IN_SERVERS, permissions=MANAGE_SERVER),
    "forgetme": Command("vergeetmij"),
}


def dutch(synced):
    return (synced.get("name_localizations") or {}).get("nl", synced["name"])


def check_option(released, synced, where):
    found = dutch(synced), synced["type"], bool(synced.get("required"))
    assert found == (released.dutch, released.type, released.required), where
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
        assert (dutch(synced), permissions and int(permissions)) == (released.dutch, released.permissions)
        for field, places in released.places.items():
            assert set(synced[field]) >= places, (name, field)

        options = {each["name"]: each for each in synced.get("options", [])}
        names = [option.name for option in released.options]
        assert [each for each in options if each in names] == names, name
        for option in released.options:
            check_option(option, options.pop(option.name), f"/{name} {option.name}")
        # A required option or a subcommand (types 1 and 2) would break the command as it was typed.
        assert not [each for each in options.values() if each.get("required") or each["type"] < TEXT], name
