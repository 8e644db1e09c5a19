# Both check the whole project, since a change to any file can break memory or be forbidden by it.
- id: custodian-check
  name: custodian check
  description: Validates agent memory, and holds code to it. Builds custodian on first use.
  entry: custodian check
  language: rust
  pass_filenames: false
  always_run: true

- id: custodian-check-installed
  name: custodian check
  description: The same, with the custodian that is on the PATH.
  entry: custodian check
  language: system
  pass_filenames: false
  always_run: true
