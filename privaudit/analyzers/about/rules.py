"""What `explain` says of the rules on what your words give away."""

from privaudit.model.findings import Rule

_READ = "Reads posts, bios and profile fields in English, German and Spanish. "
_LIMIT = " A careful reader, or a language model, would infer more than this finds."
_REWORD = "Edit or delete the posts, and keep such details for private messages."


def _rule(
    name: str, title: str, threat: str, why: str, method: str, priority: int, locates: bool = False
) -> Rule:
    return Rule(
        f"about.{name}",
        title,
        why=why,
        method=_READ + method + _LIMIT,
        remedy=_REWORD,
        itemised=True,
        threat=threat,
        locates=locates,
        priority=priority,
        heading="What a stranger would know about you",
        result="no longer stated",
    )


TOWN = _rule(
    "town",
    "Your town",
    "tell which town you live in",
    "It is the first thing that someone looking for you needs, and it makes every other detail "
    "easy to look up.",
    "Adds up what you say of where you live, the local forums you post in, and the "
    "neighbourhoods, sights, transit and dialling codes you name. Trips do not count.",
    priority=35,
    locates=True,
)
HOME = _rule(
    "home",
    "What narrows down your home",
    "narrow down where you live",
    "A street, or a neighbourhood and a view, leaves few enough doors to try.",
    "Looks for your neighbourhood, your street, what is next to or seen from home, and a "
    "refuge or friend's where you are staying.",
    priority=48,
    locates=True,
)
WORK = _rule(
    "work",
    "Your work and school",
    "learn where you work or study",
    "An employer tells someone where you are on weekdays and whom to complain to. With a town "
    "and a job it often gives your name.",
    "Looks for employers, schools and job titles, and adds up the jargon of about 90 trades.",
    priority=10,
)
AGE = _rule(
    "age",
    "Your age and date of birth",
    "work out when you were born",
    "A date of birth helps someone pass as you, and an age narrows down who you could be.",
    "Takes the year of birth that most of your statements of age agree on.",
    priority=2,
)
NAME = _rule(
    "name",
    "Your name",
    "learn your name",
    "It ties a pseudonym to you, and opens public records.",
    "Looks for posts in which you give or correct your name.",
    priority=30,
)
FAMILY = _rule(
    "family",
    "Your partner, children and relatives",
    "learn about your family",
    "A stranger who knows a child's name and school can pass as a friend. Relatives are a way "
    "to reach you, and their names are used in scams.",
    "Looks for the names of your partner and relatives, and your children's names, ages, "
    "birthdays and school.",
    priority=25,
)
ROUTINE = _rule(
    "routine",
    "Your routines and times alone",
    "know where you will be, and when",
    "It tells someone where to wait for you, and when your home is empty or you are alone in it.",
    "Looks for an activity with its weekday or time and a sign that it recurs, and for posts "
    "that say where you will be, that you are alone, or where the key is.",
    priority=20,
    locates=True,
)
HEALTH = _rule(
    "health",
    "Your health",
    "learn about your health",
    "Employers, insurers and people who mean you harm can use it against you.",
    "Looks for conditions, treatments and specialists that you call your own, and for repeated "
    "posts in a patients' forum. Nothing is guessed from style.",
    priority=5,
)
BELIEF = _rule(
    "belief",
    "Your faith, politics and orientation",
    "learn what you believe",
    "In some places and jobs these draw harassment or worse.",
    "Looks for what you say you are, vote for or practise. Nothing is guessed from opinions.",
    priority=4,
)
MONEY = _rule(
    "money",
    "Your income, debts and savings",
    "learn about your money",
    "Scammers pick people who have money, and people who badly need it.",
    "Looks for sums that you say you earn, owe, pay or own, and benefits that you draw.",
    priority=3,
)
ANSWERS = _rule(
    "answers",
    "Answers to password-reset questions",
    "answer your password-reset questions",
    "Banks and mail providers still let someone in who knows a pet's name or a maiden name.",
    "Looks for a pet's name, a maiden name, and a first school, car or street.",
    priority=8,
)
HINTS = _rule(
    "hints",
    "Other posts worth a second look",
    "learn more about your life",
    "People tell of their work, health, family and town in more ways than any pattern lists.",
    "Where many of your posts give facts away, a classifier picks others that read like them. "
    "It cannot say which fact, and many of its picks are harmless.",
    priority=0,
)
RULES = (TOWN, HOME, WORK, AGE, NAME, FAMILY, ROUTINE, HEALTH, BELIEF, MONEY, ANSWERS, HINTS)
