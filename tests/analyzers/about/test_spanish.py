"""Invented, model-labelled posts from Spain and Latin America, with the value that each gives."""

import pytest

from privaudit.analyzers.text.search import search
from tests.analyzers.about.support import values


@pytest.mark.parametrize(
    ("text", "subject", "value"),
    [
        ("Lo mejor de vivir en Granada son las tapas", "town", "Granada"),
        ("Vivo sobre Mitre al 800, se escucha todo", "street", "Mitre"),
        ("Arranqué a laburar en Fravelco", "employer", "Fravelco"),
        ("Mi pega en Ferrosur me tiene agotada", "employer", "Ferrosur"),
        ("Como topógrafa les digo que eso está torcido", "job", "topógrafa"),
        ("Orgulloso de haber estudiado en la UPV", "school", "UPV"),
        ("Con 47 recién cumplidos aprendo a nadar", "age", "47 in 2025, born about 1978"),
        ("Mi morra Itzel hizo pozole", "partner_name", "Itzel"),
        ("Mi carnal Toño ya llegó", "relative_name", "Toño"),
        ("Gaspar arrancó salita de 3", "child_name", "Gaspar"),
        ("Dejo a la niña en el Valdeluna y vuelo", "child_school", "Valdeluna"),
        ("Croqueta (mi perra) se comió un calcetín", "pet_name", "Croqueta"),
        ("Mi madre de soltera era Olmedo", "maiden_name", "Olmedo"),
        ("Me recetaron duloxetina", "health", "duloxetina"),
        ("Somos evangélicos", "religion", "evangélicos"),
    ],
)
def test_a_fact_is_told_with_its_value(text, subject, value):
    assert values(text)[subject] == value


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Salgo del laburo a las 11 y vuelvo caminando", "routine"),
        ("Me quedo sola con los niños toda la semana", "alone"),
        ("Semana 24 y ya noto las pataditas", "pregnancy"),
        ("Hace un año que murió papá", "relative"),
        ("Estoy de cumpleaños", "birthday"),
        ("Saco 2,900 a la semana", "income"),
        ("Debo tres meses y no dejan de llamar", "debt"),
        ("Me han denegado el ingreso mínimo", "means"),
        ("Afiliada a UGT desde siempre", "politics"),
    ],
)
def test_a_fact_in_passing_is_told(text, subject):
    assert subject in values(text)


def test_jargon_in_two_posts_tells_the_trade():
    assert values("Toda la mañana con la transpaleta", "Otra noche de picking")["job"] == (
        "warehouse worker"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Mi novio imaginario cocina mejor",
        "Mi pareja de tenis llegó tarde",
        "Mi mayor miedo hoy es el lunes",
        "Me dio un infarto cuando vi la cuenta",
        "Mi terapeuta es el mar",
        "Ser juez en ese país es peligroso",
        "Tengo una librería favorita",
        "Dicen que correr todos los días a las 6 es sano",
        "Mi amigo se ganó 3 millones",
        "Soy liberal con la pimienta",
        "Me caso con quien friegue",
    ],
)
def test_a_look_alike_tells_nothing(text):
    assert values(text) == {}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("búsquenme como tere_pinta en insta", [("handle", "tere_pinta")]),
        ("Estoy en Telegram como rutero71", [("handle", "rutero71")]),
        ("Sigan a @museo_abierto en Instagram", []),
        ("Vendo mi Sandero, placa JRT 604", [("plate", "JRT 604")]),
        ("Multa para mi coche, el 6620 KDF", [("plate", "6620 KDF")]),
        ("Mi coche va a 3000 RPM", []),
        (
            "Me voy del 9 de julio al 2 de agosto",
            [("absence", "Me voy del 9 de julio al 2 de agosto")],
        ),
        ("Maletas hechas: Oporto del 4 al 12", [("absence", "del 4 al 12")]),
        ("La feria es del 4 al 12", []),
        ("Algún día me voy a Japón un mes", []),
    ],
)
def test_handles_plates_and_time_away(text, found):
    assert [(hit.topic, text[hit.start : hit.end]) for _, hit in search([text])] == found
