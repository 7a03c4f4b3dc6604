"""The result of the gate as JUnit XML: one test for each mapping."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from compat.check.gate_results import GatedMapping, GateResult
from compat.report.gate_terminal import plain_details
from compat.report.gate_text import CHANGES, example, ran, subject
from compat.report.wording import counted, printable


def junit_xml(result: GateResult) -> str:
    root, setting = Element("testsuites", name="opparity gate"), result.check.setting
    suite = SubElement(root, "testsuite", name=printable(f"opparity gate: {setting.target}"))
    properties = SubElement(suite, "properties")
    settings = {"source": setting.source, "target": setting.target, "seed": result.check.options.seed}
    for name, value in settings.items():
        SubElement(properties, "property", name=name, value=printable(str(value)))
    suite.extend([_test(each, result) for each in result.mappings])
    counts = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    for element in (root, suite):
        element.attrib |= {name: str(len(suite.findall(path))) for name, path in counts.items()}
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _test(gated: GatedMapping, result: GateResult) -> Element:
    mapping = gated.checked.mapping
    test = Element("testcase", classname=printable(mapping.operator.name), name=printable(mapping.key))
    if gated.failures:
        # Most readers show one failure of a test, so it holds them all.
        titles = [f"{CHANGES[each.change]}: {subject(each)}" for each in gated.failures]
        parts = [
            part
            for title, each in zip(titles, gated.failures, strict=True)
            for part in (
                f"{title}\n{each.summary}",
                plain_details(each, gated, result),
                example(each, result)["script"],
            )
        ]
        failure = SubElement(
            test, "failure", type=gated.failures[0].change, message=printable("; ".join(titles))
        )
        failure.text = _legal("\n\n".join(filter(None, parts)))
    elif not ran(gated, result):
        measured = result.check.setting.measured
        SubElement(test, "skipped", message="No such API or kernel here." if measured else "Only documented.")
    if ran(gated, result):
        lines = [f"{counted(gated.checked.cases, 'case')}: {gated.checked.verdict}", *gated.warnings]
        SubElement(test, "system-out").text = "\n".join(lines)
    return test


def _legal(content: str) -> str:
    """XML cannot hold most control characters."""
    return "\n".join(map(printable, content.split("\n")))
