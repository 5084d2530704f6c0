# The tools come from the environment that `make lint` sets up, so the hooks and CI use the same versions.
default_install_hook_types: [pre-commit, pre-merge-commit]
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: sessionlint
        name: sessionlint
        entry: .venv/bin/sessionlint hook pre-commit
        language: system
        files: ^[^-/][^/]*$
        always_run: true
        require_serial: true
