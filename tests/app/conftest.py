import pytest

from tests.app.clients import connect


@pytest.fixture(scope="session")
def client():
    return connect()
