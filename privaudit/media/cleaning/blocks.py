"""The metadata that a viewer needs: which way is up, what colours mean, and a 360° projection."""

import re
import struct

_COLOUR_TAGS = (b"XYZ", b"TRC", b"A2B", b"B2A", b"wtpt", b"bkpt", b"chad", b"chrm", b"cicp")
_PROJECTION = re.compile(
    rb"G(?:Pano|Spherical):(ProjectionType|StereoMode|UsePanoramaViewer|Spherical|Stitched"
    rb"|CroppedArea[A-Za-z]+Pixels|FullPano(?:Width|Height)Pixels)(?:=[\"']|>)\s*([\w-]{1,16})"
)


def exif_of(orientation: int) -> bytes:
    """A TIFF block that holds the orientation and nothing else."""
    return b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, orientation or 1, 0, 0)


def panorama_xmp(original: bytes) -> bytes:
    """A packet with only the projection of a 360° photo. Empty for any other."""
    fields = _projection(original, b"GPano")
    return fields and (
        b'<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        b'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        b'<rdf:Description xmlns:GPano="http://ns.google.com/photos/1.0/panorama/">'
        b"%s</rdf:Description></rdf:RDF></x:xmpmeta>" % fields
    )


def spherical_xml(original: bytes) -> bytes:
    """A 360° video's description without its dates and texts. Players insist on a software."""
    return (
        b'<rdf:SphericalVideo xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" '
        b'xmlns:GSpherical="http://ns.google.com/videos/1.0/spherical/">'
        b"%s<GSpherical:StitchingSoftware></GSpherical:StitchingSoftware></rdf:SphericalVideo>"
        % _projection(original, b"GSpherical")
    )


def _projection(xml: bytes, prefix: bytes) -> bytes:
    fields = dict(_PROJECTION.findall(xml)).items()
    return b"".join(b"<%s:%s>%s</%s:%s>" % (prefix, k, v, prefix, k) for k, v in fields)


def anonymous_profile(profile: bytes) -> bytes:
    """An ICC profile of the same length, without its texts, dates and the screen's serial."""
    blank = bytearray(len(profile))
    (count,) = struct.unpack_from(">I", profile, 128)
    # The header without its date, maker and id, then the table of tags.
    kept = [(0, 24), (36, 4), (64, 16), (128, 4 + 12 * count)]
    for tag, start, length in struct.iter_unpack(">4sII", profile[132 : 132 + 12 * count]):
        kept.append((start, length if any(part in tag for part in _COLOUR_TAGS) else 8))
    for start, length in kept:
        blank[start : start + length] = profile[start : start + length]
    return bytes(blank)
