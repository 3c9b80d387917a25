until curl -fsS http://127.0.0.1:8081/metrics -H "x-admin-key: $PITBOSS_ADMIN_KEY" >/dev/null; do sleep 1; done
