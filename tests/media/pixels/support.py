import io

from PIL import Image

from privaudit.api.case import open_case
from privaudit.model.progress import silent
from privaudit.request import Options


def encoded(picture, format="JPEG", orientation=None, **options):
    if orientation:
        options["exif"] = Image.Exif()
        options["exif"][0x0112] = orientation
    stream = io.BytesIO()
    picture.save(stream, format, **options)
    return stream.getvalue()


def scene_of(*paths, progress=silent, **options):
    with open_case(paths, Options(**options), progress) as case:
        return case.everything
