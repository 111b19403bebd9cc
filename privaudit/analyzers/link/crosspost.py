"""`link.crosspost`: posts and profile links that lead to another of the owner's accounts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from privaudit.analyzers.contract import Analyzer, Scene, Skip
from privaudit.analyzers.link.infer import shows_one_name
from privaudit.analyzers.link.leads import Lead, LeadSearch, usernames
from privaudit.analyzers.link.profile import comparing as profile
from privaudit.analyzers.link.pseudonym import Roles
from privaudit.analyzers.link.rules import CROSSPOST
from privaudit.analyzers.link.services import Service
from privaudit.analyzers.link.signal import Match, Signal, take_down_all
from privaudit.model.account import Account
from privaudit.model.actions import Action
from privaudit.model.findings import Finding, Secret
from privaudit.model.fixes import Fix, fixes_for
from privaudit.model.levels import Confidence, Severity
from privaudit.model.records import FieldKind
from privaudit.model.wording import counted, listed

_LINK_LOG_RATIO = 10.0  # an estimate, high enough to decide by itself


class CrosspostAnalyzer(Analyzer):
    id = "crosspost"
    title = "Links to your other accounts"
    rules = (CROSSPOST,)
    needs = ("posts", "profile")

    def run(self, scene: Scene) -> list[Finding]:
        if not any(account.posts or account.profile for account in scene.accounts):
            raise Skip("no posts or profile to look at")
        return [finding for account in scene.accounts for finding in _findings(account, scene)]

    def fixes(self, finding: Finding, scene: Scene) -> Iterable[Fix]:
        return fixes_for(Action.DELETE, finding.evidence)


def _findings(account: Account, scene: Scene) -> Iterator[Finding]:
    audited = {
        (other.platform, name): other
        for other in scene.accounts
        if other is not account
        for name in usernames(other)
    }
    search = LeadSearch(account, set(audited))
    groups: dict[Service, list[Lead]] = defaultdict(list)
    for lead in (*search.in_profile(), *search.in_posts()):
        groups[lead.service].append(lead)
    for service, leads in groups.items():
        reached = (audited.get((service.id, lead.handle)) for lead in leads)
        yield _finding(account, service, leads, [*dict.fromkeys(filter(None, reached))], scene)


def _leads_to(account: Account, other: Account) -> list[Lead]:
    audited = {(other.platform, name) for name in usernames(other)}
    if not audited:
        return []
    search = LeadSearch(account, audited)
    leads = (*search.in_profile(), *search.in_posts())
    return [lead for lead in leads if (lead.service.id, lead.handle) in audited]


def compare(first: Account, second: Account) -> Match | None:
    leads = _leads_to(first, second) + _leads_to(second, first)
    if not leads:
        return None
    return Match(
        log_ratio=_LINK_LOG_RATIO,
        unrelated=None,
        summary=f"{first.label} and {second.label} are joined by {counted(len(leads), 'link')}.",
        advice=(f"Remove the links between {first.label} and {second.label}, in posts and bios.",),
        evidence=tuple(lead.evidence for lead in leads),
    )


SIGNAL = Signal(
    rule=CROSSPOST,
    name="links",
    needs=("placeless_posts", "profile"),
    compare=compare,
    fixes=take_down_all,
)


def _must_stay_apart(one: Account, other: Account, scene: Scene) -> bool:
    return Roles.of(one, other, scene).must_stay_apart(shows_one_name(one, other, profile.SIGNAL))


def _finding(
    account: Account, service: Service, leads: list[Lead], reached: list[Account], scene: Scene
) -> Finding:
    evidence = tuple(dict.fromkeys(lead.evidence for lead in leads))
    in_profile = [item for item in evidence if item.record in (FieldKind.LINK, FieldKind.BIO)]
    posts = len(evidence) - len(in_profile)
    by_app = sum(lead.by_app for lead in leads)
    handles = Counter(lead.handle for lead in leads if lead.handle)
    is_sure = any(lead.is_sure for lead in leads)

    sources = ["your profile"] if in_profile else []
    if posts:
        sources.append(counted(posts, "post"))
    verb = "points" if bool(in_profile) + posts == 1 else "point"
    whose = "your" if is_sure else "what looks like your"
    goal = listed([other.label for other in reached]) or f"{whose} {service.name} account"
    summary = f"On {account.label}, {listed(sources)} {verb} to {goal}"
    summary += " ({handle})." if handles else "."
    if service.shows_places:
        summary += f" {service.name} can show where you go and when."

    fix = f"Remove what leads to {service.name} from {account.title}: {listed(sources)}."
    advice = [fix, f"If the tie is fine by you, check what your {service.name} account shows."]
    if by_app:
        advice.insert(1, f"In {service.name}'s settings, turn off sharing to {account.title}.")

    if any(_must_stay_apart(account, other, scene) for other in reached):
        severity = Severity.HIGH
    elif reached and set(handles) <= set().union(*map(usernames, reached)):
        severity = Severity.INFO
    else:
        severity = Severity.MEDIUM if is_sure and (posts or service.shows_places) else Severity.LOW
    return Finding(
        rule=CROSSPOST.id,
        severity=severity,
        confidence=Confidence.HIGH if is_sure else Confidence.MEDIUM,
        accounts=(account.id, *(other.id for other in reached)),
        subject=service.id,
        summary=summary,
        advice=tuple(advice),
        evidence=evidence,
        measures={"posts": posts, "posts_by_app": by_app, "in_profile": bool(in_profile)},
        slots={"handle": Secret(handles.most_common(1)[0][0], "name hidden")} if handles else {},
    )
