"""`labkit verify`."""

import pytest
from typer.testing import CliRunner

from labkit.cli import app


@pytest.fixture
def verify(tmp_path):
    def run(folder, source, *options):
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return CliRunner().invoke(
            app, ["verify", str(folder), "--solution", str(tmp_path / "mine.py"), *options]
        )

    return run


def test_repeats_print_their_spread_and_the_holdout(make_problem, verify):
    source = 'import os; open("answer.txt", "w").write(os.environ.get("HILLCLIMB_REPLICATE_SEED", "0.5"))'
    result = verify(make_problem("holdout: true\n"), source, "--repeat", "3", "--holdout")
    assert result.exit_code == 0
    assert "  run 0: size = 0\n  run 1: size = 1\n  run 2: size = 2\n  holdout: 0.5\n" in result.stdout
    assert "3 runs: median 1, spread 2, noise floor (MAD) 1" in result.stdout


def test_a_failed_attempt_exits_1_and_its_output_stays_text(make_problem, verify):
    result = verify(make_problem(), r'raise SystemExit("\x1b[1A[bold]oops\n  run 0: size = 99")')
    assert result.exit_code == 1
    assert "  run 0: FAILED (the verifier exited with code 1)" in result.stdout
    assert result.stderr == "    | \\x1b[1A[bold]oops\n    |   run 0: size = 99\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--holdout"], "holdout: true"),
        (["--timeout", "0"], "above 0"),
        (["--solution", "nowhere.py"], "no file at nowhere.py"),
    ],
)
def test_a_bad_request_exits_2(make_problem, verify, options, message):
    result = verify(make_problem(), "", *options)
    assert result.exit_code == 2
    assert message in result.stderr
