"""The truth about tasks: tables, transitions, the journal, and the HTTP API over them."""
