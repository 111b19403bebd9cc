"""Where Facebook has put each kind of data."""

from privaudit.importers.common.meta.layout import DATA, THREAD_FILE, Layout, Source, root_key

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
    "time_zone": Source("timezone"),
    "settings": Source("privacy_settings"),
    "profile": Source("profile_information", r'\{"profile(?:_v2":\{|":\{"name":\{"full_name")'),
    "profile_updates": Source("profile_update_history", root_key("profile_updates")),
    "friends": Source("(?:your_)?friends", rf'\{{"friends(?:_v2":|":{_NAMES})'),
    "followers": Source("followers|people_who_follow(?:ed)?_you", r'\{"followers_v\d":'),
    "following": Source("following|who_you(?:_follow|.ve_followed)", r'\{"following_v\d":'),
    "removed": Source("removed_friends", root_key("deleted_friends")),
    "blocked": Source("(?:people_you.ve_)?blocked(?:_users)?"),
    "sent": Source("sent_friend_requests|friend_requests_sent", r'\{"sent_requests_v2":'),
    "received": Source(
        "received_friend_requests|friend_requests_received", r'\{"received_requests_v2":'
    ),
    "rejected": Source("rejected_friend_requests", r'\{"rejected_requests_v2":'),
    "cities": Source("cities_you_have_checked_into"),
    "posts": Source(
        r"your_posts(?:__check_ins__photos_and_videos)?(?:_\d+)?",
        root_key("status_updates") + "|" + _POST_LIST + _POST_DETAIL,
    ),
    "app_posts": Source("posts_from_apps_and_websites", root_key("app_posts")),
    "archived": Source("posts/archive"),
    "check_ins": Source("check-ins", r'\[?\{.*"label_values":.*"label":"Placetags"'),
    "posts_elsewhere": Source(
        "posts_on_other_pages_and_profiles|your_posts_(?:and_comments_)?in_groups"
        "|group_posts_and_comments",
        root_key("group_posts"),
    ),
    "comments": Source(
        "comments|your_comments_in_groups",
        root_key("comments|group_comments") + r'\[\{.*"data":\[\{"comment":\{',
    ),
    "posts_by_others": Source("other_people.s_posts_to_your_timeline"),
    "tagged_places": Source("places_you_have_been_tagged_in"),
    "tagged_photos": Source("photos_and_videos_you.re_tagged_in"),
    "stories": Source("archived_stories", root_key("archived_stories")),
    "listings": Source("items_sold", root_key("items_selling")),
    "albums": Source(r"album/\d+", r'\{"name":"[^"]*","photos":\[\{"uri":'),
    "pictures": Source(
        "your_uncategorized_photos|your_videos",
        r'\{"(?:other_photos|videos)_v2":|\{"uri":.*"upload_ip":',
    ),
    "positions": Source(
        "(?:your_)?location_history|last_location",
        root_key("location_history|last_location") + '.*"coordinate":',
    ),
    "place_names": Source("primary_(?:public_)?location"),
    "groups": Source("your_group_membership_activity", root_key("groups_joined")),
    "linked": Source("accounts_center", root_key("accounts_center")),
    "logins": Source(
        "account_activity|logins_and_logouts|ip_address_activity|used_ip_addresses"
        "|where_you.re_logged_in|record_details"
    ),
    "address_book": Source("your_address_books|your_imported_contacts"),
    "threads": Source(THREAD_FILE),
}

LAYOUT = Layout(
    "Facebook",
    "|".join(_MARKERS),
    "your_instagram_activity|followers_and_following",
    _SOURCES,
    _PAGE,
)
