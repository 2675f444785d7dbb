"""Which version of the tables this release needs."""

from taskloom_contract.errors import ConfigError
from taskloom_service.db.database import VERSION_TABLE, Database

VERSION = "0006"
CLAIM_PREFIX = f"~{VERSION}"
"""Begins this release's claims, which so sort after those of every earlier one."""
WITH_WORKFLOWS = "~0005"
"""The `min_claim` of a task with something that an earlier worker would ignore: a file, a wait,
a map, labels or a typed secret."""
ADDED_TABLES = (
    "artifact_parts", "kept_secrets", "loose_content", "map_items", "model_batches", "permit_queue",
    "queued_model_calls", "signal_offers", "signal_waits", "signals", "task_files",
    "audit", "bulk_actions", "bulk_batches", "ended_passes", "erasures", "spend_caps", "spend_days",
    "spend_shares", "spend_waits", "task_labels", "typed_secrets", "usage_days", "usage_entries",
)  # fmt: skip
"""Since the first release. A role that was given its rights before then may lack them."""


async def check_schema(db: Database) -> None:
    """A newer schema passes, so that old workers go on during a rolling upgrade."""
    exists = await db.is_installed()
    rows = await db.fetch(f"SELECT version_num FROM {VERSION_TABLE}") if exists else ()
    if not rows or rows[0]["version_num"] < VERSION:
        found = f"schema {rows[0]['version_num']}" if rows else "no Taskloom tables"
        raise ConfigError(
            f"The database has {found}, and this release needs schema {VERSION}. "
            "Run `taskloom migrate`.",
            code="unmigrated",
        )
    await db.check_access(ADDED_TABLES)
