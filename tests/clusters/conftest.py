import pytest

from sidelight import model


@pytest.fixture
def with_model():
    if not (status := model.status()).name:
        pytest.skip(f"needs the sentence model: {status.reason}")


@pytest.fixture
def words_alone(monkeypatch):
    monkeypatch.setenv("SIDELIGHT_MODEL", "none")


@pytest.fixture(params=["with_model", "words_alone"])
def either_way(request):
    request.getfixturevalue(request.param)
