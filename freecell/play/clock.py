"""Playing time."""

# A longer gap between ticks means that the machine slept or the process was stopped.
_LONGEST_TICK = 2.0


class Clock:
    """Adds up the short steps that the loop reports, so no change of the wall clock reaches it."""

    def __init__(self, seconds: float = 0.0) -> None:
        self.seconds = seconds

    def tick(self, step: float) -> None:
        if 0 < step <= _LONGEST_TICK:
            self.seconds += step
