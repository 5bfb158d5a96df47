- id: secretscan
  name: secretscan
  description: Stops a commit that adds a credential.
  entry: scripts/pre-commit-hook.sh pre-commit
  language: script
  require_serial: true
  always_run: true
  # A WARN exits 0, and the framework would show only "Passed".
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0

- id: secretscan-push
  name: secretscan
  description: Stops a push whose commits or messages hold a credential.
  entry: scripts/pre-commit-hook.sh pre-push
  language: script
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-push]
  minimum_pre_commit_version: 3.2.0
