"""How far someone has come in the lessons."""

from dataclasses import dataclass, field, replace

from bot.features.lessons.model.course import LESSONS


@dataclass(frozen=True)
class Learner:
    """A lesson is known by its step, which is its place in `LESSONS`."""

    user_id: int
    step: int = 0  # where the lessons resume
    done: list[int] = field(default_factory=list)

    def step_after(self, step: int) -> int | None:
        """Return the next lesson. After the last, that is the first that was skipped, if any was."""
        if step + 1 < len(LESSONS):
            return step + 1
        return next((each for each in range(len(LESSONS)) if each not in self.done), None)

    def opening(self, step: int) -> "Learner":
        return replace(self, step=step)

    def solving(self, step: int) -> "Learner":
        """Whoever has finished the course resumes at its start."""
        solved = replace(self, done=sorted({*self.done, step}))
        return solved.opening(solved.step_after(step) or 0)
