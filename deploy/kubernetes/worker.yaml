apiVersion: apps/v1
kind: Deployment
metadata:
  name: pitboss-worker
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  # A worker has no listener to probe. It exits if it cannot reach Temporal within 30 s of its start,
  # so one that is still up after this long is working.
  minReadySeconds: 40
  selector:
    matchLabels: {app.kubernetes.io/name: pitboss-worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: pitboss-worker}
    spec:
      automountServiceAccountToken: false
      # Or a Service named pitboss would add PITBOSS_* variables.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: pitboss-worker}
      # Migrations take a lock, so any number of pods may try.
      initContainers:
        - name: migrate
          image: pitboss
          args: [migrate]
          env:
            - name: PITBOSS_DATABASE_URL
              valueFrom: {secretKeyRef: {name: pitboss, key: PITBOSS_DATABASE_URL}}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {memory: 256Mi}
          securityContext: &locked-down
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
      containers:
        - name: worker
          image: pitboss
          args: [worker]
          envFrom: [configMapRef: {name: pitboss}, secretRef: {name: pitboss}]
          # env wins over envFrom, so a worker never sees the Secret's admin key.
          env:
            - {name: PITBOSS_ADMIN_KEY, value: ""}
          resources:
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext: *locked-down
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: pitboss-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: pitboss-worker}
