"""One request to one endpoint, with a folder for each API."""
