"""The kit that every lab is built from. A lab is a folder with a `lesson.yaml`, and `load_lab` reads it."""

from labkit.lessons.content.feedback import Feedback, is_blank, not_attempted, passed, wrong
from labkit.lessons.content.lesson import Lesson
from labkit.lessons.content.parts import Exercise, Item, Option, Prediction, Question, Reveal, Step
from labkit.lessons.content.reading import LessonError
from labkit.lessons.kit.lab import Lab
from labkit.lessons.kit.loading import load_lab
from labkit.lessons.kit.practice import Example, first_mistake, try_on, verdicts

__all__ = [
    "Example",
    "Exercise",
    "Feedback",
    "Item",
    "Lab",
    "Lesson",
    "LessonError",
    "Option",
    "Prediction",
    "Question",
    "Reveal",
    "Step",
    "first_mistake",
    "is_blank",
    "load_lab",
    "not_attempted",
    "passed",
    "try_on",
    "verdicts",
    "wrong",
]
