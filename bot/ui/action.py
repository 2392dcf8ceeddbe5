"""The ids of buttons and menus, `uttt:NAME:ARGUMENTS`, built and parsed from one typed definition."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar, TypeVarTuple, get_args, get_origin

from bot.model import past_game
from bot.model.item import Item, Key
from bot.model.past_game import PastGame
from uttt import Game, Move, parse_move

Arguments = TypeVarTuple("Arguments")
Value = TypeVar("Value")
PREFIX = "uttt"
_READERS: dict[type, Callable[[str], object]] = {
    Move: parse_move,
    Game: past_game.decode,
    PastGame: PastGame.parse,
    bool: lambda text: bool(int(text)),
}
_WRITERS: dict[type, Callable[[Any], object]] = {Game: past_game.encode, bool: int}
# Every action that the core or a feature has defined.
ACTIONS: dict[str, "Action[*tuple[Any, ...]]"] = {}


class Action(Generic[*Arguments]):
    """What a click asks for. Its type arguments are the types of its handler's parameters.

    An argument that is annotated with `Match` or `Tournament` is the id of one. `on_own_message` marks an
    action on the very message that shows that item.
    """

    __orig_class__: Any  # typing sets this to the subscripted class

    def __init__(self, name: str, *, on_own_message: bool = False) -> None:
        if ACTIONS.setdefault(name, self) is not self:
            raise ValueError(f"there are two actions named {name}")
        self.name, self.on_own_message = name, on_own_message

    @cached_property
    def types(self) -> tuple[type, ...]:
        declared = get_args(self.__orig_class__)
        return tuple(get_args(each)[0] if get_origin(each) is Annotated else each for each in declared)

    def item_in(self, arguments: list[Any]) -> Key | None:
        """Return the match or tournament that a click is about, if it is about one."""
        for declared, argument in zip(get_args(self.__orig_class__), arguments, strict=True):
            if get_origin(declared) is Annotated:
                kind: type[Item] = get_args(declared)[1]
                return Key(kind, argument)
        return None

    def _id(self, *arguments: object) -> str:
        written = [
            str(_WRITERS.get(kind, str)(each)) for kind, each in zip(self.types, arguments, strict=False)
        ]
        return ":".join([PREFIX, self.name, *written])


class Button(Action[*Arguments]):
    """Calling it gives the id of a button."""

    def __call__(self, *arguments: *Arguments) -> str:
        return self._id(*arguments)


class Menu(Action[*Arguments, Value]):
    """Calling it gives the id of a menu. The handler gets the chosen value as its last argument."""

    def __call__(self, *arguments: *Arguments) -> str:
        return self._id(*arguments)


class Form(Action[*Arguments]):
    """Calling it gives the id of a modal. The handler gets the text of each field after these arguments."""

    def __call__(self, *leading: object) -> str:
        return self._id(*leading)


def parse(custom_id: str, chosen: list[str] | None) -> tuple["Action[*tuple[Any, ...]]", list[Any]]:
    """Return a click's action and arguments. Raises `ValueError` for an id that no action can have built."""
    prefix, name, *texts = custom_id.split(":")
    if prefix != PREFIX or name not in ACTIONS:
        raise ValueError(f"no action has the id {custom_id}")
    action = ACTIONS[name]
    if chosen is not None:
        texts += chosen if isinstance(action, Form) else [" ".join(chosen)]
    return action, [_READERS.get(kind, kind)(text) for kind, text in zip(action.types, texts, strict=True)]
