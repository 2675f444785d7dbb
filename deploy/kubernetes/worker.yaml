apiVersion: apps/v1
kind: Deployment
metadata:
  name: taskloom-worker
spec:
  # The autoscaler sets the replicas.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: worker}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      # Above --drain-s and the 5 s that a worker has to hand back what is left.
      terminationGracePeriodSeconds: 120
      automountServiceAccountToken: false
      # A Service named taskloom-api would otherwise set TASKLOOM_API_* variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      volumes:
        - {name: home, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
      # Every pod migrates before it starts. They take turns, and all but the first find nothing to do.
      initContainers:
        - name: migrate
          command: [taskloom, migrate]
          image: taskloom
          envFrom:
            - secretRef: {name: taskloom}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /var/lib/taskloom}
            - {name: tmp, mountPath: /tmp}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
      containers:
        - name: worker
          command: [taskloom, worker, --concurrency, "200", --drain-s, "90",
                    --metrics-host, 0.0.0.0, --metrics-port, "9100"]
          image: taskloom
          envFrom:
            - secretRef: {name: taskloom}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /var/lib/taskloom}
            - {name: tmp, mountPath: /tmp}
          ports:
            - {name: metrics, containerPort: 9100}
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 1Gi}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          # Fails once the event loop has been blocked for two minutes, and never for an outage.
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 12
          # Holds a rollout until the new worker has reached the database and Redis.
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: taskloom-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: worker}
