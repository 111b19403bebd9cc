import pytest

from privaudit.analyzers.places.venues import Use, use_of


@pytest.mark.parametrize(
    ("name", "category", "use"),
    [
        ("Joe's Gym", "", Use.PUBLIC),
        ("CAFÉ DU NORD", "", Use.PUBLIC),
        ("Stadtbibliothek", "", Use.PUBLIC),
        ("Supermercado Lina", "", Use.PUBLIC),
        ("新宿駅", "", Use.PUBLIC),
        ("The Blue Door", "Speakeasy", Use.PUBLIC),
        ("Homewares Store", "", Use.PUBLIC),
        ("Universität Bremen", "", Use.WORKPLACE),
        ("Larch & Co", "Office", Use.WORKPLACE),
        ("Home sweet home 🏠", "", Use.HOME),
        ("The Coffee Cave", "Home (private)", Use.HOME),
        ("Home", "Bar", Use.PUBLIC),
        ("Park View Apartments", "", Use.RESIDENTIAL),
        ("12 Station Road", "", Use.RESIDENTIAL),
        ("Casa Pepe", "", Use.UNCLEAR),
        ("Barnaby's", "", Use.UNCLEAR),
        ("The Larches", "Building", Use.UNCLEAR),
        ("", "", Use.UNNAMED),
    ],
)
def test_uses(name, category, use):
    assert use_of(name, category) is use
