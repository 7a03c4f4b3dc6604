- id: opparity-audit
  name: opparity audit
  description: Flags PyTorch pooling and resampling calls that behave differently on the target. Runs no framework.
  entry: opparity audit --no-run
  language: python
  types_or: [python, jupyter]
  require_serial: true
