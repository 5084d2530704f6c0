"""Credentials that a label gives away: assignments, prose, headers, URLs and tables. A finding needs a value."""

import re
from collections.abc import Iterator

from sessionlint.detectors.tokens import Span
from sessionlint.detectors.values import is_key, is_password, is_placeholder

_PASSWORD_WORDS = ("password", "passwd", "passphrase", "pwd", "_pass")
_KEY_WORDS = ("token", "secret", "key")
_KEY_LABEL = r"(?:api|access|secret|private|auth|signing|encryption|master|license|account|service|app)[ _-]?key$"
_HARMLESS_LABEL = (
    r"(?:page|next|continuation|cancel\w*|design|[be]os|pad|unk|idempotency|sync|max|per|csrf)[ _-]?token$"
)

_VALUE = r"""(?:\*\*)?(?:(?P<quote>["'`])(?P<quoted>[^\n"'`]{3,200})(?P=quote)|[`"']?(?P<bare>[^\s"'`|]{3,}+))"""
_AFTER_LABEL = (
    r"""["'`*]{0,3}(?P<joint>=(?![=>])| {0,8}(?::=|=>|=|:)\*{0,2}[ \t]{0,20}| {0,30}\| {0,30}"""
    r"""|(?: for(?: [^\s,;]{1,30}){1,3}?)? (?:is(?: now| set to)?|was|set to|changed to):? | )""" + _VALUE
)
_URL_LOGIN = r"://(?P<user>[^\s/:@]{0,100}):(?P<password>[^\s/`\"']{1,200})@[\w\[$<{]"
_AUTHORIZATION = r"(?:bearer|authorization[\"']?: *[\"']?(?:basic|token)) +[`\"']?([a-z0-9._~+/=-]{6,})"
_PAIR = r"""\w{0,5}(?:/pass\w*)?\**:?\**(?: are| is| as| with)? +`?[\w.@+-]{2,60}`?(?: ?/ ?|:)`?([^\s`"'|/]{5,100})"""
_MAIL_PAIR = r"@[a-z0-9-]{1,60}\.(?:com|org|net|io|dev)(?::| / )(?=\S{0,40}\d)([^\s`\"'|/:]{6,100})(?![^\s`\"'|])"


def find(text: str) -> Iterator[Span]:
    lower = text.encode("ascii", "replace").lower().decode()  # Unlike str.lower, keeps every offset.
    for word in (*_PASSWORD_WORDS, *_KEY_WORDS):
        if word in lower:
            yield from _after_label(word, text, lower)
    if "@" in text:
        for match in re.finditer(_URL_LOGIN, text):
            if not is_placeholder(match["password"]) and not re.match(r"\d+[?#,;)\]]", match["password"]):
                yield *match.span("password"), "a password in a connection string"
        yield from _pairs(_MAIL_PAIR, text, lower)
    if "bearer" in lower or "authorization" in lower:
        for match in re.finditer(_AUTHORIZATION, lower):
            start, end = _trimmed(text, *match.span(1))
            if is_key(text[start:end], certain="authorization" in lower[max(0, start - 30) : start]):
                yield start, end, "a bearer value" if match[0].startswith("bearer") else "an authorization value"
    for word in ("credential", "creds", "login", "log in", "username"):
        if word in lower:
            yield from _pairs(word + _PAIR, text, lower)
    if "curl" in lower:
        yield from _pairs(r"curl [^\n]{0,200}?(?:-u|--user) [\"']?[\w.@-]{1,60}:([^\s`\"']{4,100})", text, lower)
    if "|" in text:
        yield from _table_columns(text, lower)


def _after_label(word: str, text: str, lower: str) -> Iterator[Span]:
    # Only passwords and command-line flags take a value after a bare space.
    guard = "" if word in _PASSWORD_WORDS else r"(?=[\"'`*]{0,3}(?: *[:=|]| (?:is|was|for|set) | [\w-]{0,40}\d))"
    pattern = re.compile(word + guard + _AFTER_LABEL)
    position = 0
    while match := pattern.search(lower, position):
        position = match.start() + 1
        before = lower[max(0, match.start() - 40) : match.start()]
        label = before + word
        if word == "key" and not re.search(_KEY_LABEL, label):
            continue
        start, end = match.span("quoted") if match["quote"] else _trimmed(text, *match.span("bare"))
        joint, value = match["joint"], text[start:end]
        if value != value.strip():
            continue  # The quote closes a prompt, as in 'Password: ', and opens nothing.
        is_flag = bool(re.search(r"--[a-z-]*$", before))
        if "|" in joint and not re.search(r"\|[ \w*`-]*$", before):
            continue
        if word in _PASSWORD_WORDS:
            assigned = joint == "=" or (match["quote"] in ("'", '"') and joint.strip() in (":", "=", ":=", "=>", "is"))
            alone = joint.strip("* ") == ":" and not lower[end : end + 80].partition("\n")[0].strip(" `")
            found = is_password(value, certain=assigned and word != "_pass", alone=alone and word == "password")
        else:
            compound = word == "key" or before.endswith(("_", "-", "access ", "api ")) or is_flag
            certain = "=" in joint or is_flag or (compound and joint.strip("* \t") == ":")
            found = is_key(value, certain=certain) and not re.search(_HARMLESS_LABEL, label)
            found = found and (joint != " " or is_flag or len(value) >= 20)
        if found:
            yield start, end, "a password" if word in _PASSWORD_WORDS else f"a {word}"
        if found or len(value) > 200:
            position = end


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without the punctuation, emphasis or next parameter that follows a value."""
    value = re.split(r"[&;,](?=[A-Za-z_ ]{2,30}=)|<(?:br|/)|\\n", text[start:end], maxsplit=1)[0]
    return start, start + len(value.rstrip(".,;:)]}*\\"))


def _pairs(pattern: str, text: str, lower: str) -> Iterator[Span]:
    for match in re.finditer(pattern, lower):
        start, end = _trimmed(text, *match.span(1))
        if is_password(text[start:end], certain=match[0].startswith("curl")):
            yield start, end, "the password of a user and password pair"


def _table_columns(text: str, lower: str) -> Iterator[Span]:
    if not re.search(r"(?:password|token|secret|key)[*` ]*(?:\||\n)", lower):
        return
    for table in re.finditer(r"(?m)^(.{1,1000})\n[ |:]*-[ |:-]*+\n((?:[^|\n]*+\|.*\n?)++)", lower):
        for column, heading in enumerate(table[1].strip(" |").split("|")):
            label = heading.strip(" *`")
            if label.endswith("password") or re.search(rf"^(?:\w+ )?(?:token|secret)$|{_KEY_LABEL}", label):
                cells = re.compile(rf"(?m)^ *\|?+(?:[^|\n]*\|){{{column}}} *`?([^\s|`]+)`? *(?:\||$)")
                for cell in cells.finditer(text, *table.span(2)):
                    if label.endswith("password") and is_password(cell[1], alone=True):
                        yield *cell.span(1), "a password"
                    elif is_key(cell[1], certain=label.endswith("key")):
                        yield *cell.span(1), "a key"
