"""What happened in a season, and what went wrong."""

import re
from collections import Counter
from dataclasses import dataclass, field

LAST_STEPS, RELATED_STEPS = 6, 10
BRIEF = 80  # characters of an answer


@dataclass
class Failure:
    seed: int
    kind: str  # the same for every failure of one check, so that they can be grouped
    detail: str
    steps: list[str]

    def __str__(self):
        return "\n".join(
            [f"Seed {self.seed}: {self.kind}", *(f"  {step}" for step in self.steps), self.detail]
        )


@dataclass
class Story:
    seed: int
    steps: list[str] = field(default_factory=list)
    failures: dict[str, Failure] = field(default_factory=dict)
    pressed: Counter = field(default_factory=Counter)  # by the kind of button or menu
    typed: Counter = field(default_factory=Counter)  # by command
    checked: Counter = field(default_factory=Counter)  # by the kind of failure that was looked for
    defined: set[str] = field(default_factory=set)  # the kinds of button and menu that the bot has
    names: dict[str, str] = field(default_factory=dict)  # by id

    def _with_names(self, text):
        return re.sub(r"(?:<@)?(\d{17,20})>?", lambda found: self.names.get(found[1], found[0]), text)

    def brief(self, text):
        return " ".join(re.sub(r"\*\*|-#|###|https://\S+", "", self._with_names(text)).split())[:BRIEF]

    def tell(self, time, text):
        self.steps.append(f"{len(self.steps):4} {time:%b %d %H:%M:%S} {self._with_names(text)}")

    def check(self, holds, kind, detail="", about=None):
        """Keep the first failure of each kind, and let the season go on. Steps that name `about` are told."""
        self.checked[kind] += 1
        if not holds and kind not in self.failures:
            related = [step for step in self.steps[:-LAST_STEPS] if about and about in step]
            steps = related[-RELATED_STEPS:] + self.steps[-LAST_STEPS:]
            self.failures[kind] = Failure(self.seed, kind, self._with_names(str(detail)), steps)
        return holds
