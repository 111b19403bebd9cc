"""Where Facebook has put each kind of data."""

from privaudit.importers.common.meta.layout import DATA, THREAD_FILE, MetaFile, MetaLayout, root_key

_MARKERS = (
    "your_facebook_activity/",
    "your_activity_across_facebook/",
    rf"(?:connections/(?:friends|followers)|personal_information/profile_information)/.+{DATA}",
    rf"(?:friends_and_followers|following_and_followers|comments_and_reactions)/[^/]+{DATA}",
    rf"profile_information/profile_(?:information|update_history){DATA}",
    rf"friends/(?:friends\.json$|(?:your|removed)_friends{DATA})",
    rf"(?:posts|photos_and_videos)/(?:your_(?:posts|videos|uncategorized)[^/]*|album/\d+){DATA}",
    rf"(?:logged_information/)?location/(?:location_history|(?:primary|last)_location){DATA}",
    rf"location_history/your_location_history{DATA}",
    rf"about_you/(?:your_address_books|friend_peer_group|face_recognition){DATA}",
    r"html/(?:friends|timeline)\.htm$",
    # A part with only media, whose files end with Facebook's long ids.
    r"(?:posts/media|photos_and_videos)/(?:[^/]+_\w{10,}|your_posts|videos)/\w*\d{14}\w*\.\w+$",
)
_POST_LIST = r'(?=.*"timestamp":)\[?\{(?="(?:timestamp|attachments|data|title|tags)":)'
_POST_DETAIL = r'.*"data":\[\{"(?:post":|update_timestamp":|(?:media|place|external_context)":\{)'
_PAGE = r"(?!.*Instagram-Logo).*(?:_a6-g|uiBoxWhite)"
_NAMES = r'\[\{"(?:name":"[^"]*","timestamp|timestamp":\d+,"name)":'

# The zone, settings, profile and friends come first, since the rest is read in their light.
_SOURCES = {
    "time_zone": MetaFile("timezone"),
    "settings": MetaFile("privacy_settings"),
    "profile": MetaFile("profile_information", r'\{"profile(?:_v2":\{|":\{"name":\{"full_name")'),
    "profile_updates": MetaFile("profile_update_history", root_key("profile_updates")),
    "friends": MetaFile("(?:your_)?friends", rf'\{{"friends(?:_v2":|":{_NAMES})'),
    "followers": MetaFile("followers|people_who_follow(?:ed)?_you", r'\{"followers_v\d":'),
    "following": MetaFile("following|who_you(?:_follow|.ve_followed)", r'\{"following_v\d":'),
    "removed": MetaFile("removed_friends", root_key("deleted_friends")),
    "blocked": MetaFile("(?:people_you.ve_)?blocked(?:_users)?"),
    "sent": MetaFile("sent_friend_requests|friend_requests_sent", r'\{"sent_requests_v2":'),
    "received": MetaFile(
        "received_friend_requests|friend_requests_received", r'\{"received_requests_v2":'
    ),
    "rejected": MetaFile("rejected_friend_requests", r'\{"rejected_requests_v2":'),
    "cities": MetaFile("cities_you_have_checked_into"),
    "posts": MetaFile(
        r"your_posts(?:__check_ins__photos_and_videos)?(?:_\d+)?",
        root_key("status_updates") + "|" + _POST_LIST + _POST_DETAIL,
    ),
    "app_posts": MetaFile("posts_from_apps_and_websites", root_key("app_posts")),
    "reels": MetaFile("your_reels", root_key("lasso_videos")),
    "archived": MetaFile("posts/archive"),
    "check_ins": MetaFile("check-ins", r'\[?\{.*"label_values":.*"label":"Placetags"'),
    "posts_elsewhere": MetaFile(
        "posts_on_other_pages_and_profiles|your_posts_(?:and_comments_)?in_groups"
        "|group_posts_and_comments",
        root_key("group_posts"),
    ),
    "comments": MetaFile(
        "comments|your_comments_in_groups",
        root_key("comments|group_comments") + r'\[\{.*"data":\[\{"comment":\{',
    ),
    "posts_by_others": MetaFile("other_people.s_posts_to_your_timeline"),
    "tagged_places": MetaFile("places_you_have_been_tagged_in"),
    "tagged_photos": MetaFile("photos_and_videos_you.re_tagged_in"),
    "stories": MetaFile("archived_stories", root_key("archived_stories")),
    "listings": MetaFile("items_sold", root_key("items_selling")),
    "post_edits": MetaFile("edits_you_made_to_posts"),
    "comment_edits": MetaFile("your_comment_edits"),
    "places_made": MetaFile("places_you.ve_created"),
    "events": MetaFile("your_events", root_key("your_events")),
    "event_answers": MetaFile("your_event_responses", root_key("event_responses")),
    "albums": MetaFile(r"album/\d+", r'\{"name":"[^"]*","photos":\[\{"uri":'),
    "pictures": MetaFile(
        "your_uncategorized_photos|your_videos",
        r'\{"(?:other_photos|videos)_v2":|\{"uri":.*"upload_ip":',
    ),
    "positions": MetaFile(
        "(?:your_)?location_history|last_location",
        root_key("location_history|last_location") + '.*"coordinate":',
    ),
    "place_names": MetaFile("primary_(?:public_)?location"),
    "groups": MetaFile(
        "your_group_membership_activity|your_groups", root_key("groups_(?:joined|admined)")
    ),
    "linked": MetaFile("accounts_center", root_key("accounts_center")),
    "logins": MetaFile(
        "account_activity|logins_and_logouts|ip_address_activity|used_ip_addresses"
        "|where_you.re_logged_in|record_details"
    ),
    "address_book": MetaFile("your_address_books|your_imported_contacts"),
    "threads": MetaFile(THREAD_FILE),
}

LAYOUT = MetaLayout(
    "Facebook",
    "|".join(_MARKERS),
    "your_instagram_activity|followers_and_following",
    _SOURCES,
    _PAGE,
)
