"""What pictures show: faces, text and codes. Heavy libraries load when a picture needs them."""
