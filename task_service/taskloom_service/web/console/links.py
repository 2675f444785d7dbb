"""Addresses of the console's pages."""

from urllib.parse import quote, urlencode

ROOT = "/console"


def link(*path: object, **query: object) -> str:
    """Parameters that are `None` or empty are left out."""
    kept = {name: value for name, value in query.items() if value not in (None, "")}
    given = urlencode(kept, doseq=True)
    address = "/".join([ROOT, *(quote(str(part), safe="") for part in path)])
    return f"{address}?{given}" if given else address


def own(address: str | None, otherwise: str = ROOT) -> str:
    """The address if it is one of the console's, so that no redirect leads elsewhere."""
    if address and address.isprintable() and address.startswith((f"{ROOT}/", f"{ROOT}?")):
        return address
    return otherwise
