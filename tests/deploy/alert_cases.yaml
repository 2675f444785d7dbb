rule_files: [../../deploy/prometheus/alerts.yaml]
tests:
  - name: healthy, though one API is cut off and one worker has died once
    interval: 1m
    input_series:
      - {series: 'taskloom_database_up{instance="a"}', values: 1x60}
      - {series: 'taskloom_database_up{instance="b"}', values: 0x60}
      - {series: taskloom_redis_up, values: 1x60}
      - {series: 'taskloom_backlog_tasks{queue="q"}', values: 9x60}
      - {series: 'taskloom_backlog_age_seconds{queue="q"}', values: 20x60}
      - {series: 'taskloom_workers{queue="q"}', values: 2x60}
      - {series: taskloom_recoveries_total, values: 0x5 200x55}
      - {series: taskloom_loop_blocked_seconds, values: 0x5 4 0x54}
      - {series: taskloom_abandoned_threads, values: 3x5 500x2 3x52}
      - {series: 'taskloom_tasks_ended_total{agent="a",status="complete"}', values: 0+99x60}
      - {series: 'taskloom_tasks_ended_total{agent="a",status="failed"}', values: 0+1x60}
      - {series: 'taskloom_model_calls_total{model="m",outcome="ok"}', values: 0+99x60}
      - {series: 'taskloom_model_calls_total{model="m",outcome="timeout"}', values: 0+1x60}
      - {series: taskloom_cost_usd_total, values: 0+0.1x60}
    promql_expr_test:
      - expr: last_over_time(ALERTS{alertstate="firing"}[1h])
        eval_time: 60m
        exp_samples: []
  - name: everything is wrong
    interval: 1m
    input_series:
      - {series: taskloom_database_up, values: 0x60}
      - {series: taskloom_redis_up, values: 0x60}
      - {series: 'taskloom_backlog_tasks{queue="q"}', values: 9x60}
      - {series: 'taskloom_backlog_age_seconds{queue="q"}', values: 0+60x60}
      - {series: 'taskloom_workers{queue="q"}', values: 0x60}
      - {series: taskloom_recoveries_total, values: 0+1x60}
      - {series: taskloom_loop_blocked_seconds, values: 0+60x60}
      - {series: taskloom_abandoned_threads, values: 0+10x60}
      - {series: 'taskloom_tasks_ended_total{agent="a",status="failed"}', values: 0+1x60}
      - {series: 'taskloom_model_calls_total{model="m",outcome="timeout"}', values: 0+1x60}
      - {series: taskloom_cost_usd_total, values: 0+2x60}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing",alertname!="TaskloomApiDown"})
        eval_time: 60m
        exp_samples: [{labels: "{}", value: 10}]
  - name: nothing is scraped
    interval: 1m
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{alertname="TaskloomApiDown"}', value: 1}]
