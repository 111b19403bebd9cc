import pytest

from benchmarks.accuracy.pictures.drawing import parcel_photo
from privaudit.media.pixels.models import HOG, YUNET_FILE, choose_detector, models_folder
from tests.media.pixels.support import LABEL

# Read before the tests move PRIVAUDIT_HOME. Nothing is written there.
INSTALLED_MODELS = models_folder()


@pytest.fixture(autouse=True)
def no_installed_models(monkeypatch):
    monkeypatch.delenv("PRIVAUDIT_MODELS", raising=False)


@pytest.fixture
def yunet_folder():
    if not (INSTALLED_MODELS / YUNET_FILE).is_file():
        pytest.skip("needs `privaudit models fetch`, or PRIVAUDIT_MODELS")
    return INSTALLED_MODELS


@pytest.fixture
def parcel(tmp_path):
    (tmp_path / "in").mkdir()
    parcel_photo(LABEL).save(tmp_path / "in" / "parcel.jpg")
    return tmp_path / "in" / "parcel.jpg"


@pytest.fixture(params=["hog", "yunet"])
def choice(request):
    if request.param == "hog":
        return HOG
    return choose_detector(request.getfixturevalue("yunet_folder"))


@pytest.fixture(scope="session")
def portraits(shared):
    """Eight photos each of a few people, with one face in the middle."""
    from benchmarks.data import rows

    paths = [shared / "data/lfw-subset/people" / row["image"] for row in rows(_CLUSTERING)]
    return [paths[start : start + 8] for start in range(0, 32, 8)]


_CLUSTERING = "lfw-subset/clustering.csv"
