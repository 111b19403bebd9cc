"""Fits how crowded each kind of face is by strangers: `python -m benchmarks.fit faces`."""

import json

import numpy as np
from sklearn.linear_model import Ridge

from benchmarks.accuracy.faces import held_out_and_development, main_faces, person_of
from privaudit.analyzers.common.faces import HANDICAPS_FILE, unit_vectors
from privaudit.media.pixels.models import HOG

NEAREST_STRANGERS = 10


def refit() -> None:
    _, images = held_out_and_development()
    found = {
        image: face for image, face in zip(images, main_faces(images, HOG), strict=True) if face
    }
    vectors = unit_vectors([face.vector for face in found.values()])
    people = np.array([person_of(image) for image in found])
    squared = np.where(people[:, None] == people, np.inf, 2 - 2 * vectors @ vectors.T)
    room = np.sort(squared, axis=1)[:, :NEAREST_STRANGERS].mean(axis=1)
    # Each face of a pair carries half of the correction.
    fitted = Ridge(alpha=0.05).fit(vectors, (room.mean() - room) / 2)
    numbers = [round(float(number), 5) for number in (*fitted.coef_, fitted.intercept_)]
    HANDICAPS_FILE.write_text(json.dumps(numbers) + "\n")
    print(f"Fitted on {len(found):,} faces of {len(set(people))} people.")
