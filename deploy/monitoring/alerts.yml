# Every gateway reports the gauges of the whole installation, hence max().
groups:
  - name: pitboss-money
    rules:
      - alert: PitbossAlarm
        # A counter appears with its first alarm, which increase() alone would miss.
        expr: |
          sum by (kind) (
            increase(pitboss_alarms_total[10m]) > 0
            or (max_over_time(pitboss_alarms_total[10m]) unless pitboss_alarms_total offset 10m)
          )
        labels: {severity: critical}
        annotations:
          summary: "A process raised the alarm {{ $labels.kind }}. Its log says more."
      - alert: PitbossTokensShort
        expr: max(pitboss_banks_short) > 0
        labels: {severity: critical}
        annotations:
          summary: More tokens are owed than are there, and deposits are stopped. Run pitboss audit.
      - alert: PitbossTokensImmovable
        expr: max(pitboss_banks_immovable) > 0
        labels: {severity: critical}
        annotations:
          summary: Tokens that are owed cannot be paid out, and deposits are stopped. Run pitboss audit.
      - alert: PitbossTokensUnchecked
        expr: max(pitboss_banks_unchecked) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Nobody has seen for ten minutes that all the tokens are there. Run pitboss audit.
      - alert: PitbossChipsStranded
        expr: max(pitboss_stranded_chips) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Closed tables still hold chips. Escape each to open a hold.
      - alert: PitbossEscapeStuck
        expr: max(pitboss_escapes_stuck) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: An escape keeps failing, or has waited longer than its bank can need. Look for PitbossStuck = true in the Temporal UI.
      - alert: PitbossTableStuck
        expr: max(pitboss_tables_stuck) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A table cannot store its play. Run pitboss admin stuck, and mend the cause or escape it.
      - alert: PitbossWorkflowStuck
        expr: max(pitboss_workflows_stuck) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A payment, an escape or a tournament keeps failing. Run pitboss admin stuck.
      - alert: PitbossPaymentLate
        # A deposit that finds no seat waits twice for finality, which can take half an hour.
        expr: max(pitboss_payments_oldest_seconds) > 4500
        labels: {severity: critical}
        annotations:
          summary: A deposit or a cash-out has been open for over 75 minutes. Check the workers and its bank.
      - alert: PitbossSweepsStopped
        expr: max(pitboss_sweep_age_seconds) > 600
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A schedule has not finished a sweep for ten minutes. Run pitboss admin stuck, and see whether it is paused.
      - alert: PitbossHoldOpen
        expr: max(pitboss_holds_open) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Players' claims are held until an operator resolves a hold.
      - alert: PitbossTableFrozen
        expr: max(pitboss_tables_frozen) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A table is frozen. Unfreeze it or escape it.

  - name: pitboss-service
    rules:
      - alert: PitbossUnreachable
        # A gateway leaves these gauges out when it cannot read them.
        expr: absent(pitboss_tables_frozen)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No gateway reports from the database. The gateways, PostgreSQL or the collector are down.
      - alert: PitbossWindowsOverdue
        expr: max(pitboss_windows_overdue) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Seats are held past their deadlines. Check the workers and Temporal.
      - alert: PitbossOutboxLagging
        expr: max(pitboss_outbox_lag_seconds) > 30
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The gateways cannot start workflows, so payments wait. Check Temporal and its credentials.
      - alert: PitbossOneGatewayLeft
        expr: count(pitboss_tables_frozen) < 2
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Only one gateway reports, so none could take its tables over.
      - alert: PitbossSlowWrites
        expr: histogram_quantile(0.99, sum by (le) (rate(pitboss_write_duration_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: One write in a hundred takes over 250 ms. Check PostgreSQL's disk and pool_max_conns.
