"""The instructor's side of the course. Its wheel leaves out all that holds an answer."""

import sys

# jsonschema, under nbformat, spends two seconds importing this grammar for web addresses. We check none.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
