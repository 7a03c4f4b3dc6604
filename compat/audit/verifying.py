"""`verify`: runs each call of a port against the call of the original that it stands for."""

from contextlib import suppress

from compat.audit.align import align
from compat.audit.answers import Answerer
from compat.audit.auditing import summed_up
from compat.audit.notices import of_other_environments, of_second_derivatives, of_the_ports_device
from compat.audit.pairs import Pair
from compat.audit.questions import traced_way
from compat.audit.results import VERDICTS, Answer, Audit, Site
from compat.audit.traces import Step, Trace, Traced
from compat.check.options import Progress, no_progress
from compat.errors import InputError
from compat.spec.calls import Signature

NO_PORT = "No call of the port could be paired with this call of the original."
NO_ORIGINAL = "No call of the original could be paired with this call of the port."


def verify(answerer: Answerer, original: Trace, port: Trace, progress: Progress = no_progress) -> Audit:
    title = answerer.catalog.target.spec.title
    if not answerer.observer.runs:
        raise InputError(f"{title} does not run here, so a port to it cannot be verified.")
    packages = {api.partition(".")[0] for api in answerer.catalog.operator_of}
    originals = [call for call in original.calls if call.api.partition(".")[0] in packages]
    if not originals:
        raise InputError("The first trace holds no call of PyTorch. The order is ORIGINAL PORT.")
    targets = {each.target.partition(".")[0] for each in answerer.catalog.mappings if each.target}
    ports = [call for call in port.calls if call.api.partition(".")[0] not in packages - targets]
    if not ports:
        raise InputError(f"The second trace holds no call of {title}. The order is ORIGINAL PORT.")
    alignment = align(originals, ports)
    answerer.start()
    worst: dict[tuple[str, int, str, str], Site] = {}
    for done, (left, right) in enumerate(alignment.pairs):
        progress("Verifying", done, len(alignment.pairs))
        site = _site(right, Pair(answerer, left, right).answer())
        site.original, site.original_at = (
            _text(left, answerer.session.setting.source_signatures),
            f"{left.file}:{left.line}",
        )
        key = (site.file, site.line, site.api, site.code)  # one line may run at many sizes
        worst[key] = min(worst.get(key, site), site, key=lambda each: VERDICTS.index(each.answer.verdict))
    for calls, reason in ((alignment.only_original, NO_PORT), (alignment.only_port, NO_ORIGINAL)):
        for call in calls:
            site = _site(call, Answer("unchecked", reason=reason))
            worst.setdefault((site.file, site.line, site.api, site.code + reason), site)
    result = summed_up("verify", answerer, list(worst.values()))
    result.notices += of_other_environments([original, port], answerer.session.setting)
    result.notices += of_the_ports_device(port, answerer.session.setting)
    if answerer.options.backward:
        result.notices += of_second_derivatives(original.second_derivative_locations())
    return result


def _site(call: Traced, answer: Answer) -> Site:
    return Site(call.file, call.line, call.api, _text(call), answer)


def _text(call: Traced, signatures: dict[str, Signature] | None = None) -> str:
    """A trace of PyTorch spells out the defaults, which `signatures` serve to leave out."""

    def text(step: Step) -> str:
        whole = step.as_call()
        if signatures and step.api in signatures:
            with suppress(InputError):
                whole = signatures[step.api].build(step.api, traced_way(step, signatures[step.api]).given)
        return f"{whole.api}{whole.init or whole.call}"

    return f"{text(call.pad)}, then {text(call)}" if call.pad else text(call)
