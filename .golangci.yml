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
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
