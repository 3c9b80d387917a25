curl -H "x-admin-key: $PITBOSS_ADMIN_KEY" http://127.0.0.1:8081/internal/table-state/TABLE_ID \
  -d '{"status": "frozen", "reason": "a complaint"}'
