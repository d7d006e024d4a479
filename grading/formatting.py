"""Points and lateness as people read them."""


def points(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def lateness(seconds: float) -> str:
    """Such as "1 day 2 hours", rounded up to the minute."""
    hours, minutes = divmod(int(-(-seconds // 60)), 60)
    parts = zip((*divmod(hours, 24), minutes), ("day", "hour", "minute"), strict=True)
    return " ".join([f"{number} {unit}{'s' * (number > 1)}" for number, unit in parts if number][:2])
