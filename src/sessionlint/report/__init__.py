"""A report as text, JSON, SARIF, or the annotations of GitHub and GitLab."""

from importlib import import_module
from typing import NamedTuple

from sessionlint.findings import Report

FORMATS = ("text", "json", "sarif", "github", "gitlab")


class Style(NamedTuple):
    verbose: bool = False
    concise: bool = False
    colour: bool = False


def render(report: Report, format_name: str, style: Style | None = None) -> str:
    from sessionlint.report.safety import without_tokens

    module = import_module(f"{__name__}.{'json_report' if format_name == 'json' else format_name}")
    text: str = module.render(report, style or Style())
    return without_tokens(text)
