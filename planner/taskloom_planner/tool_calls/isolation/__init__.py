"""`@tool(isolated=True)`: a sync tool in a child process, which can be killed and may crash.

`call` is the worker's side of one call, on a `process` from the `pool`. `child` and `context` run
in that process. An app with no isolated tool loads only `pool`.
"""
