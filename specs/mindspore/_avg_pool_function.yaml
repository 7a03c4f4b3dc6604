include: _window.yaml
parameters:
  padding:
    value: compact(twice(pads))
    note: A tuple has two numbers for each axis, before and after.
