description: Supersedes a decision, and records the old approach as rejected so that it stays out.
parameters:
  id: the decision that no longer holds
  decision: what holds from now on
  rejected: the old approach, in a few words
  reason: why it changed
  forbid:
    description: text or /regex/ that code must no longer contain
    default: ""
operations:
  - add:
      type: decision
      text: ${decision}
      reason: ${reason}
      supersedes: ${id}
  - add:
      type: tombstone
      title: ${rejected}
      text: Do not go back to ${rejected}.
      reason: ${reason}
      forbid: ${forbid}
