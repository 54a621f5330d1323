from roborally.table.session import Session
from roborally.table.states import SessionState
from tests.lan.lab import eventually


def test_a_guest_goes_from_lobby_to_race_to_results_and_round_again(room, monkeypatch):
    entered, enter = [], Session._enter
    monkeypatch.setattr(
        Session,
        "_enter",
        lambda self, state, *parts: entered.append((self, state)) or enter(self, state, *parts),
    )
    ada = room.host("Ada", max_rounds=1)
    bo = room.join(ada, "Bo")
    ada.start()
    room.finish([ada, bo])
    ada.start()
    eventually(lambda: not bo.view.lobby)
    bo.leave()
    names = ["CONNECTING", "LOBBY", "RACING", "RESULTS", "RACING", "CLOSED"]
    assert [state for session, state in entered if session is bo._session] == [
        SessionState[each] for each in names
    ]


def test_a_table_that_has_been_left_obeys_nothing_more(room):
    table = room.local("Ada")
    table._post_job(lambda session: session.leave(retire=False))
    table.start()
    table.leave()
    assert (table._session.state, table.view.race, table.view.failed) == (SessionState.CLOSED, None, False)
