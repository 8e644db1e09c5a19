"""Deadlines for talking to bike locks."""

from datetime import datetime, timedelta

UNLOCK_TTL = timedelta(seconds=20)
OFFLINE_AFTER = timedelta(minutes=15)


def unlock_expired(sent: datetime, now: datetime) -> bool:
    return now - sent > UNLOCK_TTL


def is_offline(last_heartbeat: datetime, now: datetime) -> bool:
    return now - last_heartbeat > OFFLINE_AFTER
