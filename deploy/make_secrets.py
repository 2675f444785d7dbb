"""Give compose.yaml's services random passwords, the first time that it comes up."""

import secrets
import sys
from pathlib import Path


def keep(file: Path, text: str) -> str:
    """What the file holds, which is `text` only if it is new. A crash leaves no half of one."""
    if not file.exists():
        draft = file.with_suffix(".new")
        draft.write_text(text)
        # The services run as different users. Only they have the volume.
        draft.chmod(0o644)
        draft.replace(file)
    return file.read_text()


def main(folder: Path) -> None:
    postgres = keep(folder / "postgres_password", secrets.token_hex(24))
    redis = keep(folder / "redis_password", secrets.token_hex(24))
    keep(folder / "redis.conf", f'requirepass {redis}\nsave ""\n')
    keep(folder / "flower_login", f"admin:{secrets.token_hex(12)}\n")
    keep(
        folder / "TASKLOOM_DATABASE_URL", f"postgresql://taskloom:{postgres}@postgres:5432/taskloom"
    )
    keep(folder / "TASKLOOM_REDIS_URL", f"redis://:{redis}@redis:6379/0")
    keep(folder / "TASKLOOM_SECRET_KEY", secrets.token_hex(32))
    keep(folder / "TASKLOOM_WEBHOOK_SECRET", f"whsec_{secrets.token_hex(24)}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
