"""A claims episode as HTML: the trajectory, and the diff of the state. Nothing here needs a kernel."""

from labkit.claims import Episode
from labkit.episodes import Change, Step
from labkit.widgets import html


def episode_html(episode: Episode, ruling: bool = False) -> html.Html:
    """What the agent did and what changed. The gold ruling is left out unless asked for."""
    parts = [html.stack(episode.task.goal), trajectory_html(episode), diff_html(episode)]
    if ruling:
        gold = episode.ruling
        text = f"{gold.outcome} under {gold.clause}: {gold.fact}. Evidence: {', '.join(gold.evidence)}."
        parts.append(html.card("The policy engine's ruling", text))
    return html.stack(*parts)


def trajectory_html(episode: Episode) -> html.Html:
    rows = [(number, _call(step), _reply(step)) for number, step in enumerate(episode.steps, 1)]
    return html.table(("Step", "Call", "Reply"), rows) if rows else html.stack("No steps yet.")


def diff_html(episode: Episode) -> html.Html:
    """Each changed field, with the audit log's new entries folded beneath."""
    rows = [
        (change.table, change.row, change.field or "whole row", _value(change.before), _after(change))
        for change in episode.changes
        if (change.table, change.kind) != ("audit_log", "added")
    ]
    headers = ("Table", "Row", "Field", "Before", "After")
    changed = html.table(headers, rows, "What changed") if rows else "No row was changed."
    columns = ("id", "user", "action", "target", "wrote")
    entries = [[entry[column] for column in columns] for entry in episode.new_audit]
    return html.stack(
        changed, html.folded(f"New audit entries: {len(entries)}", html.table(columns, entries))
    )


def _call(step: Step) -> html.Html:
    source = (
        '<b style="white-space:nowrap">{{ action }}</b>{% for name, value in args %}'
        '<div style="overflow-wrap:anywhere;min-width:11em"><i>{{ name }}:</i> {{ value }}</div>{% endfor %}'
    )
    args = [(name, value) for name, value in step.args.items() if name != "token"]
    return html.render(source, action=step.action, args=args)


def _reply(step: Step) -> html.Html:
    if not step.ok:
        return html.stack(html.badge("bad", "refused"), step.reply.removeprefix("Refused: "))
    first, *rest = step.reply.splitlines() or [""]
    if step.action in ("read_policy", "read_audit") and rest:
        return html.folded(first, *rest)
    return html.stack(first, *rest)


def _after(change: Change) -> str:
    return "(removed)" if change.kind == "removed" else _value(change.after)


def _value(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}: {field}" for name, field in value.items() if field != "")
    return "(none)" if value in (None, "") else str(value)
