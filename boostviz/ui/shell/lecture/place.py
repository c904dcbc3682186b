"""Where a lecture has got to."""

from dataclasses import dataclass, replace

from boostviz.document.lessons import Script
from boostviz.document.work import Lesson, Step


@dataclass(frozen=True, eq=False)
class Place:
    lesson: Lesson
    at: int = 0
    course: tuple[Script, ...] = ()  # empty for a lesson of the user's own
    chapter: int = 0  # the lesson's position in the course

    @classmethod
    def in_course(cls, course: tuple[Script, ...], chapter: int) -> "Place":
        return cls(course[chapter].lesson, 0, course, chapter)

    @property
    def step(self) -> Step:
        return self.lesson.shown(self.at)

    @property
    def heading(self) -> str:
        return f"{self.chapter + 1}. {self.lesson.title}" if self.course else self.lesson.title

    @property
    def texts(self) -> list[str]:
        """Of every step that the clicker can reach."""
        if self.course:
            return [text for script in self.course for text in script.texts]
        return [step.text for step in self.lesson.steps]

    def can_move(self, by: int) -> bool:
        return 0 <= self.at + by < len(self.lesson.steps) or 0 <= self.chapter + by < len(self.course)

    def moved(self, by: int) -> "Place":
        """One step on or back, which may be in the next lesson or the one before."""
        if 0 <= self.at + by < len(self.lesson.steps):
            return replace(self, at=self.at + by)
        start = Place.in_course(self.course, self.chapter + by)
        return start if by > 0 else replace(start, at=len(start.lesson.steps) - 1)
