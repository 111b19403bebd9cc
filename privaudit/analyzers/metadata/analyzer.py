"""The checks on files and on the export as a whole."""

from collections.abc import Iterable, Iterator

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.metadata import findings, infer, rules
from privaudit.analyzers.metadata.fixes import file_fixes
from privaudit.model.findings import Finding
from privaudit.model.fixes import Fix


class FileMetadata(Analyzer):
    id = "metadata"
    title = "Details stored in files"
    rules = (rules.GPS, rules.ROUTE, rules.SERIAL, rules.OWNER, rules.PEOPLE)
    needs = ("photos", "tracks", "posts")
    self_contained = True

    def run(self, scene: Scene) -> Iterator[Finding]:
        routes = [*filter(None, map(findings.route_finding, scene.accounts))]
        if not routes and not any(account.photos for account in scene.accounts):
            raise Skip("There are no photos, videos or track files.")
        yield from routes
        for items_of, describe in (
            (infer.positions, findings.gps_finding),
            (infer.serials, findings.serial_finding),
            (infer.owners, findings.owner_finding),
            (infer.names, findings.people_finding),
        ):
            for account in scene.accounts:
                yield from map(describe, infer.groups(account, items_of))

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return file_fixes(finding)


class ArchiveContents(Analyzer):
    id = "archive"
    title = "Private records in the export"
    rules = (rules.ARCHIVE,)
    needs = ("posts", "photos", "tracks", "known_places", "holdings", "profile")

    def run(self, scene: Scene) -> Iterator[Finding]:
        return filter(None, map(findings.archive_finding, scene.accounts))

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return ()  # No edit on the platform takes anything out of an export.
