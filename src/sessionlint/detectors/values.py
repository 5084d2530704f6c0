"""Telling a credential's value from a stand-in, a name or an ordinary word."""

import re
from functools import lru_cache

from sessionlint.detectors.searching import RESULTS_KEPT

# How surely the text around a value calls it a credential.
NEAR = 0  # the password hunter2
SAID = 1  # the password is hunter2
SET_OFF = 2  # password: hunter2, with nothing after it; or the value is in quotes
ASSIGNED = 3  # PASSWORD=hunter2

_LONGEST_READ = 300

_ELIDED = r"""(?ix) \.\.\. | … | \*\*\* | xxxx | ••• | \$[{(] | \{\{ | :// | example | redacted | placeholder
  | \[[\w-]{0,20}(?:a-[fz]|0-9)[\w+/=.-]{0,20}\]  # a regular expression
  | ^<.*>$ | ^--[a-z]{3} | ^(?:0x)?invalid
  | ^[«‹\u3008-\u301b\uff08\uff1c\uff3b\uff5b] | [\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2}  # other scripts
  | ^\$(?:\d\w?|argon2\w*|pbkdf2[\w-]*|scrypt|apr1|y)\$ | ^(?:sha\d+|md5)[:-] | ^[a-z]+\d*:(?:aws|/)"""
_STAND_IN = r"""(?ix)
    ^[<{\[(\\=?+-] | ^\$[a-z_]\w*(?:$|[^\w$!]) | ^\$\d$ | ^%(?:\w+%|\(|[sd]\b) | ^[*&!@\#:][a-z_./-]*$
  | ^\#\d+$ | ^[\W_]+$ | ^(?:~|\.{0,2})/ | ^[a-z]:[\\/]
  | xxx | ^your | change[_-]?(?:me|this|it) | replace[_-]?(?:me|this|with) | ^__\w+__$
  | ^(?:my|some|the|an?|fake|dummy|sample|test|mock|new|old|wrong|invalid|bad|insert|enter|paste)[_ -]?(?:[a-z]+[_ -])*
        (?:pass(?:word|wd|phrase)?|pw|token|secret|key)\d?$
  | (?-i:<(?:[a-z_-]{4,}|env|id|key)>) | ^\|(?-i:[A-Z_]{3,})[=|]  # a blank to fill in, or the rest of a search pattern
  | [_-]here$ | ^(?:fake|dummy|mock|not[_-]a)[_-]
  | ^(?:test|fake|dummy|demo|mock|wrong)[_-]?(?:pass(?:word)?|pw|secret|token|key)?[_-]?\d{0,6}!?$
  | ^(?:pass|password|passwd|passphrase|pwd?|secret|token|key|value|test|postgres|guest|foo|bar|baz|abc|xyz|sample
        |none|null|nil|true|false|string|str|text|bytes|empty|undefined|required|optional|hidden|masked|removed|unset
        |hashed|encrypted|unknown|omitted|todo|tbd|n/a|yes|no|x+)(?:\|\w+)*[?!]?$
"""
_CODE = r"""(?x)
    ^[A-Za-z_][\w.:]*(?:[(\[](?:\d?$|\d[\])]|[\W_a-z]|[A-Z][A-Za-z_]{2})|<[A-Za-z]+[>,])  # a call, index or type
  | ^[A-Za-z_]\w{0,30}(?:(?:\??\.|::|->)[A-Za-z_]\w{1,40})+(?<!\d\d)[!?]?$        # an attribute, or a file name
  | ^[A-Z][A-Z0-9]{0,15}(?:_[A-Z0-9]{1,15})+$                                   # a variable's name
  | ^[\w.@-]+(?:/[\w.-]+)*\.[a-z]{2,4}(?::\d+(?:-\d+)?)?$                       # a path or an address
  | ^[a-z][a-z0-9.-]{0,15}(?:/[a-z][a-z0-9._-]{0,19})+/?$ | /secrets/
  | ^\.[a-z]\w+\(\w*\) | ^[a-z][\w.-]+:\d{2,5}/                                  # a chain of calls, or a host
  | ^v?\d+(?:\.\d+)+ | ^\d{4}-\d\d-\d\d | ^\d\d:\d\d(?:\.\d+)?Z
  | ^(?i:arn|vault|env|file|ssm|keychain): | ^(?:[A-Z]{2,10}-|PR\#?)\d{1,6}$
  | (?i:^(?:(?:hmac-?)?sha-?\d+|md5|argon2\w*|pbkdf2|base\d\d|utf-?\d+\w*|oauth2?|aes-?\d+|[rhe]s\d{3}|ed25519
        |pkcs\#?\d+|x509|2fa|1password|auth0|fido2|k8s|e2e|i18n|ipv\d|u?int\d+|h?s3|ec2|rfc-?\d+|cve-\d+)(?:$|[-/(]\w))
  | (?i:^scram-sha | ^sha\d+crypt | ^(?:n?(?:var)?char\(?|(?:string|text|(?:var)?binary)\()\d | ^(?:issue|bug)\#\d)
  | ^OAuth[12][A-Z] | ^(?:Big)?(?:Uint|Int|Float)\d+[A-Z] | ^[\w.-]+:\d+\.\d+\.\d | ^[a-z/-]+@v\d  # types and packages
"""
_WORDS = r"""(?x) (?: (?:[A-Za-z][a-z]+ | [a-z]{4,}\d | [A-Z]{2,5} | [a-z]?\d{1,3}[a-z]{0,3} | 20\d\d | ed25519
    | (?:[RHE]S|RFC|SHA|AES)\d+) (?:[-_/+: ]|$) ){2,}+"""
_CAMEL_CASE = r"(?:[a-z]*|[A-Z]+\d+)(?:[A-Z]{1,4}[a-z]{2,}){2,}+\d{0,3}"
_MEASURE = (
    r"(?:min|max)?\d+(?:-\d+)?\+?-?(?:[a-z]{1,2}|(?:char|bit|byte|digit|word|day|hour|min|sec)[a-z]*)(?:-[a-z]+)*"
)
_HEXADECIMAL = r"[0-9a-f]{16}|[0-9A-F]{16}|\b[0-9a-fA-F]{8}-[0-9a-fA-F-]{27}"
_WORD = r"(?:[A-Z]?[a-z]{3,}+|[A-Z]{3,}(?![a-z])|My|De|Of|To|In|Is|my)"
_RUN_OF_WORDS = rf"{_WORD}++(?:\d++{_WORD}*+){{0,2}}+"
_COMMIT_OR_DIGEST = r"(?i)[0-9a-f]{7,12}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{8}-[0-9a-f-]{27}"
# What is said of a password, rather than being one.
_REMARK = r"""(?ix) (?:ed|ing|al|ly|ble|ions?|ive|less|ory|ent|ault|ets?|crypt|text|known|chain|store|manager|vault
    |warden|prompt|field|input|blank|strong|weak|random|below|above|config|boolean|number|secure|hash|valid|correct
    |wrong|stale|broken|works|fails|same|done|okay|auto|plain|shown|given|there|later|short|long|variable|policy
    |pass(?:word|wd|phrase)?|env|auth|login|file|stdin|user(?:name)?|type|flag|mode|only|credentials)$"""
_SENTENCE = r"(?i)\b(?:pass(?:word|phrase)s?|must|should|is|are|be|your|see|enter|from|in|of|to|not|for|with|same)\b"
_NEXT_WORD = r"(?!hunter2)[a-z]+\d|[a-z_-]+=.+|\d+:.*"  # What else may follow the word "password" in a sentence.
_WELL_KNOWN = r"(?i)admin|root|toor|letmein|swordfish|qwerty\w*|iloveyou|opensesame|1234(?:5|56|5678|56789)?"


@lru_cache(maxsize=RESULTS_KEPT)
def _looks_random(value: str) -> bool:
    """Whether it changes between capitals, small letters and digits as often as generated text does."""
    runs = re.findall(r"[A-Z][a-z]{2,}|[A-Z]+(?![a-z]{2})|[a-z]+|[0-9]+", value)
    is_mixed = any(map(str.isupper, runs)) and any(map(str.islower, runs))
    least_share = 0.42 if len(runs) < 11 else 0.33
    return is_mixed and len(runs) >= 8 and len(runs) >= least_share * sum(map(len, runs)) and " " not in value


def _is_scrambled(value: str) -> bool:
    """The same for text in one case: it changes between letters and digits, or symbols, as no name or code does."""
    changes = len(re.findall(r"[A-Za-z](?=\d)|\d(?=[A-Za-z])", value))
    has_many_symbols = len(value) >= 32 and len(set(value) & set("!@#$%^&*")) >= 4
    return " " not in value and (changes >= 8 or changes >= max(5, len(value) / 4) or has_many_symbols)


@lru_cache(maxsize=RESULTS_KEPT)
def is_generated(value: str) -> bool:
    """Whether a program made it up, rather than a person."""
    value = value[:_LONGEST_READ]
    if _looks_random(value) or _is_scrambled(value) or re.search(_HEXADECIMAL, value):
        return True
    return any(not _is_run_of_words(run) for run in re.findall("[A-Za-z0-9]{11,}", value))


def _is_run_of_words(text: str) -> bool:
    """As in `MyLongAPIKey2024`."""
    return bool(re.fullmatch(_RUN_OF_WORDS, text)) and not re.search(
        "(?i:[^\\Waeiouy\\d]{6})|[a-z]{24}|(?i:q[b-tv-z]|[jv][b-df-hj-np-tv-xz]{2})", text
    )


def is_placeholder(value: str) -> bool:
    value = value[:_LONGEST_READ]
    if re.search(_ELIDED, value):
        return True
    return bool(re.search(_STAND_IN, value)) and not _looks_random(value) and not _has_inner_brackets(value)


def _has_inner_brackets(value: str) -> bool:
    """Brackets where code has none: a letter or digit follows the closing one, or they are part of generated text."""
    is_code = re.search(r"""[\s"'/]|[a-z]{3}\.[a-z]{3}""", value)
    is_odd = re.search(r"[)\]]\w", value) and re.search(r"\d", value)
    return not is_code and bool(is_odd or (re.search(r"[(\[{]", value) and _is_scrambled(value)))


def _is_name(value: str) -> bool:
    value = value.rstrip(")")
    if re.fullmatch("0x[0-9A-Fa-f]{40}", value):  # The address of a blockchain's token.
        return True
    if is_placeholder(value):
        return True
    is_in_capitals = value.isupper() and bool(re.fullmatch(r"[A-Z]+_\d{4}", value) or _is_scrambled(value))
    return bool(re.search(_CODE, value)) and not (_looks_random(value) or _has_inner_brackets(value) or is_in_capitals)


def is_password(value: str, sureness: int) -> bool:
    value = value[:_LONGEST_READ]
    if len(value) < 4 or _is_name(value):
        return False
    if " " in value:
        is_passphrase = bool(re.fullmatch(r"[a-z]+(?: [a-z]+){2,}", value)) and not re.search(_REMARK, value)
        if not value.isascii() or re.search(r" \(", value):  # A translated label, or a type with a remark.
            return False
        return (sureness == ASSIGNED or (sureness == SET_OFF and is_passphrase)) and not re.search(_SENTENCE, value)
    if sureness == ASSIGNED:
        return not re.fullmatch(
            r"[A-Za-z_]*(?:[Pp]ass(?:word|wd|phrase)?|PASSWORD|[Pp]wd?)|pass\w*_[a-z]+|\d+/\d+", value
        )
    if sureness > NEAR and re.fullmatch(_WELL_KNOWN, value):
        return True
    if len(value) < 6 or re.fullmatch(_MEASURE, value):
        return False
    if re.search("[A-Za-z]", value) and re.search(r"\d|.[!@#$%^&+].", value):
        if sureness == NEAR:
            return not any(re.fullmatch(form, value) for form in (_COMMIT_OR_DIGEST, _WORDS, _NEXT_WORD))
        is_remark = re.fullmatch(_WORDS, value) and re.search(_REMARK, value)
        return not is_remark and not re.fullmatch("[0-9a-f]{7}|[0-9a-f]{40}", value)
    if sureness == NEAR or re.search(_REMARK, value):
        return False
    if re.fullmatch(r"(?:[A-Za-z]{4,}(?<!ed)-){2,}[A-Za-z]{4,}", value) or _looks_random(value):
        return True
    return sureness == SET_OFF and bool(re.fullmatch(r"[A-Za-z][a-z]+!?|\d+|[A-Z]{8,}", value))


def is_key(value: str, sureness: int) -> bool:
    """From `SET_OFF` on, a short or hexadecimal value counts too."""
    value = value[:_LONGEST_READ]
    if len(value) < (6 if sureness >= SET_OFF else 20 if sureness == NEAR else 12) or _is_name(value):
        return False
    if _looks_random(value) or (sureness >= SET_OFF and len(value) >= 16 and _is_scrambled(value)):
        return True
    if not re.fullmatch(r"[\w.~+/=!@#$%^&*:|-]+", value, re.ASCII) or "%20" in value:
        return False
    if sureness < SET_OFF and re.fullmatch(_COMMIT_OR_DIGEST, value):
        return False
    if not re.search("[A-Za-z]", value):
        return sureness == ASSIGNED and len(value) >= 10 and value.isdigit()
    if re.fullmatch(_WORDS, value) or re.fullmatch(_CAMEL_CASE, value):
        is_phrase = value.count("-") >= 3 and not re.search(r"(?i)(?:token|key|secret|name|credentials)$", value)
        return sureness == ASSIGNED and (is_phrase or bool(re.search(r"\d\d", value)))
    if re.match(r"[a-z]{2,10}=[a-z0-9]|[A-Z]+(?:_[A-Z]+)+=\w", value):  # The next setting.
        return False
    if re.search(r"\d", value):
        return True
    return value.isalpha() and len(value) >= (12 if sureness == ASSIGNED else 20)


def is_short_key(value: str) -> bool:
    """Whether a value that is too short to be sure of is at least no word, measure or commit id."""
    is_ordinary = any(re.fullmatch(form, value) for form in (_MEASURE, _COMMIT_OR_DIGEST, r"[A-Za-z]*\d{0,2}[A-Za-z]*"))
    return len(value) < 12 and not is_ordinary


def without_tail(value: str, before: str) -> str:
    """An unquoted value without the punctuation, emphasis or sentence that runs on after it."""
    value = re.split(r"[\x1b\u2013-\u2025\u2190-\uffff]|<(?:br|/)|\\n", value, maxsplit=1)[0]
    closers = "".join(closer for opener, closer in ("()", "[]", "{}", "<>") if opener in before)
    return value.rstrip(".,;:\\" + closers + ("*" if "*" in before else "")) if "..." not in value else value
