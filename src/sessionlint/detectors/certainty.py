"""How certain it is that a value which a detector proposed is a leak."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sessionlint.detectors import logins, personal, samples, shapes, tokens, values
from sessionlint.detectors.searching import RESULTS_KEPT, Span
from sessionlint.detectors.surroundings import NOWHERE, Reader, Surroundings, is_local_host

# A label begins with one of these where the value deserves less than an error.
HEDGES = {"warning": "what looks like ", "note": "what may be "}

_MOST_READ = 500  # Later values in one file are graded without their surroundings, which keeps a hostile one quick.
_ISSUED = {shape[0] for shape in (*shapes.PREFIXED, *shapes.MARKED)} | {tokens.PRIVATE_KEY}
_PUBLIC_NAME = r"""(?x) (?:\b(?:(?:NEXT|EXPO|NUXT)_PUBLIC|PUBLIC|VITE|REACT_APP|GATSBY)_
    | (?i:publishable|anon_?key|mux_env)) (?!\w*(?:SECRET|PASS|PRIVATE|SERVICE|ADMIN))\w*\W{1,5}$
    | (?i:badge|shields\.io)\S*[?&]token=$"""
_GPG_KEY_ID = r"(?i)signing_?key\W{1,5} (?:0x)?(?:[0-9a-f]{8}|[0-9a-f]{16}|[0-9a-f]{40})!?$"
_VARIABLE = r"[a-z]++\d{0,5}+[a-z]*+(?:_[a-z]+\d?|[A-Z][a-z]+\d?)+|[A-Z][a-z]+\d{0,3}(?:[A-Z][a-z]+)+"
_TYPED_BY_HAND = r"[a-z_-]{0,16}[_-][a-z]{20,}"  # A generated body of that length has a digit or a capital.
_WORDS_AND_NUMBERS = r"(?:[A-Za-z][a-z]{2,}+|\d++|[_-])++"
_RESOURCE_NAME = r"[a-z]+\d?(?:[.-][a-z0-9]{1,12})+|[a-z]+\d?"


def graded(text: str, spans: list[Span]) -> tuple[list[Span], list[Span]]:
    """The certain spans, and the doubtful ones with their labels hedged. The harmless ones are left out."""
    certain: list[Span] = []
    doubtful: list[Span] = []
    reader = Reader(text if spans else "")
    for number, span in enumerate(spans):
        start, end, label = span
        level = _level(text[start:end], label, reader.around(start, end) if number < _MOST_READ else NOWHERE)
        if level == "error":
            certain.append(span)
        elif level:
            doubtful.append((start, end, HEDGES[level] + label))
    return certain, doubtful


def neighbours(text: str, certain: list[Span]) -> Iterator[Span]:
    """Generated words on a leak's line, which its finding would print."""
    for start, end, _ in certain[:_MOST_READ]:
        before = text[max(0, start - 200) : start].rpartition("\n")[2]
        after = text[end : end + 200].partition("\n")[0]
        for offset, side in ((start - len(before), before), (end, after)):
            for word in re.finditer(r"[\w+-]{20,}+=*", side):
                if values.is_generated(word[0]) and values.is_key(word[0], values.NEAR):
                    yield offset + word.start(), offset + word.end(), HEDGES["note"] + "a secret"


@lru_cache(maxsize=RESULTS_KEPT)
def _level(value: str, label: str, around: Surroundings) -> str | None:
    if label == personal.MARKING:
        return "error"
    if label in (personal.CARD, personal.SSN):
        return "note" if around.is_test() or around.is_mock() or around.is_example() else "error"
    is_password = "password" in label and label not in _ISSUED
    if _is_harmless(value, label, around, is_password=is_password):
        return None
    if label in _ISSUED:
        is_typed = re.fullmatch(_TYPED_BY_HAND, value) and not around.is_in_use()
        return "note" if is_typed else _level_of_issued(label, around)
    is_chosen = len(value) < 24 and (samples.describes_itself(value) or around.is_named_after_account(value))
    if values.is_generated(value) and not is_chosen:
        return _level_of_generated(value, label, around)
    return _level_of_chosen(value, label, around, is_password=is_password)


def _is_harmless(value: str, label: str, around: Surroundings, *, is_password: bool) -> bool:
    if value.startswith("eyJ") and samples.is_harmless_web_token(value):
        return True
    if label in (tokens.PRIVATE_KEY, shapes.WEB_TOKEN):
        return False
    if samples.is_public(value) or samples.encodes_a_sample(value):
        return True
    if samples.is_made_up(value, is_password=is_password):
        return not (is_password and re.search(r"\d", value) and around.is_in_use())
    if label in _ISSUED:
        return False
    if re.fullmatch(_VARIABLE, value) and around.is_in_expression():
        return True
    if label == "a secret" and re.fullmatch(_RESOURCE_NAME, value) and around.is_kubernetes():
        return not re.search(r"(?:JWT|SESSION|CLIENT|AUTH|APP)_SECRET\W+$", around.before)
    if label == logins.IN_URL and is_local_host(around.after):
        user = around.before.removesuffix(":").rpartition("/")[2]
        return samples.is_generic(value.replace(user, ""))
    return bool(re.search(_PUBLIC_NAME, around.before) or re.search(_GPG_KEY_ID, f"{around.before} {value[:50]}"))


def _level_of_issued(label: str, around: Surroundings) -> str:
    """A service's own shape, with a body that looks generated."""
    is_for_browsers = re.search(_PUBLIC_NAME, around.before) or re.search("(?i)firebase", around.title + around.block)
    if (
        label in (shapes.GOOGLE_KEY, shapes.WEB_TOKEN)
        and is_for_browsers
        and not re.search("(?i)gemini|service|admin", around.before)
    ):
        return "note"
    return "warning" if around.is_test() or around.is_mock() else "error"


def _level_of_generated(value: str, label: str, around: Surroundings) -> str:
    if around.is_test() or around.is_mock() or value.startswith("django-insecure-"):
        return "note"
    if around.is_in_use():
        return "error"
    if len(value) < 16 and (around.is_source_code() or around.is_example() or around.is_sandbox()):
        return "note"
    return "warning" if around.is_example() or (label == logins.IN_URL and is_local_host(around.after)) else "error"


def _level_of_chosen(value: str, label: str, around: Surroundings, *, is_password: bool) -> str:
    """A value that a person thought of may as well have been thought of for the text."""
    if around.is_test() or around.is_mock() or _is_only_words(value, label, around):
        return "note"
    is_weak = samples.is_generic(value) or samples.is_for_development(value)
    if around.language is not None and (is_weak or samples.describes_itself(value) or around.is_template()):
        return "note"
    # A service generates its keys and tokens, while people do think of passwords and secrets.
    is_name = not is_password and label != "a secret" and re.fullmatch(_WORDS_AND_NUMBERS, value)
    is_unlikely = is_weak or is_name or samples.is_seeded_login(around.before, value)
    if not around.is_in_use() and (is_unlikely or _is_for_show(label, around)):
        return "note"
    return "warning" if is_weak or value.isalpha() or not is_password else "error"


def _is_only_words(value: str, label: str, around: Surroundings) -> bool:
    """Words count in a sentence. In code or a table they are mostly a name, or the user's name once more."""
    if label == "a secret" and re.fullmatch(_RESOURCE_NAME, value) and not around.before.endswith("="):
        return True
    if not re.fullmatch(r"(?:[^\W\d]|[ -])+", value):
        return False
    if around.before.endswith(" = ") and re.match(r"[*.,;]++ \W*\w", around.after):
        return True  # The equals sign stands for "is" in a sentence that goes on.
    is_in_code = around.language is not None and label != logins.IN_URL
    return is_in_code or "|" in around.before or value in around.block or samples.describes_itself(value)


def _is_for_show(label: str, around: Surroundings) -> bool:
    if around.is_example() or around.is_sandbox():
        return True
    if label == logins.IN_URL:  # Its host says more than the text around it.
        return is_local_host(around.after) or bool(re.match(r"@[\w.-]*example\b", around.after))
    return around.is_throwaway() or around.is_source_code() or around.is_rejected()
