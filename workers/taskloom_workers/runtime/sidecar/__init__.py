"""A small process beside each worker, for what a worker cannot do while a call holds the GIL.

It keeps the worker's lease, and it kills a worker that has not ended in time after SIGTERM.
`launch` runs in the worker. `program`, `inspection` and `stand_in` run in the sidecar.
"""
