"""Telling a credential's value from a stand-in, a name or an ordinary word."""

import re

_PLACEHOLDER = r"""(?ix)
    ^[$<{\[(%*#~/\\@&=?-] | ^\.{1,2}/ | ^[a-z]:[\\/] | \.\.\. | … | \*\*\* | xxx | ••• | \$[{(] | \{\{ | ://
  | ^(?:your|my|some|the|fake|dummy|sample|test|mock|new|old|wrong|invalid|bad)[_ -]?(?:[a-z]+[_ -])*
        (?:pass\w*?|pw|token|secret|key)(?:[_-]here)?$
  | ^(?:test|fake|dummy|demo|mock|wrong)[_-]?(?:pass(?:word)?|pw|secret|token|key)?[_-]?\d{0,6}!?$
  | ^your[_-] | example | redacted | placeholder | change[_-]?me | replace[_-]?me
  | ^(?:pass|password|passwd|pwd?|secret|token|key|value|test|postgres|guest|foo|bar|none|null|nil|true|false
        |string|str|empty|undefined|required|optional|hidden|masked|removed|unset|todo|tbd|n/a|yes|no|x+)$
"""
_CODE = r"""(?x)
    ^[A-Za-z_][\w.]*[(\[<]                              # a call, an index or a generic type
  | ^[A-Za-z_]{1,30}\d?(?:\.[A-Za-z_]{1,40}\d?)+[!?]?$  # an attribute, or a file name
  | ^[A-Z][A-Z0-9]{0,15}(?:_[A-Z0-9]{1,15})+$           # a variable's name
  | ^[\w.-]+(?:/[\w.-]+)*\.[a-z]{2,4}(?::\d+)?$         # a path
  | ^[a-z][a-z0-9.-]{0,15}(?:/[a-z][a-z0-9._-]{0,19})+$
  | ^v?\d+(?:\.\d+)+ | ^\d{4}-\d\d-\d\d | ^(?i:sha\d+|md5|arn|vault|env|file): | ^[A-Z]{2,10}-\d{1,6}$
  | (?i:^(?:(?:hmac-?)?sha-?\d+|md5|argon2\w*|pbkdf2|base\d\d|utf-?\d+|oauth2?|aes-?\d+|[rhe]s\d{3}|ed25519
        |pkcs\#?\d+|x509|2fa|1password|auth0|fido2|k8s|e2e|i18n|ipv\d|u?int\d+|h?s3|ec2)(?:$|[-/][a-z]))
"""
_WORDS = r"(?:(?:[A-Za-z][a-z]+|[A-Z]{2,5}|[a-z]?\d{1,3}[a-z]{0,3})(?:[-_/+ ]|$)){2,}+"
_STATE_WORD = r"""(?ix) (?:ed|ing|al|ly|ble|ions?|ive|less|ory|ent|ault|ets?|crypt|text|known|chain|ring|store
    |manager|vault|warden|prompt|field|input|blank|strong|random|below|above|config|boolean|number|secure|hash)$"""


def is_placeholder(value: str) -> bool:
    return bool(re.search(_PLACEHOLDER, value[:300]))


def _is_name(value: str) -> bool:
    return not value.isascii() or is_placeholder(value) or bool(re.search(_CODE, value[:300]))


def is_password(value: str, *, certain: bool = False, alone: bool = False) -> bool:
    """`certain`: it is assigned to a password. `alone`: it is all that follows the label."""
    if len(value) < 4 or _is_name(value):
        return False
    if certain:
        return not re.fullmatch(r"[a-z_]*(?:[Pp]ass(?:word|wd|phrase)?|[Pp]wd?)|\d+/\d+", value)
    if len(value) < 6 or " " in value:
        return False
    if alone and re.fullmatch(r"[a-z]+|\d+|[a-z]+(?:-[a-z]+){3,}", value):
        return not re.search(_STATE_WORD, value)
    mixed = re.search("[A-Za-z]", value) and re.search(r"\d|.[!@#$%^&+].", value)
    measure = re.fullmatch(r"\d+[+-]?[a-z-]{1,12}|[0-9a-f]{7,12}|[0-9a-f]{40}", value)
    return bool(mixed) and (alone or not (measure or re.fullmatch(_WORDS, value)))


def is_key(value: str, *, certain: bool = False) -> bool:
    """`certain`: the label leaves no doubt, so a short or hexadecimal value counts too."""
    if len(value) < (6 if certain else 12) or not re.fullmatch(r"[\w.~+/=!@#$%^&*:-]+", value) or _is_name(value):
        return False
    if re.fullmatch(_WORDS, value) or not re.search("[A-Za-z]", value):
        return False
    if not certain and re.fullmatch(r"(?i)[0-9a-f]{7,12}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{8}-[0-9a-f-]{27}", value):
        return False
    if re.fullmatch(r"[a-z]*(?:[A-Z]{1,4}[a-z]{2,}){2,}+\d{0,3}", value):  # An identifier in camel case.
        return False
    return bool(re.search(r"\d", value)) or (len(value) >= 20 and (certain or not value.islower()))
