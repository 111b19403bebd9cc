"""What `explain` says of the text rules."""

from privaudit.model.findings import Rule

CONTACT = Rule(
    "text.contact",
    "How to reach or find you",
    why="A phone number, an address or a position lets someone contact you, look you up "
    "on other sites, or come to the door.",
    method="Reads posts, bios and shown profile fields. Phone numbers are checked against each "
    "country's numbering plan; an address needs a house number beside a street's name.",
    remedy="Edit or delete the posts, and give such details in private messages only.",
    itemised=True,
    threat="reach you or come to your door",
    locates=True,
    priority=45,
    result="no longer stated",
)
BIRTHDAY = Rule(
    "text.birthday",
    "Birthdays",
    why="A date of birth helps someone pass as you with a bank or a phone company, and ties your "
    "accounts together.",
    method="Looks for posts that state your birthday, and for greetings, whose date "
    "gives a birthday away.",
    remedy="Delete or hide the posts, and the greetings that others left for you.",
    itemised=True,
    threat="learn your birthday",
    result="no longer stated",
)
SCHOOL = Rule(
    "text.school",
    "Your child's school",
    why="It tells someone where your child is on weekdays, and where you will be twice a day.",
    method="Looks for the name of a school close to words about your children.",
    remedy="Edit or delete the posts, and look for the uniform in your photos.",
    itemised=True,
    threat="find your child's school",
    locates=True,
    priority=35,
    result="no longer stated",
)
ABSENCE = Rule(
    "text.absence",
    "When you say you will be away",
    why="It tells someone when your home is empty, and often where you will be.",
    method="Looks for posts that announce time away, with its dates or length.",
    remedy="Post about a trip once you are back.",
    itemised=True,
    threat="tell when your home is empty",
    locates=True,
    priority=15,
    result="no longer stated",
)
HANDLE = Rule(
    "text.handle",
    "Your names on other sites",
    why="One handle carries a reader to another account, which may show more.",
    method='Looks for a handle beside the name of a site, as in "my Snapchat is ...".',
    remedy="Edit or delete the posts and the bio, or change the handle on the other site.",
    itemised=True,
    threat="find your accounts on other sites",
    result="no longer stated",
)
IDENTIFIER = Rule(
    "text.identifier",
    "Card, bank and identity numbers",
    why="With one of these, someone can spend your money, pass as you, or trace you.",
    method="Checks card numbers, IBANs and national ids by their checksums. Other numbers, plates "
    "and passwords count where the words before them say what they are.",
    remedy="Delete the posts. Then replace the card or password: someone may have copied it.",
    itemised=True,
    threat="pass as you or use your money",
    priority=25,
    result="no longer stated",
)
