apiVersion: apps/v1
kind: Deployment
metadata:
  name: taskloom-api
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: api}
  template:
    metadata:
      labels: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: api}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
    spec:
      terminationGracePeriodSeconds: 30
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
        - name: api
          command: [taskloom, api, --host, 0.0.0.0, --port, "8000"]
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
            - {name: http, containerPort: 8000}
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            # Requests still arrive until every proxy has heard that the pod is leaving.
            preStop:
              exec: {command: [sleep, "5"]}
---
apiVersion: v1
kind: Service
metadata:
  name: taskloom-api
spec:
  selector: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: api}
  ports:
    - {name: http, port: 8000, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: taskloom-api
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: api}
