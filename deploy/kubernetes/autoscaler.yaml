# taskloom_demand is the backlog plus the running tasks: on the backlog alone, a busy fleet would
# shrink as soon as it had caught up. ../prometheus/adapter-values.yaml defines it.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: taskloom-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: taskloom-worker}
  # Never 0: workers also fire timers and schedules, and send webhooks.
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: External
      external:
        metric: {name: taskloom_demand}
        # Four fifths of a worker's --concurrency.
        target: {type: AverageValue, averageValue: "160"}
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 300
      policies:
        - {type: Pods, value: 1, periodSeconds: 60}
