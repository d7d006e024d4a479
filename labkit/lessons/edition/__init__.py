"""What a lab from `python -m grading new-lab` runs on. Its own folder says which function it is about."""

from labkit.lessons.edition.checks import LabChecks
from labkit.lessons.edition.folder import load_edition
from labkit.lessons.edition.task import LabTask, load_task

SelfChecks = LabChecks  # as the checks.py of a lab with a task.yaml of version 1 spells it

__all__ = ["LabChecks", "LabTask", "SelfChecks", "load_edition", "load_task"]
