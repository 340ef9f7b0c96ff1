version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, predeclared, revive, unconvert, unparam, usetesting]
  settings:
    errcheck:
      exclude-functions: # on a buffer that keeps its error for Flush, or on standard error
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    staticcheck:
      dot-import-whitelist: [github.com/life/life/internal/testkit]
    revive:
      enable-default-rules: true
      rules:
        - name: dot-imports
          arguments: [{ allowedPackages: [github.com/life/life/internal/testkit] }]
  exclusions:
    rules:
      - linters: [errcheck] # a deferred clean-up; what is written is closed, and checked, by package safefile
        source: '^\s*defer (os\.Remove|\S+\.Close(Now)?)\('
      - path: example_test\.go # examples end on an error as a small program does
        text: exitAfterDefer
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
