"""Credentials that their own shape gives away."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from sessionlint.detectors.searching import Span, ascii_bytes

_URL, _B62 = "[A-Za-z0-9_-]", "[A-Za-z0-9]"
_NOT_WORDS = "(?=[a-z_-]{0,24}+[A-Z0-9]|[a-z]{20})"

# What it is, the prefixes that issuers use, and what must follow one.
_SHAPES = (
    ("an Anthropic key", ("sk-ant-",), rf"[a-z]{{2,6}}\d\d-{_URL}{{16,}}|{_NOT_WORDS}{_URL}{{24,}}"),
    ("an OpenAI key", ("sk-proj-", "sk-svcacct-", "sk-admin-"), rf"{_NOT_WORDS}{_URL}{{20,}}"),
    ("an API key", ("sk-",), rf"(?:or-v1-)?{_B62}{{32,}}"),
    ("a GitHub token", ("ghp_", "gho_", "ghu_", "ghs_", "ghr_"), rf"\d++_ey[A-Za-z0-9_.-]{{30,}}(?<!\.)|{_B62}{{36,}}"),
    ("a GitHub token", ("github_pat_",), r"[A-Za-z0-9_]{60,}"),
    ("a GitLab token", ("glpat-", "gldt-", "glrt-"), rf"{_URL}{{20,}}(?:(?:\.\w\w)?\.[a-z0-9]{{9,}})?"),
    ("an AWS key id", ("AKIA", "ASIA", "ABIA", "ACCA"), rf"(?![ACGT]{{16}})[A-Z0-9]{{16}}(?!{_B62})"),
    ("an AWS Bedrock key", ("ABSK",), r"[A-Za-z0-9+/]{109,}=*"),
    ("a Google key", ("AIza",), rf"{_URL}{{35,}}"),
    ("a Google token", ("AQ.Ab8RN6", "ya29."), rf"(?:\w\.)?{_URL}{{20,}}(?:\.{_URL}{{8,}})*+"),
    ("a Slack token", ("xox",), r"[abprs]-\d[A-Za-z0-9-]{18,}|(?:e\.xox[bp]|[cde])-[A-Za-z0-9%+/=_-]{20,}"),
    ("a Slack token", ("xapp-",), r"\d[A-Za-z0-9-]{18,}"),
    ("a Slack webhook", ("hooks.slack.com/",), rf"(?:services|workflows|triggers)/T(?:\w++/){{2,3}}{_B62}{{20,}}"),
    ("a Stripe key", ("sk_live_", "sk_test_", "rk_live_", "rk_test_"), rf"(?![a-z]{{10,20}}(?:\b|_)){_B62}{{10,}}"),
    ("an npm token", ("npm_",), rf"{_B62}{{36,}}"),
    ("a PyPI token", ("pypi-AgE",), rf"{_URL}{{60,}}"),
    ("a Hugging Face token", ("hf_", "api_org_"), rf"{_B62}{{34,}}"),
    ("a JSON Web Token", ("eyJ",), rf"{_URL}{{7,}}+\.ey{_URL}{{7,}}+\.{_URL}*"),
)
_STAND_IN = r"x{8}|X{8}|0{20}|EXAMPLE|[Ee]xample|(?i:your[_-]?(?:api|key|token|secret)|redacted|placeholder)"
_LONGEST_STAND_IN = 300

# A prefix inside a word is none, but these make no word: "\n" in a string, "%3D" in a URL, a terminal's colour code.
_ESCAPES = (r"\\[nt]", "%[23][0-9A-F]", r"[\[;]\dm", r"[\[;]\d\dm")

_KEY_GAP = r"""(?:[\s>#"',]|\\{1,2}[rn])"""
_PRIVATE_KEY = (
    r"-----BEGIN[A-Z0-9 ]{1,30}PRIVATE KEY(?: BLOCK)?-----"
    rf"(?:{_KEY_GAP}{{1,80}}+(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{{0,100}}+){{0,6}}+"
    rf"(?P<body>(?:{_KEY_GAP}{{0,80}}+[A-Za-z0-9+/=]{{16,}}+)++)"
    rf"(?:(?:{_KEY_GAP}|[A-Za-z0-9+/=.…]){{0,4000}}+-----END[A-Z0-9 ]{{0,50}}-----)?"
)

# Every shape holds a word this long. Prefixes are looked for only around such words, a small part of most texts.
_LONG_WORD = b"w" * 18
_WORD_BYTES = bytes(ord("w" if chr(byte).isalnum() or chr(byte) in "_-./+%=" else " ") for byte in range(256))


def find(text: str) -> Iterator[Span]:
    long_words = " ".join(_around_long_words(text))
    for label, prefixes, body in _SHAPES if long_words else ():
        for prefix in prefixes:
            if prefix in long_words:
                yield from _with_prefix(label, re.escape(prefix), body, text)
    if "PRIVATE KEY" in text:
        for match in re.finditer(_PRIVATE_KEY, text):
            if match.end("body") - match.start("body") >= 64:
                yield match.start(), match.end(), "a private key"
        yield from _keys_without_first_line(text)


def _keys_without_first_line(text: str) -> Iterator[Span]:
    """As a redaction of only the BEGIN line leaves them."""
    for end in islice(re.finditer(r"\n[ >]{0,20}-----END[A-Z0-9 ]{1,30}PRIVATE KEY(?: BLOCK)?-----", text), 100):
        lines = text[max(0, end.start() - 10_000) : end.start()].split("\n")
        body = list(takewhile(re.compile(r"[ >]{0,20}[A-Za-z0-9+/=]+ *").fullmatch, reversed(lines)))
        while body and len(body[-1].strip(" >")) < 40:
            body.pop()
        if (length := len("\n".join(body))) >= 64:
            yield end.start() - length, end.end(), "a private key"


def _around_long_words(text: str) -> Iterator[str]:
    words = ascii_bytes(text).translate(_WORD_BYTES) + b" "
    end = 0
    while end >= 0 and (start := words.find(_LONG_WORD, end)) >= 0:
        end = words.find(b" ", start + 60)
        yield text[start:end] if end >= 0 else text[start:]


def _with_prefix(label: str, prefix: str, body: str, text: str) -> Iterator[Span]:
    starts_word = "(?:" + "|".join([f"(?<!{_B62}{prefix})", *(f"(?<={escape}{prefix})" for escape in _ESCAPES)]) + ")"
    # A long word of the wrong shape is passed over whole, or each prefix in it would read it again.
    for match in re.finditer(rf"{prefix}{starts_word}(?:({body})|{_URL}{{64,}})", text):
        if match[1] and not re.search(_STAND_IN, match[0][:_LONGEST_STAND_IN]):
            yield match.start(), match.end(), label
