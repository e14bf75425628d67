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

- id: sgfkit-normal-form
  name: sgfkit convert --normalize --check
  description: Check that SGF files are in normal form. Builds sgfkit on first use.
  language: rust
  entry: sgfkit convert --normalize --check
  args: ["--"]
  files: (?i)\.sgfs?$
  require_serial: true

- id: sgfkit-normal-form-installed
  name: sgfkit convert --normalize --check
  description: Check that SGF files are in normal form, with the sgfkit on the PATH.
  language: system
  entry: sgfkit convert --normalize --check
  args: ["--"]
  files: (?i)\.sgfs?$
  require_serial: true
