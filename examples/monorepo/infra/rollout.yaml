canary:
  percent: 5
  minutes: 20
  abort_above_unlock_failure_percent: 2
