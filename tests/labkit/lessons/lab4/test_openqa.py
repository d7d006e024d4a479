"""The download is tried only against a server that the test starts on loopback."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

from labkit.agreement import AgreementError, measure_file
from labkit.lessons.lab4 import lab, openqa, real_labels

DATA = Path(__file__).resolve().parents[5] / "shared" / "data" / "openqa-eval"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="OpenQA-eval is not in ../shared/data/openqa-eval")

MADE_UP = {
    openqa.LABELS: b"Question\tModel answer\tAcceptable?\tannotator1\tannotator2\n"
    b"q\tThe Nile.\tYes\tYes\tYes\nq\t<i>Nile</i> river\tYes\tYes\tYes\nq\tAmazon\tNo\tNo\tNo\n",
    openqa.MATCHER: b"Question\tModel answer\tAcceptable?\nq\tthe nile.\tYes\n",
    openqa.GOLD: b'{"question": "q", "answer": ["Nile"]}\n',
}


@pytest.fixture
def made_up(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(
        openqa, "SHA256", {name: hashlib.sha256(data).hexdigest() for name, data in MADE_UP.items()}
    )


@contextmanager
def serving(files):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            if (data := files.get(self.path[1:], 404)) == 404:
                self.send_error(404)
            elif data is not None:  # None hangs up
                self.send_response(200)
                self.end_headers()
                self.wfile.write(data)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", requests
        finally:
            server.shutdown()


@needs_data
def test_the_published_kappa():
    report = measure_file(
        DATA / "NQ301_human.tsv", verifier="Acceptable?", raters=["annotator1", "annotator2"]
    )
    between = report.between_raters
    assert (report.rows, between.pairs, report.left_out.one_rating) == (1490, 1483, 7)
    assert round(between.kappa.value, 4) == 0.7347
    assert between.disagreements + report.left_out.one_rating == 202
    with_blanks = [(str(answer.first), str(answer.second)) for answer in openqa.load(DATA)]
    assert round(cohen_kappa_score(*zip(*with_blanks, strict=True)), 3) == 0.728


@needs_data
def test_exact_match_rejects_61_percent_of_accepted_answers():
    answers = openqa.load(DATA)
    counts = openqa.reports(answers)["Exact match"].counts
    assert (counts.true_passes, counts.false_passes, counts.false_fails, counts.true_fails) == (
        321,
        20,
        495,
        654,
    )
    assert "61% of 816" in real_labels.findings(answers)


def test_only_the_button_downloads_and_only_once(made_up, monkeypatch):
    shown = []
    monkeypatch.setattr(real_labels.live, "show_widget", lambda widget, static: shown.append(widget))
    monkeypatch.setattr(real_labels.html, "show", shown.append)
    with serving(MADE_UP) as (url, requests):
        monkeypatch.setattr(openqa, "SOURCE", url)
        lab.real_labels()
        assert requests == []
        view, buttons = shown[0].children
        buttons.children[0].click()
        lab.real_labels()
    assert len(requests) == 3
    for page in (view.value, shown[1]):
        assert "50% of 2" in page and "Kamalloo" in page and "<i>" not in page


@pytest.mark.parametrize(
    "gold, message", [(b"{}", "checksum"), (404, "Could not download"), (None, "Could not download")]
)
def test_a_failed_download_saves_nothing(made_up, gold, message):
    with serving({**MADE_UP, openqa.GOLD: gold}) as (url, _), pytest.raises(AgreementError, match=message):
        openqa.download(Path("copy"), url)
    assert not Path("copy").exists()


def test_a_clone_made_on_windows_is_read_and_an_edited_one_is_not(made_up):
    for name, data in MADE_UP.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data.replace(b"\n", b"\r\n"))
    assert [answer.exact_match for answer in openqa.load(Path())] == [True, False, False]
    Path(openqa.LABELS).write_bytes(MADE_UP[openqa.LABELS].replace(b"No", b"Yes"))
    with pytest.raises(AgreementError, match="checksum"):
        openqa.load(Path())
