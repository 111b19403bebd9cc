"""The rules on ties between one person's accounts."""

from privaudit.model.findings import Rule

COMBINED = Rule(
    "link.combined",
    "That two accounts are one person",
    why="Once a pseudonym is tied to an account under your name, all that it ever posted is tied "
    "to you. Clues that are weak alone can add up to that.",
    method="Adds up what places, posting times, writing, profiles, pictures, contacts and links "
    "say, then works out how many unrelated accounts would score as high. A signal that "
    "disagrees counts for little, since a pseudonym is meant to differ.",
    remedy="Deal with the signal that has the largest share first, then scan fresh exports.",
    threat="tell that two of your accounts are one person",
    priority=30,
    # Late, since other steps weaken a link, and as a whole before its signals.
    turn=1,
)
DISTINCTIVE = Rule(
    "link.distinctive",
    "How much one account stands out",
    why="The more unusual an account's places, name and writing are, the easier it is to pick "
    "out another account of the same person.",
    method="Describes what one account offers for matching. It is no test: that takes two.",
    remedy="If you have an account that should stay apart from this one, scan both together.",
)
NAME = Rule(
    "link.name",
    "One account names the other",
    why="A name, handle or address that one account writes can be searched for, and leads straight "
    "to the account that bears it.",
    method="Looks for one account's name, username, website, e-mail address and phone number in "
    "the other's posts, bio and pictures. A common name counts for less than a rare one.",
    remedy="Remove the name from those posts, and never mention one account from the other.",
)
FACTS = Rule(
    "link.facts",
    "Accounts that tell of the same things",
    why="A pet's name, a home town or a story told twice is what a reader remembers, and what they "
    "type into a search box to find your other account.",
    method="Looks for rare names, phrases, links and personal facts that both accounts give. "
    "Several in one post count for most, and long accounts, which share more by chance, need more.",
    remedy="Delete the listed posts on the account that should stay apart, and tell each story on "
    "one account only.",
)
LANGUAGE = Rule(
    "link.language",
    "Accounts that write alike",
    why="Favourite words, spelling and punctuation carry over from one account to another, "
    "whatever name is on it. A program can pick them out of a few pages of text.",
    method="Compares small words, capitals and punctuation, after taking away what similar writers "
    "of English tweets, messages and blogs have in common. Reposts, quotations, copied captions "
    "and text written by apps are left out.",
    remedy="Delete old text on one account, and keep what you write there short and plain.",
)
LOCATION = Rule(
    "link.location",
    "Accounts that post from the same places",
    why="Few people go to the same set of places. Someone who knows one of your accounts can "
    "look for another that shows them.",
    method="Compares the accounts' places from one doorway up to one region, counting a quiet "
    "place for more than a city centre, and counts the days on which both were in one area at "
    "one time. Without coordinates it compares the names of venues.",
    remedy="Turn off location on the account that should stay apart, and remove the place from "
    "its old posts.",
)
TIMING = Rule(
    "link.timing",
    "Accounts that post at the same moments",
    why="Anyone who suspects that two accounts are one person can line up their posts. If they "
    "keep appearing together, different names do not keep the accounts apart.",
    method="Counts posts that lie between a second and three hours from a post on the other "
    "account. Then it moves one account's days by whole weeks and counts again, to see what "
    "similar habits alone would give.",
    remedy="Turn off automatic sharing, delete one post of each pair, and use the two accounts "
    "at unrelated times. A short fixed delay does not help.",
)
CAPTIONS = Rule(
    "link.captions",
    "The same words on two accounts",
    why="A caption pasted on two accounts can be found with any search box, and leads from one "
    "account to the other.",
    method="Looks for posts whose text is the same, apart from case, punctuation, links, tags and "
    "a cut-off ending. Short phrases, reposts and shared headlines are left out.",
    remedy="Delete or rewrite one post of each pair, and do not paste text between the accounts.",
)
PROFILE = Rule(
    "link.profile",
    "Profiles that describe the same person",
    why="A username, a name, a birthday or a line of a bio can be searched for, and leads from "
    "one account to the other. It is the first thing that anyone tries.",
    method="Compares usernames, names, birthdays, towns, bios, links and contact details, "
    "allowing for different spellings. Former names count too. A rare value counts for more "
    "than a common one, and an empty field for nothing.",
    remedy="Change or empty the matching fields on the account that should not be tied to you.",
)
PHOTO = Rule(
    "link.photo",
    "The same face, picture or camera on two accounts",
    why="A reverse image search finds a reused picture in seconds, and a face search finds the "
    "same face. A camera's serial number ties together every photo that carries it.",
    method="Compares the main faces of the profile photos, looks for pictures that are the same "
    "apart from size and compression, and compares camera models and serial numbers.",
    remedy="Use a profile picture without your face, and never post one picture on both accounts.",
)
CONTACTS = Rule(
    "link.contacts",
    "Accounts that know the same people",
    why="Few people share many of your friends. Someone who knows one account's circle can look "
    "for another account in the middle of it.",
    method="Counts the people whom both accounts list, tag or mention, by id, username or full "
    "name. People whom you only follow or mention count for little, as they may be famous. It "
    "also looks at whether one account lists or mentions the other.",
    remedy="Hide the friend and follower lists, or remove the shared people from one account.",
)
CROSSPOST = Rule(
    "link.crosspost",
    "Posts that lead to another of your accounts",
    why="One link is enough to carry a reader from this account to another, which may show "
    "your name, your face or where you go.",
    method="Looks for posts sent by another service's app, links that hold one of your "
    "usernames or that you call your own, and accounts linked from your profile. Links to other "
    "people's pages do not count.",
    remedy="Turn off sharing in the other service, then delete the posts and the profile link.",
    itemised=True,
    part_of=COMBINED.id,
)
