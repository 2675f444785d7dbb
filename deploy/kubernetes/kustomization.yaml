# Needs a Secret named taskloom. See docs/operations/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [api.yaml, worker.yaml, autoscaler.yaml, flower.yaml]
images:
  - name: taskloom
    newName: registry.example.com/taskloom
    newTag: 0.1.0
