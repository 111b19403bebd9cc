"""Short posts a CPU-second, beside Presidio's analyzer, and how the time grows.

    python -m benchmarks.speed.about [--presidio PYTHON]

PYTHON is an interpreter that has presidio-analyzer and spaCy's en_core_web_sm.
"""

import argparse
import json
import subprocess
import time
from itertools import islice

from benchmarks.accuracy.about import people_in, told

_PRESIDIO = """
import json, sys, time, tldextract
from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine
from presidio_analyzer.nlp_engine import SpacyNlpEngine

tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())  # or it goes online
nlp = SpacyNlpEngine(models=[{"lang_code": "en", "model_name": "en_core_web_sm"}])
engine = BatchAnalyzerEngine(AnalyzerEngine(nlp_engine=nlp))
texts = json.load(sys.stdin)
engine.analyze_iterator(texts[:20], "en")
start = time.process_time()
engine.analyze_iterator(texts, "en", batch_size=100)
print(time.process_time() - start)
"""


def seconds(texts: list[str]) -> float:
    start = time.process_time()
    told({"text": text} for text in texts)
    return time.process_time() - start


def main(presidio: str | None) -> None:
    tweets = (text for person in people_in("geotext", "test") for text in person["posts"])
    texts = [*islice(dict.fromkeys(tweets), 40_000)]
    print(f"the first 2,000 posts, with loading the tables: {seconds(texts[-2_000:]):.2f} s")
    for count in (10_000, 40_000):
        print(f"{count:,} posts: {count / seconds(texts[:count]):,.0f} a CPU-second")
    for count in (5_000, 20_000):
        whole = " ".join(texts[:count]).replace("RT", "")
        print(f"one post of {len(whole):,} characters: {seconds([whole]):.2f} s")
    if presidio:
        some = texts[:3_000]
        command = [presidio, "-c", _PRESIDIO]
        run = subprocess.run(
            command, input=json.dumps(some), capture_output=True, text=True, check=True
        )
        theirs, ours = float(run.stdout.split()[-1]), seconds(some)
        print(f"Presidio: {len(some) / theirs:,.0f} a CPU-second; {theirs / ours:.1f} times slower")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presidio", metavar="PYTHON")
    main(parser.parse_args().presidio)
