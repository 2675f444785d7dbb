"""What a worker and its sidecar agree on."""

import signal

MARGIN_S = 5
"""After `--drain-s`, how long a worker has to hand back its tasks and close its lifespan."""
PULSE_S = 0.25
"""How often a worker shows that its Python code runs."""

STOP_SIGNALS = frozenset({signal.SIGTERM, signal.SIGINT, signal.SIGQUIT})
SHOW_STACK = signal.SIGVTALRM
"""The worker's thread that gets it writes its own stack to a pipe."""
EXIT_NOW = signal.SIGXCPU
"""In place of SIGKILL, for a worker that is its container's first process."""
