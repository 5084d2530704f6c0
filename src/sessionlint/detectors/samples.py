"""Values that say by themselves that they open nothing: made up, published, or public by design."""

import re

from sessionlint.detectors import values

_LONGEST_READ = 300
_FEWEST_LETTERS_IN_ORDER = 10  # By chance, one value in 27 million.
_ORDERS = ("abcdefghijklmnopqrstuvwxyz", "01234567890", "9876543210")
_COUNTING_THREES = {order[place : place + 3] for order in _ORDERS for place in range(len(order) - 2)}
_ALTERNATING = r"(?i)(?:a1b2c3d4|1a2b3c4d)(?:[a-z]\d|\d[a-z])*+|(?:deadbeef|cafebabe)|(\w)\1{4,}+"

_UUID = r"(?i)[0-9a-f]{8}-[0-9a-f]{4}-"
_ADMITS_IT = r"""(?x) \b(?:tests?|testing|smoketest|fake|dummy|mock|sample|demo|stub|fixture|sentinel|canary|bogus|wrong
    |invalid|incorrect|expired|plain|plaintext|change|changeme|replace|generate|here|your|not|least|chars|characters)\b"""
_GENERIC_WORD = (
    r"pass(?:word|wd|phrase)?|pwd?|secret|token|key|secure|strong|super|very|valid|admin|root|user|postgres|mysql|redis"
    r"|minio|my|new|old|some|the|top|app|api|db|dev|local|default|jwt|auth|test|demo|wrong|correct|another|other|value"
)

_PUBLIC_PREFIX = r"phc_|pk_(?:live|test)_|pk\.eyJ|pk-lf-|sb_publishable_|pubkey-|pub[0-9a-f]{32}|age1|rzp_|AAAA[BCE]\dN"
# The keys that Hardhat, Anvil, Azurite and the Cosmos DB emulator come with, and the textbooks' UUIDs and TOTP seed.
# Tests vary the end of the key id in AWS's manual.
_PUBLISHED = (
    r"(?:0x)?(?:ac0974bec39a|59c6995e998f|5de4111afa1a)|Eby8vdM02xNO|C2y6yDjf5/R"
    r"|550e8400-e29b|123e4567-e89b|JBSWY3DPEHPK|A[KS]IAIOSFODNN"
)
_HARMLESS_CLAIM = rb"""(?x) "role":\ ?"anon" | "iss":\ ?"supabase-demo"
    | "(?:sub|user_?[iI]d|id)":\ ?"?(?:user.?)?123(?:4\d*)?\b | John\ Doe | @example\."""


def words_of(value: str) -> str:
    """In small letters with spaces between them: `myTest_key1` gives `my test key`."""
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", value)).lower()


def without_counting(value: str) -> str:
    """With a space for each character of `abc`, `1234`, `a1b2c3d4` and `aaaaa`."""
    lower, kept = value.lower(), list(re.sub(_ALTERNATING, lambda match: " " * len(match[0]), value))
    for place in range(len(value) - 2):
        if lower[place : place + 3] in _COUNTING_THREES:
            kept[place : place + 3] = "   "
    return "".join(kept)


def is_made_up(value: str, *, is_password: bool) -> bool:
    value = value[:_LONGEST_READ]
    if _walks_the_alphabet(value):
        return True
    rest = without_counting(re.sub(r"^\w{2,8}_(?:test|TEST)[_-](?=[A-Za-z0-9]{10})", "", value))  # A sandbox's key.
    pieces = re.findall(r"[^\s_.:-]+", rest)
    if any(len(piece) >= 16 and values.is_generated(piece) for piece in pieces):
        return False
    # People do put counting and "test" into real passwords, so those are left to their surroundings.
    if is_password:
        return bool(re.search(_ADMITS_IT, words_of(value))) and not re.search(r"\d", rest) and _is_wordy(value)
    if 2 * (rest.count(" ") - value.count(" ")) >= sum(map(str.isalnum, value)):
        return True
    return bool(re.search(_ADMITS_IT, words_of(rest))) and _is_wordy(rest)


def _walks_the_alphabet(value: str) -> bool:
    """As `aB3dEf7gHiJkL` does, which is how a model imitates a random value."""
    letters = re.findall("[a-z]", value.lower())
    return len(letters) >= _FEWEST_LETTERS_IN_ORDER and letters == sorted(set(letters))


def _is_wordy(value: str) -> bool:
    return not re.search(_UUID, value) and not any(map(values.is_generated, re.findall(r"[^\s_.:-]+", value)))


def is_generic(value: str) -> bool:
    """As `SecurePass123!` is, which is in a thousand tutorials and on a few servers."""
    rest = without_counting(value[:_LONGEST_READ])
    return bool(re.fullmatch(rf"(?i)(?:{_GENERIC_WORD}|[\W_])*+\d?\W?", rest))


def is_seeded_login(before: str, value: str) -> bool:
    """As `doctor / doctor123` is: a seed script gives each role its own name for a password."""
    role = re.fullmatch(r"([A-Za-z]{3,12})[@_]?123(?:456|45|4)?!?", value)
    if role is None or re.search(r"\bssh\b|\b\d+\.\d+\.\d+\.\d", before):
        return False
    return bool(re.search(rf"(?i)(?<![\w/.-]){role[1]}[a-z]*\W{{1,5}}(?:password\W{{1,5}})?$", before))


def describes_itself(value: str) -> bool:
    """Whether it holds a word such as "secret", also when that is spelt `s3cr3t`."""
    spelt = value[:_LONGEST_READ].lower().translate(str.maketrans("@430$5", "aaeoss"))
    words = words_of(value[:_LONGEST_READ])
    return bool(
        re.search(r"passw|phrase|passe|^contrase.a$|^senha$|secret|secure|strong", spelt)
        or re.search(r"\b(?:pass|token|key|admin)\b", words)
    )


def is_for_development(value: str) -> bool:
    return bool(re.search(rf"{_ADMITS_IT}|\b(?:dev|development|local|insecure)\b", words_of(value[:_LONGEST_READ])))


def is_public(value: str) -> bool:
    return bool(re.match(f"{_PUBLIC_PREFIX}|{_PUBLISHED}", value))


def encodes_a_sample(value: str) -> bool:
    """As `user:password` does in every example of basic authentication."""
    text = decoded(value[:_LONGEST_READ]).decode("latin-1")
    if not re.fullmatch(r"[A-Za-z0-9 :_!-]{8,}", text):
        return False
    secret = text.rpartition(":")[2]
    return is_generic(secret) or (is_for_development(secret) and _is_wordy(secret))


def decoded(value: str) -> bytes:
    """Either kind of Base64, or nothing if it is neither."""
    import binascii

    try:
        return binascii.a2b_base64(value.replace("-", "+").replace("_", "/") + "==")
    except ValueError:
        return b""


def is_harmless_web_token(token: str) -> bool:
    """Its claims are public or from a tutorial, or its signature is made up."""
    _, claims, signature = [*token.split("."), "", ""][:3]
    if not claims.startswith("ey"):  # Only the header, which is the same in all.
        return token.startswith(("eyJhbGci", "eyJ0eXAi")) and len(token) < 80
    if signature and (len(signature) < 20 or is_made_up(signature, is_password=False)):
        return True
    return bool(re.search(_HARMLESS_CLAIM, decoded(claims[:4000])))
