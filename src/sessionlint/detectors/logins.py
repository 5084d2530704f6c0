"""Credentials in the places where one logs in: URLs, headers, commands, and user and password pairs."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sessionlint.detectors import values
from sessionlint.detectors.searching import RESULTS_KEPT, Result, Span, checked
from sessionlint.detectors.values import ASSIGNED, NEAR, SAID, SET_OFF

IN_URL = "a password in a connection string"

_WORD = r"""([^\s`"']{4,}+)"""
_IN_URL = (
    r"""://[^\s/:]{0,100}+:(?!(?:\d+|port)[/?#,;)\]|>]|\d+&\w+=)((?:[^\s/`"']|/(?!/)){3,300})@(?!sha\d)(?=[\w\[$<{])"""
)
_URL_USER = r"://([\w-]{20,200}+)(?=(?::(?:x-oauth-basic)?)?@(?![\w.:-]{1,100}+/\d+\b)\w)"  # Not a Sentry address.
_IN_DSN = r""":(?<=\w:)([^\s:/`"']{4,100})@(?:tcp\(|[a-z][\w.-]{0,60}+:\d{4,5}\b)"""
_HEADER_VALUE = r""" {1,4}[`"']?([a-z0-9._~+/=|:%-]{6,}+)"""
_PAIR = (
    r"(?:entials?|s|name)?+(?: ?(?:/|:|and|&) ?pass(?:word)?)?+(?: for \w{1,20})?+"
    rf"[*:|= ]{{1,6}}+(?:(?:are|is|as|with) )?+`?[\w.@+-]{{2,60}}+`?(?: ?/ ?|:)`?{_WORD}"
)
_AFTER_ADDRESS = rf"@[a-z0-9.-]{{1,60}}\.(?:com|org|net|edu|gov|io|dev|uk|de|test|local)`?(?::| / )`?{_WORD}"
_AFTER_ID = (
    r"[ _-]?id(?: ?(?:/|:|,|and|&) ?(?:client[ _-]?)?secret)?+[\"'`*:=| ]{1,8}+[\w.-]{8,100}+"
    r"[\"'`]?+ ?[,/:|] ?[\"'`]?+([\w.~+/-]{20,}+=*+)(?![:=(]|[\"'] ?:)"
)
_IN_COMMAND = rf""" -(?:p ?|a |(?:u|-user)[ =]?["']?[\w.@-]{{1,60}}+:)["']?{_WORD}"""
# The commands in which each of those options takes a password.
_COMMANDS = {
    " -p": r"\b(?:mysql\w*|mariadb\S*|sshpass) [^\n|;&]*$|sshpass$|mysql$",
    " -p ": r"\bsshpass$|\b(?:(?:docker|podman|az|oc|registry) login|mongo\w*)\b[^\n|;&]*$",
    " -a ": r"\bredis-cli\b[^\n|;&]*$",
    " -u": r"\bcurl\b",
}


def find(text: str, lower: str) -> Iterator[Span]:
    if "@" in text:
        yield from checked(_IN_URL, lower, text, _check_url)
        yield from checked(_URL_USER, lower, text, _check_url_user)
        if "@tcp(" in lower or re.search(r"@[a-z][\w.-]{0,60}+:\d{4}", lower):
            yield from checked(_IN_DSN, lower, text, _check_pair)
        yield from checked(_AFTER_ADDRESS, lower, text, _check_address)
    if "bearer" in lower:
        yield from checked("bearer:?" + _HEADER_VALUE, lower, text, _check_header)
    if "authorization" in lower:
        pattern = r"""authorization["']?[:=] {0,4}["']?(?:basic|token|apikey|bot)""" + _HEADER_VALUE
        yield from checked(pattern, lower, text, _check_header)
    for word in ("cred", "login", "log in", "user"):
        if word in lower:
            yield from checked(word + _PAIR, lower, text, _check_pair)
    if re.search("client[ _-]?id", lower):
        yield from checked("client" + _AFTER_ID, lower, text, _check_client_secret)
    if re.search(r" -(?:[pau]|-user)", text):
        yield from checked(_IN_COMMAND, lower, text, _check_command)
    if "identified by" in lower:
        yield from checked(r"""identified by ['"]([^\n'"]{4,}+)""", lower, text, _check_statement)


@lru_cache(maxsize=RESULTS_KEPT)
def _check_url(before: str, lead: str, value: str, after: str) -> Result:
    return None if values.is_placeholder(value) or value == "x-oauth-basic" else (0, IN_URL)


@lru_cache(maxsize=RESULTS_KEPT)
def _check_url_user(before: str, lead: str, value: str, after: str) -> Result:
    is_token = before.endswith(("http", "https")) and values.is_generated(value) and values.is_key(value, SET_OFF)
    return (0, "a token") if is_token else None


@lru_cache(maxsize=RESULTS_KEPT)
def _check_header(before: str, lead: str, written: str, after: str) -> Result:
    value = values.without_tail(written, "").rstrip("|")
    in_header = "authorization" in (before[-20:] + lead).lower()
    if not values.is_key(value, ASSIGNED if in_header else SAID):
        return None
    return len(written) - len(value), "a bearer value" if lead.startswith("bearer") else "an authorization value"


@lru_cache(maxsize=RESULTS_KEPT)
def _check_pair(before: str, lead: str, written: str, after: str) -> Result:
    if _is_port(before + lead, written) or re.match(r"::\w+\\?\(", lead[-1] + written):  # Or `Login::check()`.
        return None
    # "user" and "login" begin many a path and many a sentence.
    is_announced = lead.startswith("cred") or "pass" in lead or bool(re.search(r"(?::| as| with).* / $", lead))
    if re.match(r"user(?!.*pass)", lead) and not lead.endswith(" / "):
        return None
    if lead.endswith("/") and re.search(r"/|^[a-z0-9]+(?:[-_.][a-z0-9]+)+\W*$", written):
        return None
    return _password(written, before, SAID if is_announced else NEAR)


@lru_cache(maxsize=RESULTS_KEPT)
def _check_address(before: str, lead: str, written: str, after: str) -> Result:
    is_remote_path = "/" in written or before.endswith("git") or re.search(r"\b(?:scp|rsync|ssh)\b|://\S*$", before)
    return None if is_remote_path or _is_port(before + lead, written) else _password(written, before, NEAR)


@lru_cache(maxsize=RESULTS_KEPT)
def _check_command(before: str, lead: str, written: str, after: str) -> Result:
    option = " -u" if ":" in lead else lead.rstrip("\"'")
    if not re.search(_COMMANDS[option], before):
        return None
    return _password(written, before, SET_OFF if option == " -p" and "-" in written else ASSIGNED)


@lru_cache(maxsize=RESULTS_KEPT)
def _check_client_secret(before: str, lead: str, written: str, after: str) -> Result:
    value = written.rstrip(".")
    is_id = re.fullmatch(r"(?i)[0-9a-f]{8}-[0-9a-f-]{27}", value) and "secret" not in lead
    is_secret = not is_id and values.is_generated(value) and values.is_key(value, values.SET_OFF)
    return (len(written) - len(value), "a client secret") if is_secret else None


def _check_statement(before: str, lead: str, value: str, after: str) -> Result:
    is_sql = re.search(r"(?i)\b(?:user|grant) ", before)
    return (0, "a password") if is_sql and values.is_password(value, ASSIGNED) else None


def _is_port(before: str, written: str) -> bool:
    """Or whatever else follows a URL's host."""
    follows_host = re.search(r"(?:[@.][\w-]+|localhost):$", before) and re.match(r"\d{2,5}(?![\w@!])", written)
    return bool(follows_host or re.search(r"://\S*@[\w.-]+[:/]$", before))


def _password(written: str, before: str, sureness: int) -> Result:
    value = values.without_tail(written, before).rstrip("|")
    if not values.is_password(value, sureness):
        return None
    return len(written) - len(value), "the password of a user and password pair"
