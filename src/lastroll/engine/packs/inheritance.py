"""What a pack file leaves to the pack that it extends, so that its writer is not surprised."""

from collections.abc import Mapping
from typing import Any

from lastroll.engine.packs.files import parse
from lastroll.engine.packs.rulebook import Pack, Rulebook, to_data
from lastroll.engine.text import counted, listed

MOST_NAMED = 60


def inherited(rules: Rulebook, base: Rulebook, text: bytes) -> dict[str, str]:
    """For each heading of a sound pack file's rulebook, what in it is the base's, if anything."""
    changes, theirs = parse(text, ""), to_data(base)
    afresh = {*Pack.__struct_fields__, *changes.get("replace", ())} - {"speaker"}
    found = {
        key: _left(value, changes.get(key), theirs[key])
        for key, value in to_data(rules).items()
        if key not in afresh and theirs.get(key)
    }
    return {key: what for key, what in found.items() if what}


def _left(value: Any, change: Any, base: Any) -> str:
    """What is inherited under one heading. `value` is the outcome of `change` laid over `base`."""
    if change is None:
        if isinstance(value, dict):
            return "all" if _has_parts(value) else ""
        return f"all {len(value)}" if isinstance(value, list) else str(value)
    if not (isinstance(change, dict) and isinstance(value, dict)):  # replaced, or taken away
        return ""
    names = [name for name in value if name not in change and _has_parts(base.get(name))]
    # A table of tables, such as situations by kind, is only partly replaced by one new entry.
    partly = [
        name
        for name, part in change.items()
        if isinstance(part, dict) and isinstance(base.get(name), dict)
        if any(_has_parts(base[name].get(key)) for key in value[name] if key not in part)
    ]
    keys_are_sentences = any(name[-1] in ".?" for name in names)
    if len(names) > MOST_NAMED or keys_are_sentences:
        names = [counted(len(names), "entry", "entries")]
    return ", ".join([*names, f"some of {listed(partly)}"] if partly else names)


def _has_parts(value: Any) -> bool:
    """Whether there is anything to inherit. A number or a switch is something, even at 0."""
    if isinstance(value, Mapping):
        return any(map(_has_parts, value.values()))
    return value not in (None, "", [])
