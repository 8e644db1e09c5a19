"""Ride fares, in cents."""

UNLOCK_CENTS = 100
MINUTE_CENTS = 18
DAILY_CAP_CENTS = 1500
GRACE_SECONDS = 90


def fare(seconds: int, charged_today: int = 0) -> int:
    """Price one ride by started minute, within what is left of the daily cap."""
    if seconds <= GRACE_SECONDS:
        return 0
    minutes = (seconds + 59) // 60
    return min(UNLOCK_CENTS + minutes * MINUTE_CENTS, max(DAILY_CAP_CENTS - charged_today, 0))
