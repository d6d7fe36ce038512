import pytest

from people import Person


@pytest.fixture
def ada(folder):
    return Person(folder, "Ada")


@pytest.fixture
def bob(folder):
    return Person(folder, "Bob")
