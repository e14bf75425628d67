- id: sgfkit
  name: sgfkit validate
  description: Check Go game records. Builds sgfkit on first use.
  language: rust
  entry: sgfkit validate --format concise
  args: ["--"]
  files: (?i)\.(sgfs?|gib|ngf|ugf|ugi)$
  require_serial: true

- id: sgfkit-installed
  name: sgfkit validate
  description: Check Go game records with the sgfkit on the PATH.
  language: system
  entry: sgfkit validate --format concise
  args: ["--"]
  files: (?i)\.(sgfs?|gib|ngf|ugf|ugi)$
  require_serial: true
