"""Which task runs when: admission, live workers, timers and retention."""
