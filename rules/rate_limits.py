"""Rate limits. They are counted in the database, so they hold across processes and restarts."""

import time
from dataclasses import dataclass
from typing import Any

from django.db import connection

from rules.models import RateLimitCounter

# A window that ends later than a new one would is left from before the clock was set back.
_IS_OPEN = "counter.until > %(now)s AND counter.until <= %(until)s"
# One statement, so that two processes cannot both take the last allowed request.
_COUNT = f"""
    INSERT INTO rules_ratelimitcounter AS counter (who, times, until) VALUES (%(who)s, 1, %(until)s)
    ON CONFLICT (who) DO UPDATE SET
        times = CASE WHEN {_IS_OPEN} THEN counter.times + 1 ELSE 1 END,
        until = CASE WHEN {_IS_OPEN} THEN counter.until ELSE %(until)s END
    RETURNING times, until
"""


class RateLimitExceeded(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


@dataclass(frozen=True)
class RateLimit:
    name: str
    max_count: int
    seconds: int

    def count(self, who: object) -> None:
        now = int(time.time())
        values: Any = {"who": f"{self.name} {who}", "now": now, "until": now + self.seconds}
        with connection.cursor() as cursor:
            [(times, until)] = cursor.execute(_COUNT, values).fetchall()
        if times > self.max_count:
            raise RateLimitExceeded(until - now)


# Autosaves count too, and come at most 150 times a minute.
ACTION_LIMIT = RateLimit("acting", 600, 60)


def delete_expired_counters() -> None:
    RateLimitCounter.objects.filter(until__lte=time.time()).delete()
