version: "2"
linters:
  enable: [depguard, errorlint, forbidigo, lll, misspell, nolintlint, unconvert, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
  settings:
    forbidigo:
      forbid:
        - { pattern: ^floats\.Sum$, msg: "its last bit depends on the slice's address, and so on the run; use exact.Sum" }
    lll: { line-length: 120, tab-width: 4 }
    depguard:
      # Imports point one way; docs/architecture.md has the picture.
      rules:
        engines:
          files: ["**/lang/**", "**/stats/**", "**/graphs/**", "!**/testdata/**", "!**/eval/builtin/**"]
          deny:
            - { pkg: chordal/eval, desc: "lang, stats and graphs know nothing of R's values" }
        base:
          files: ["**/graphs/base/**"]
          list-mode: lax
          allow: [chordal/graphs/base]
          deny:
            - { pkg: chordal/, desc: "graphs/base is the lowest layer" }
        graphs:
          files: ["**/graphs/**", "**/lang/**"]
          deny:
            - { pkg: chordal/stats, desc: "stats builds on graphs" }
        value:
          files: ["**/eval/value/**"]
          list-mode: lax
          allow: [chordal/lang, chordal/graphs/base/memory]
          deny:
            - { pkg: chordal/, desc: "value sits on lang alone" }
        below-eval:
          files: ["**/eval/format/**", "**/eval/io/**", "**/eval/convert/**"]
          deny:
            - { pkg: chordal/eval$, desc: "format, io and convert sit below the evaluator" }
            - { pkg: chordal/eval/formula, desc: "formula sits above the evaluator" }
            - { pkg: chordal/eval/args, desc: "args sits above the evaluator" }
        plot:
          files: ["**/eval/plot/**"]
          list-mode: lax
          allow: [chordal/eval/plot]
          deny:
            - { pkg: chordal/eval, desc: "plot takes plain Go data" }
        modules:
          files: ["**/eval/**", "!**/eval/builtin/*.go", "!**/eval/builtin/casetest/**", "!**/eval/frontend/session/**", "!$test"]
          list-mode: lax
          allow: [chordal/eval/builtin/internal]
          deny:
            - { pkg: chordal/eval/builtin, desc: "modules do not import each other; move what two need to builtin/internal" }
        below-modules:
          files: ["**/eval/*.go", "**/eval/formula/**", "**/eval/args/**", "!$test"]
          deny:
            - { pkg: chordal/eval/builtin, desc: "modules sit above the evaluator, formula and args" }
        front-ends:
          files: ["**/eval/**", "!**/eval/frontend/**"]
          deny:
            - { pkg: chordal/eval/frontend, desc: "only main uses the front ends" }
        session:
          files: ["**/eval/frontend/session/**", "**/eval/frontend/lexer/**"]
          deny:
            - { pkg: chordal/eval/frontend/console, desc: "the front ends build on session" }
            - { pkg: chordal/eval/frontend/notebook, desc: "the front ends build on session" }
            - { pkg: github.com/chzyer/readline, desc: "session is independent of terminals" }
            - { pkg: github.com/charmbracelet/x/ansi, desc: "session is independent of terminals" }
            - { pkg: golang.org/x/term, desc: "session is independent of terminals" }
formatters:
  enable: [gofmt, goimports, golines]
  settings:
    goimports: { local-prefixes: [chordal] }
    golines: { max-len: 120, tab-len: 4, shorten-comments: false, reformat-tags: false, chain-split-dots: true }
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
