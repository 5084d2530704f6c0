"""A report as text, JSON, SARIF, or the annotations of GitHub and GitLab."""

from importlib import import_module
from typing import NamedTuple

from sessionlint.findings import Report

_MODULES = {"text": "text", "json": "json_report", "sarif": "sarif", "github": "github", "gitlab": "gitlab"}
FORMATS = tuple(_MODULES)


class Style(NamedTuple):
    verbose: bool = False
    concise: bool = False
    colour: bool = False


def render(report: Report, format_name: str, style: Style | None = None) -> str:
    from sessionlint.report.safety import with_names_masked

    module = import_module(f"{__name__}.{_MODULES[format_name]}")
    text: str = module.render(with_names_masked(report), style or Style())
    return text
