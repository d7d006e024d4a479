"""The start page: progress in every lab, and a learner's work as a download."""

import asyncio
import base64
import json
import time
from pathlib import Path

import ipywidgets
from IPython.display import Javascript, display

from labkit.lessons.content.catalogue import Listing, present
from labkit.lessons.kit.lab import quiz_badge
from labkit.lessons.kit.results import exercise_status
from labkit.lessons.saved import backup, session
from labkit.lessons.saved.progress import Progress
from labkit.widgets import html, live

__all__ = ["restore", "show_backup", "show_progress"]

# Jupyter's server drops the connection on a message over 10 MB.
_UPLOAD_ADVICE = (
    "For a file over 9 MB, drag it into the file list on the left instead, and run "
    '`restore("its-name.zip")` in a new cell.'
)
# The key stops another tab on the same kernel from saving the file too.
_SAVE_AS = """
if (localStorage.getItem("labkit-download") !== {once}) {{
  localStorage.setItem("labkit-download", {once});
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([Uint8Array.from(atob({data}), c => c.charCodeAt(0))]));
  link.download = {name};
  link.click();
}}
"""
# FileUpload's own button always ends in a count of files, so this one presses it.
_RESTORE = """<button class="jupyter-widgets jupyter-button labkit-button"
onclick="this.closest('.labkit-keep').querySelector('.widget-upload').click()">Restore my work</button>"""
# Only the browser knows of an edit that has not been run. The warning shows while the lab's tab is marked.
_UNSAVED_TAB = """<style>
body:has(.lm-TabBar-tab.jp-mod-dirty[title*="{{ path }}"])
.labkit-unsaved-{{ name }} {display:block !important}
</style><div class="labkit-unsaved-{{ name }}" style="display:none">{{ warning }}</div>"""
_REFRESH_SECONDS = 2

_following: list[asyncio.TimerHandle] = []


def show_progress() -> None:
    """Show each lab with its link, its time and how far the learner is, and keep that up to date.

    Example:
        ```python
        show_progress()
        ```
    """
    folder = Path.cwd()
    listed = present(folder)
    table = _progress_table(folder, listed)
    shown = display(_dated(table), display_id=True)

    def follow() -> None:
        nonlocal table
        if (latest := _progress_table(folder, listed)) != table:
            table = latest
            shown.update(_dated(table))
        for timer in _following:
            timer.cancel()
        _following[:] = [asyncio.get_running_loop().call_later(_REFRESH_SECONDS, follow)]

    if session.open_notebook():
        follow()


def show_backup() -> None:
    """Show the buttons that download the learner's work and restore it.

    Example:
        ```python
        show_backup()
        ```
    """
    folder = Path.cwd()
    status = live.panel()
    script = ipywidgets.Output(layout={"display": "none"})
    upload = ipywidgets.FileUpload(accept=".zip", layout={"display": "none"})

    def on_upload(_: object) -> None:
        if isinstance(upload.value, dict):  # ipywidgets 7 keeps files by name, and cannot be emptied
            for file in upload.value.values():
                live.fill(status, _restore(bytes(file["content"]), folder))
        elif upload.value:
            live.fill(status, _restore(bytes(upload.value[0].content), folder))
            upload.value = ()

    upload.observe(on_upload, "value")
    # The browser reports the script once it has it. Were it kept, every page opened later would run it again.
    script.observe(lambda _: script.clear_output() if script.outputs else None, "outputs")
    download = live.button("Download my work", lambda: live.fill(status, _download(folder, script)), True)
    unsaved = (
        html.render(
            _UNSAVED_TAB, name=lab.name, path=lab.path, warning=_unsaved(lab, "A download would lack")
        )
        for lab in present(folder)
    )
    page = ipywidgets.VBox(
        [
            live.panel(html.Html("").join(unsaved)),
            live.row(download, ipywidgets.HTML(_RESTORE)),
            *(status, live.panel(html.inline(_UPLOAD_ADVICE)), upload, script),
        ]
    )
    live.show_widget(
        page.add_class("labkit-keep"),
        html.card("Download or restore your work", "Run this cell in JupyterLab to get the buttons."),
    )


def restore(path: str | Path) -> None:
    """Restore work from a zip file that is already in JupyterLab's file list.

    Args:
        path: The zip file that "Download my work" gave. Each file that it replaces is kept.

    Example:
        ```python
        restore("labkit-work-2026-01-15-0930.zip")
        ```
    """
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        html.show(html.card("Not restored", f"Cannot read {path}: {error.strerror}.", tone="bad"))
    else:
        html.show(_restore(data, Path.cwd()))


def _dated(table: html.Html) -> html.Html:
    changed = time.strftime("%d %B, %H:%M %Z")
    return html.stack(table, f"As of {changed}. If you have worked since then, run this cell again.")


def _unsaved(lab: Listing, loss: str) -> html.Html:
    advice = f"{loss} them. {session.SAVE} in that lab's tab, then download."
    return html.card(f"{lab.label} has unsaved changes", advice, tone="warn")


def _progress_table(folder: Path, listed: list[Listing]) -> html.Html:
    rows = []
    for entry in listed:
        progress = Progress(entry.name, folder / entry.name)
        statuses = [exercise_status(progress, exercise) for exercise in entry.required]
        done = statuses.count("passed")
        started = any(status != "not attempted" for status in statuses)
        tone: html.Tone = "good" if done == len(statuses) else "info" if started else "idle"
        exercises = html.badge(tone, f"{done} of {len(statuses)} passed")
        if changed := statuses.count("out of date"):
            exercises += " " + html.badge("warn", f"{changed} to check again")
        rows.append(
            (
                html.link(entry.path, entry.label),
                html.Html('<span style="white-space:nowrap">{} min</span>').format(entry.minutes),
                exercises,
                quiz_badge(progress) if entry.has_test else "",
            )
        )
    return html.table(("Lab", "Time", "Exercises", "Test"), rows)


def _download(folder: Path, script: ipywidgets.Output) -> html.Html:
    try:
        data = backup.pack(folder)
    except (backup.BackupError, OSError) as error:
        return html.card("Not downloaded", error, tone="bad")
    name = time.strftime("labkit-work-%Y-%m-%d-%H%M.zip")
    values = {"once": f"labkit-{time.time_ns()}", "name": name, "data": base64.b64encode(data).decode()}
    with script:
        script.clear_output(wait=True)
        display(Javascript(_SAVE_AS.format_map({key: json.dumps(value) for key, value in values.items()})))
    behind = [lab for lab in present(folder) if session.is_behind(Progress(lab.name, folder / lab.name))]
    if behind:
        return html.stack(
            *(_unsaved(lab, f"{name} was sent to your browser, but it lacks") for lab in behind)
        )
    return html.card(
        f"Sent {name} to your browser",
        "It holds your progress, and each lab as it was last saved.",
        tone="good",
    )


def _restore(data: bytes, folder: Path) -> html.Html:
    try:
        restored = backup.unpack(data, folder)
    except (backup.BackupError, OSError) as error:
        return html.card("Not restored", error, tone="bad")
    if not restored.files:
        return html.card("Nothing to restore", "Every file in the zip is already here.", tone="good")
    notes = ["If a lab is open in a tab, close it without saving and open it again."]
    if restored.earlier_versions:
        notes.append(f"The files that were replaced are in the folder {restored.earlier_versions.name}.")
    return html.card("Your work is restored", *notes, tone="good")
