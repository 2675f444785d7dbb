"""The tests mirror the packages. `harness` starts real servers, and `chaos` breaks them."""
