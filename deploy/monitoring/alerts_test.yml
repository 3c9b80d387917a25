# promtool test rules alerts_test.yml. Each alert is seen both silent and firing.
rule_files: [alerts.yml]
tests:
  - name: the first alarm of a process fires, ends, and a second fires again
    interval: 1m
    input_series:
      - {series: 'pitboss_alarms_total{instance="w",kind="hold_opened"}', values: _x5 1x24 2x5}
    alert_rule_test:
      - {alertname: PitbossAlarm, eval_time: 4m}
      - alertname: PitbossAlarm
        eval_time: 5m
        exp_alerts: &alarm
          - exp_labels: {severity: critical, kind: hold_opened}
            exp_annotations:
              summary: A process raised the alarm hold_opened. Its log says more.
      - {alertname: PitbossAlarm, eval_time: 25m}
      - {alertname: PitbossAlarm, eval_time: 31m, exp_alerts: *alarm}

  - name: two gateways report troubles that begin at 20m
    interval: 1m
    input_series:
      - {series: 'pitboss_banks_short{instance="a"}', values: 0x19 1x20}
      - {series: 'pitboss_banks_immovable{instance="a"}', values: 0x19 1x20}
      - {series: 'pitboss_banks_unchecked{instance="a"}', values: 0x19 1x20}
      - {series: 'pitboss_stranded_chips{instance="a"}', values: 0x19 5x20}
      - {series: 'pitboss_escapes_oldest_seconds{instance="a"}', values: 0+120x40}
      - {series: 'pitboss_escapes_stuck{instance="a"}', values: 0x25 1x14}
      - {series: 'pitboss_tables_stuck{instance="a"}', values: 0x19 1x20}
      - {series: 'pitboss_workflows_stuck{instance="a"}', values: 0x19 1x20}
      - {series: 'pitboss_payments_oldest_seconds{instance="a"}', values: 2700+60x40}
      - {series: 'pitboss_sweep_age_seconds{instance="a"}', values: 30x19 60+60x20}
      - {series: 'pitboss_holds_open{instance="a"}', values: 0x19 1x20}
      - {series: 'pitboss_tables_frozen{instance="a"}', values: 0x19 1x20}
      - {series: 'pitboss_tables_frozen{instance="b"}', values: 0x19 1x20}
      - {series: 'pitboss_windows_overdue{instance="a"}', values: 0x19 3x20}
      - {series: 'pitboss_outbox_lag_seconds{instance="a"}', values: 1x19 45x20}
      - {series: 'pitboss_write_duration_seconds_bucket{le="0.25"}', values: 0+100x19 1990+90x20}
      - {series: 'pitboss_write_duration_seconds_bucket{le="1"}', values: 0+100x40}
      - {series: 'pitboss_write_duration_seconds_bucket{le="+Inf"}', values: 0+100x40}
    alert_rule_test:
      - {alertname: PitbossTokensShort, eval_time: 19m}
      - alertname: PitbossTokensShort
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: More tokens are owed than are there, and deposits are stopped. Run pitboss audit.
      - {alertname: PitbossTokensImmovable, eval_time: 19m}
      - alertname: PitbossTokensImmovable
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Tokens that are owed cannot be paid out, and deposits are stopped. Run pitboss audit.
      - {alertname: PitbossTokensUnchecked, eval_time: 29m}
      - alertname: PitbossTokensUnchecked
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Nobody has seen for ten minutes that all the tokens are there. Run pitboss audit.
      - {alertname: PitbossChipsStranded, eval_time: 29m}
      - alertname: PitbossChipsStranded
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Closed tables still hold chips. Escape each to open a hold.
      - {alertname: PitbossEscapeStuck, eval_time: 30m}
      - alertname: PitbossEscapeStuck
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: An escape keeps failing, or has waited longer than its bank can need. Look for PitbossStuck = true in the Temporal UI.
      - {alertname: PitbossTableStuck, eval_time: 20m}
      - alertname: PitbossTableStuck
        eval_time: 21m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: A table cannot store its play. Run pitboss admin stuck, and mend the cause or escape it.
      - {alertname: PitbossWorkflowStuck, eval_time: 21m}
      - alertname: PitbossWorkflowStuck
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: A payment, an escape or a tournament keeps failing. Run pitboss admin stuck.
      - {alertname: PitbossPaymentLate, eval_time: 30m}
      - alertname: PitbossPaymentLate
        eval_time: 31m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: A deposit or a cash-out has been open for over 75 minutes. Check the workers and its bank.
      - {alertname: PitbossSweepsStopped, eval_time: 31m}
      - alertname: PitbossSweepsStopped
        eval_time: 32m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: A schedule has not finished a sweep for ten minutes. Run pitboss admin stuck, and see whether it is paused.
      - {alertname: PitbossHoldOpen, eval_time: 24m}
      - alertname: PitbossHoldOpen
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Players' claims are held until an operator resolves a hold.
      - {alertname: PitbossTableFrozen, eval_time: 34m}
      - alertname: PitbossTableFrozen
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A table is frozen. Unfreeze it or escape it.
      - {alertname: PitbossWindowsOverdue, eval_time: 21m}
      - alertname: PitbossWindowsOverdue
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Seats are held past their deadlines. Check the workers and Temporal.
      - {alertname: PitbossOutboxLagging, eval_time: 21m}
      - alertname: PitbossOutboxLagging
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: The gateways cannot start workflows, so payments wait. Check Temporal and its credentials.
      - {alertname: PitbossSlowWrites, eval_time: 29m}
      - alertname: PitbossSlowWrites
        eval_time: 32m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: One write in a hundred takes over 250 ms. Check PostgreSQL's disk and pool_max_conns.

  - name: one gateway goes at 15m, and the other at 30m
    interval: 1m
    input_series:
      - {series: 'pitboss_tables_frozen{instance="a"}', values: 0x14 stale}
      - {series: 'pitboss_tables_frozen{instance="b"}', values: 0x29 stale}
    alert_rule_test:
      - {alertname: PitbossOneGatewayLeft, eval_time: 24m}
      - alertname: PitbossOneGatewayLeft
        eval_time: 25m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Only one gateway reports, so none could take its tables over.
      - {alertname: PitbossUnreachable, eval_time: 31m}
      - alertname: PitbossUnreachable
        eval_time: 32m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No gateway reports from the database. The gateways, PostgreSQL or the collector are down.
