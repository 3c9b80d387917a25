# Anyone reaches the public port, and only Pitboss the internal one. Operators use kubectl port-forward.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: pitboss-gateway
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: pitboss-gateway}
  policyTypes: [Ingress]
  ingress:
    - ports: [port: 8080]
    - ports: [port: 8081]
      from:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [pitboss-gateway, pitboss-worker]}
