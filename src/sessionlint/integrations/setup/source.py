"""Where this installation came from, so that a hook or a workflow can install the same."""

import json
import re
from importlib import metadata
from typing import NamedTuple

from sessionlint.errors import SessionlintError


class Source(NamedTuple):
    url: str
    revision: str


def parse(text: str) -> Source:
    match = re.fullmatch(r"(?:git\+)?(\S+)@([\w./-]+)", text)
    if match is None or (match[1].endswith("git") and "/" not in match[1]):
        raise SessionlintError(
            "--source takes a git URL and a tag or commit, as in https://example.com/sessionlint.git@v1"
        )
    return Source(match[1], match[2])


def installed() -> Source | None:
    """None for a wheel, an sdist or a folder, which other machines cannot reach."""
    try:
        record = json.loads(metadata.distribution("sessionlint").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    return Source(record["url"], record["vcs_info"]["commit_id"]) if "vcs_info" in record else None
