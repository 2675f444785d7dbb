# Every API process reports the same gauges, hence `max`. Each event is counted once, hence `sum`.
# docs/operations/failures.md says what to do about each.
groups:
  - name: taskloom
    rules:
      - alert: TaskloomApiDown
        expr: absent(taskloom_database_up)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No API process can be scraped.
      - alert: TaskloomDatabaseDown
        expr: max(taskloom_database_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The database takes no writes. Jobs are refused, and running tasks wait.
      - alert: TaskloomRedisDown
        expr: max(taskloom_redis_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Redis does not answer. Jobs are accepted, and none starts.
      - alert: TaskloomQueueHasNoWorker
        expr: max by (queue) (taskloom_backlog_tasks) > 0 and max by (queue) (taskloom_workers) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Tasks wait on {{ $labels.queue }}, which no worker serves."
      - alert: TaskloomBacklogIsOld
        expr: max by (queue) (taskloom_backlog_age_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "A task has waited over five minutes for a slot on {{ $labels.queue }}."
      - alert: TaskloomWorkersAreDying
        expr: sum(increase(taskloom_recoveries_total[15m])) > 0
        for: 20m
        labels: {severity: warning}
        annotations:
          summary: Tasks are taken back from dead workers again and again.
      - alert: TaskloomWorkerIsBlocked
        expr: taskloom_loop_blocked_seconds > 30
        labels: {severity: warning}
        annotations:
          summary: "The event loop of {{ $labels.instance }} is blocked, and its tasks stand still."
      - alert: TaskloomThreadsAreHung
        expr: taskloom_abandoned_threads >= 100
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Sync calls on {{ $labels.instance }} do not return after their timeout."
      - alert: TaskloomCallsAreWaiting
        expr: taskloom_thread_wait_seconds > 60 or taskloom_isolated_wait_seconds > 60
        labels: {severity: warning}
        annotations:
          summary: "Sync calls on {{ $labels.instance }} wait for a thread or a process."
      - alert: TaskloomTasksAreFailing
        expr: >-
          sum by (agent) (increase(taskloom_tasks_ended_total{status="failed"}[15m])) >= 5 and
          sum by (agent) (rate(taskloom_tasks_ended_total{status="failed"}[15m]))
          / sum by (agent) (rate(taskloom_tasks_ended_total[15m])) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over a tenth of the tasks of {{ $labels.agent }} fail."
      - alert: TaskloomModelIsFailing
        expr: >-
          sum by (model) (rate(taskloom_model_calls_total{outcome!~"ok|cached"}[5m]))
          / sum by (model) (rate(taskloom_model_calls_total[5m])) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over a quarter of the calls to {{ $labels.model }} fail."
      - alert: TaskloomSpendIsHigh
        # Put your own limit here.
        expr: sum(increase(taskloom_cost_usd_total[1h])) > 50
        labels: {severity: warning}
        annotations:
          summary: Models have cost over 50 USD in the last hour.
