"""Which puzzle comes next."""

from functools import reduce

from roborally.presenter.puzzles.progress import Place, PuzzleProgress, all_kept_places
from roborally.puzzles import collection


def having_solved(*places):
    return reduce(PuzzleProgress.with_solved, (Place(*each) for each in places), PuzzleProgress())


def test_the_next_puzzle_follows_the_latest_and_comes_round_to_those_that_were_skipped():
    assert having_solved().due() == (1, 1)
    assert having_solved((1, 1), (3, 12), (1, 14)).due() == (4, 1)
    assert having_solved((1, 1), (5, 12)).due() == (1, 2)
    assert having_solved(*all_kept_places()).due() == (5, 13)


def test_going_on_passes_over_what_is_solved():
    assert having_solved((1, 2), (1, 3)).after(Place(1, 1)) == (1, 4)
    assert having_solved().after(Place(2, 13)) == (2, 14)


def test_a_grade_that_is_finished_stays_in_its_grade_for_new_ones():
    progress = having_solved(*all_kept_places()[:12], (1, 15))
    assert (progress.next_in(1), progress.kept_solved(1), progress.new_solved(1)) == ((1, 16), 12, 1)


def test_a_hint_after_the_solving_costs_no_star_and_one_before_it_does():
    place = Place(1, 1)
    assert having_solved(place).with_hints(place, 1).has_star(place)
    assert not PuzzleProgress().with_hints(place, 1).with_solved(place).has_star(place)


def test_progress_stays_with_its_puzzle_when_the_collection_changes(monkeypatch):
    progress, (first, second, *others) = having_solved((1, 1), (1, 2)), collection.kept()
    changed = collection.parse(
        collection.dumps([second._replace(position=others[0].position), first, *others])
    )
    monkeypatch.setattr(collection, "_kept_by_id", lambda: changed)
    assert [place for place in all_kept_places() if progress.is_solved(place)] == [(1, 2)]


def test_keys_that_name_no_puzzle_are_passed_over():
    progress = PuzzleProgress(("", "1+", "1+0", "1+x", "1+²", "9+1", "1+" + "9" * 5000))
    assert (progress.due(), progress.next_new(1)) == ((1, 1), (1, 13))
