"""What the text around a value says about it: that it is quoted code, a test, an example, local, or in use."""

import re
from bisect import bisect_right
from typing import NamedTuple

_FENCE = r"(?m)^[ \t>]{0,12}+(?:```|~~~)[`~]*+ ?([\w+#-]{0,20}+)[^`\n]{0,100}+$"
_LINE, _BLOCK, _SECTION = 200, 700, 3000

_SETTINGS_LANGUAGES = {"", "text", "txt", "sh", "bash", "zsh", "shell", "console", "env", "dotenv", "ini", "toml"}
_SETTINGS_LANGUAGES |= {"yaml", "yml", "properties", "conf", "powershell", "sql"}
_PROGRAMMING_LANGUAGES = {"js", "javascript", "jsx", "ts", "typescript", "tsx", "py", "python", "go", "rust", "java"}
_PROGRAMMING_LANGUAGES |= {"kotlin", "swift", "csharp", "cs", "ruby", "php", "dart", "c", "cpp"}
_BLANK = r"(?im)[=:] ?[\"']?(?:<[a-z]|your[_-]|xxx|[\w-]*\.\.\.[\"']?$)"
_UNIT_TEST = r"""(?x) \b(?:it|test|describe)(?:\.\w+)?\(["'`] | \bexpect\( | \bassert(?:\b|[A-Z_]) | \b(?:def|fn)\ test_
    | \bfunc\ Test | @Test | @pytest | \#\[(?:\w+::)?test | \[(?:Fact|Test)\] | \b(?:jest|vi|cy|page|monkeypatch)\.\w+\(
    | \bmock[A-Z_(] | \bMock | "\ (?:->|→)\ ["`]"""
_MOCK = r"(?i)\b(?:fake|dummy|mock(?:ed)?|made-up|bogus|stub(?:bed)?|fixtures?|sentinel|expected output)\b"
_EXAMPLE = r"(?i)(?<![@./\w])(?:ex[ae]mpl[eo]s?|ejemplos?|samples?|e\.g|such as|response)\b(?!\.\w)"
_THROWAWAY = r"""(?ix) \b(?:tests?|testing|demo|dev|default|seed(?:ed)?|local|throwaway)\W{1,3}(?:\w+\W{1,3})?
        (?:accounts?|users?|cred\w+|logins?|passwords?|passphrase|data(?:base)?|db|setup|env\w*|only|secret|key|token)\b
    | (?<![a-z])(?:test|e2e)_ | ^\W*test(?:\ \w+)?[:(\ ]{1,2}(?<!\w\ ) | \blocally\b | \blocal\ dev
    | @(?:[\w-]+\.)*(?:(?:example|test)\.(?:com|org|net)|example|test|local|invalid)\b(?![.:/]\w)"""
_FORM = r"(?i)regist|sign.?up|validat"
_REJECTED = r"(?i)\b(?:(?:returns?|gives|expects?) 4(?:00|22)|(?:is|be) rejected)\b"
_LOCAL_HOST = r"\blocalhost\b|\b127\.0\.0\.1|\b0\.0\.0\.0|\[::1\]|host\.docker\.internal"
_CONTAINER = r"\bdocker(?: run|[ -]compose)|(?m:^ *image: )"
_IN_USE = r"(?i)(?<![a-z/])(?<!in[ _-])(?<!for[ _-])(?:prod|production|staging|live|vps)(?![a-z])"
_MAILBOX = r"""(?x) @ (?<!user@|test@|mail@|name@|john@|.doe@|.you@) (?<!user\d@|test\d@)
    (?:gmail|outlook|hotmail|yahoo|icloud|proton)"""
_KUBERNETES = (
    r"(?i)\bk8s\b|kube|\bhelm|namespace|secret(?:key)?ref|(?:existing|pull|tls)[_-]?secret|\bingress|\bpods?\b"
)


class Surroundings(NamedTuple):
    before: str  # On the value's line.
    after: str
    block: str  # The nearby part of its code block or paragraph.
    title: str  # Its heading, and the line that leads into its block.
    language: str | None  # None outside a code block.

    @property
    def line(self) -> str:
        return f"{self.before} {self.after}"

    def is_source_code(self) -> bool:
        if self.language is not None and self.language not in _SETTINGS_LANGUAGES:
            return True
        is_argument = re.search(r"""\w\([^()]*["']$""", self.before)
        return bool(is_argument or (self.language is not None and re.search(r"""": ?\\?"$""", self.before)))

    def is_in_expression(self) -> bool:
        """Whether a value without quotes would be a variable here."""
        is_in_brackets = re.search(r"""(?:\w\(|(?<!\$)\{ ?\w+:)[^(){}"']*[=: ]$""", self.before)
        is_statement = self.language in _PROGRAMMING_LANGUAGES and re.fullmatch(r"""[^"'`#/]*[=:] ?""", self.before)
        return bool(is_in_brackets or is_statement)

    def is_template(self) -> bool:
        """Whether other values in its code block are left to be filled in."""
        return self.language is not None and bool(re.search(_BLANK, self.block))

    def is_test(self) -> bool:
        return bool(re.search(_UNIT_TEST, self.line if self.language is None else self.block))

    def is_mock(self) -> bool:
        words = self.before[-60:].replace("_", " ")
        return bool(re.search(_MOCK, words if self.language is None else f"{self.title} {words}"))

    def is_example(self) -> bool:
        return bool(re.search(_EXAMPLE, f"{self.title} {self.before}"))

    def is_rejected(self) -> bool:
        """Whether it is input that a test expects a form to refuse."""
        return bool(re.search(_REJECTED, self.after) and re.search(_FORM, self.line))

    def is_sandbox(self) -> bool:
        """A payment service's, whose logins are printed in its manual."""
        return "sandbox" in f"{self.title} {self.line}".lower()

    def is_throwaway(self) -> bool:
        near = f"{self.title}\n{self.block}"
        return bool(re.search(_THROWAWAY, self.line) or re.search(_THROWAWAY, near)) or self.is_local()

    def is_named_after_account(self, value: str) -> bool:
        """Whether it repeats a word of the address before it, which no generator would."""
        account = re.search(r"([\w.+-]++)@[\w.-]++\W+$", self.before[-80:])
        return account is not None and any(
            word in value.lower() for word in re.findall("[a-z]{5,}", account[1].lower())
        )

    def is_local(self) -> bool:
        return bool(re.search(f"{_LOCAL_HOST}|{_CONTAINER}", self.block))

    def is_in_use(self) -> bool:
        return bool(re.search(_IN_USE, f"{self.title}\n{self.line}") or re.search(_MAILBOX, self.block))

    def is_kubernetes(self) -> bool:
        return bool(re.search(_KUBERNETES, f"{self.title}\n{self.block}"))


NOWHERE = Surroundings("", "", "", "", None)


def is_local_host(rest_of_url: str) -> bool:
    """From the `@` on. A name without a dot is a container's."""
    return bool(re.match(rf"@(?:tcp\()?(?:{_LOCAL_HOST}|[a-z][\w-]*+(?!\.\w))", rest_of_url))


class Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._fences = (
            [(fence.start(), fence[1].lower()) for fence in re.finditer(_FENCE, text)]
            if "```" in text or "~~~" in text
            else []
        )

    def around(self, start: int, end: int) -> Surroundings:
        text, count = self._text, bisect_right(self._fences, (start, ""))
        above, below = text[max(0, start - _BLOCK) : start], text[end : end + _BLOCK // 2]
        before, after = above[-_LINE:].rpartition("\n")[2], below[:_LINE].partition("\n")[0]
        if count % 2:
            first, language = self._fences[count - 1]
            block = f"{above[max(0, len(above) - (start - first)) :]} {below.partition('```')[0]}"
            lead = text[max(0, first - _LINE) : first].rstrip().rpartition("\n")[2]
            return Surroundings(before, after, block, f"{self._heading(first)}\n{lead}", language)
        # Of prose, only the lines next to it are about the same thing.
        lines = [*above.rpartition("\n\n")[2].split("\n")[-3:], after]
        return Surroundings(before, after, "\n".join(lines), self._heading(start), None)

    def _heading(self, position: int) -> str:
        found = self._text.rfind("\n##", max(0, position - _SECTION), position)
        if found < 0 and not (position < _SECTION and self._text.startswith("##")):
            return ""
        return self._text[found + 1 : found + _LINE].partition("\n")[0]
