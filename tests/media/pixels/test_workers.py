import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.samples.pictures import landscape
from privaudit.media.pixels import survey, workers
from privaudit.media.pixels.extractors import Search
from privaudit.media.pixels.models import HOG, DetectorChoice
from privaudit.model.errors import InputError
from tests.media.pixels.support import encoded, needs_text, scene_of
from tests.support import write_folder, write_zip

THUMBNAIL = encoded(landscape(1))
UNGUARDED_SCRIPT = """
import sys
import privaudit
from privaudit.media.pixels import survey

def watch(event, arguments):
    assert not event.startswith("socket."), event
    if event == "subprocess.Popen":
        print("worker")

print("start")
survey._BYTES_WORTH_A_WORKER = 1
sys.addaudithook(watch)
print(privaudit.scan(sys.argv[1], jobs=2).accounts[0].unread)
"""


@pytest.fixture
def started(monkeypatch):
    """Makes even a small album worth two workers, and lists them."""
    processes, popen = [], subprocess.Popen
    monkeypatch.setattr(survey, "_BYTES_WORTH_A_WORKER", 1)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: processes.append(popen(*a, **k)) or processes[-1]
    )
    return processes


@pytest.fixture
def thumbnails(tmp_path):
    return write_folder(tmp_path / "album", {f"{n}.jpg": encoded(landscape(n)) for n in range(30)})


def test_two_cores_give_what_one_gives(portraits, tmp_path, started):
    files = {path.name: path.read_bytes() for path in portraits[0]}
    album = write_zip(tmp_path / "album.zip", files | {"cut.jpg": THUMBNAIL[:900]})
    (one,), (two,) = (scene_of(album, jobs=jobs).accounts for jobs in (1, 2))
    assert (one.photos, one.unread) == (two.photos, two.unread)
    assert one.unread and sum(bool(photo.faces) for photo in one.photos) == 8
    assert [process.poll() is not None for process in started] == [True, True]


@needs_text
def test_a_script_without_a_main_guard_runs_once_and_opens_no_socket(thumbnails, tmp_path):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    write_folder(thumbnails, {"pickle.py": "raise SystemExit"})
    ran = subprocess.run(
        [sys.executable, tmp_path / "script.py", thumbnails],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])},
        cwd=thumbnails,
        capture_output=True,
        text=True,
    )
    assert (ran.stdout.split(), ran.stderr) == (["start", "worker", "worker", "()"], "")


def test_ctrl_c_leaves_no_worker_behind(thumbnails, started):
    def interrupt(stage, done, total):
        if (stage, done) == ("Looking at photos", 2):
            signal.default_int_handler(signal.SIGINT, None)

    with pytest.raises(KeyboardInterrupt):
        scene_of(thumbnails, jobs=2, progress=interrupt)
    assert started and all(process.poll() is not None for process in started)


def test_a_worker_that_dies_costs_one_picture(started):
    pool = workers.Workers(Search(HOG))
    first = pool.extract(THUMBNAIL, ())
    started[0].kill()
    assert pool.extract(THUMBNAIL, ()).fault
    assert pool.extract(THUMBNAIL, ()) == first
    pool.close()


def test_a_fault_of_ours_is_not_blamed_on_the_picture():
    pool = workers.Workers(Search(DetectorChoice("yunet", b"no network")))
    with pytest.raises(InputError, match="internal error"):
        pool.extract(encoded(landscape(1, 200)), ())
    pool.close()


def test_workers_that_cannot_start(thumbnails, started, monkeypatch):
    monkeypatch.setattr("privaudit.model.processes._START", "raise SystemExit")
    with pytest.raises(InputError, match="--jobs 1"):
        scene_of(thumbnails, jobs=2)
