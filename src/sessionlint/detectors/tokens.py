"""Credentials that their own shape gives away."""

import re
from collections.abc import Iterator

Span = tuple[int, int, str]  # start, end, what it is

_URL, _B62 = "[A-Za-z0-9_-]", "[A-Za-z0-9]"

# What it is, the prefixes that issuers use, and what must follow one.
_SHAPES = (
    ("an Anthropic key", ("sk-ant-",), rf"(?:[a-z]{{2,6}}\d\d-{_URL}{{16,}}|(?=[a-z_-]*[A-Z0-9]){_URL}{{24,}})"),
    ("an OpenAI key", ("sk-proj-", "sk-svcacct-", "sk-admin-"), rf"(?=[a-z_-]*[A-Z0-9]){_URL}{{20,}}"),
    ("an API key", ("sk-",), rf"(?:or-v1-)?{_B62}{{32,}}"),
    ("a GitHub token", ("ghp_", "gho_", "ghu_", "ghs_", "ghr_"), rf"(?:{_B62}{{36,}}|\d+_ey[A-Za-z0-9_.-]{{30,}})"),
    ("a GitHub token", ("github_pat_",), r"[A-Za-z0-9_]{60,}"),
    ("a GitLab token", ("glpat-", "gldt-", "glrt-"), rf"{_URL}{{20,}}(?:\.[a-z0-9]{{2}}(?=\.))?(?:\.[a-z0-9]{{9}})?"),
    ("an AWS key id", ("AKIA", "ASIA", "ABIA", "ACCA"), rf"[A-Z0-9]{{16}}(?!{_B62})"),
    ("an AWS Bedrock key", ("ABSK",), r"[A-Za-z0-9+/]{109,}=*"),
    ("a Google key", ("AIza",), rf"{_URL}{{35,}}"),
    ("a Google token", ("AQ.Ab8RN6", "ya29."), r"[A-Za-z0-9_.-]{29,}[A-Za-z0-9_-]"),
    ("a Slack token", ("xox",), r"(?:[abprsec]-\d[A-Za-z0-9-]{18,}|[cde]-[A-Za-z0-9%+/=-]{40,})"),
    ("a Slack token", ("xapp-",), r"\d[A-Za-z0-9-]{18,}"),
    ("a Slack webhook", ("hooks.slack.com/services/",), rf"T[A-Z0-9]+/B[A-Z0-9]+/{_B62}{{20,}}"),
    ("a Stripe key", ("sk_live_", "sk_test_", "rk_live_", "rk_test_"), rf"{_B62}{{10,}}"),
    ("an npm token", ("npm_",), rf"{_B62}{{36,}}"),
    ("a PyPI token", ("pypi-AgEIcHlwaS5vcmc",), rf"{_URL}{{50,}}"),
    ("a Hugging Face token", ("hf_", "api_org_"), rf"{_B62}{{34,}}"),
    ("a JSON Web Token", ("eyJ",), rf"{_URL}{{7,2000}}+\.ey{_URL}{{7,}}+\.{_URL}*"),
)
_STAND_IN = re.compile(r"(?i)x{8}|0{20}|example|your[_-]?(?:api|key|token|secret)|redacted|placeholder")
_PRIVATE_KEY = (
    r"-----BEGIN[A-Z0-9 ]{0,30} PRIVATE KEY(?: BLOCK)?-----"
    r"(?:[\s>]{1,40}(?:Proc-Type|DEK-Info|Version|Comment): .{0,200})*+"
    r"(?P<body>(?:(?:[\s>\"',]|\\[rn]){0,40}+[A-Za-z0-9+/=]{16,}+)++)"
    r"(?:(?:[\s>\"',]|\\[rn]|[A-Za-z0-9+/=.]){0,120}+-----END[A-Z0-9 ]{0,50}-----)?"
)


def find(text: str) -> Iterator[Span]:
    for label, prefixes, body in _SHAPES:
        for prefix in prefixes:
            if prefix in text:
                start = re.escape(prefix)
                # A prefix inside a word is none; "\n" in a pasted JSON string does not make a word.
                for match in re.finditer(rf"{start}(?:(?<!{_B62}{start})|(?<=\\[nt]{start})){body}", text):
                    if not _STAND_IN.search(match[0]):
                        yield match.start(), match.end(), label
    if "PRIVATE KEY" in text:
        for match in re.finditer(_PRIVATE_KEY, text):
            if len(match["body"]) >= 64:
                yield match.start(), match.end(), "a private key"
