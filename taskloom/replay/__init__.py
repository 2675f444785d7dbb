"""Running recorded jobs again on the local code, with no effects."""
