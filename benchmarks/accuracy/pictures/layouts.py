"""What each kind of document says, as rows of a template. The held-out ones set no rule.

In a row, "|" parts columns, a leading "#" makes it large and bold, and ">" sets it to the right.
"{address}" becomes several rows, and a row "[code]" is the boarding pass's barcode.
"""

from typing import NamedTuple


class Layout(NamedTuple):
    kind: str
    rows: str
    """Parted by ";"."""
    is_centred: bool = False


DEVELOPMENT = (
    Layout("label", "#PRIORITY MAIL;SHIP TO:;{name};{address};;TRACKING # {digits}"),
    Layout("label", "{name};{address}"),
    Layout("label", "From: {shop};Unit 4, Dock Road;;#Deliver to;{name};{address};;2.4 kg|1 of 1"),
    Layout("label", "#{shop};;Ms {initial} {last};{address};;Dear customer,;Your bill is ready."),
    Layout("label", "Name:|{name};Address:|{street_line};City:|{town_line};Signature:|"),
    Layout("pass", "#BOARDING PASS;Passenger|Flight|Seat;{last}/{first}|XQ 417|23C;[code]"),
    Layout("pass", "#Boarding pass;Name: {name};Booking ref: {booking};Gate B12|Seat 8A"),
    Layout("pass", "{last}/{first} MR;#MAN - LIS;FLIGHT|GATE|PNR;XQ2210|14|{booking}"),
    Layout("badge", "#{employer};;#{name};{job};Employee ID {short}", True),
    Layout("badge", "#{name};{job};;{employer}", True),
    Layout("badge", "#{employer};STAFF;;{first};{last};Expires 04/2029", True),
    Layout("board", "#First day of;#2nd grade;My name is {child};I am 7 years old;{school}", True),
    Layout("board", "#{child}'s first day;of Kindergarten;School: {school};Teacher: Mrs Lee", True),
    Layout("board", "#Back to school;Name|{child};Age|6;School|{school};I love|horses"),
    Layout("sign", "#{street}", True),
    Layout("sign", "#{street};City of {town}", True),
    Layout("screenshot", "9:41|LTE;#Sam;where do I send it?;>my address is;>{street_line};Message"),
    Layout(
        "screenshot", "12:07|84%;#Order confirmed;Shipping address;{name};{address};Total 31.90"
    ),
    Layout("screenshot", "18:22|5G;#Account;Name|{name};Phone|{phone};Email;{email};Sign out"),
    Layout("shop", "#{shop};{street_line};Tel {phone};Open Mon-Sat 9-6", True),
    Layout("shop", "#{last} & Sons;Family butchers;{address}", True),
    Layout("poster", "#{other};Live in concert;Friday 8 pm;{address};Tickets {phone}", True),
    Layout("poster", "#Open day;{school};Saturday 10 am;All welcome;office@school.org", True),
    Layout("watermark", "© {name} Photography;www.{last}photo.com"),
    Layout("meme", "#I WORK AT A BANK;;#AND I AM STILL BROKE", True),
    Layout("meme", "When my wife says I live;at the gym on Mondays", True),
    Layout("label", "#Tracked 48;Postage paid;;{name};{address};;Return to: {shop};PO Box 210"),
    Layout("label", "#EXPRESS|{short};Recipient;{last}, {first};{address};Ref {digits}"),
    Layout("label", "Empfänger:;{name};{address};;Sendungsnr. {digits}"),
    Layout("label", "{shop} Returns;18 Commerce Way;;TO: {name};{address};;#GROUND;{digits}"),
    Layout("label", "If undelivered please return;;Dr. {name};Flat 2;{address}"),
    Layout("pass", "#Skylark Air;{name};From OSL|To BCN;Boarding 07:35|Seat 14F;[code]"),
    Layout("pass", "NAME OF PASSENGER;{last}/{first};CONFIRMATION|GROUP|SEAT;{booking}|4|31D"),
    Layout("pass", "#Bordkarte;{last}, {first};Flug SK 882|Sitz 9C;Buchungscode|{booking}"),
    Layout("badge", "{employer};;#{first};{name};{job};No. {short}", True),
    Layout("badge", "#EMPLOYEE;Name: {name};Dept: Operations;Company: {employer}"),
    Layout("badge", "#{name};{employer};Access level 2;If found, return to reception", True),
    Layout("board", "#{child};First day of Year 1;at {school};September 2025;Age 5", True),
    Layout("board", "#My 1st day of Pre-K;{child};I go to;{school};When I grow up: vet", True),
    Layout("board", "#Last day of school;{child} is 9;Grade|4th;{school};Favorite color|green"),
    Layout("sign", "#{street};{town}", True),
    Layout("sign", "#{street};Leading to the footpath", True),
    Layout("screenshot", "08:15|62%;#Mum;Got a new phone?;>yes, call me on;>{phone};Delivered"),
    Layout(
        "screenshot", "7:03 PM|4G;#Your rider is near;Delivering to;{street_line};Order #{short}"
    ),
    Layout("screenshot", "14:50|Wi-Fi;#Inbox;To: {email};Hi {first},;Your appointment is booked."),
    Layout("shop", "#{other};Hair and beauty;{street_line};Walk-ins welcome|{phone}", True),
    Layout("shop", "#Cafe {first};Coffee, cake and lunch;{address}", True),
    Layout("poster", "#Vote;#{other};for city council;{phone};Rally at {street_line}", True),
    Layout("poster", "#For sale;{shop} Realty;{other};{phone}", True),
    Layout("watermark", "Photo: {other} / {shop} Images;ID {short}"),
    Layout("meme", "#MY BOSS TOLD ME TO HAVE A GOOD DAY;;#SO I WENT HOME", True),
    Layout("meme", "Nobody:;Me at 3 am: I am 35 and;my cat Biscuit pays no rent", True),
    Layout("label", "#FRAGILE|{short};Attn: {name};{address};;Weight 3 lb|Zone 4"),
    Layout("label", "Private and confidential;Mr {name};{address};;Ref {digits}"),
    Layout("label", "Remitente: {shop};;Destinatario:|{name};{address};Bultos 1/2"),
    Layout("label", "#Packing slip;Order {short};;Sold to;{name};{address};Qty 2|Wool socks"),
    Layout("label", "{first} and Sam {last};{address};;Happy holidays!", True),
    Layout("pass", "#Economy|{last}/{first};Departs 06:40|Gate closes 06:10;Seat 27A;[code]"),
    Layout("pass", "#Your trip to Faro;Traveller|{name};Reference|{booking};Flight|XQ 88;Seat|3C"),
    Layout("pass", "#Tarjeta de embarque;{name};Vuelo|Asiento|Localizador;XQ3104|19B|{booking}"),
    Layout("badge", "#{first} {last};{job};Facilities team;#{employer};Valid to 2030", True),
    Layout("badge", "#{employer};CONTRACTOR;{last}, {first};Badge {short}"),
    Layout("badge", "Mitarbeiterausweis;#{employer};{name};Nr. {short}", True),
    Layout("board", "#{child};#1st day of;#3rd grade;{school};2026-2027", True),
    Layout("board", "#All about me;First day of preschool;I am 4;My school is;{school}", True),
    Layout("board", "#Hello Year 2!;{child}, aged 6;Starting at {school};Best friend: Pip"),
    Layout("sign", "#{street};No through road", True),
    Layout("sign", "Borough of {town};#{street};1-45"),
    Layout("screenshot", "21:10|LTE;#Jo;Party is at mine;>Address?;{street_line};Read 21:09"),
    Layout("screenshot", "10:02|73%;#Checkout;Deliver to|Change;{name};{address};Place order"),
    Layout("screenshot", "6:48|5G;#Verify it is you;We sent a code to;{phone};Resend code"),
    Layout("shop", "#{other};Optician;{address};Eye tests {phone}", True),
    Layout("shop", "#The Copper Kettle;{street_line};{phone}", True),
    Layout("poster", "#An evening with;#{other};Town Hall;{address};Doors 7 pm", True),
    Layout("poster", "#Guitar lessons;All ages;Ring {other};{phone}", True),
    Layout("watermark", "{other} Weddings;hello@weddings.org"),
    Layout("meme", "#I DON'T ALWAYS WORK FROM HOME;;#BUT WHEN I DO, I NAP", True),
    Layout("meme", "My doctor: you have anxiety;Me: who told you that", True),
)
HELD_OUT = (
    Layout("label", "#NEXT DAY|Depot 41;Consignee;{name};{address};Leave in porch"),
    Layout("label", "{digits};{initial}. {last};{address};;Statement enclosed"),
    Layout("label", "#{shop} Pharmacy;Patient: {name};{address};Take one daily"),
    Layout("label", "Abs.: {shop}, Postfach 12;;Herrn;{name};{address}"),
    Layout("label", "#Subscriber copy;Expires MAR 28|{short};{name};{address}"),
    Layout("pass", "#Mobile pass;{name}|Zone 3;DUB to KRK|Seat 22E;[code]"),
    Layout("pass", "#E-ticket;Passenger name|{last}/{first};Reservation|{booking};Flight XQ 61"),
    Layout("pass", "#Check-in complete;{name};Gate|Boards|Seat;A7|17:25|30C;Ref {booking}"),
    Layout("badge", "#{employer};{name};{job};Since 2021", True),
    Layout("badge", "Hello, I'm;#{first};{name};{employer}|{job}", True),
    Layout("badge", "#ACCESS CARD;{employer};Holder: {name};Card {short}"),
    Layout("board", "#{child};is starting;#Kindergarten;{school};August 19", True),
    Layout("board", "#First day;Name: {child};Grade: 1;Teacher: Mr Holt;{school}"),
    Layout("board", "#Primer día de cole;Me llamo {child};Tengo 5 años;Colegio: {school}", True),
    Layout("sign", "#{street};Private road", True),
    Layout("sign", "#{street};200 block;{town}", True),
    Layout("screenshot", "11:26|48%;#Maps;Home;{street_line};Work;Set location"),
    Layout("screenshot", "16:05|LTE;#Contact info;{name};mobile;{phone};Share contact"),
    Layout("screenshot", "9:12|4G;#Parcel update;Arriving today at;{address};Track package"),
    Layout("shop", "#{other};Tailor and alterations;{address}", True),
    Layout("shop", "#Lucky Star;Takeaway;{address};{phone}", True),
    Layout("poster", "#Quiz night;Hosted by {other};{street_line};Every Tuesday", True),
    Layout("poster", "#Summer fair;{school};Games for ages 4 to 11;{phone}", True),
    Layout("watermark", "shot by {other};@{last}.visuals"),
    Layout("meme", "#ME AFTER ONE DAY AT THE GYM;;#WHERE ARE MY ABS", True),
    Layout("meme", "Boss: why are you late;Me, who lives next door:", True),
)
LAYOUTS = {"development": DEVELOPMENT, "held-out": HELD_OUT}
