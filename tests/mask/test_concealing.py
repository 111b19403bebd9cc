import pytest
from msgspec.structs import replace

import privaudit
from privaudit.mask.concealing import concealed
from privaudit.samples import sample_exports
from tests.reporters.exports import x_export
from tests.support import geotagged_photo


def test_a_concealed_audit_equals_a_masked_one():
    options = {"faces": False, "picture_text": False}
    masked, revealed = (
        privaudit.scan(sample_exports(), reveal=r, **options) for r in (False, True)
    )
    assert revealed.revealed.pictures and revealed.revealed.stand_ins
    assert concealed(revealed) == replace(masked, created=revealed.created)


@pytest.mark.parametrize("format", [(), ("--json",), ("--csv",), ("--markdown",)])
def test_plan_shows_values_only_if_it_is_itself_asked_to(cli, tmp_path, format):
    photo = geotagged_photo(tmp_path / "Odhran.jpg")
    cli("scan", photo, x_export(tmp_path / "x.zip"), "--reveal", "--no-faces", "--no-picture-text")
    masked, revealed = cli("plan", *format), cli("plan", *format, "--reveal")
    for value in ("Odhran", "900123"):
        assert value in revealed.out and value not in masked.out + masked.err


def test_a_revealed_report_says_so_before_any_value(tmp_path):
    audit = privaudit.scan(x_export(tmp_path / "x.zip"), reveal=True)
    for format in ("text", "markdown", "html"):
        report = privaudit.render(audit, format)
        assert report.index("Do not share") < report.index("A stranger") < report.index("900123")
        assert "['" not in report and "[&#39;" not in report
