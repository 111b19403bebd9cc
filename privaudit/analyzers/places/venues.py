"""Tells from a venue's name and category whether somebody could live there.

The words are English, Spanish, Portuguese, French, Italian, German, Dutch, Indonesian and Turkish,
without accents, with a few in Russian, Japanese, Chinese and Korean. `*` stands for the rest of a
compound word.
"""

import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache


class Use(IntEnum):
    UNNAMED = 0
    UNCLEAR = 1  # it has a name, which says nothing
    HOME = 2  # its name says so
    RESIDENTIAL = 3
    WORKPLACE = 4  # also places of study and care
    PUBLIC = 5


# Whole names only: "Home Depot" and "Casa Pepe" are no homes.
_HOME = """
    home, home private, home sweet home, at home, my home, my house, my place, my flat,
    my apartment, my room, my bed, our home, our house, our place, casa, mi casa, en casa,
    hogar, hogar dulce hogar, minha casa, em casa, lar doce lar, casa mia, a casa,
    casa dolce casa, maison, la maison, a la maison, chez moi, chez nous, zuhause, zu hause,
    daheim, thuis, rumah, rumahku, evim, дом, дома, 自宅, 家, 我家, 집, 우리집
"""
_RESIDENTIAL = """
    apartment*, apt, apts, condo, condos, condominium*, flats, residen*, housing, dorm, dorms,
    dormitory, lofts, apartamento*, apartemen, condominio, appartement*, appartament*, *wohnung,
    *wohnheim, perumahan, apartmani, общежитие, *マンション*, *公寓*, *아파트*
"""
_WORKPLACE = """
    office, offices, hq, headquarters, coworking, factory, warehouse, inc, ltd, llc, gmbh, school,
    college, university, campus, academy, institute, student cent*, hospital, clinic, medical,
    government, city hall, town hall, courthouse, professional, military, oficina*, escuela,
    colegio, universi*, escritorio, escola, faculdade, bureau, ecole, lycee, ufficio, scuola, buro,
    *schule, *klinik, *klinikum, *krankenhaus, kantoor, *ziekenhuis, kantor, sekolah, kampus,
    rumah sakit, ofis, okulu, hastane*, офис, школа, университет, *大学*, *会社*, *公司*, *대학교*
"""
_FOOD_AND_DRINK = """
    bar, pub, gastropub, tavern*, inn, arms, lounge, saloon, taproom, brew*, beer, wine, winery,
    cocktail*, nightclub, nightlife, club, cafe, cafeteria, caffe, coffee, espresso, tea, tearoom*,
    juice, restaurant*, bistro*, brasserie, diner, grill, kitchen, eatery, steakhouse, bbq, joint,
    burger*, pizz*, sushi, ramen, noodle*, taco*, taqueria, burrito*, kebab, sandwich*, salad*,
    soup, breakfast, bagel*, donut*, bakery, deli, bodega, food, foods, snack*, ice cream,
    dessert*, cerveceria, cantina, panaderia, padaria, churrascaria, lanchonete, boteco,
    boulangerie, patisserie, creperie, ristorante, trattoria, osteria, gelateria, pasticceria,
    kneipe, *brauerei, brauhaus, biergarten, gasthaus, gasthof, imbiss, *backerei, eetcafe,
    bakkerij, warung, kedai, kopi, restoran, rumah makan, lokanta*, kahve*, кафе, бар, ресторан,
    *カフェ*, *居酒屋*, *食堂*, *餐厅*, *咖啡*, *카페*, *식당*
"""
_SHOPS_AND_SERVICES = """
    shop, shops, shopping, *store, stores, *market, mall, outlet, boutique, grocer*, pharmacy,
    bank, post office, salon, barber*, spa, massage, tattoo, laundr*, garage, hotel, motel, hostel,
    resort, tienda, *mercado, centro comercial, farmacia, banco, peluqueria, loja, *marche, magasin,
    pharmacie, *mercato, *markt, apotheke, friseur*, winkel*, toko, pasar, carsi*, eczane*,
    магазин, *超市*, *酒店*, *ホテル*, *마트*
"""
_LEISURE = """
    gym, fitness, crossfit, yoga, pilates, climbing, boxing, pool, sport, sports, athletic*,
    leisure, recreation, stadium, arena, golf, tennis, bowling, racetrack, park, playground, beach,
    plaza, garden, outdoors, trail, lookout, campground, marina, harbor, harbour, zoo, aquarium,
    museum, gallery, library, theater, theatre, cinema*, concert, music, venue, arcade, casino,
    entertainment, event*, convention, historic site, cemetery, church, cathedral, mosque,
    synagogue, temple, neighborhood, neighbourhood, gimnasio, piscina, estadio, parque, playa,
    praia, museo, museu, biblioteca, teatro, cine, iglesia, igreja, academia, piscine, stade, parc,
    plage, musee, bibliotheque, eglise, palestra, stadio, parco, chiesa, fitnessstudio,
    *schwimmbad, *stadion, *bibliothek, kino, *kirche, sportschool, zwembad, bioscoop, *kerk,
    masjid, gereja, spor salonu, camii, парк, *公園*, *公园*, *공원*
"""
_TRANSPORT = """
    station, subway, metro, rail, railway, train, tram, bus, ferry, airport, terminal, parking,
    bridge, tunnel, highway, rest area, taxi, travel, estacion, aeropuerto, estacao, aeroporto,
    rodoviaria, gare, aeroport, stazione, *bahnhof, hbf, flughafen, luchthaven, stasiun, bandara,
    istasyonu, havalimani, метро, вокзал, аэропорт, *駅, *空港*, *机场*, *공항*
"""
_CHAINS = """
    starbucks, mcdonalds, kfc, dunkin, chipotle, wendys, nandos, greggs, pret a manger, tim hortons,
    wetherspoon*, walmart, costco, trader joes, walgreens, cvs, 7 eleven, tesco, sainsburys, asda,
    aldi, lidl, rewe, edeka, carrefour, mercadona, albert heijn, ikea, ymca, puregym, mcfit
"""
_PUBLIC = ",".join((_FOOD_AND_DRINK, _SHOPS_AND_SERVICES, _LEISURE, _TRANSPORT, _CHAINS))
_ANY_USE = "building, structure, other, road, street"
_STREET_ADDRESS = re.compile(r"\d+\w? .*\b(?:street|st|road|rd|avenue|ave|lane|drive|close|way)")


@lru_cache(maxsize=1 << 14)
def use_of(name: str, category: str = "") -> Use:
    """What a venue is used for. A category is a platform's own word, so it outranks the name."""
    name, category = plain(name), plain(category)
    if category and not word_pattern(_ANY_USE).fullmatch(category):
        return _use_in(category) or Use.PUBLIC
    return _use_in(name) or (Use.UNCLEAR if name else Use.UNNAMED)


def _use_in(text: str) -> Use | None:
    if word_pattern(_HOME).fullmatch(text):
        return Use.HOME
    # "Park View Apartments" and "12 Station Road" are named after something else.
    if word_pattern(_RESIDENTIAL).search(text) or _STREET_ADDRESS.fullmatch(text):
        return Use.RESIDENTIAL
    if word_pattern(_PUBLIC).search(text):
        return Use.PUBLIC
    return Use.WORKPLACE if word_pattern(_WORKPLACE).search(text) else None


def plain(text: str) -> str:
    """The words of `text` in lower case, without accents or the apostrophe of a possessive."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    bare = re.sub(r"[\u0300-\u036f]|['’](?=s\b)", "", letters)
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", bare)))


@cache
def word_pattern(words: str) -> re.Pattern[str]:
    """Matches any entry of a comma-separated list in `plain` text."""
    each = (" ".join(word.split()).replace("*", r"\w*") for word in words.split(","))
    return re.compile(rf"\b(?:{'|'.join(each)})\b")
