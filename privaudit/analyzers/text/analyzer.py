"""Reports what posts, bios and pictures state outright, and writing that it cannot read."""

from collections.abc import Iterable, Iterator, Sequence

from privaudit.analyzers.common.passages import PASSAGE_KINDS, Origin, passages
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.text.detector import Detector
from privaudit.analyzers.text.findings import MEANINGS, text_findings
from privaudit.analyzers.text.infer import disclosures, is_free_text, reader
from privaudit.analyzers.text.language import languages
from privaudit.analyzers.text.unread import unread_share
from privaudit.model.account import Account, derived_from
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.wording import listed


class PlainText(Analyzer):
    id = "text"
    title = "What your words state"
    needs = PASSAGE_KINDS
    self_contained = True
    extension = Detector

    def __init__(self, extra: Sequence[Detector] = ()) -> None:
        self._read = reader(extra) if extra else disclosures
        self._meanings = {**MEANINGS, **{k: v for each in extra for k, v in each.meanings.items()}}
        self.rules = tuple(dict.fromkeys(meaning.rule for meaning in self._meanings.values()))

    def extended(self, extensions: Sequence[Detector]) -> "PlainText":
        return PlainText(extensions)

    def run(self, scene: Scene) -> list[Finding]:
        findings = [
            finding
            for account in scene.accounts
            for finding in text_findings(account, self._read(account), self._meanings)
        ]
        texts = (passage for account in scene.accounts for passage in passages(account))
        if not findings and not any(map(is_free_text, texts)):
            raise Skip("no post or bio has any text")
        return findings

    def gaps(self, account: Account) -> Iterator[str]:
        if share := _unread_share(account):
            read = listed(sorted(each.name for each in languages().values() if each.code))
            amount = "the" if share > 0.95 else f"about {round(share, 1):.0%} of the"
            yield f"{amount} writing is in a language that is not read; only {read} are"

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return fixes_for(Action.REWORD, finding.evidence)


@derived_from(*PASSAGE_KINDS)
def _unread_share(account: Account) -> float:
    """Of what the owner typed. Text read from a picture is too broken to tell its language."""
    typed = [
        passage.text
        for passage in passages(account)
        if is_free_text(passage) and passage.origin is not Origin.LETTERING
        if not (passage.is_reposted or passage.is_app_written)
    ]
    return unread_share(typed)
