"""The words that show what a piece of lettering is, in English, German and Spanish."""

import re


def any_of(words: str) -> re.Pattern[str]:
    """Matches whole words in any case. A space may be missing, as it often is in what was read."""
    return re.compile(rf"(?<!\w)(?:{words.replace(' ', ' ?')})(?!\w)", re.IGNORECASE)


def distinct(cue: re.Pattern[str], text: str) -> int:
    """How many different words of a cue the text holds."""
    return len({word.casefold() for word in cue.findall(text)})


ADVERTISING = any_of(
    r"open(?:ing)?|closed|hours|mon(?:day)? [-–] (?:fri|sat|sun)\w*|sale|% off|for (?:rent|lease)|"
    r"to let|tickets|admission|presents|live (?:in concert|music)|concert|festival|vote|"
    r"welcome|est\.? \d{4}|since 19\d\d|(?:call|visit|find|follow|join|contact) us|book now|"
    r"free (?:entry|quotes?|estimates?)|now hiring|menu|reviews|directions|geöffnet|"
    r"öffnungszeiten|eintritt|angebot|zu (?:verkaufen|vermieten)|abierto|horario|entradas|"
    r"rebajas|se (?:vende|alquila)"
)
CREDIT = any_of(
    r"©.*|\(c\)|copyright|all rights reserved|photo(?:s|graphy|grapher)?|foto(?:s|graf\w+)?|images"
)
MEME = re.compile(
    r"^(?-i:(?=[A-Z]))(?:(?:me |that (?:moment|feeling|face) )?when (?:you|your|my|the|someone)|"
    r"when i(?! grow)|pov|[mt]fw|wenn (?:du|man)|cuando)\b|\A[\"“]|"
    r"^(?:me|nobody|no one|him|her|them|everyone|ich|niemand|yo|nadie)\b[^:\n]{0,25}:(?!\d)",
    re.IGNORECASE | re.MULTILINE,
)
PASSED_ON = any_of(r"imgflip|memegenerator|9gag|retweets|reposts|quote tweets")
"""A picture of somebody else's post."""
SINGULAR = any_of(r"i|my|me|ich|meine?[mnr]?|yo|mis?|soy|vivo|trabajo")
CHAT = any_of(r"hey|hi|thanks|ok(?:ay)?|lol|see you|danke|hallo|gracias|hola")
PLURAL = any_of(
    r"we(?:['’]ve| have)?(?: just| now)? (?:live|moved|bought|got)|wir wohnen|vivimos|"
    r"(?:our|unsere?|nuestr[oa]) (?:new |neues? )?(?:home|house|flat|son|daughter|kids|baby|haus|"
    r"wohnung|sohn|tochter|casa|hij[oa])"
)
"""Shops say "we" too, so it takes a word of home life."""
HOME = any_of(
    r"(?:my|our) (?:\w+\s){0,2}(?:door(?:step)?|house|home|flat|street|road|window|balcony|porch|"
    r"drive(?:way)?|address)|(?:i|we) (?:now |still )?live|home sweet home|new (?:home|house|flat)|"
    r"(?:meine|unsere?)[mnr]? (?:\w+\s)?(?:haustür|straße|haus|wohnung|fenster|balkon)|wohnen?|"
    r"(?:mi|nuestr[oa]) (?:\w+\s)?(?:casa|calle|puerta|ventana|balcón|piso)|vivo|vivimos"
)
OWN_DETAILS = any_of(
    r"(?:call|text|ring|e-?mail) me|my (?:new )?(?:number|phone|cell|mobile|address|e-?mail)|"
    r"if found,? (?:please )?(?:call|ring)|"
    r"ruf mich|meine (?:neue )?(?:nummer|adresse)|ll[aá]mame|mi (?:nuev[oa] )?(?:número|dirección)"
)
CREDENTIAL = any_of(
    r"valid (?:thru|until|from)|expires end|debit|visa|mastercard|iban|sort code|account number|"
    r"social security|ssn|national insurance|passport|driv(?:er'?s?|ing) licen[cs]e|"
    r"(?:personal)?ausweis|reisepass|führerschein|steuer-?id|dni|pasaporte|(?:\d{4} ){3}\d{4}"
)
CLOCK = re.compile(r"\d{1,2}:\d\d(?!:)(?: ?[ap]m)?(?: .{0,8})?", re.IGNORECASE)
INTERFACE = any_of(
    r"\d{1,3} %|lte|[345]g|i?messages?|delivered|typing|reply|inbox|sent|subject|settings|"
    r"(?:sign|log) out|your (?:order|account|booking|details)|order (?:confirmed|summary|details)|"
    r"edit profile|nachricht|zugestellt|posteingang|einstellungen|deine bestellung|mensaje|"
    r"pick-?up|drop-?off|entregado|ajustes|tu pedido"
)

POSTAGE = any_of(
    r"usps|ups|fedex|dhl|dpd|gls|evri|hermes|royal mail|(?:canada|deutsche|australia) post|"
    r"correos|priority mail|(?:first|1st|2nd) class|postage|track(?:ing|ed)|parcel|"
    r"your order|shipped|shipment|"
    r"current resident|(?:if )?undeliver\w+|dear|invoice|sendung\w*|paket|rechnung|env[ií]o|factura"
)
ORGANISATION = any_of(
    r"ltd|limited|inc|llc|llp|plc|gmbh|ag|kg|s\.?[al]\.?|corp(?:oration)?|co|company|group|"
    r"& sons?|partners|associates|holdings|international|bank|insurance|hospital|clinic|nhs|"
    r"health(?:care)?|medical|dental|pharmacy|cent(?:er|re)|council|county|department|ministry|"
    r"police|institute|foundation|trust|systems|solutions|services?|technolog(?:y|ies)|labs?|"
    r"software|logistics|industries|engineering|consulting|energy|motors|airlines|airways|foods|"
    r"\w*klinik\w*|krankenhaus|\w+werke?|\w+amt|clínica|banco|grupo|ayuntamiento"
)
PREMISES = any_of(
    r"the|shop|store|market|mart|caf[eé]|coffee|tea|restaurant|bistro|diner|kitchen|grill|bar|"
    r"pub|inn|tavern|arms|hotel|pizz\w+|sushi|burgers?|deli|bakery|bakers|butchers?|salon|hair|"
    r"barbers?|beauty|nails|spa|gym|fitness|studio|gallery|museum|theat(?:re|er)|cinema|library|"
    r"church|club|garage|auto|repairs?|plumbing|books|flowers|florist|hardware|realty|law|"
    r"hall|arena|office|house|palace|garden|returns|warehouse|bäckerei|apotheke|gasth\w+|praxis|friseur|"
    r"dentist\w*|surgery|solicitors?|attorneys?|www\..*|"
    r"laden|tienda|farmacia|panadería|taller|peluquería|restaurante"
)
JOB = any_of(
    r"manager|director|officer|engineer|developer|analyst|nurse|rn|doctor|physician|surgeon|"
    r"midwife|paramedic|assistant|associate|advis[eo]r|consultant|coordinator|supervisor|"
    r"administrator|accountant|architect|designer|teacher|lecturer|professor|researcher|clerk|"
    r"cashier|driver|operator|agent|representative|intern|chef|\w{3,}(?:ician|ologist|grapher)|"
    r"(?:special|therap|pharmac|scient|reception|dent)ist|\w*(?:leiter|pfleger|berater|"
    r"ingenieur|techniker|entwickler)(?:in)?|arzt|ärztin|(?:enfermer|ingenier|técnic|médic)[oa]|"
    r"gerente"
)
BADGE = any_of(
    r"employee|staff|contractor|crew|team member|personnel|badge|access|student|id|if found|"
    r"expires?|dept|mitarbeiter\w*|\w+ausweis|personalnummer|emplead[oa]|estudiante"
)
SCHOOL = any_of(
    r"school|elementary|primary|infants?|academy|pre-?school|nursery|montessori|college|"
    r"universi(?:ty|tät|dad)|\w*schule|gymnasium|kita|colegio|escuela|ceip|instituto"
)
SCHOOL_DAY = any_of(
    r"(?:first|[1il]st|last) day|back to school|(?:erster|1\.) schultag|einschulung|schulanfang|"
    r"start(?:s|ing) (?:big )?(?:school|reception|kindergarten)|"
    r"(?:primer|último) d[ií]a|vuelta al cole"
)
SCHOOL_YEAR = any_of(
    r"(?:\d{1,2}(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth) grade|"
    r"(?:grade|year|klasse) \d{1,2}[a-e]?|kindergarten|pre-?k|pre-?school|reception|"
    r"\d\. klasse|\d[º°o] de primaria|infantil"
)
SCHOOL_LIFE = any_of(
    r"when i grow|(?:my )?teacher|favou?rite|best friend|years old|aged? \d\d?|my name is|"
    r"starting|jahre alt|lehrerin|de mayor|profe"
)

LABELS = {
    "recipient": r"(?:ship|deliver|send|bill|sold|mail)(?:ing|ed|ped|ping)? to|to|recipient|"
    r"attn\.?|attention|fao|z\. hd\.|(?:arriv|deliver)\w*(?: \w+)? (?:at|to)|home|zuhause|casa|"
    r"(?:shipping|delivery|billing|home) address|empfänger(?:in)?|an|lieferadresse|"
    r"rechnungsadresse|destinatari[oa]|enviar a|dirección de (?:envío|entrega)",
    "sender": r"(?:ship )?from|sender|return (?:to|address)|absender|remitente",
    "name": r"(?:full |first |last |sur|vor|nach)?name|patient|customer|nombre|apellidos?",
    "address": r"address|street|adresse|anschrift|straße|direcci[oó]n|domicilio",
    "town": r"city|town|post code|zip(?: code)?|(?:wohn)?ort|plz|ciudad|localidad",
    "phone": r"(?:tele)?phone(?: number)?|mobile|telefon|handy|teléfono|móvil|e-?mail|correo",
    "birth": r"date of birth|birth date|d\.?o\.?b\.?|geburtsdatum|geb\.|fecha de nacimiento",
    "employer": r"employer|company|organi[sz]ation|arbeitgeber|firma|empresa",
    "job": r"job title|position|occupation|role|beruf|puesto|cargo",
    "school": r"(?:my )?school(?: is)?|i go to|schule|colegio|escuela",
    "age": r"age|alter|edad",
    "teacher": r"(?:my )?teacher(?: is)?|lehrer(?:in)?|maestr[oa]|profe",
    "booking": r"booking(?: (?:ref(?:erence)?|code|no|number))?\.?|pnr|(?:record )?locator|"
    r"(?:\w+ )?ref(?:erence)?|"
    r"(?:confirmation|conf\.?|reservation)(?: (?:code|number|no\.?|#))?|buchungs(?:code|nummer)|"
    r"localizador|(?:código de )?reserva",
    "password": r"(?:(?:wi-?fi|wlan|wireless|network|wpa2?)[ -])?(?:password|passwort|passphrase)|"
    r"(?:wi-?fi|wireless|network|wpa2?)[ -]key|wlan-schlüssel|contraseña|clave",
}
"""What forms print before a value, by what the value is."""
