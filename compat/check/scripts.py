"""A standalone script for a trial, which uses only the frameworks."""

from functools import cache
from typing import Any

import numpy as np
from jinja2 import StrictUndefined, Template, TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from compat.backends.worker import UPSTREAM
from compat.check.session import Setting
from compat.check.trial import Trial
from compat.errors import InputError
from compat.spec.calls import Call, show
from compat.spec.catalog import Catalog
from compat.spec.model import Environment, Framework
from compat.tensors import plain_values


@cache
def _template(text: str) -> Template:
    templates = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return templates.from_string(text)


def render(framework: Framework, template: str, **variables: Any) -> str:
    try:
        return _template(template).render(variables)
    except (TemplateError, TypeError, ValueError, ArithmeticError) as error:
        raise InputError(f"{framework.folder}: a template of {framework.name} is faulty: {error}.") from None


def link(framework: Framework, api: str, version: str | None) -> str | None:
    return framework.spec.link and render(framework, framework.spec.link, api=api, version=version or "")


def _tensor(name: str, array: np.ndarray) -> dict[str, Any]:
    """`literal` is a nested Python list; an empty tensor needs its `shape` as well."""
    values = plain_values(array)
    literal = show(np.array(values, object).reshape(array.shape).tolist() if values else [])
    return {
        "name": name,
        "dtype": array.dtype.name,
        "shape": array.shape,
        "values": values,
        "literal": literal,
    }


def side_script(
    framework: Framework, environment: Environment, call: Call, trial: Trial, backward: bool
) -> str:
    """Prints the call's outputs or, with `backward`, its gradients."""
    if not framework.spec.script:
        return ""
    upstream = None
    if backward and trial.source and trial.source.forward.computed:
        output = trial.source.forward.outputs[0]
        upstream = _tensor("upstream", np.resize(UPSTREAM, output.shape).astype(output.dtype))
    text = render(
        framework,
        framework.spec.script,
        call=call,
        tensors=[_tensor(name, trial.case.tensors[name]) for name in call.tensor_names()],
        gradients=[name for _, name in trial.gradients] if upstream else [],
        upstream=upstream,
        outputs=len(trial.source.forward.outputs) if trial.source else 0,
        device=environment.device,
        mode=environment.mode,
    )
    return text.strip() + "\n"


def script(catalog: Catalog, setting: Setting, trial: Trial, backward: bool = False) -> str:
    """Both sides in one file if both are Python; the side that fails goes last. Otherwise the target's."""
    if not trial.target_call:
        return ""
    target = side_script(catalog.target, setting.target, trial.target_call, trial, backward)
    if catalog.target.spec.language != catalog.source.spec.language:
        return target
    source = side_script(catalog.source, setting.source, trial.case.call, trial, backward)
    outcome = trial.source and (trial.source.backward if backward else trial.source.forward)
    return "\n".join(filter(None, (target, source) if outcome and not outcome.computed else (source, target)))
