import pytest

from privaudit.model.records import PRIVATE, Contact, FieldKind, Person, ProfileField, Relation
from privaudit.remedies.scrub.pseudonyms import Pseudonyms
from tests.support import account

FRIENDS = (
    "Zoë Brännström, Bo Xu, Ольга Соколова, Will Hope, April Green, The Link, 佐藤花子, 김민준, "
    "Robin Müller, Νίκος Γεωργίου, נועה כהן, Aino Lahtinen, Piotr Górski"
)
PROFILE = {
    FieldKind.NAME: "Marisol Quenby",
    FieldKind.USERNAME: "heronfield",
    FieldKind.PARTNER: "Jory Wrenfield",
    FieldKind.EMPLOYER: "Zorblatt Water",
    FieldKind.BIRTHDAY: "1988-11-05",
    FieldKind.PHONE: "+49 30 23125 456",
    FieldKind.ADDRESS: "Lindenweg 4, 10405 Berlin",
}


@pytest.fixture(scope="module")
def cleaned():
    records = [
        *(Contact(Person(name), Relation.FRIEND, PRIVATE) for name in FRIENDS.split(", ")),
        *(ProfileField(kind, value, PRIVATE) for kind, value in PROFILE.items()),
    ]
    return Pseudonyms([], [account(records)]).cleaned


@pytest.mark.parametrize(
    ("text", "copy"),
    [
        ("Zoe Brannstrom and the Wrenfields", "[someone] and the [name]"),
        ("#wrenfieldwedding #TeamJory #jorysbirthday #tea", "#[name] #[name] #[name] #tea"),
        ("marisolq88 at quenbyprints.de", "[name] at [name].de"),
        ("iammarisol or marisol_q or real.jory", "[name] or [name]_q or real.[name]"),
        (
            "Marisols Fahrrad, Jorylle, с Ольгой Соколовой",
            "[name] Fahrrad, [name], с [name] [name]",
        ),
        ("我是Marisol Quenby，叫我heronfield吧", "我是[me]，叫我[me]吧"),
        ("花子さんと佐藤さん, 민준이랑", "[name]さんと[name]さん, [name]이랑"),
        ("Bo came, and mr xu", "[name] came, and mr [name]"),
        ("Will is late. Ask April or will hope", "[name] is late. Ask [name] or [someone]"),
        ("Zorblatt pays late for water", "[name] pays late for water"),
        ("5/11/88, 1988-11-05, Nov 5th, 5. November 1988", ", ".join(["[removed]"] * 4)),
        ("el 5 de noviembre de 1988, 1988年11月5日", "el [removed], [removed]"),
        ("ruf 030 23125456 an, Lindenweg, 10405", "ruf [removed] an, [place], [removed]"),
        ("52.539, 13.424 or 9F4MGCQF+JH", "[removed] or [removed]"),
        ("born 05111988 or 19881105", "born [removed] or [removed]"),
        ("bei Muellers, του Νίκου, לכהן", "bei [name], του [name], [name]"),
        ("Lahtisen luona, u Górskiej", "[name] luona, u [name]"),
        ("robin saw the Robin", "[name] saw the [name]"),
        ("see example.org/a", "see [link]"),
    ],
)
def test_known_names_and_details_go(cleaned, text, copy):
    assert cleaned(text) == copy


@pytest.mark.parametrize(
    "text",
    [
        "I hope it will be green in April",
        "Will you come on 3 April? Hope you do. I WILL",
        "The hopeful are willing, and The End is near",
        "e is 2.71828, and on 15/11/1988 it rained",
        "A robin sat on the fence",
        "A majority went to the zoo",
    ],
)
def test_ordinary_words_stay(cleaned, text):
    assert cleaned(text) == text
