"""Refund limits, in cents."""

REVIEW_ABOVE_CENTS = 5000


def refundable(charged: int, already_refunded: int) -> int:
    return max(charged - already_refunded, 0)


def needs_review(cents: int) -> bool:
    return cents > REVIEW_ABOVE_CENTS
