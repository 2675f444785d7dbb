"""Cron schedules. A schedule is a row with its next tick, which any worker may fire."""
