"""Where the model files are, and what can run on this system."""

import hashlib
import importlib.util
import os
from dataclasses import dataclass
from pathlib import Path

from privaudit.files import state_folder
from privaudit.model.errors import InputError, UsageError
from privaudit.request import AnyPath

YUNET_FILE = "face_detection_yunet_2023mar.onnx"
YUNET_URL = f"https://huggingface.co/opencv/face_detection_yunet/resolve/main/{YUNET_FILE}"
YUNET_BYTES = 232_589
YUNET_SHA256 = "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4"


@dataclass(frozen=True)
class DetectorChoice:
    name: str
    weights: bytes = b""


HOG = DetectorChoice("hog")


def models_folder(chosen: AnyPath | None = None) -> Path:
    return Path(chosen or os.environ.get("PRIVAUDIT_MODELS") or state_folder() / "models")


def is_yunet(content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == YUNET_SHA256


def choose_detector(chosen: AnyPath | None = None) -> DetectorChoice:
    """YuNet if its file is in the models folder, and otherwise the built-in detector."""
    folder = models_folder(chosen)
    try:
        if chosen and not folder.is_dir():
            raise UsageError(
                "--models must name a folder. Check the path, or fill one with "
                "`privaudit models fetch --models DIR`."
            )
        with (folder / YUNET_FILE).open("rb") as stream:
            weights = stream.read(YUNET_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return HOG
    except OSError as fault:
        raise UsageError(
            f"Could not read {YUNET_FILE}: {fault.strerror}. Check the models folder."
        ) from None
    if not is_yunet(weights):
        raise UsageError(
            f"{YUNET_FILE} in the models folder is damaged or another version. "
            "Delete it, or replace it with `privaudit models fetch`."
        )
    return DetectorChoice("yunet", weights)


def can_find_faces() -> bool:
    """dlib has no wheel for some systems, and is then not installed."""
    return _is_installed("dlib")


def can_read_text() -> bool:
    return has_runtime() and _is_installed("rapidocr")


def has_runtime() -> bool:
    return _is_installed("onnxruntime")


def face_model(name: str) -> Path:
    """face-recognition-models cannot be imported without pkg_resources."""
    return _packaged("face_recognition_models", name, "--no-faces")


def text_model(name: str) -> Path:
    """Only RapidOCR's files are used. Its code would download a model that it cannot find."""
    return _packaged("rapidocr", name, "--no-picture-text")


def _is_installed(package: str) -> bool:
    return importlib.util.find_spec(package) is not None


def _packaged(package: str, name: str, option: str) -> Path:
    spec = importlib.util.find_spec(package)
    if spec and spec.origin and (path := Path(spec.origin).parent / "models" / name).is_file():
        return path
    raise InputError(f"A model of {package} is missing. Install privaudit again, or use {option}.")
