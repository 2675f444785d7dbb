"""The statements with which a `Unit` loads tasks. Each row begins with `HOT` and its version."""

from taskloom_service.db.rows import COLD, HOT

_COLUMNS = f"{', '.join(HOT)}, row_version() AS version"
_COLD_IF_ASKED = ", ".join(f"CASE WHEN id = ANY($2) THEN {name} END AS {name}" for name in COLD)
# With EXISTS, PostgreSQL may read the blocked tasks of all sessions.
_HAS_BLOCKED = """((SELECT 1 FROM tasks other WHERE other.state = 'blocked'
    AND other.session_id = tasks.session_id AND other.tenant_id = tasks.tenant_id
    LIMIT 1) IS NOT NULL)"""
_WITH_CLOCK = "SELECT found.*, now_s() AS now FROM (SELECT 1) one LEFT JOIN ({}) found ON true"

SELECT = f"SELECT {_COLUMNS} FROM tasks"

BY_ID = _WITH_CLOCK.format(f"SELECT {_COLUMNS}, {_COLD_IF_ASKED} FROM tasks WHERE id = ANY($1)")
"""Tasks, some with their cold columns. Even if there are none, one row tells the time."""

BY_ID_AND_SESSION = _WITH_CLOCK.format(f"""
    SELECT {_COLUMNS}, {_COLD_IF_ASKED}, session_id = ANY($3) AND {_HAS_BLOCKED} AS has_blocked
    FROM tasks WHERE id = ANY($1)
    UNION ALL
    SELECT {_COLUMNS}, {", ".join(["NULL"] * len(COLD))}, {_HAS_BLOCKED} FROM tasks
    WHERE unsettled AND state <> 'blocked' AND session_id = ANY($3) AND tenant_id = ANY($4)
      AND NOT (id = ANY($1))""")
"""Also those that are under way in some sessions. A task is blocked only behind one of these."""

_BLOCKED_IN_SESSION = "state = 'blocked' AND session_id = $1 AND tenant_id = $2"

BLOCKED = f"{SELECT} WHERE {_BLOCKED_IN_SESSION}"
COUNT_BLOCKED = f"SELECT count(*) AS n FROM tasks WHERE {_BLOCKED_IN_SESSION}"
FIRST_BLOCKED_TURNS = f"""{BLOCKED} AND is_turn AND NOT (id = ANY($3))
    ORDER BY created_at LIMIT $4"""
FIRST_BLOCKED_CHILDREN = f"""{BLOCKED} AND NOT (id = ANY($3)) AND parent_id = $5
    ORDER BY precedence, created_at LIMIT $4"""

BELOW = """
    WITH RECURSIVE below (id, descendants) AS (
        SELECT id, descendants FROM tasks WHERE parent_id = $1
        UNION ALL
        SELECT tasks.id, tasks.descendants FROM below JOIN tasks ON tasks.parent_id = below.id
        WHERE below.descendants > 0)
    SELECT id FROM below"""
"""The ids of a task's descendants, without a look at the rest of its tree."""
