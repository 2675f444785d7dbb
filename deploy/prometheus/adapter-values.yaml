# Values for the prometheus-adapter Helm chart, which serves the autoscaler its metric.
rules:
  external:
    - seriesQuery: taskloom_tasks{namespace!=""}
      resources:
        overrides:
          namespace: {resource: namespace}
      name: {as: taskloom_demand}
      # Every API process reports the same gauges, hence the max.
      metricsQuery: >-
        sum(max by (queue, state)
        (taskloom_tasks{state=~"ready|admitted|running",<<.LabelMatchers>>}))
