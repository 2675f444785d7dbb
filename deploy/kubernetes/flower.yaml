# Refuses to start unless the Secret has FLOWER_BASIC_AUTH.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: taskloom-flower
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: flower}
  template:
    metadata:
      labels: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: flower}
    spec:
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
      containers:
        - name: flower
          command: [taskloom, flower, --host, 0.0.0.0, --port, "5555"]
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
            - {name: http, containerPort: 5555}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          readinessProbe:
            httpGet: {path: /healthcheck, port: http}
---
apiVersion: v1
kind: Service
metadata:
  name: taskloom-flower
spec:
  selector: {app.kubernetes.io/name: taskloom, app.kubernetes.io/component: flower}
  ports:
    - {name: http, port: 5555, targetPort: http}
