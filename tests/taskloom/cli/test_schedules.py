"""`taskloom schedules`, against the real service."""

import json

from taskloom import Agent, App
from tests.taskloom.terminal import refusal, taskloom


def test_a_schedule_is_created_paused_resumed_and_deleted(loom, tmp_path):
    run = loom(App(agents=[Agent("a", llm="any")]), worker=False)
    place = {"cwd": tmp_path, "TASKLOOM_URL": run.url}

    def schedules(*args):
        return taskloom("schedules", *args, **place).stdout

    when = "--cron", "0 9 * * MON", "--timezone", "Asia/Tokyo", "--overlap", "queue"
    created = json.loads(
        schedules("create", "weekly", "a", "Report", *when, "--tier=batch", "--json")
    )
    assert created["overlap"] == "queue"
    assert created["job"] == {"agent": "a", "query": "Report", "tier": "batch"}
    assert "T00:00:00" in created["next_at"]
    schedules("pause", "weekly")
    assert "paused" in schedules("list")
    assert "paused" not in schedules("resume", "weekly")
    schedules("delete", "weekly")
    assert "no schedule 'weekly'" in refusal("schedules", "get", "weekly", **place)
