version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    depguard: # imports run one way; tests may drive a package through those above it
      rules:
        mappings:
          files: ["${base-path}/mappings/**", "!$test"]
          deny:
            - {pkg: github.com/valence-siem/valence/rules, desc: mappings imports nothing of ours}
            - {pkg: github.com/valence-siem/valence/mlscore, desc: mappings imports nothing of ours}
            - {pkg: github.com/valence-siem/valence/processor, desc: mappings imports nothing of ours}
        rules:
          files: ["${base-path}/rules/**", "!$test"]
          deny:
            - {pkg: github.com/valence-siem/valence/mlscore, desc: rules imports only mappings}
            - {pkg: github.com/valence-siem/valence/processor, desc: rules imports only mappings}
        mlscore:
          files: ["${base-path}/mlscore/**", "!$test"]
          deny:
            - {pkg: github.com/valence-siem/valence/rules, desc: mlscore imports only mappings}
            - {pkg: github.com/valence-siem/valence/processor, desc: mlscore imports only mappings}
        product:
          files: ["!$test", "!${base-path}/testdata/**", "!${base-path}/bench/**"]
          deny:
            - {pkg: github.com/valence-siem/valence/testdata, desc: it is for tests}
    gocognit:
      min-complexity: 25
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
