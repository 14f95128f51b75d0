version: 2
project_name: paygraph

before:
  hooks:
    - mkdir -p .bin/completions
    - sh -c 'for shell in bash zsh fish; do go run . completion $shell >.bin/completions/paygraph.$shell || exit; done'

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X paygraph/internal/cli.version={{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - LICENSE
      - docs/*
      - src: .bin/completions/*
        dst: completions

nfpms:
  - formats: [deb]
    maintainer: The paygraph authors
    description: Rolling median degree of a payment graph, with a terminal dashboard
    license: MIT
    section: utils
    contents:
      - {src: LICENSE, dst: /usr/share/doc/paygraph/copyright}
      - {src: README.md, dst: /usr/share/doc/paygraph/README.md}
      - {src: docs, dst: /usr/share/doc/paygraph/docs, type: tree}
      - {src: .bin/completions/paygraph.bash, dst: /usr/share/bash-completion/completions/paygraph}
      - {src: .bin/completions/paygraph.zsh, dst: /usr/share/zsh/vendor-completions/_paygraph}
      - {src: .bin/completions/paygraph.fish, dst: /usr/share/fish/vendor_completions.d/paygraph.fish}

snapshot:
  version_template: "{{incpatch .Version}}-dev.{{.ShortCommit}}"

changelog:
  disable: true
