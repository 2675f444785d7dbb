"""Jobs in the caller's own process, with no server and no broker."""
