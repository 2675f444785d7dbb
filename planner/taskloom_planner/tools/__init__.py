"""Declaring tools: their signatures, options, results and `ctx`."""
