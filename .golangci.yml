version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - lll
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    lll:
      line-length: 120
      tab-width: 4
    exhaustive:
      default-signifies-exhaustive: true
    errcheck:
      exclude-functions:
        # Only on files that were read; a written file's Close is checked.
        - (*os.File).Close

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
