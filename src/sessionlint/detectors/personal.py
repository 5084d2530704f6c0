"""Social security numbers, payment cards and classification markings."""

import re
from collections.abc import Iterator

from sessionlint.detectors.tokens import Span

_NUMBER = re.compile(r"[0-9](?<![\w./#+-].)[0-9]{2}(?:-\d\d-\d{4}|\d(?:[ -]?\d){9,15})(?![\w/]|[.-]\w)")
_ISSUED_SSN = r"(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}"
_CARD = r"4\d{15}|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|6(?:011|5\d\d|4[4-9]\d)\d{12}|35[2-8]\d{13}|3[068]\d{12}"
_CARD_GROUPS = r"\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5})|\d+"
_OTHER_NUMBER = r"(?i)(?:\b|_)(?:ids?|run|job|build|timestamp|bytes|seed|nonce|drops|ns|inode|offset|hash|part)\b"
_MARKING = (
    r"(?m)\b(?:TOP SECRET|SECRET|CONFIDENTIAL|CUI|UNCLASSIFIED|TS)//[A-Z][A-Z/-]+"
    r"|^[#>*_ (\[]{0,10}(?:(?i:classification)\**:\** *(?P<level>TOP SECRET|SECRET|CONFIDENTIAL|CUI)"
    r"|(?P<banner>TOP SECRET|CUI|CONTROLLED UNCLASSIFIED INFORMATION))[*_ )\]]*$"
)


def find(text: str) -> Iterator[Span]:
    for match in _NUMBER.finditer(text):
        before = text[max(0, match.start() - 40) : match.start()].rpartition("\n")[2]
        is_other = re.search(_OTHER_NUMBER, before) and not re.search(r"(?i)card|ssn|social|tax", before)
        if re.fullmatch(_ISSUED_SSN, match[0]) and not is_other:
            yield *match.span(), "a social security number"
        elif is_other or re.search(r"(?i)test(?:ing)? card", before):
            continue
        elif (card := re.match(_CARD_GROUPS, match[0])) and _is_card(re.sub("[ -]", "", card[0])):
            yield match.start(), match.start() + card.end(), "a payment card number"
    if any(word in text for word in ("SECRET", "CUI", "CONFIDENTIAL", "UNCLASSIFIED", "TS//")):
        for match in re.finditer(_MARKING, text):
            yield *match.span(match.lastgroup or 0), "a classification marking"


def _is_card(digits: str) -> bool:
    luhn = sum(sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return luhn % 10 == 0 and bool(re.fullmatch(_CARD, digits))
