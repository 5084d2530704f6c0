import json

import pytest

STATE, PLAN = ".planning/STATE.md", ".planning/phases/01-cart/01-01-PLAN.md"
LINE = "Run /Users/kim/shop/build.sh\n"


@pytest.fixture
def shop(repo):
    repo.scaffold("gsd")
    repo.write(PLAN, LINE * 3)
    repo.write(".planning/A.md", "See C:\\Users\\kim\\shop\n")
    repo.append(STATE, LINE)
    repo.commit()
    return repo


def places(repo, **options):
    return [(finding.path, finding.line, len(finding.others)) for finding in repo.findings(**options)]


def test_one_home_folder_is_one_finding_on_what_a_resume_reads(shop):
    [finding] = shop.report("check")["findings"]
    assert (finding["path"], len(finding["others"])) == (STATE, 4)
    assert "also in 4 other places" in finding["message"]
    assert f"also {PLAN}:3:" in shop.run("check", "--verbose").stdout
    [result] = json.loads(shop.run("check", "--format", "sarif").stdout)["runs"][0]["results"]
    assert len(result["relatedLocations"]) == 4


def test_another_home_folder_is_another_finding(shop):
    shop.append(STATE, "Or /home/lee/shop\n")
    shop.commit()
    assert places(shop) == [(STATE, 17, 4), (STATE, 18, 0)]


def test_what_a_change_adds_is_reported_where_it_stands(shop):
    shop.write(PLAN, "First /Users/kim/shop/build.sh\n" + LINE * 3)
    assert places(shop) == [(STATE, 17, 4), (PLAN, 1, 0)]
    shop.git("add", "-A")
    assert places(shop, staged=True) == [(PLAN, 1, 0), (PLAN, 2, 2)]


def test_an_untracked_file_is_one_place_and_an_ignored_one_is_not_new(shop):
    shop.write(".planning/new.md", LINE * 2)
    assert places(shop) == [(STATE, 17, 4), (".planning/new.md", 1, 1)]
    shop.write(".gitignore", "new.md\n")
    assert places(shop) == [(STATE, 17, 6)]


def test_a_baseline_and_a_comment_go_by_the_single_places(shop):
    shop.append(".planning/A.md", "<!-- sessionlint-allow common/relative-paths: a rig -->\n" + LINE)
    shop.commit()
    assert places(shop) == [(STATE, 17, 4)]
    assert "holds 5 findings" in shop.run("baseline").stdout
    shop.append(STATE, LINE)
    shop.commit()
    assert places(shop) == [(STATE, 18, 0)]


def test_fix_covers_every_place(shop):
    shop.write(PLAN, f"Run {shop.root}/a.sh\nand {shop.root}/b.sh\n")
    shop.commit()
    assert "would fix 2" in shop.run("check", "--diff").stderr
    shop.run("check", "--fix")
    assert shop.read(PLAN) == "Run a.sh\nand b.sh\n"


def test_the_headings_that_a_file_lacks_are_one_finding(repo):
    repo.scaffold("blueprint")
    repo.replace("blueprint/NEXT.md", "## Already done", "Already done")
    repo.replace("blueprint/NEXT.md", "## Immediate next steps", "Steps")
    [finding] = repo.findings()
    assert finding.message == "the file has no 'Already done' section (1 more here: 'Immediate next steps')"


def test_a_file_that_follows_no_template_gets_one_finding(repo):
    repo.scaffold("blueprint")
    repo.write("blueprint/SESSION.md", "# Today\n\nThe lobby works.\n")
    [finding] = repo.findings()
    assert (finding.rule, finding.level) == ("blueprint/session-sections", "error")
    assert "(7 more here: " in finding.message
    assert "blueprint/session-fields" in {other.rule for other in finding.others}


@pytest.mark.parametrize(("files", "others"), [(3, [0, 0, 0]), (4, [3])])
def test_the_same_debris_in_many_files_is_one_finding(repo, files, others):
    repo.write("AGENTS.md", "Keep notes.\n")
    for name in "abcd"[:files]:
        repo.write(f"docs/plans/{name}.md", f"# Plan {name}\n\nBuild it.\n</content>\n")
    repo.commit()
    assert [count for _, _, count in places(repo)] == others
    repo.write("docs/plans/new.md", "# New\n\nBuild it.\n</content>\n")
    assert ("docs/plans/new.md", 4, 0) in places(repo)
