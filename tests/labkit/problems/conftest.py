import textwrap

import pytest

SETTINGS = "metric: size\nhigher_is_better: true\n"
VERIFIER = """\
#!/usr/bin/env bash
set -euo pipefail
"$HILLCLIMB_PYTHON" "$HILLCLIMB_SOLUTION"
rm -f "$HILLCLIMB_RESULT"
"$HILLCLIMB_PYTHON" problem/verify.py
"""
SCORER = 'import os\nopen(os.environ["HILLCLIMB_RESULT"], "w").write(open("answer.txt").read())\n'


@pytest.fixture
def make_problem(tmp_path):
    """Write a problem whose score is whatever the solution puts in answer.txt. None leaves a file out."""

    def make(more_settings="", files=None):
        folder = tmp_path / "a problem"
        defaults = {
            "problem.yaml": SETTINGS + more_settings,
            "description.md": "Write a large number.",
            "verifier.sh": VERIFIER,
            "verify.py": SCORER,
        }
        for name, content in (defaults | (files or {})).items():
            if content is not None:
                path = folder / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).encode())
                path.chmod(0o755 if name.endswith(".sh") else 0o644)
        return folder

    return make
