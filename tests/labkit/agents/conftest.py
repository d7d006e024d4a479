import os

import pytest


@pytest.fixture(autouse=True)
def no_ambient_model(monkeypatch, request):
    """A developer's own server, key or proxy must play no part in a test."""
    for name in list(os.environ):
        if name.startswith("OPENAI_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    if "real_server" not in request.path.name:  # the mock has no TLS, and loading certificates is slow
        monkeypatch.delenv("SSL_CERT_FILE", raising=False)
        monkeypatch.setenv("SSL_CERT_DIR", str(request.path.parent))
