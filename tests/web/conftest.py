import shutil
from functools import partial

import pytest

from roborally.web.host import PageHost
from tests.table.conftest import room  # noqa: F401 (a fixture)
from tests.web.clients import Client, Network
from tests.web.phones import Phone, launch


@pytest.fixture
def serve(room):  # noqa: F811
    """Serves a table's page on 127.0.0.1. Races are reviewed only on request, since that takes a process."""
    hosts = []

    def serve(table, port=0, reviews=False):
        hosts.append(PageHost(table, "127.0.0.1", (port,)))
        if not reviews:
            hosts[-1].reviews.request = lambda race_id: None
        return hosts[-1]

    yield serve
    for host in hosts:
        host.table.leave()
        host.wait_until_closed()


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("there is no chromium on the PATH")
    pytest.importorskip("playwright")
    with launch() as browser:
        yield browser


@pytest.fixture
def phone(browser):
    """Opens a page as a new phone would. No page may have had an error by the end."""
    phones = []

    def phone(url, **details):
        phones.append(Phone(browser, url, **details))
        return phones[-1]

    yield phone
    for each in phones:
        each.page.context.close()
    assert [error for each in phones for error in each.errors] == []


@pytest.fixture
def network():
    yield (network := Network())
    network.close()


@pytest.fixture
def client(network):
    return partial(Client, network)
