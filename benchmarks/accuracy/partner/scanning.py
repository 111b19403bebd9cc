"""Runs `privaudit.scan` on an album, written as blank pictures with dates and face regions."""

import re
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PIL import ExifTags, Image

import privaudit
from benchmarks.accuracy.partner.albums import Album
from privaudit.analyzers.common.fitted import Model
from privaudit.analyzers.photos import infer
from privaudit.analyzers.photos.poses import HEAD_PER_FACE
from privaudit.analyzers.photos.rules import PARTNER

_CANVAS = 2048
_XMP = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description
xmlns:mwg-rs="http://www.metadataworkinggroup.com/schemas/regions/"
xmlns:stArea="http://ns.adobe.com/xmp/sType/Area#"><mwg-rs:Regions rdf:parseType="Resource">
<mwg-rs:RegionList><rdf:Bag>{}</rdf:Bag></mwg-rs:RegionList>
</mwg-rs:Regions></rdf:Description></rdf:RDF></x:xmpmeta>"""
_REGION = """<rdf:li><rdf:Description mwg-rs:Name="P{}" mwg-rs:Type="Face"><mwg-rs:Area
stArea:x="{}" stArea:y="{}" stArea:w="{side}" stArea:h="{side}" stArea:unit="normalized"/>
</rdf:Description></rdf:li>"""


def scanned(album: Album, models: dict[str, Model]) -> set[int]:
    """The people whom the findings name."""
    heads = album.heads
    centres = (heads.centre + _CANVAS / 4) / _CANVAS
    sides = heads.size[:, 0] / HEAD_PER_FACE / _CANVAS
    with tempfile.TemporaryDirectory() as folder:
        for photo, time in zip(album.photos, album.times(album.photos, True), strict=True):
            rows = np.flatnonzero(heads.photo == photo)
            regions = (_REGION.format(heads.person[n], *centres[n], side=sides[n]) for n in rows)
            exif, taken = Image.Exif(), f"{datetime.fromtimestamp(time, UTC):%Y:%m:%d %H:%M:%S}"
            exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: taken}
            xmp = _XMP.format("".join(regions)).encode()
            Image.new("RGB", (32, 32)).save(Path(folder, f"{photo}.jpg"), exif=exif, xmp=xmp)
        with patch.object(infer, "load_models", return_value=models):
            audit = privaudit.scan(
                folder, me=f"P{album.owner}", reveal=True, plan=False, picture_text=False, jobs=1
            )
    found = (each for each in audit.findings if each.rule == PARTNER.id)
    return {int(re.findall(r"P(\d+)", each.summary)[0]) for each in found}
