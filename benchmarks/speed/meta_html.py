"""How long 100,000 posts in Meta's HTML take to read, and in how much memory."""

import tempfile
from pathlib import Path

from benchmarks.samples import life, meta_html
from benchmarks.samples.write import write_zip
from benchmarks.speed.timing import PRIVAUDIT, cost_of

POSTS = 100_000


def _post(number: int, on_facebook: bool) -> str:
    time, text = 1_400_000_000 + 3001 * number, f"Walked along the canal for the {number}th time"
    position = {"Latitude": life.HOME.lat, "Longitude": life.HOME.lon} if number % 10 == 0 else {}
    picture = meta_html.picture(f"media/posts/{10**16 + number}.jpg", position)
    if on_facebook:
        attached = picture if number % 3 == 0 else ""
        return meta_html.facebook_post(text, meta_html.facebook_date(time), attached)
    return meta_html.card(picture, text, meta_html.instagram_date(time))


def main() -> None:
    pages = {
        "Facebook": "your_facebook_activity/posts/your_posts_1.html",
        "Instagram": "your_instagram_activity/media/posts_1.html",
    }
    with tempfile.TemporaryDirectory() as folder:
        for title, name in pages.items():
            posts = (_post(number, title == "Facebook") for number in range(POSTS))
            top = meta_html.header(life.ZONE)
            export = write_zip(Path(folder, f"{title}.zip"), [(name, meta_html.page(posts, top))])
            print(f"{title}, {POSTS:,} posts: {cost_of([*PRIVAUDIT, 'inspect', export], 1)}")


if __name__ == "__main__":
    main()
