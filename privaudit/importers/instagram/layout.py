"""Where Instagram has put each kind of data."""

import re
from collections import Counter

from privaudit.archive.tree import Tree
from privaudit.importers.common.meta.layout import DATA, THREAD_FILE, MetaFile, MetaLayout, root_key

_MARKERS = (
    "your_instagram_activity/",
    rf"(?:connections/)?followers_and_following/[^/]+{DATA}",
    rf"(?:content|media)/(?:posts_\d+|profile_photos|archived_posts){DATA}",
    rf"(?:(?:personal|account)_information/){{1,2}}personal_information{DATA}",
    rf"comments/(?:post|reels)_comments(?:_\d+)?{DATA}",
    rf"(?:security_and_login_information/)?login_and_(?:account|profile)_creation/[^/]+{DATA}",
    # A part with only media, whose files end with Instagram's long ids.
    r"media/(?:(?:posts|stories|reels|igtv|archived_posts)/20\d{4}|other)/[^/]*\d{17}(?:\.\w+)?$",
)
_EARLY_MEDIA = r"(?:photos|videos|stories)/20\d{4}/"
_EARLY_PART = re.compile(r"[\w.]+_20\d{6}_part_\d+(?:\.zip)?")
_PAGE = ".*Instagram-Logo"
_FOREIGN = (
    "(?:your_)?threads(?:_activity)?(?=/[^/]+$)|past_instagram_insights|your_facebook_activity"
    "|your_activity_across_facebook|following_and_followers|comments_and_reactions"
    "|subscriptions(?=/reels\\.)|your_instagram_activity/[^/]+(?=/personal_information\\.)"
)

# The profile comes first, since its switch is the audience of the rest.
_SOURCES = {
    "profile": MetaFile("personal_information", root_key("profile_user")),
    "early_profile": MetaFile(
        "^profile", r'\{(?=.*"private_account":)(?=.*"username":")"\w+":[^{[]'
    ),
    "profile_changes": MetaFile("profile_changes", root_key("profile_profile_change")),
    "business": MetaFile("professional_information"),
    "signup": MetaFile("(?:instagram_)?signup_(?:details|information)"),
    "autofill": MetaFile("autofill_information"),
    "privacy_changes": MetaFile("(?:profile|account)_privacy_changes"),
    "posts": MetaFile(
        r"posts(?:_\d+)?",
        r'\[?\{(?:"(?:title|creation_timestamp)":.*)?"media":\[\{.*"creation_timestamp":',
    ),
    "reels": MetaFile("reels|igtv_videos|other_content", root_key("ig_reels_media|ig_igtv_media")),
    "hidden": MetaFile(
        "archived_posts|recently_deleted_content",
        root_key("ig_archived_post_media|ig_recently_deleted_media"),
    ),
    "stories": MetaFile("stories", root_key("ig_stories")),
    "profile_photos": MetaFile("profile_photos", root_key("ig_profile_picture")),
    "early_media": MetaFile(
        "^media", root_key("photos|videos|stories|profile|direct") + r'\[(?=.*"path":).*"taken_at":'
    ),
    "comments": MetaFile(
        r"(?:post|reels)_comments(?:_\d+)?|hype",
        root_key("comments_(?:media|reels|story)_comments") + r'|\[?\{.*"MediaOwner":\{',
    ),
    "reposts": MetaFile("reposts", root_key("profile_media_reposts")),
    "early_comments": MetaFile("^comments", root_key("media_comments")),
    "followers": MetaFile(
        r"followers(?:_\d+)?",
        root_key("relationships_followers")
        + r'|\[?\{(?:"title":"[^"]*",)?(?:"media_list_data":\[\],)?"string_list_data":\[',
    ),
    "following": MetaFile(r"following(?:_\d+)?", root_key("relationships_following")),
    "close_friends": MetaFile("close_friends", root_key("relationships_close_friends")),
    "sent": MetaFile(
        "(?:pending|recent)_follow_requests",
        root_key("relationships_(?:follow_requests_sent|permanent_follow_requests)"),
    ),
    "received": MetaFile(
        "follow_requests_you.ve_received", root_key("relationships_follow_requests_received")
    ),
    "removed": MetaFile(
        "recently_unfollowed_(?:profiles|accounts)", root_key("relationships_unfollowed_users")
    ),
    "blocked": MetaFile("blocked_(?:profiles|accounts)", root_key("relationships_blocked_users")),
    "early_connections": MetaFile(
        "^connections",
        r'\{"\w+":\{.*(?<=[{,])"follow(?:ers|ing)":\{"[\w.]+":"20\d\d-\d\d-\d\dT'
        r'|\{"follow(?:ers|ing)":\{"[\w.]+":"20\d\d-\d\d-\d\dT',
    ),
    "last_position": MetaFile("last_known_location"),
    "place_names": MetaFile("(?:profile|account)_based_in|locations_of_interest"),
    "logins": MetaFile("log(?:in|out)_activity|account_history"),
    "address_book": MetaFile("synced_contacts|^contacts"),
    "threads": MetaFile(THREAD_FILE),
    "early_threads": MetaFile("^messages"),
}

LAYOUT = MetaLayout("Instagram", "|".join(_MARKERS), _FOREIGN, _SOURCES, _PAGE)

_THREADS_FOLDER = "(?:your_)?threads(?:_activity)?/"
_THREADS_FILES = {
    "profile": ("personal_information", "text_post_app_profile"),
    "followers": (r"followers(?:_\d+)?", "text_post_app_followers"),
    "following": (r"following(?:_\d+)?", "text_post_app_following"),
    "sent": (
        "(?:pending|recent)_follow_requests",
        "text_post_app_(?:follow_requests_sent|permanent_follow_requests)",
    ),
    "received": ("follow_requests_you.ve_received", "text_post_app_follow_requests_received"),
    "removed": ("recently_unfollowed_(?:profiles|accounts)", "text_post_app_unfollowed_users"),
    "blocked": ("blocked_(?:profiles|accounts)", "text_post_app_blocked_users"),
}
_THREADS_SOURCES = {
    kind: MetaFile(_THREADS_FOLDER + name, root_key(f"text_post_app_{key}"))
    for kind, (name, key) in _THREADS_FILES.items()
} | {"posts": MetaFile(r"threads_and_replies(?:_\d+)?", root_key("text_post_app_text_posts"))}
_THREADS_MARKERS = (
    "(?:your_instagram_activity/threads|your_threads_activity)/"
    rf"(?:threads_and_replies|personal_information|follow(?:ers|ing))(?:_\d+)?{DATA}"
    rf"|(?:your_instagram_activity/)?threads/(?:threads_and_replies|personal_information){DATA}"
)

THREADS_LAYOUT = MetaLayout(
    "Threads", _THREADS_MARKERS, "your_facebook_activity", _THREADS_SOURCES, _PAGE
)


def early_roots(tree: Tree) -> frozenset[str]:
    """The roots of exports from before 2021, whose plain names need content and a second sign."""
    files = tree.find(r"(?:media|profile|connections)\.json")
    folders = [member.folder for member in files]
    told = {folder for folder, m in zip(folders, files, strict=True) if LAYOUT.kind_by_content(m)}
    signs = Counter(folders) + Counter(tree.roots(_EARLY_MEDIA) if told else ())
    roots = frozenset(folder for folder in told if signs[folder] > 1)
    if not roots and _EARLY_PART.fullmatch(tree.origin):
        return frozenset(tree.roots(_EARLY_MEDIA + r"[0-9a-f]{32}\.\w+$"))
    return roots
