"""Tools: how they are declared, who may call them, and what happens around each call."""
