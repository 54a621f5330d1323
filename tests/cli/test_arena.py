import json

import pytest

from roborally.bots.arena import Bout, bout, decision_ms_p99, mean_rounds, win_rate, wins
from roborally.cli import main
from roborally.courses.library import built_in
from roborally.engine.settings import Settings


def test_a_seed_fixes_the_wins_and_rounds_whoever_plays_the_games(capsys):
    levels = ("easy", "hard", "normal")
    bouts = [bout(built_in()[0].board, Settings(options=True), levels, seed) for seed in range(7, 10)]

    assert main(["arena", "--bots", ",".join(levels), "--games", "3", "--seed", "7", "--json"]) == 0

    out, err = capsys.readouterr()
    summary = json.loads(out)
    assert summary.pop("decision_ms_p99") > 0
    assert summary == {
        "games": 3,
        "wins": [wins(bouts, seat) for seat in range(3)],
        "mean_rounds": round(mean_rounds(bouts).value, 3),
    }
    assert "0/3" in err


def test_a_course_that_cannot_be_finished_ends_and_is_reported(tmp_path, capsys):
    path = tmp_path / "cut.toml"
    path.write_text("version = 1\nname = 'Cut'\nboard = 'D1> | F1'")

    assert main(["arena", "--course", str(path), "--lives", "unlimited", "--bots", "1", "--games", "2"]) == 0

    out = capsys.readouterr().out
    assert "mean rounds: 200.00 (95% interval 200.00-200.00)" in out
    assert "nobody won within the round limit: 2" in out


def test_it_needs_a_bot(capsys):
    assert main(["arena", "--bots", "0"]) == 1
    assert "at least one robot" in capsys.readouterr().err


@pytest.mark.parametrize(("won", "games", "low", "high"), [(50, 100, 0.4038, 0.5962), (0, 10, 0, 0.2775)])
def test_a_win_rate_has_wilsons_interval(won, games, low, high):
    bouts = [Bout((int(game >= won),), 1, True, {}) for game in range(games)]

    assert win_rate(bouts, 0) == pytest.approx((won / games, low, high), abs=1e-4)


def test_one_decision_in_a_hundred_may_be_slower_than_the_p99():
    assert decision_ms_p99([Bout((), 1, True, {"hard": [*range(200, 0, -1)]})], "hard") == 198
