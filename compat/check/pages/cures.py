"""What to write instead: another of the target's own APIs if one is right, or else its fallback."""

from compat.check.lanes import Lanes
from compat.check.options import Progress
from compat.check.pages.evidence import Cure, Evidence, Example
from compat.check.pages.listings import listing
from compat.check.session import Session
from compat.spec.model import Mapping


def needs_cure(example: Example) -> bool:
    """Not where PyTorch refuses the call or is itself the side that is wrong."""
    if example.cure or not example.trial.measured:
        return False
    if not (difference := example.difference):
        return example.trial.target_call is None
    outcome = example.trial.source and getattr(example.trial.source, difference.phase)
    return bool(outcome and outcome.computed) and "source" not in difference.departs


def find_cure(session: Session, example: Example, among: list[Mapping]) -> Cure | None:
    case = example.trial.case
    for mapping in among:
        if mapping.source == case.call.api and (trial := session.run(mapping, [case])[0]).state == "same":
            script = listing(session, trial, example.backward)
            if trial.target_call and not (script and (script.error or script.died)):
                return Cure(trial.target_call, script)
    return None


def add_fallback_cures(fallback: Session, pages: list[Evidence], progress: Progress) -> None:
    """Takes a session that has not been started, and starts it only if something needs a cure."""
    examples = [each for page in pages for each in page.examples if needs_cure(each)]
    if examples and fallback.workers:
        with Lanes(fallback, len(pages)) as lanes:
            cures = lanes.map(_fallback_cure, examples)
            for done, (example, cure) in enumerate(zip(examples, cures, strict=True), 1):
                example.cure = cure
                progress("Running the replacements", done, len(examples))


def _fallback_cure(session: Session, example: Example) -> Cure | None:
    return find_cure(session, example, session.catalog.mappings)
