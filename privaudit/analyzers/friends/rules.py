"""What the friends analyzer can report."""

from privaudit.model.findings import Rule

REACH = Rule(
    id="friends.reach",
    title="How many strangers can reach your posts",
    why=(
        "Friends of friends are thousands of people whom you never chose. Someone who wants to "
        "watch you needs only one of your friends to accept their request."
    ),
    method=(
        "Estimates friends of friends from your number of friends, with published Facebook "
        "averages, and finds the settings and tags that let them in. For followers, it counts "
        "those whom you do not follow back."
    ),
    remedy=(
        "Choose Friends, not Friends of friends, for your posts. Remove tags that you do not "
        "need, and followers whom you do not know."
    ),
    threat="see your posts through one of your friends",
)
RISK = Rule(
    id="friends.risk",
    title="Which friendships bring strangers close to you",
    why=(
        "What a friend can see, the people around them may see or hear of. This is about your "
        "exposure, and says nothing against the friend."
    ),
    method=(
        "Counts the strangers who appear with each friend in tags, threads, photos and group "
        "chats, and finds friends who have not appeared for years. With your ratings from "
        "`privaudit label`, it learns which groups of friends bring the strangers who worry you."
    ),
    remedy="Limit what those friends see. You can do that without unfriending them.",
    threat="get close to you through a friend",
    # Restricting a friend is modelled as their leaving the list, which must not help other rules.
    turn=3,
)
TRAITS = Rule(
    id="friends.traits",
    title="Your employer, school or town, from your contacts",
    why="Hiding it on your profile does little while most of your contacts show it on theirs.",
    method=(
        "Guesses the value that most of your contacts share. The confidence is how often such a "
        "guess is right on a real Facebook graph."
    ),
    remedy="Show your list of friends or connections only to yourself.",
)
