"""`.sessionlint.yaml`, `--config` and `--config-from`."""

import pytest

import sessionlint

CONFIG, PATHS = ".sessionlint.yaml", "common/relative-paths"


@pytest.fixture
def notes(folder):
    for name in ("a", "b"):  # Two home folders, since the findings about one are joined.
        folder.write(f"{name}/HANDOFF.md", f"It is in /home/dev{name}/x.\n")
    return folder


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ("# nothing yet\n", {"a": "warning", "b": "warning"}),
        ("version: 1\nrules:\nexclude:\noverrides:\nworkspaces:\n", {"a": "warning", "b": "warning"}),
        (f"rules: {{{PATHS}: error}}", {"a": "error", "b": "error"}),
        (f"rules: {{{PATHS}: {{level: error}}, 'common/*': off}}", {"a": "error", "b": "error"}),
        ("rules: {'*': false}", {}),
        ("packs: [adr]", {}),
        ("packs: handoff\nexclude: ./a/", {"b": "warning"}),
        ("exclude: ['**', '!a/**']", {"a": "warning"}),
        (f"overrides: [{{files: [a/**], rules: {{{PATHS}: off}}}}]", {"b": "warning"}),
        (f"rules: {{{PATHS}: off}}\noverrides: [{{files: a, rules: {{{PATHS}: error}}}}]", {"a": "error"}),
        (
            f"overrides: [{{files: ['**'], rules: {{{PATHS}: error}}}}, {{files: [b], rules: {{{PATHS}: warning}}}}]",
            {"a": "error", "b": "warning"},
        ),
    ],
)
def test_levels_and_reach(notes, config, expected):
    notes.write(CONFIG, config)
    for _ in ("parsed", "cached"):
        assert {finding.path[0]: finding.level for finding in notes.findings()} == expected


def test_options_can_differ_by_file(folder):
    for path in ("a/memory/MEMORY.md", "b/memory/MEMORY.md"):
        folder.write(path, "- [Index](MEMORY.md)\n" * 5)
    folder.write(
        CONFIG,
        "rules: {claude-memory/size: {with: {max_lines: 3}}}\n"
        "overrides: [{files: [b/**], rules: {claude-memory/size: {with: {max_lines: 4}}}}]\n",
    )
    assert [(finding.path[0], finding.line) for finding in folder.findings()] == [("a", 4), ("b", 5)]


def test_a_workspace_can_be_named(folder):
    folder.write("docs/plan/SESSION.md", "# Session\n")
    assert folder.rules() == []
    folder.write(CONFIG, "workspaces: {blueprint: docs/plan}")
    assert "blueprint/session-sections" in folder.rules()


def test_the_version_may_be_in_quotes(folder):
    folder.write("HANDOFF.md", "Run /Users/kim/shop/build.sh\n")
    folder.write(CONFIG, 'version: "1"\nrules: {common/relative-paths: error}\n')
    assert [finding.level for finding in folder.findings()] == ["error"]


def test_a_former_id_works_in_configuration_comments_and_commands(folder):
    folder.write(".sessionlint/rules/new.yaml", "{kind: pattern, files: a.md, with: {forbid: X}, aliases: [local/old]}")
    folder.write("a.md", "X <!-- sessionlint-allow local/old: a quotation -->\n\ntext\nX\n")
    folder.write(CONFIG, "rules: {local/old: warning}")
    assert [(finding.rule, finding.level, finding.line) for finding in folder.findings()] == [
        ("local/new", "warning", 4)
    ]
    assert folder.run("explain", "local/old").stdout.startswith("local/new (pattern, warning)")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("version: 1\nrule: {}\n", 2, "unknown key 'rule'; did you mean 'rules'?"),
        ("future: 1\nversion: 2\n", 2, "version 2 needs a newer sessionlint"),
        ("version: '2'\n", 1, "expected 1, found '2'"),
        ("rules:\n  blueprint/sesion-size: off\n", 2, "did you mean 'blueprint/session-size'?"),
        ("rules:\n  session-size: off\n", 2, "did you mean 'blueprint/session-size'?"),
        ("rules:\n  journal: off\n", 2, "did you mean 'journal/*'?"),
        ("rules:\n  common/secrets: warn\n", 2, "unknown value 'warn'; did you mean 'warning'?"),
        ("rules:\n  common/secrets:\n    levl: error\n", 3, "did you mean 'level'?"),
        ("rules:\n  gsd/state-size:\n    max_lines: 3\n", 3, "a kind's options go under `with`"),
        ("rules:\n  gsd/state-size:\n    with:\n      max_line: 3\n", 4, "did you mean 'max_lines'?"),
        ("rules:\n  gsd/state-size:\n    with:\n      max_lines: many\n", 4, "expected a whole number, found 'many'"),
        ("rules:\n  */append-only: off\n", 2, "put a glob that starts with * or ! in quotes"),
        ("rules:\n  adr/index: off\n  adr/index: error\n", 3, "duplicate key"),
        ("rules:\n\tadr/index: off\n", 2, "not valid YAML"),
        ("packs:\n  - auto\n  - blueprnt\n", 3, "did you mean 'blueprint'?"),
        ("workspaces:\n  blueprint: [../up]\n", 2, "inside the repository"),
        ("overrides:\n  - files: [a]\n    rules: {adr/indx: off}\n", 3, "did you mean 'adr/index'?"),
        ("version:\xa01\npacks: [auto]\n", 2, "line 1 has a no-break space"),
        ("rules:\n\xa0\xa0adr/index: off\n", 2, "line 2 has a no-break space"),
        ("- a\n", 1, "expected a mapping of keys to values, found a list"),
        (b"# caf\xe9\nrule: {}\n", 2, "unknown key"),
        ("version: 1\nrule: {}\n".encode("utf-16"), 2, "unknown key"),
    ],
)
def test_a_mistake_has_a_file_a_line_and_a_cause(folder, text, line, cause):
    folder.write(CONFIG, text)
    with pytest.raises(sessionlint.ConfigError) as raised:
        folder.findings()
    assert (raised.value.path, raised.value.line) == (CONFIG, line)
    assert cause in raised.value.cause


@pytest.mark.parametrize("command", ["check", "audit", "status", "rules", "baseline", "init", "test"])
def test_a_mistake_is_exit_2_in_every_command(repo, command):
    repo.write(CONFIG, "version: 1\nrule: {}\n")
    repo.commit()
    done = repo.run(command)
    assert (done.returncode, done.stdout, f"{CONFIG}:2: unknown key" in done.stderr) == (2, "", True)


def test_a_misnamed_file_is_not_ignored(folder):
    folder.write(".sessionlint.yml", "version: 1\n")
    with pytest.raises(sessionlint.ConfigError, match="rename it"):
        folder.findings()


def test_config_names_another_file(notes):
    notes.write(CONFIG, f"rules: {{{PATHS}: off}}")
    notes.write("a/strict.yaml", f"rules: {{{PATHS}: error}}")
    assert notes.run("check", "--config", "strict.yaml", cwd="a").returncode == 1
    assert notes.run("check", "--config", "missing.yaml").returncode == 2


def test_config_from_ignores_every_weakening_since(repo):
    repo.write(".sessionlint/rules/todo.yaml", "{kind: pattern, files: [HANDOFF.md], with: {forbid: TODO}}")
    repo.write("HANDOFF.md", "<!-- sessionlint-allow local/todo: a quotation -->\nTODO\n")
    repo.commit()
    repo.append("HANDOFF.md", "\nIn /home/dev/x\nTODO <!-- sessionlint-allow local/todo: trust me -->\n")
    repo.run("baseline")
    repo.write(CONFIG, "rules: {local/todo: off, 'core/*': off}")
    assert set(repo.rules()) == {"core/policy-changed"}
    found = [(finding.rule, finding.line) for finding in repo.findings(config_from="HEAD") if finding.kind != "core"]
    assert found == [(PATHS, 4), ("local/todo", 5)]


def test_config_from_also_takes_a_named_file_from_that_commit(repo):
    repo.write("ci.yaml", f"rules: {{{PATHS}: error}}")
    repo.write("HANDOFF.md", "In /home/dev/x\n")
    repo.commit()
    repo.write("ci.yaml", f"rules: {{{PATHS}: off}}")
    found = repo.findings(config=repo.root / "ci.yaml", config_from="HEAD")
    assert [(finding.rule, finding.level) for finding in found] == [
        (PATHS, "error"),
        ("core/policy-changed", "warning"),
    ]
