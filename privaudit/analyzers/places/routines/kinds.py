"""Tells sensitive kinds of place from their names and categories.

The word lists have the languages and the form of those in `places.venues`.
"""

import re
from enum import StrEnum
from functools import lru_cache

from privaudit.analyzers.places.venues import plain, word_pattern


class VenueKind(StrEnum):
    """The more specific come first, and win."""

    HELP = "legal help or shelter"
    SCHOOL = "a school or nursery"
    HEALTH = "health care"
    WORSHIP = "worship"
    NIGHTLIFE = "night life"


_WORDS = {
    VenueKind.HELP: """
        shelter, womens refuge, refuge for, womens aid, safe house, crisis cent*, food bank,
        foodbank, solicitor*, attorney*, lawyer*, law firm, law office*, law cent*, legal aid,
        legal service*, courthouse, crown court, county court, family court, magistrates*,
        district court, superior court, probation, prison, jail, police station, immigration,
        abogad*, juzgado*, casa de acogida, comisaria, advogad*, advocacia, delegacia, tribunal,
        tribunale, avocat, avocats, palais de justice, avvocat*, studio legale,
        centro antiviolenza, frauenhaus, *anwalt, *anwalte, *kanzlei, amtsgericht, landgericht,
        advocat*kantoor, advocaten, rechtbank, *opvanghuis, pengadilan, avukat*, adliye*
    """,
    VenueKind.SCHOOL: """
        school, preschool, nursery, kindergarten, daycare, day care, childcare, child care, creche,
        montessori, escuela, colegio, guarderia, jardin infantil, escola, ecole, lycee, maternelle,
        scuola, liceo, asilo nido, *schule, kita, kindertages*, basisschool, kinderopvang,
        kinderdagverblijf, sekolah, okulu, *okulu, школа, детскии сад, مدرسة, *小学*, *中学*,
        *幼稚園*, *保育園*, *幼儿园*, *초등학교*, *유치원*, *어린이집*
    """,
    VenueKind.HEALTH: """
        hospital, hospice, infirmary, clinic, clinics, medical cent*, medical practice,
        medical group, health cent*, healthcare, sexual health, mental health, surgery,
        urgent care, emergency room, doctors office, dentist*, dental, physiotherap*,
        psychiatr*, psycholog*, psychotherap*, therapy, therapist, counseling, counselling, rehab,
        rehabilitation, oncolog*, cancer cent*, dialysis, fertility, maternity, planned parenthood,
        alcoholics anonymous, clinica, policlinic*, centro de salud, centro medico, ambulatorio,
        centro de saude, posto de saude, hopital, clinique, centre hospitalier, cabinet medical,
        ospedale, *klinik, *klinikum, *krankenhaus, *arztpraxis, *arzt, *ziekenhuis, huisarts*,
        tandarts*, kliniek, rumah sakit, puskesmas, hastane*, klinigi, больница, *клиника, مستشفى,
        *病院*, *医院*, *병원*
    """,
    VenueKind.WORSHIP: """
        church, chapel, cathedral, mosque, masjid, synagogue, temple, gurdwara, mandir,
        kingdom hall, islamic cent*, buddhist cent*, spiritual cent*, place of worship, iglesia,
        parroquia, mezquita, sinagoga, templo, igreja, paroquia, mesquita, eglise, paroisse,
        mosquee, chiesa, parrocchia, moschea, *kirche, *moschee, *synagoge, *kerk, moskee, gereja,
        musholla, vihara, cami, camii, kilise*, церковь, мечеть, مسجد, كنيسة, *教会*, *교회*
    """,
    VenueKind.NIGHTLIFE: """
        nightclub, night club, nightlife, gay bar, lesbian bar, gay club, gay sauna, strip club,
        gentlemens club, sex club, swingers club, casino, discoteca, discotheque, boite de nuit,
        nachtclub, diskothek, diskotik, gece kulubu, ночнои клуб
    """,
}
# A name that starts with one of these, or has one after the telling word, is that instead.
_TRADES = """
    cafe, caffe, coffee, bar, pub, inn, arms, tavern, brewery, restaurant*, ristorante, bistro,
    brasserie, pizzeria, pizza, grill, kitchen, diner, bakery, deli, tearoom*, hotel, hostel,
    museum, musee, museo, gallery, theatre, theater, cinema, market, shop, store, records, studios,
    subway, metro, bahnhof, gare, estacion, bus stop, gym, ruins, of rock
"""
_LANDMARKS = """
    street, st, road, rd, lane, avenue, ave, square, hill, park, gardens, green, bridge, island,
    beach, bay, cove, station, house, yard, fields, end, city, terrace, way, walk
"""
_STREETS_FIRST = "rue, place, calle, plaza, avenida, rua, praca, largo, via, piazza, jalan"
_OTHER_SENSES = """
    old school, old church, old chapel, animal, pet, pets, dog, cat, vet, vets, veterinar*,
    tierklinik, tierarzt, bus shelter, picnic shelter, plant, plants, garden cent*, tree surgery,
    bike, phone, computer, beauty, retail therapy, driving school, ski school, surf school,
    dance school, law school, business school, medical school, trade school, school of,
    fahrschule, *hochschule, auto ecole
"""


@lru_cache(maxsize=1 << 14)
def kind_of(name: str, category: str = "") -> VenueKind | None:
    """A category that names a kind, or a trade such as a café, outranks the name."""
    if kind := _kind_in(category):
        return kind
    if word_pattern(f"{_TRADES}, station").search(plain(category)):
        return None
    # What follows a dash or a comma is mostly an address, and is judged apart.
    return next(filter(None, map(_kind_in, re.split(r"[,(|@]| [-–] ", name))), None)


def _kind_in(text: str) -> VenueKind | None:
    text = plain(text).removeprefix("the ")
    for kind, words in _WORDS.items():
        if any(_is_meant(text, match) for match in word_pattern(words).finditer(text)):
            return kind
    return None


def _is_meant(text: str, word: re.Match[str]) -> bool:
    before, after = text[: word.start()], text[word.end() :].lstrip()
    return not (
        word_pattern(_OTHER_SENSES).search(text)
        or word_pattern(_LANDMARKS).match(after)
        or word_pattern(_TRADES).search(after)
        or word_pattern(f"{_TRADES}, {_STREETS_FIRST}").match(before)
    )
