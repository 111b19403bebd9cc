"""Makes sense of the text in pictures, which has a layout where a post has sentences."""
