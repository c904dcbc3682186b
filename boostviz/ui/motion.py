"""Whether changes are shown as movement. Off, every view goes straight to its end state."""

from dataclasses import dataclass


@dataclass
class _Motion:
    enabled: bool = True
    step_seconds: float | None = None  # the time between steps while playing; None while paused


MOTION = _Motion()
