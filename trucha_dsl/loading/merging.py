"""Laying one board over another, as a JSON merge patch (RFC 7386)."""

from trucha_dsl.diagnostics import Findings
from trucha_dsl.loading.nodes import Broken, Entry, Map, Node, is_null, plain
from trucha_dsl.model.names import did_you_mean


def merge(base: Map, patch: Map, findings: Findings, deep: bool = True) -> Map:
    merged = Map(patch.span, dict(base.entries), base.partial or patch.partial)
    for name, (key, value) in patch.entries.items():
        old = base.entries.get(name)
        if is_null(value):
            if merged.entries.pop(name, None) is None and not base.partial:
                known = (entry.key.text for entry in base.entries.values())
                findings.error(key.span, "nothing-to-remove", did_you_mean(key.text, known), key=key.text)
            continue
        if isinstance(value, Map) and deep:
            value = merge(base.mapping(name), value, findings)
        # A name keeps the spelling that it was declared with.
        merged.entries[name] = Entry(old.key if old else key, value)
    return merged


def clash(first: Node, second: Node) -> list[str] | None:
    """The path of a value that two patches set differently."""
    if isinstance(first, Broken) or isinstance(second, Broken):
        return None
    if not (isinstance(first, Map) and isinstance(second, Map)):
        return None if _comparable(first) == _comparable(second) else []
    for name, (key, value) in second.entries.items():
        if name in first.entries and (path := clash(first.entries[name].value, value)) is not None:
            return [key.text, *path]
    return None


def _comparable(node: Node) -> object:
    value = plain(node)
    return value.split() if isinstance(value, str) else value


def after(first: Map, second: Map) -> Map:
    """`second` without the removals that `first` has made already."""
    rest = Map(second.span, partial=second.partial)
    for name, (key, value) in second.entries.items():
        earlier = first.node(name)
        if isinstance(value, Map) and isinstance(earlier, Map):
            rest.entries[name] = Entry(key, after(earlier, value))
        elif not (is_null(value) and earlier is not None):
            rest.entries[name] = Entry(key, value)
    return rest
