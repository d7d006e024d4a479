"""The rejection log stays small on screen and quiet when it cannot be written."""

import json

from labkit.loop import rejections


def test_many_long_reasons_give_a_short_table(tmp_path):
    entry = {"version": 1, "time": "", "iteration": 1, "outcome": "ok", "source": "x" * 100, "output": ""}
    reasons = ["common"] * 3 + ["y" * 100_000] + [f"reason {number}" for number in range(5000)]
    path = tmp_path / "log.jsonl"
    path.write_text("".join(json.dumps(entry | {"reason": reason}) + "\n" for reason in reasons))
    groups = rejections.rejections_by_reason(path)
    assert len(groups) == 5002
    for shown in (groups._repr_html_(), repr(groups)):
        assert len(shown) < 30_000
        assert "common" in shown and "4,952 more reasons, with 4,952 rejections" in shown


def test_a_folder_that_cannot_be_written_warns_once(tmp_path, monkeypatch, capsys):
    def warnings():
        for iteration in range(3):
            rejections.log_rejection(iteration, "no", "ok", "", "")
        return capsys.readouterr().err.count("not logged")

    monkeypatch.chdir(tmp_path)
    in_the_way = tmp_path / ".labkit"  # a file stops root too, as a read-only folder would not
    assert warnings() == 0
    in_the_way.rename(tmp_path / "earlier")
    in_the_way.touch()
    assert (warnings(), warnings()) == (1, 0)
    in_the_way.unlink()
    assert warnings() == 0
    assert len(rejections.read_rejections()) == 3
