"""Runs the target's fallback on the examples that need it."""

from dataclasses import replace

from compat.check.lanes import Lanes
from compat.check.options import Progress
from compat.check.pages.evidence import Cure, Evidence, Example
from compat.check.pages.listings import listing
from compat.check.session import Session


def needs_cure(example: Example) -> bool:
    """Not where PyTorch refuses the call or is itself the side that is wrong."""
    if not (difference := example.difference):
        return True
    outcome = example.trial.source and getattr(example.trial.source, difference.phase)
    return bool(outcome and outcome.computed) and "source" not in difference.departs


def add_cures(session: Session, pages: list[Evidence], progress: Progress) -> str | None:
    """Returns the fallback's title, if the target has one."""
    name = session.catalog.target.spec.fallback
    if not (name and session.setting.measured):
        return None
    fallback = Session(replace(session.options, target=name))
    shown = [topic.example for page in pages for topic in page.topics if topic.example]
    examples = [each for each in (*shown, *(e for page in pages for e in page.missing)) if needs_cure(each)]
    if examples and fallback.workers:
        with Lanes(fallback, len(pages)) as lanes:
            for done, (example, cure) in enumerate(zip(examples, lanes.map(_cure, examples), strict=True), 1):
                example.cure = cure
                progress("Running the replacements", done, len(examples))
    return fallback.catalog.target.spec.title


def _cure(session: Session, example: Example) -> Cure | None:
    case = example.trial.case
    for mapping in session.catalog.of_source(case.call.api):
        trial = session.run(mapping, [case])[0]
        if trial.state == "same":
            script = listing(session, trial, example.backward)
            if not script or script.succeeded:
                return Cure(str(trial.target_call), script)
    return None
