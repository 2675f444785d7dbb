"""What each turn has sent to its model, as the journal keeps it."""
