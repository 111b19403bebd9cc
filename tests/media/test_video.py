import io
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privaudit.archive.streams import open_stretch
from privaudit.archive.tree import Member
from privaudit.media.metadata import read_metadata
from privaudit.media.source import FileBytes
from tests.media.builders import (
    LEEDS,
    XMP_IN_LEEDS,
    android_position,
    apple_keys,
    box,
    exif,
    jpeg,
    read,
    video,
)

_ITEM = box(b"ilst", box(b"\xa9xyz", box(b"data", bytes(8), b"+53.8-1.55+000.000/")))
_LOCI = bytes(6) + b"name\0\0" + struct.pack(">iii", round(-1.55 * 65536), round(53.8 * 65536), 0)
_CANON = bytes.fromhex("85c0b687820f11e08111f4ce462b6a48")
LAYOUTS = {
    "android": video(android_position()),
    "iphone": video(apple_keys({"model": "Q1", "location.ISO6709": "+53.8-001.55+061.2/"})),
    "google photos": video(box(b"udta", box(b"meta", bytes(4), box(b"hdlr", bytes(24)), _ITEM))),
    "3gpp": video(box(b"udta", box(b"loci", _LOCI))),
    "xmp": video() + box(b"uuid", bytes.fromhex("be7acfcb97a942e89c71999491e3afac"), XMP_IN_LEEDS),
    "thumbnail": video(box(b"udta", box(b"CNTH", box(b"CNDA", jpeg(LEEDS))))),
    "64-bit size": video(android_position()).replace(
        box(b"mdat", b"frames"), struct.pack(">I4sQ", 1, b"mdat", 16)
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_position(layout):
    found = read(LAYOUTS[layout])
    assert found.position == pytest.approx(LEEDS, abs=1e-4)
    assert found.is_video and not found.damage


def test_canon_raw_is_a_picture():
    tags = exif(main={1: "N", 2: (53.8,), 3: "W", 4: (1.55,)})[6:]
    found = read(video(box(b"uuid", _CANON, box(b"CMT4", tags)), brand=b"crx "))
    assert (found.position, found.is_video) == (pytest.approx(LEEDS), False)


def test_the_date_of_shooting_beats_that_of_editing():
    found = read(
        video(apple_keys({"creationdate": "2001-09-09T09:46:40+0800"}), created=17 * 10**8)
    )
    assert (found.time, found.utc_offset, found.position, found.damage) == (10**9, 28800, None, "")


@given(st.sampled_from(sorted(LAYOUTS.keys() - {"xmp"})), st.data())
def test_a_video_cut_short_is_unread(layout, data):
    whole = LAYOUTS[layout]
    assert read(whole[: data.draw(st.integers(0, len(whole) - 1))]).damage


class Watched(io.BytesIO):
    bytes_read = seeks = 0

    def read(self, count=-1):
        data = super().read(count)
        self.bytes_read += len(data)
        return data

    def seek(self, offset, whence=0):
        self.seeks += offset != self.tell()
        return super().seek(offset, whence)


@pytest.mark.parametrize(
    ("data", "seeks"),
    [
        (video(frames=bytes(5_000_000)), 1),
        (video() + box(b"mdat", bytes(5_000_000)), 0),
    ],
    ids=["header last", "header first"],
)
def test_frames_are_not_read(data, seeks):
    stream = Watched(data)
    assert not read_metadata(Member("a.mp4", len(data), lambda: stream)).damage
    assert stream.seeks == seeks
    assert stream.bytes_read < 100_000


@given(st.lists(st.tuples(st.integers(0, 100_000), st.integers(0, 70_000))))
def test_a_source_reads_like_slices(spans):
    data = bytes(range(251)) * 500
    source = FileBytes(io.BytesIO(data), len(data))
    for offset, count in spans:
        if offset + count <= len(data):
            assert source.read(offset, count) == data[offset : offset + count]
        else:
            with pytest.raises(EOFError):
                source.read(offset, count)


def test_an_index_far_into_a_file_is_read():
    frames = 3 * 2**30
    start = box(b"ftyp", b"isom", bytes(4)) + struct.pack(">I4s", frames + 8, b"mdat")
    index, index_at = box(b"moov", android_position()), len(start) + frames

    def read_at(offset, count):
        gap = min(max(index_at - offset, 0), count)
        return (start[offset:].ljust(gap, b"\0")[:gap] + index[max(offset - index_at, 0) :])[:count]

    size = index_at + len(index)
    found = read_metadata(Member("a.mp4", size, lambda: open_stretch(read_at, 0, size)))
    assert (found.position, found.damage) == (pytest.approx(LEEDS), "")
