"""Reports the codes and plates that were read from pictures, and offers to paint over them."""

from collections.abc import Iterable, Iterator

from privaudit.analyzers.common.passages import PASSAGE_KINDS
from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.picture import rules
from privaudit.analyzers.picture.findings import code_finding, plate_finding
from privaudit.analyzers.picture.infer import cars, codes_by_kind
from privaudit.model.actions import Action
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.records import InscriptionKind


class PictureContents(Analyzer):
    id = "picture"
    title = "Codes and plates in photos"
    rules = (rules.CODE, rules.PLATE)
    needs = ("posts", "photos", "tracks", "known_places", *PASSAGE_KINDS)
    self_contained = True

    def run(self, scene: Scene) -> Iterator[Finding]:
        photos = [photo for account in scene.accounts for photo in account.photos]
        if not photos:
            raise Skip("there are no photos")
        kinds = {each.kind for photo in photos for each in photo.inscriptions}
        if "picture_text" not in scene.supplied and kinds <= {InscriptionKind.METADATA}:
            raise Skip("text in pictures was not read (--no-picture-text, or no reader here)")
        if not kinds and not any(photo.signature for photo in photos):
            raise Skip("no photo's file could be looked at")
        for account in scene.accounts:
            for kind, shown in codes_by_kind(account).items():
                yield code_finding(account, kind, shown)
            for car in cars(account):
                yield plate_finding(account, car)

    def same(self, wider: Finding, narrower: Finding) -> bool:
        is_alike = wider.rule != rules.PLATE.id or wider.identity == narrower.identity
        return is_alike and super().same(wider, narrower)

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return fixes_for(Action.COVER, finding.evidence)
