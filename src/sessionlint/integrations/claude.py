"""Claude Code's hook protocol: its payloads in, its replies out. The judging is in guard.py."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sessionlint.engine.location import locate
from sessionlint.errors import SessionlintError

if TYPE_CHECKING:
    from sessionlint.integrations.guard import Guard

Payload = dict[str, Any]

# The events to subscribe to, with the tools that each concerns.
EVENTS = {"PreToolUse": "Write|Edit", "PostToolUse": "Write|Edit|Bash", "Stop": "", "SessionStart": ""}


def _text(payload: Any, key: str, default: str | None = None) -> str:
    value = payload.get(key, default) if isinstance(payload, dict) else None
    if not isinstance(value, str):
        raise SessionlintError(f"the hook's payload has no text in '{key}'")
    return value


def reply(payload: Payload) -> Payload | None:
    """None is silence. There is never an `allow`, which would skip the user's permission prompt."""
    event, tool = _text(payload, "hook_event_name"), payload.get("tool_name")
    if event in ("PreToolUse", "PostToolUse") and _text(payload, "tool_name") in ("Write", "Edit"):
        return _around_write(event, payload)
    if event == "PostToolUse" and tool == "Bash":
        return _block(_ask(payload, None, lambda guard: guard.after_command()))
    if event == "Stop" and not payload.get("stop_hook_active"):
        return _block(_ask(payload, None, lambda guard: guard.before_stop()))
    if event == "SessionStart" and (context := _ask(payload, None, lambda guard: guard.at_start())):
        return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": context}}
    return None


def _block(reason: str) -> Payload | None:
    return {"decision": "block", "reason": reason} if reason else None


def _ask(payload: Payload, root: str | None, question: Callable[["Guard"], str]) -> str:
    from sessionlint.engine.project import Project
    from sessionlint.integrations.guard import Guard

    cwd = _text(payload, "cwd", ".")
    with Project(root or locate(cwd, cwd)[0]) as project:
        return question(Guard(project, str(payload.get("session_id"))))


def _around_write(event: str, payload: Payload) -> Payload | None:
    from sessionlint.integrations.state_test import may_be_state

    tool_input, cwd = payload.get("tool_input"), _text(payload, "cwd", ".")
    root, path = locate(os.path.join(cwd, _text(tool_input, "file_path")), cwd)
    if not may_be_state(root, path):
        return None
    if event == "PostToolUse":
        previous = _before(payload, _current(root, path))
        return _block(_ask(payload, root, lambda guard: guard.after_write(path, previous)))
    content = (
        _text(tool_input, "content") if payload["tool_name"] == "Write" else _edited(tool_input, _current(root, path))
    )
    reason = _ask(payload, root, lambda guard: guard.before_write(path, content.encode(errors="replace")))
    decision = {"hookEventName": event, "permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": decision} if reason else None


def _current(root: str, path: str) -> str:
    from sessionlint.document.document import MAX_READ_BYTES, decode
    from sessionlint.snapshot.base import Unreadable
    from sessionlint.snapshot.disk import Disk

    try:
        return decode(Disk(root).read(path, MAX_READ_BYTES))
    except (Unreadable, UnicodeDecodeError):
        return ""


def _edited(edit: Any, text: str) -> str:
    old, new = (_text(edit, key).replace("\r\n", "\n") for key in ("old_string", "new_string"))
    if not old or old not in text:
        return f"{text}\n{new}" if text else new  # The host matches loosely, so the new text may still get in.
    return text.replace(old, new, -1 if edit.get("replace_all") else 1)


def _before(payload: Payload, text: str) -> bytes | None:
    response, edit = payload.get("tool_response"), payload["tool_input"]
    original = response.get("originalFile") if isinstance(response, dict) else None
    old, new = edit.get("old_string"), edit.get("new_string")
    if not isinstance(original, str) and isinstance(old, str) and new and text.count(new) == 1:
        original = text.replace(new, old)
    return original.encode(errors="replace") if isinstance(original, str) else None
