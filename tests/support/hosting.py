"""A local stand-in for a code host: a remote, the checkouts that CI makes of it, and each event's variables."""

import json
from typing import NamedTuple

from support.repos import Repo

ZEROS = "0" * 40


class Job(NamedTuple):
    checkout: Repo
    variables: dict

    def with_variables(self, **variables):
        return self._replace(variables=self.variables | variables)


class Host:
    """`dev` is a developer's clone. main starts with a clean blueprint workspace."""

    def __init__(self, folder):
        self.folder = folder
        self.remote = Repo(folder / "remote.git")
        self.remote.git("init", "-q", "--bare")
        self.remote.git("config", "uploadpack.allowFilter", "true")
        self.dev = Repo(folder / "dev")
        self.dev.git("init", "-q")
        self.dev.git("remote", "add", "origin", self.remote.root)
        self.dev.commit("Start")
        self.dev.scaffold("blueprint")
        self.dev.commit("Add the workspace")
        self.publish()
        self._jobs = 0

    def publish(self):
        """Pushes the current branch, and returns where it was before."""
        branch = self.dev.git("branch", "--show-current")
        before = self.remote.git("for-each-ref", "--format=%(objectname)", f"refs/heads/{branch}")
        self.dev.git("push", "-q", "--force", "origin", branch)
        return before or ZEROS

    def forget_unreachable_commits(self):
        self.remote.git("gc", "-q", "--prune=now")

    def go_offline(self):
        self.remote.root.rename(self.folder / "gone.git")

    def checkout(self, ref, *, branch=None, depth=1, fetch_options=()):
        """The git commands of actions/checkout. Only depth 0 brings the other branches."""
        self._jobs += 1
        clone = Repo(self.folder / f"job{self._jobs}" / "workspace")
        clone.git("init", "-q")
        clone.git("remote", "add", "origin", self.remote.root.as_uri())
        commit = self.remote.git("rev-parse", ref + "^{commit}")
        local = f"refs/remotes/origin/{branch}" if branch else "refs/remotes/pull/event"
        fetch = ("fetch", "-q", "--no-tags", *fetch_options, "origin")
        if not depth:
            clone.git(*fetch)
        clone.git(*fetch, f"+{commit}:{local}", *([f"--depth={depth}"] if depth else []))
        clone.git("checkout", "-q", "--force", *(["-B", branch] if branch else ["--detach"]), local)
        return clone

    def merge_for_trial(self, ref, target="main"):
        """Merges the current branch into `target` as the host does, under `ref` on the remote only."""
        branch = self.dev.git("branch", "--show-current")
        self.dev.git("switch", "-q", "--detach", target)
        self.dev.git("merge", "-q", "--no-ff", "--no-edit", "--allow-unrelated-histories", branch)
        self.dev.git("push", "-q", "--force", "origin", f"HEAD:{ref}")
        self.dev.git("switch", "-q", branch)

    def github(self, name, ref, checkout, payload, **variables):
        event_file = checkout.root.parent / "event.json"
        event_file.write_text(json.dumps({"repository": {"default_branch": "main"}} | payload))
        usual = {
            "GITHUB_ACTIONS": "true",
            "GITHUB_EVENT_NAME": name,
            "GITHUB_EVENT_PATH": str(event_file),
            "GITHUB_WORKSPACE": str(checkout.root),
            "GITHUB_SHA": self.remote.git("rev-parse", ref + "^{commit}"),
            "GITHUB_REF": ref,
            "GITHUB_REF_NAME": ref.split("/", 2)[2],
            "GITHUB_REF_TYPE": "tag" if ref.startswith("refs/tags/") else "branch",
            "GITHUB_HEAD_REF": "",
            "GITHUB_BASE_REF": "",
        }
        return Job(checkout, usual | variables)

    def push(self, *, forced=False, **how):
        branch, before = self.dev.git("branch", "--show-current"), self.publish()
        payload = {"before": before, "created": before == ZEROS, "forced": forced}
        return self.github("push", f"refs/heads/{branch}", self.checkout(branch, branch=branch, **how), payload)

    def pull_request(self, *, target="main", name="pull_request", ref="refs/pull/1/merge", **how):
        """Like one from a fork, it has no branch on the remote. `ref` is what the job checks out."""
        branch = self.dev.git("branch", "--show-current")
        self.dev.git("push", "-q", "--force", "origin", "HEAD:refs/pull/1/head")
        self.merge_for_trial("refs/pull/1/merge", target)
        head = {"ref": branch, "sha": self.dev.git("rev-parse", "HEAD")}
        base = {"ref": target, "sha": self.dev.git("merge-base", target, "HEAD")}  # It lags behind the branch.
        event_ref = f"refs/heads/{target}" if name == "pull_request_target" else "refs/pull/1/merge"
        names = {} if "review" in name else {"GITHUB_HEAD_REF": branch, "GITHUB_BASE_REF": target}
        payload = {"pull_request": {"head": head, "base": base}}
        return self.github(name, event_ref, self.checkout(ref, **how), payload, **names)

    def merge_group(self, **how):
        branch = "gh-readonly-queue/main/pr-1"
        self.merge_for_trial(f"refs/heads/{branch}")
        payload = {"merge_group": {"base_ref": "refs/heads/main", "base_sha": self.dev.git("rev-parse", "main")}}
        return self.github("merge_group", f"refs/heads/{branch}", self.checkout(branch, branch=branch, **how), payload)

    def tag(self, **how):
        self.dev.git("tag", "-a", "-m", "Release", "v1")
        self.dev.git("push", "-q", "origin", "v1")
        return self.github("push", "refs/tags/v1", self.checkout("v1", **how), {"before": "f" * 40})

    def gitlab(self, ref, *, depth=20, **variables):
        checkout = self.checkout(ref, depth=depth)
        usual = {
            "GITLAB_CI": "true",
            "CI_PROJECT_DIR": str(checkout.root),
            "CI_COMMIT_SHA": checkout.git("rev-parse", "HEAD"),
            "CI_COMMIT_BEFORE_SHA": ZEROS,
            "CI_DEFAULT_BRANCH": "main",
            "CI_PIPELINE_SOURCE": "push",
        }
        return Job(checkout, usual | variables)


def start_journal_branch(dev):
    dev.git("switch", "-q", "-c", "journal/dev")
    dev.scaffold("journal")
    dev.commit("Open the journal", force=True)
