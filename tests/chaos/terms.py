"""The numbers that the app, the faults and the checker agree on."""

LEASE_S = 3
FLOORS_S = 2
"""No silence is judged in less, however short the lease."""
STALL_S = 2 * LEASE_S + FLOORS_S
"""How long work may stand still once a fault has gone, and how long a fault may go unreported."""

MODEL_TIMEOUT_S = 2
TENANTS = tuple(f"tenant-{n}" for n in range(100))
CAPPED_TOOL, CAP = "reserve", 2
PARTS = ("p1", "p2", "p3")
"""The items of each workflow's map."""

# Files in the run's folder, which is the workers' own.
HANG_FLAG = "hang"
"""While it exists, `fetch` does not return."""
BLOCK_FLAG, BLOCKED_FLAG = "block", "blocked"
"""The first `lookup` to find the one renames it to the other, and blocks while that exists."""
