"""Which bikes can be rented."""

MIN_BATTERY_PERCENT = 20
MAX_FAULT_REPORTS = 1


def rentable(battery_percent: int, fault_reports: int) -> bool:
    return battery_percent >= MIN_BATTERY_PERCENT and fault_reports <= MAX_FAULT_REPORTS
