"""The files of Meta's exports that need no reader, in the layouts since 2018."""

HARMLESS = "|".join(
    (
        r"(?:start_here|index)\.html$|no-data\.txt$|files/[^/]+\.png$",
        # Which of other people's posts the owner saw or reacted to.
        r"ads_and_topics/|likes/|(?:comments_and_reactions/)?likes_and_reactions",
        r"reactions/|stories/story_reactions|story_(?:sticker_)?interactions/|polls/[^/]*vote",
        r"pages/pages_(?:and_profiles_)?you|(?:liked_threads|threads_viewed)[^/]*$",
    )
)

_PRIVATE_FOLDERS = """
    about_you ads ads_and_businesses ads_information apps_and_websites[^/]* autofill_information
    avatars[^/]* calls_and_messages contacts device_information facebook_accounts_center
    facebook_gaming facebook_payments facebook_support feed fundraisers information_about_you
    interactions location logged_information login_and_[^/]+ memories messages monetization
    navigation_bar notifications other_activity other_logged_information other_personal_information
    past_instagram_insights payment_history recent_searches saved saved_items[^/]* search
    search_history security_and_login_information shopping shops subscriptions voting[^/]*
    your_group_messages your_topics"""
# The starts of names, in folders that also hold what others see.
_PRIVATE_FILES = """
    audio_comment_tooltip autofill_information birthday_media chat_invites community_chat
    consents contacts_(?:sync|uploaded) content_sharing_links custom_lists event_invitations
    event_reminders events_you.ve_hidden facebook_editor filtered_keywords following_hashtags
    for-sale_group group_invites groups_and_pages_that hide_story_from how_active_we_think
    instagram_friend_map instagram_profile_information interest_feeds join_requests
    linked_meta_accounts login_alerts marketplace_notifications media_used_for_memories
    memorialization message_\\d note_interactions notification_(?:preferences|settings)
    people_you_may_know predicted_languages profiles_you.ve_favorited removed_suggestions
    replies_\\d restricted_(?:profiles|accounts) rising_fan shared_memories suggested_friends
    synced_contacts the_ways_we_can threads_home trash admin_activity your_actions_on_violating
    your_anonymous_mode your_answers_to_membership your_badges your_comment_active_days
    your_contributions your_dating_(?:activity|preferences) your_devices your_event_invitation
    your_group_(?:post_tags|shortcuts) your_marketplace your_notification
    your_participation_requests your_pending_posts your_post_audiences your_received_shared_album
    your_search_history your_transaction_survey"""
# What the owner wrote for others, in folders that are otherwise private.
_SHOWN_FILES = r"(?:your_)?(?:notes|reviews|recommendations|fundraisers)(?:_\d+)?\.\w+$"
PRIVATE = "(?:{})/(?!{})|(?:{})[^/]*$".format(
    "|".join(_PRIVATE_FOLDERS.split()), _SHOWN_FILES, "|".join(_PRIVATE_FILES.split())
)
